//! `move NAME`. An exit offers each field that some goal moves to a `Handover`, which keeps it only if
//! this transition wants it.

use hsm_chart::diagnostics::Location;
use hsm_chart::model::{FieldId, Goal};

use super::shorthand::*;

/// Those for the fields of the states with these numbers.
pub fn handovers(plan: &Plan<'_>, first: usize, last: usize) -> Vec<Local> {
    let (moved, mut locals) = (&plan.features.moved, Vec::new());
    for &field in &moved[moved.partition_point(|&field| plan.chart[field].state.0 < first)..] {
        if plan.chart[field].state.0 <= last {
            locals.push(Local::Handover(field));
        }
    }
    locals
}

/// Declares those that exits below the state need.
pub fn declare_handovers(plan: &Plan<'_>, state: StateId, out: &mut Block) {
    for &local in &handovers(plan, state.0 + 1, plan.chart[state].last.0) {
        out.push(Let(local, borrow_mut(Runtime("Handover::unwanted", Vec::new()))));
    }
}

/// Before the exits.
pub fn want_moved(plan: &Plan<'_>, line: &Line, goal: &Goal, out: &mut Block) {
    for &(field, ..) in &moves(plan, line, goal) {
        out.push(Do(apply("Handover::want", Get(Local::Handover(field)))));
    }
}

/// Before the entries. It puts each in the `Value` local of its parameter.
pub fn take_moved(plan: &Plan<'_>, line: &Line, goal: &Goal, out: &mut Block) {
    for (field, param, at) in moves(plan, line, goal) {
        // In two steps, so that a mismatch is between the user's own types.
        let take = vec![
            Let(Local::Waiting, apply("Handover::take", Get(Local::Handover(field)))),
            Let(Local::Value(param), Get(Local::Waiting)),
        ];
        out.push(Blamed(at.clone(), take));
    }
}

/// Each field that the goal moves, the parameter that gets it, and where that is written.
fn moves<'g>(
    plan: &Plan<'_>,
    line: &Line,
    goal: &'g Goal,
) -> Vec<(FieldId, FieldId, &'g Location)> {
    let mut moves = Vec::new();
    for place in &goal.places {
        for (index, argument) in place.arguments.iter().enumerate() {
            if let (Some(field), Some(name)) =
                (plan.chart.moved_field(line, argument), &argument.moved)
            {
                moves.push((field.id, plan.chart.params(place.state)[index].id, &name.at));
            }
        }
    }
    moves
}
