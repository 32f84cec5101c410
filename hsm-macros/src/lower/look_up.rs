//! Where no event runs any user code, `handle` is a look-up with no branch.

use hsm_chart::model::Body;

use super::active::position;
use super::search::{Row, Try};
use super::shorthand::*;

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
    let (first_leaf, mut all_next, mut all_outcomes) =
        (landing(plan, ROOT)?, Vec::new(), Vec::new());
    for rows in columns {
        let (mut next, mut outcomes) = (Vec::new(), Vec::new());
        for position in 0..plan.lanes.position_count(0) {
            // Without regions, each leaf has one row.
            let is_new = position == plan.lanes.idle_position(0, Idle::New);
            let position = if is_new { first_leaf } else { position };
            let (after, outcome) =
                match position.checked_sub(plan.lanes.range[ROOT].start).map(|leaf| &rows[leaf]) {
                    Some(&Row { to_try: Some(to_try), .. }) => effect(plan, to_try, position)?,
                    _ => (position, "Outcome::Unhandled"),
                };
            next.push(LaneAt(0, after));
            outcomes.push(Constant(outcome));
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

/// The position and the outcome after a line, if no code has a say in them.
fn effect(plan: &Plan<'_>, to_try: Try, position: usize) -> Option<(usize, &'static str)> {
    let Try::Line(line) = to_try else { return None };
    match &plan.chart[line].body {
        _ if plan.kinds.tests_pattern[line] => None,
        Body::Block(block) if block.is_empty_block && plan.chart[line].is_unconditional() => {
            Some((position, "Outcome::Handled"))
        }
        _ => Some((after_jump(plan, &plan.chart[line])?, "Outcome::Transitioned")),
    }
}

fn after_jump(plan: &Plan<'_>, line: &Line) -> Option<usize> {
    let last = line.jump()?.places.last()?;
    let is_plain = line.is_unconditional() && line.action().is_none() && last.history.is_none();
    if is_plain { landing(plan, last.state) } else { None }
}

/// The position of the leaf that entering a state ends in.
fn landing(plan: &Plan<'_>, state: StateId) -> Option<usize> {
    match plan.chart.initials(state).first() {
        Some(initial) => after_jump(plan, initial),
        None => Some(plan.lanes.range[state].start),
    }
}
