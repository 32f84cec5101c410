//! Which states a goal keeps, and which it enters. The analyses and the generated code both go by this.

use super::chart::Chart;
use super::line::{Goal, Line};
use crate::ids::{ROOT, StateId};
use crate::syntax::tree::Stacking;

/// A state that a goal names, or passes on the way to one.
#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub struct Entry {
    pub state: StateId,
    pub onward: Onward,
}

/// What chooses among a state's children.
#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub enum Onward {
    /// The goal does. Regions that it leaves out go by their `initial` lines.
    Named,
    Initial,
    History {
        deep: bool,
    },
}

impl Chart {
    /// The deepest state at or above `source` that the transition never exits. The `do` block sees
    /// its data. It is the LCA, unless the target lies below `source`.
    pub fn scope(&self, source: StateId, goal: &Goal) -> StateId {
        if goal.within {
            return goal.target();
        }
        self.common(source, self[goal.target()].parent.unwrap_or(ROOT)).id
    }

    /// The target of a `when` or `always` line that holds, and does not jump, while it is active.
    pub fn held_target(&self, line: &Line) -> Option<StateId> {
        self.inward_target(line, line.jump()?).filter(|_| line.has_priority())
    }

    /// The target of a plain goal, if it lies below the line's own state.
    pub fn inward_target(&self, line: &Line, goal: &Goal) -> Option<StateId> {
        let is_plain = !goal.within && goal.stacking == Stacking::Clear;
        (is_plain && self[line.state].is_above(goal.target())).then_some(goal.target())
    }

    /// The target at which the line holds, or its `best` stays, while that is active.
    pub fn kept_target(&self, line: &Line, goal: &Goal) -> Option<StateId> {
        match line.choice() {
            Some(choice) => self.inward_target(line, goal).filter(|_| choice.roll.is_none()),
            None => self.held_target(line),
        }
    }

    /// The first state that the goal names to enter, if that has a cooldown.
    pub fn cooled_target(&self, line: &Line, goal: &Goal) -> Option<StateId> {
        let place = if line.is_initial() { goal.places.get(1)? } else { &goal.places[0] };
        let is_entered = line.is_initial() || !goal.within;
        (is_entered && !self[place.state].cooldowns.is_empty()).then_some(place.state)
    }

    /// The states on the way from `top`, which is the target or lies above it, to all that a legal
    /// goal names. They are in written order, so `top` is first.
    pub fn entries(&self, goal: &Goal, top: StateId) -> Vec<Entry> {
        let mut entries = Vec::new();
        for place in &goal.places {
            let outer = place.under.map_or(top, |under| goal.places[under].state);
            if outer != place.state {
                add(&mut entries, Entry { state: outer, onward: Onward::Named });
            }
            for &state in self.between(outer, place.state) {
                add(&mut entries, Entry { state, onward: Onward::Named });
            }
            let onward = match &place.history {
                Some(history) => Onward::History { deep: history.deep },
                None => Onward::Initial,
            };
            add(&mut entries, Entry { state: place.state, onward });
        }
        entries
    }
}

impl Entry {
    /// Where the state stands in a list from [`Chart::entries`], or else where it would.
    pub fn search(entries: &[Self], state: StateId) -> Result<usize, usize> {
        entries.binary_search_by(|entry| entry.state.cmp(&state))
    }
}

/// A place is added before those after its `at`, which then take over what lies below it.
fn add(entries: &mut Vec<Entry>, entry: Entry) {
    match Entry::search(entries, entry.state) {
        Ok(index) => entries[index] = entry,
        Err(index) => entries.insert(index, entry),
    }
}
