//! What an event does at a leaf, as far as the chart alone tells.

use hsm_chart::model::{Body, Goal, Stacking};

use super::route::lcas;
use super::search::{Row, Try};
use super::shorthand::*;

#[derive(Clone, Copy)]
pub struct Step {
    /// The position afterwards.
    pub next: usize,
    /// Its code may well lead elsewhere. Any code may, by raising an event.
    pub is_guess: bool,
    /// `None` if the step has code: anything but setting the lane.
    pub outcome: Option<&'static str>,
}

/// The step from one of the row's positions.
pub fn step(plan: &Plan<'_>, row: &Row, position: usize) -> Step {
    let stay = |outcome| Step { next: position, is_guess: false, outcome };
    let unknown = Step { is_guess: true, ..stay(None) };
    let (line, leaf) = match (row.to_try, row.leaf) {
        (None, _) => return stay(Some("Outcome::Unhandled")),
        (Some(Try::Line(line)), Some(leaf)) if plan.chart[line].is_unconditional() => {
            (&plan.chart[line], leaf)
        }
        _ => return unknown,
    };
    let mut step = match (&line.body, line.jump()) {
        (Body::Block(block), _) if block.is_empty_block => stay(Some("Outcome::Handled")),
        (_, Some(goal)) => jump(plan, line, goal, leaf).unwrap_or(unknown),
        (Body::Block(_), _) if line.goals.is_empty() => stay(None),
        _ => unknown,
    };
    if plan.kinds.tests_pattern[line.id] {
        step.outcome = None;
    }
    step
}

fn jump(plan: &Plan<'_>, line: &Line, goal: &Goal, leaf: StateId) -> Option<Step> {
    let chart = plan.chart;
    let (landing, mut has_code) = landing(plan, line)?;
    let lca = *lcas(chart, line.state, goal).iter().find(|&&lca| chart[lca].holds(leaf))?;
    for &exited in chart.way_down(lca, leaf) {
        has_code |= plan.effects.on_exit[exited] || !is_plain(plan, exited);
    }
    has_code |= !is_plain(plan, lca);
    for &entered in chart.way_down(lca, landing) {
        has_code |= plan.effects.on_entry[entered] || !is_plain(plan, entered);
    }
    let outcome = if has_code { None } else { Some("Outcome::Transitioned") };
    (plan.lanes.lane[landing] == 0).then_some(Step {
        next: plan.lanes.range[landing].start,
        is_guess: false,
        outcome,
    })
}

/// Whether the lane alone tells all that is going on below it.
fn is_plain(plan: &Plan<'_>, state: StateId) -> bool {
    let has_record = plan.records.slot[state].is_some();
    plan.chart[state].kind != Kind::Parallel && !plan.chart[state].has_stack && !has_record
}

/// The leaf in which a jump ends, going on by `initial` lines, and whether any of those lines has code.
/// `None` if it depends on the run.
pub fn landing<'p>(plan: &'p Plan<'_>, mut line: &'p Line) -> Option<(StateId, bool)> {
    let mut has_code = false;
    loop {
        let goal = line.jump().filter(|goal| goal.stacking == Stacking::Clear)?;
        let last = goal.places.last().filter(|last| last.history.is_none())?;
        has_code |= line.action().is_some();
        match plan.chart.initials(last.state).first() {
            _ if !line.is_unconditional() => return None,
            Some(initial) => line = initial,
            None => return plan.chart[last.state].is_leaf().then_some((last.state, has_code)),
        }
    }
}
