//! Takes the ways into the states that a chart file disables out of the tree.
//!
//! The states themselves stay, empty, so that Rust which names them still compiles. Lines of Rust,
//! of other files and of hosts may lead to them, so this waits until the tree is whole.

use std::collections::HashSet;
use std::mem::take;

use crate::diagnostics::Diagnostics;
use crate::syntax::facts::Lint;
use crate::syntax::tree::{
    Body, DisabledTarget, Goal, Keyword, Line, Lost, Place, Stacking, State,
};

pub fn cut_off(root: &mut State, diagnostics: &mut Diagnostics) {
    let outer_code = std::mem::replace(&mut diagnostics.code, "chart_file");
    let mut cutter = Cutter { disabled: HashSet::new(), targets: Vec::new(), diagnostics };
    cutter.gather(root);
    if !cutter.disabled.is_empty() || !cutter.targets.is_empty() {
        cutter.cut(root);
        let (mut named, mut pushed) = (HashSet::new(), HashSet::new());
        for DisabledTarget { name, is_pushed } in &cutter.targets {
            named.insert(name.as_str());
            if *is_pushed {
                pushed.insert(name.as_str());
            }
        }
        excuse(root, &named, &pushed);
    }
    diagnostics.code = outer_code;
}

struct Cutter<'a> {
    disabled: HashSet<String>,
    /// Of all that is disabled or has been cut.
    targets: Vec<DisabledTarget>,
    diagnostics: &'a mut Diagnostics,
}

impl Cutter<'_> {
    fn gather(&mut self, state: &mut State) {
        if state.is_disabled {
            self.disabled.insert(state.name.text.clone());
        }
        self.targets.append(&mut state.disabled_targets);
        state.children.iter_mut().for_each(|child| self.gather(child));
    }

    /// Returns the disabled regions. They would be entered with their parallel state, so they move
    /// out to stand beside it.
    fn cut(&mut self, state: &mut State) -> Vec<State> {
        let ends_in_default = state.initials.last().is_none_or(is_default);
        let had_initial = !state.initials.is_empty();
        state.initials.retain_mut(|line| self.keeps(line));
        state.handlers.retain_mut(|line| self.keeps(line));

        let first = state.children.iter().find(|it| it.is_disabled == state.is_disabled);
        let Some(first) = first.map(|child| child.name.clone()) else {
            self.refuse_emptied(state);
            return Vec::new();
        };
        let lacks_default = !state.initials.last().is_some_and(is_default);
        let was_cut = state.is_disabled || (had_initial && ends_in_default);
        if state.keyword == Keyword::State && lacks_default && was_cut {
            let at = first.at.clone();
            state.initials.push(Line::initial(&state.name, at, None, vec![Place::bare(first)]));
        }

        let mut regions = Vec::new();
        for mut child in take(&mut state.children) {
            regions.append(&mut self.cut(&mut child));
            let is_parallel = state.keyword == Keyword::Parallel;
            if is_parallel && child.is_disabled && !state.is_disabled {
                regions.push(child);
            } else {
                state.children.push(child);
            }
            if !is_parallel {
                state.children.append(&mut regions);
            }
        }
        regions
    }

    fn refuse_emptied(&mut self, state: &mut State) {
        if let (Some(child), true) = (state.children.last(), state.lost < Lost::Declaration) {
            let message = format!("every state in `{}` is disabled, and it needs one", state.name);
            let help = format!("enable one of them, or disable `{}` as a whole", state.name);
            self.diagnostics.error(&child.name.at, &message).help(&help);
        }
        // What seems to be missing from these only follows from that.
        if !state.children.is_empty() {
            lose(state);
        }
    }

    /// Takes out the arms that lead to a disabled state, and says whether any goal is left.
    fn keeps(&mut self, line: &mut Line) -> bool {
        for index in (0..line.goals.len()).rev() {
            let is_disabled = |place: &&Place| self.disabled.contains(&place.name.text);
            let Some(place) = line.goals[index].places.iter().find(is_disabled) else { continue };
            let Body::Jump { choice, .. } = &mut line.body else {
                let name = &place.name;
                self.diagnostics
                    .error(&name.at, &format!("`{name}` is disabled, and this `goto!` enters it"))
                    .help(r#"remove its "disabled" in the chart file, or write this as a jump, which is left out with it"#);
                continue;
            };
            if let Some(choice) = choice {
                choice.scores.remove(index);
                choice.has_disabled_arm = true;
            }
            self.note(line.goals.remove(index));
            if line.goals.is_empty() {
                return false;
            }
        }
        true
    }

    fn note(&mut self, goal: Goal) {
        let first = usize::from(goal.within);
        for (index, place) in goal.places.into_iter().enumerate().skip(first) {
            let is_pushed = index == 0 && goal.stacking == Stacking::Push;
            self.targets.push(DisabledTarget { name: place.name.text, is_pushed });
        }
    }
}

fn lose(state: &mut State) {
    state.lost = Lost::Declaration;
    state.children.iter_mut().for_each(lose);
}

fn is_default(line: &Line) -> bool {
    line.condition.is_none()
        && matches!(line.body, Body::Jump { choice: None, .. })
        && line.goals[0].places[0].history.is_none()
}

/// A state that has lost a way in may be unreachable, and one that has lost its `push` keeps its `pop`.
fn excuse(state: &mut State, named: &HashSet<&str>, pushed: &HashSet<&str>) {
    for child in &mut state.children {
        let name = child.name.text.as_str();
        if child.is_disabled || named.contains(name) {
            child.attrs.allowed.push(Lint::Unreachable);
        }
        let can_be_pushed = state.keyword == Keyword::State && child.keyword != Keyword::Final;
        child.has_disabled_push = can_be_pushed && pushed.contains(name);
        excuse(child, named, pushed);
    }
}
