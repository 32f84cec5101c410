//! The arguments of a goal, on their way from the line's code to the entries.

use hsm_chart::model::Goal;

use super::shorthand::*;

/// Their `Value` locals, left to right.
pub fn arguments_of(plan: &Plan<'_>, goal: &Goal) -> Vec<Local> {
    let mut locals = Vec::new();
    for place in &goal.places {
        for param in &plan.chart.params(place.state)[..place.arguments.len()] {
            locals.push(Local::Value(param.id));
        }
    }
    locals
}

/// Puts each in its local.
pub fn evaluate_arguments(plan: &Plan<'_>, goal: &Goal, out: &mut Block) {
    for place in &goal.places {
        for (index, argument) in place.arguments.iter().enumerate() {
            out.push(Let(
                Local::Value(plan.chart.params(place.state)[index].id),
                Code(argument.id),
            ));
        }
    }
}

/// Evaluates them, and leaves them together in `jump`.
pub fn note_arguments(plan: &Plan<'_>, goal: &Goal, jump: Local) -> Block {
    let mut out = Block::new();
    evaluate_arguments(plan, goal, &mut out);
    out.push(set(jump, apply("Some", Tuple(get_all(&arguments_of(plan, goal))))));
    out
}
