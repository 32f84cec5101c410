//! The arguments of a goal, on their way from the line's code to the entries.

use hsm_chart::model::{self, FieldId, Goal};

use super::shorthand::*;

/// The parameters that get a value from the line's code, left to right, each with that code. A value
/// that is moved comes later.
pub fn evaluated<'g>(plan: &Plan<'_>, goal: &'g Goal) -> Vec<(FieldId, &'g model::Code)> {
    let mut all = Vec::new();
    for place in &goal.places {
        for (index, argument) in place.arguments.iter().enumerate() {
            if argument.moved.is_none() {
                all.push((plan.chart.params(place.state)[index].id, argument));
            }
        }
    }
    all
}

/// Their `Value` locals.
pub fn arguments_of(plan: &Plan<'_>, goal: &Goal) -> Vec<Local> {
    let mut locals = Vec::new();
    for &(param, _) in &evaluated(plan, goal) {
        locals.push(Local::Value(param));
    }
    locals
}

/// Puts each in its local.
pub fn evaluate_arguments(plan: &Plan<'_>, goal: &Goal, out: &mut Block) {
    for &(param, argument) in &evaluated(plan, goal) {
        out.push(Let(Local::Value(param), Code(argument.id)));
    }
}

/// Evaluates them, and leaves them together in `jump`.
pub fn note_arguments(plan: &Plan<'_>, goal: &Goal, jump: Local) -> Block {
    let mut out = Block::new();
    evaluate_arguments(plan, goal, &mut out);
    out.push(set(jump, apply("Some", Tuple(get_all(&arguments_of(plan, goal))))));
    out
}
