//! The exits and entries that a goal leads to.

use hsm_chart::model::{Chart, Entry, Goal, Onward, Stacking};

use super::entries::{enter, enter_regions, forget, go_on_by_default, go_on_by_history};
use super::exits::{exit_below, exit_child, exit_state, unwind};
use super::shorthand::*;

/// The LCAs that a transition can have, deepest first. The first that is active is taken, and the last
/// always is. There are several only if the target lies below the line's state.
pub fn lcas(chart: &Chart, source: StateId, goal: &Goal) -> Vec<StateId> {
    let (target, scope) = (goal.target(), chart.scope(source, goal));
    if goal.within || !chart[source].is_above(target) {
        return one(scope);
    }
    let (mut lcas, path) = (Vec::new(), &chart[target].path);
    for &lca in path[chart[scope].depth()..path.len() - 1].iter().rev() {
        // While a parallel state is active so are its regions, and they lie deeper.
        if chart[lca].kind != Kind::Parallel || chart[target].parent == Some(lca) {
            lcas.push(lca);
        }
    }
    lcas
}

/// The state that holds every leaf that exits, and whose lane is vacant until the entries end: the
/// LCA, or if that is parallel the one region that exits.
pub fn emptied(chart: &Chart, lca: StateId, target: StateId) -> StateId {
    if chart[lca].kind == Kind::Parallel { target } else { lca }
}

/// Exits up to just below the LCA. The states at and above the line's own are known to be active.
/// `push` and `pop` leave the LCA's suspended children alone.
pub fn exits(plan: &Plan<'_>, source: StateId, goal: &Goal, lca: StateId) -> Block {
    let (chart, mut out) = (plan.chart, Block::new());
    let (emptied, clears) = (emptied(chart, lca, goal.target()), goal.stacking == Stacking::Clear);
    let mut known =
        chart.way_down(lca, if chart[emptied].holds(source) { source } else { emptied });
    // Regions exit last to first, whichever holds the line.
    if let Some(outermost) = known.iter().position(|&state| chart[state].kind == Kind::Parallel) {
        known = &known[..outermost + 1];
    }
    let deepest = known.last().map_or(lca, |&state| state);
    if deepest == lca && !clears {
        exit_child(plan, lca, &Bool(false), &mut out);
    } else {
        exit_below(plan, deepest, &Bool(deepest != lca), &mut out);
    }
    for &state in known.iter().rev() {
        let (parent, parent_exits) = (chart[state].parent.unwrap_or(ROOT), state != known[0]);
        exit_state(plan, state, &Bool(parent_exits), &mut out);
        if chart[state].is_pushed && (parent_exits || clears) {
            out.push(unwind(plan, parent, &Bool(parent_exits), ROOT));
        }
    }
    out
}

/// Enters from just below the LCA down to the leaves. If there are several `lcas`, `LcaDepth` tells
/// which it is.
pub fn entries(plan: &Plan<'_>, goal: &Goal, lcas: &[StateId], out: &mut Block) {
    let chart = plan.chart;
    let (deepest, highest) = (&chart[lcas[0]], &chart[lcas[lcas.len() - 1]]);
    let top = if goal.within { highest.id } else { chart[goal.target()].path[highest.depth() + 1] };
    let descent = Descent { plan, entries: chart.entries(goal, top), deepest_lca: deepest.depth() };
    if goal.within {
        // The state stays, so its record is not this transition's to drop.
        descent.go_on(0, out);
    } else {
        descent.enter(0, out);
    }
}

struct Descent<'p> {
    plan: &'p Plan<'p>,
    entries: Vec<Entry>,
    deepest_lca: usize,
}

impl Descent<'_> {
    /// Enters the state with this index, and all below it.
    fn enter(&self, index: usize, out: &mut Block) {
        let Entry { state, onward } = self.entries[index];
        let mut own = Block::new();
        enter(self.plan, state, &mut own);
        if onward == Onward::Named {
            forget(self.plan, state, &mut own);
        }
        self.unless_it_stayed(state, own, out);
        self.go_on(index, out);
    }

    fn go_on(&self, index: usize, out: &mut Block) {
        let (plan, Entry { state, onward }) = (self.plan, self.entries[index]);
        match onward {
            Onward::Initial => go_on_by_default(plan, state, out),
            Onward::History { deep } => go_on_by_history(plan, state, deep, out),
            Onward::Named if plan.chart[state].kind == Kind::Composite => {
                self.enter(index + 1, out)
            }
            Onward::Named => self.regions(state, index + 1, out),
        }
    }

    /// Enters every region in turn: those that the goal names its way, and the others by default.
    fn regions(&self, parallel: StateId, mut index: usize, out: &mut Block) {
        let (chart, mut first_unnamed) = (self.plan.chart, 0);
        let regions = &chart[parallel].children;
        while index < self.entries.len() && chart[parallel].holds(self.entries[index].state) {
            if let Ok(named) = regions.binary_search(&self.entries[index].state) {
                self.unnamed_regions(parallel, first_unnamed, named, out);
                self.enter(index, out);
                first_unnamed = named + 1;
            }
            index += 1;
        }
        self.unnamed_regions(parallel, first_unnamed, regions.len(), out);
    }

    fn unnamed_regions(&self, parallel: StateId, first: usize, end: usize, out: &mut Block) {
        let mut own = Block::new();
        enter_regions(self.plan, parallel, first..end, &mut own);
        self.unless_it_stayed(parallel, own, out);
    }

    /// Adds steps that belong to the entry of a state, which may be at or above the LCA.
    fn unless_it_stayed(&self, state: StateId, mut steps: Block, out: &mut Block) {
        let depth = self.plan.chart[state].depth();
        if depth > self.deepest_lca || steps.is_empty() {
            out.append(&mut steps);
        } else {
            out.push(if_then(less(Get(Local::LcaDepth), Number(depth)), steps));
        }
    }
}
