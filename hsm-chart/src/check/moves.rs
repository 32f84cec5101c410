//! Rules about the argument `move NAME`.

use super::goals::is_clear;
use crate::diagnostics::Diagnostics;
use crate::model::{Binding, Chart, Field, Goal, Line, Lost, Name, Stacking, StateId, Trigger};

pub fn moves_are_sure(chart: &Chart, diagnostics: &mut Diagnostics) {
    for line in &chart.lines {
        for goal in &line.goals {
            let mut earlier = Vec::new();
            for place in &goal.places {
                for argument in &place.arguments {
                    let Some(name) = &argument.moved else { continue };
                    let fault = match chart.moved_field(line, argument) {
                        _ if is_bound_by(line, name) => Some((
                            "a binding of this line hides it".to_owned(),
                            "rename the binding, or leave out `move`",
                        )),
                        Some(field) if earlier.contains(&field.id) => Some((
                            "this goal has moved it already".to_owned(),
                            "give one of the two a clone",
                        )),
                        Some(field) => {
                            earlier.push(field.id);
                            fault_in_moving(chart, line, goal, field)
                        }
                        None if chart.lost >= Lost::Declaration => None,
                        None => Some((
                            "it is no parameter or `let` of this state or one above".to_owned(),
                            "leave out `move` for any other value",
                        )),
                    };
                    if let Some((reason, help)) = fault {
                        diagnostics
                            .error(&argument.at, &format!("`{name}` cannot be moved: {reason}"))
                            .help(help);
                    }
                }
            }
        }
    }
}

fn is_bound_by(line: &Line, name: &Name) -> bool {
    let has_it =
        |bindings: &[Binding]| bindings.iter().any(|binding| binding.name.text == name.text);
    matches!(&line.pattern, Some(pattern) if has_it(&pattern.bindings))
        || matches!(&line.condition, Some(condition) if has_it(&condition.bindings))
        || matches!(&line.trigger, Trigger::Update { dt: Some(dt) } if dt.text == name.text)
}

fn fault_in_moving(
    chart: &Chart,
    line: &Line,
    goal: &Goal,
    field: &Field,
) -> Option<(String, &'static str)> {
    if !is_clear(chart, line, goal) {
        return None;
    }
    let (owner, scope) = (&chart[field.state], &chart[chart.scope(line.state, goal)]);
    let exits = match goal.stacking {
        Stacking::Push => chart[goal.target()].holds(owner.id),
        _ => scope.is_above(owner.id),
    };
    if field.ty.is_timer {
        Some(("it is a timer".to_owned(), "pass on its `remaining()` time"))
    } else if !exits {
        Some((
            format!("this transition need not exit `{}`", owner.name),
            "pass a clone, or keep it in an `Option` and `take` it",
        ))
    } else if field.value.is_none()
        && owner.parent.is_some_and(|parent| parent != scope.id && keeps_record(chart, parent))
    {
        Some((
            format!("history may keep the parameters of `{}`", owner.name),
            "pass a clone, or keep it in a `let`",
        ))
    } else {
        None
    }
}

fn keeps_record(chart: &Chart, composite: StateId) -> bool {
    for line in &chart.lines {
        for goal in &line.goals {
            for place in &goal.places {
                match &place.history {
                    Some(history) if history.deep && chart[place.state].holds(composite) => {
                        return true;
                    }
                    Some(_) if place.state == composite => return true,
                    _ => {}
                }
            }
        }
    }
    false
}
