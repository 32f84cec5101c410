//! Where no event runs any user code, `handle` is a look-up with no branch.

use super::active::position;
use super::search::Row;
use super::shorthand::*;
use super::steps::{Step, landing, step};

/// The body of `handle`, if the chart is that simple.
pub fn look_up(plan: &Plan<'_>, columns: &[Vec<Row>]) -> Option<Block> {
    for state in &plan.chart.states {
        let has_effect = plan.effects.on_entry[state.id] || plan.effects.on_exit[state.id];
        if has_effect
            || state.kind == Kind::Parallel
            || state.has_stack
            || plan.features.settles()
            || plan.features.starts_inline
        {
            return None;
        }
    }
    let first_leaf = match plan.chart.initials(ROOT).first() {
        Some(initial) => landing(plan, initial).filter(|&(_, has_code)| !has_code)?.0,
        None => ROOT,
    };
    let (first_leaf, mut all_next, mut all_outcomes) =
        (plan.lanes.range[first_leaf].start, Vec::new(), Vec::new());
    for rows in columns {
        let (mut next, mut outcomes) = (Vec::new(), Vec::new());
        for position in 0..plan.lanes.position_count(0) {
            // Without regions, each leaf has one row.
            let is_new = position == plan.lanes.idle_position(0, Idle::New);
            let position = if is_new { first_leaf } else { position };
            let step = match position.checked_sub(plan.lanes.range[ROOT].start) {
                Some(leaf) => step(plan, &rows[leaf], position),
                None => {
                    Step { next: position, is_guess: false, outcome: Some("Outcome::Unhandled") }
                }
            };
            next.push(LaneAt(0, step.next));
            outcomes.push(Constant(step.outcome?));
        }
        all_next.push(Array(next));
        all_outcomes.push(Array(outcomes));
    }
    let cell = |table| index(index(borrow(Array(table)), Get(Local::Kind)), Get(Local::Position));
    Some(vec![
        Let(Local::Kind, EventKind),
        Let(Local::Position, position(plan, ROOT)),
        Set(Lane(0), cell(all_next)),
        return_value(cell(all_outcomes)),
    ])
}
