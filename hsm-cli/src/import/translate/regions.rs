//! In the file, regions take a step together: all guards, all exits, all actions, all entries. Here
//! one region finishes before the next is asked. This warns of the lines for which that shows.

use std::collections::HashMap;
use std::ops::BitOrAssign;

use super::marks::Marks;
use crate::import::model::{
    Chart, Delay, Dialect, Guard, Kind, Pattern, StateId, Transition, Trigger,
};

pub fn warn(chart: &mut Chart) {
    let asks_delay = |trigger: &Trigger| matches!(trigger, Trigger::After(Delay::Ask(_)));
    let code = Code {
        exits: Marks::new(chart, |state| !state.exit.is_empty()),
        entries: Marks::new(chart, |state| {
            !state.entry.is_empty()
                || state.initial.iter().any(|line| !line.actions.is_empty())
                || state.has_trigger(asks_delay)
        }),
    };
    let mut found = HashMap::new();
    for parallel in chart.ids().filter(|&state| chart[state].kind == Kind::Parallel) {
        compare_regions(chart, &code, parallel, &mut found);
    }
    if chart.dialect == Dialect::Scxml {
        compare_with_states_above(chart, &mut found);
    }
    for ((state, index), message) in found {
        let message = message.replace("{}", chart.dialect.name());
        chart[state].transitions[index].warn(message);
    }
}

/// One message for each line, by its state and its index.
type Found = HashMap<(StateId, usize), &'static str>;

/// Where the user's code runs.
struct Code {
    exits: Marks,
    entries: Marks,
}

/// What a line may do, or any of several lines.
#[derive(Clone, Copy, Default)]
struct Effects {
    /// It exits the parallel state.
    leaves: bool,
    /// It has a goal inside its region.
    moves: bool,
    /// It has no goal.
    stays: bool,
    runs_exit: bool,
    runs_actions: bool,
    runs_entry: bool,
}

impl Effects {
    fn of(
        chart: &Chart,
        code: &Code,
        parallel: StateId,
        source: StateId,
        line: &Transition,
    ) -> Self {
        let runs_actions = !line.actions.is_empty();
        let Some(goal) = &line.goal else {
            return Self { stays: true, runs_actions, ..Self::default() };
        };
        let runs = |marks: &Marks, towards: StateId| match towards == goal.stays {
            true => marks.at(towards).below,
            false => marks.at(chart.child_towards(goal.stays, towards)).inside(),
        };
        let leaves = chart.is_above(goal.stays, parallel);
        let (runs_exit, runs_entry) =
            (runs(&code.exits, source), runs(&code.entries, goal.top.state));
        Self { leaves, moves: !leaves, stays: false, runs_exit, runs_actions, runs_entry }
    }

    fn runs_code(self) -> bool {
        self.runs_exit || self.runs_actions || self.runs_entry
    }
}

impl BitOrAssign for Effects {
    fn bitor_assign(&mut self, other: Self) {
        self.leaves |= other.leaves;
        self.moves |= other.moves;
        self.stays |= other.stays;
        self.runs_exit |= other.runs_exit;
        self.runs_actions |= other.runs_actions;
        self.runs_entry |= other.runs_entry;
    }
}

/// The effects of some lines, by what triggers them.
#[derive(Default)]
struct ByTrigger<'c> {
    named: HashMap<&'c str, Effects>,
    wildcards: Effects,
    all_events: Effects,
    always: Effects,
}

impl<'c> ByTrigger<'c> {
    fn add(&mut self, trigger: &'c Trigger, effects: Effects) {
        if trigger.is_always() {
            self.always |= effects;
        }
        for pattern in trigger.patterns() {
            self.all_events |= effects;
            *pattern.name().map_or(&mut self.wildcards, |it| self.named.entry(it).or_default()) |=
                effects;
        }
    }

    fn sharing(&self, trigger: &Trigger) -> Effects {
        let mut effects = if trigger.is_always() { self.always } else { Effects::default() };
        for name in trigger.patterns().iter().map(Pattern::name) {
            effects |= self.wildcards;
            effects |=
                name.map_or(self.all_events, |it| self.named.get(it).copied().unwrap_or_default());
        }
        effects
    }
}

fn compare_regions(chart: &Chart, code: &Code, parallel: StateId, found: &mut Found) {
    let mut earlier = ByTrigger::default();
    for &region in &chart[parallel].children {
        let mut own = Vec::new();
        for state in states_in(chart, region) {
            for (index, line) in chart[state].transitions.iter().enumerate() {
                let effects = Effects::of(chart, code, parallel, state, line);
                let message = clash(earlier.sharing(&line.trigger), effects, line);
                found.extend(message.map(|message| ((state, index), message)));
                // After one that leaves, it does not matter what else it did.
                let left = Effects { leaves: true, ..Effects::default() };
                own.push((&line.trigger, if effects.leaves { left } else { effects }));
            }
        }
        own.into_iter().for_each(|(trigger, effects)| earlier.add(trigger, effects));
    }
}

fn clash(earlier: Effects, later: Effects, line: &Transition) -> Option<&'static str> {
    let guard_has = |test| line.guard.as_ref().is_some_and(|guard| guard.has(test));
    // XState takes the `always` of regions in the order in which their leaves were entered.
    let is_unordered = line.trigger.is_always();
    if earlier.leaves && (is_unordered || (later.stays && later.runs_actions)) {
        Some(
            "this is not tried once an earlier region has left the parallel state, where {} may take it",
        )
    } else if earlier.moves && later.leaves {
        Some(
            "this is taken even after an earlier region has moved in the same step, where {} drops it",
        )
    } else if (earlier.runs_code() && guard_has(|it| matches!(it, Guard::Ask(_))))
        || (earlier.moves && guard_has(|it| matches!(it, Guard::IsIn(_) | Guard::WasLeft(_))))
    {
        Some(
            "this guard sees what an earlier region has done in the same step, where {} tests it before",
        )
    } else if (earlier.runs_code() && (later.runs_exit || (is_unordered && later.runs_code())))
        || (earlier.runs_entry && later.runs_actions)
    {
        Some(
            "an earlier region finishes its step before this begins, where {} runs the exits \
             of both, then their actions, then their entries",
        )
    } else {
        None
    }
}

/// In SCXML, a region without a line for an event takes that of a state above. Of two lines with
/// goals the inner wins, as here, but one without a goal runs as well as the other.
fn compare_with_states_above(chart: &Chart, found: &mut Found) {
    let mut by_state = Vec::new();
    for state in &chart.states {
        let mut lines = ByTrigger::default();
        for line in &state.transitions {
            let (moves, runs_actions) = (line.goal.is_some(), !line.actions.is_empty());
            lines.add(
                &line.trigger,
                Effects { moves, stays: !moves && runs_actions, ..Effects::default() },
            );
        }
        by_state.push(lines);
    }
    let has_regions =
        |&it: &StateId| chart[it].kind == Kind::Parallel && chart[it].children.len() > 1;
    for state in chart.ids() {
        for (index, line) in chart[state].transitions.iter().enumerate() {
            for above in chart.upwards(state).skip(1).skip_while(|it| !has_regions(it)) {
                let outer = by_state[above].sharing(&line.trigger);
                if outer.stays || (outer.moves && line.goal.is_none()) {
                    let message = "this keeps its event from the parallel state and those above, \
                                   where in {} another region can pass it on to them";
                    found.insert((state, index), message);
                }
            }
        }
    }
}

fn states_in(chart: &Chart, outer: StateId) -> Vec<StateId> {
    let inner = chart[outer].children.iter().flat_map(|&child| states_in(chart, child));
    std::iter::once(outer).chain(inner).collect()
}
