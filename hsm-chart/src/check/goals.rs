//! Rules about where a line may go.

use super::recovery::lacks_children;
use crate::diagnostics::{Diagnostics, Reported, call_of, wrong_count};
use crate::model::{Chart, Goal, Kind, Line, Lost, Place, ROOT, Stacking, StateId};

/// An error if the fault leaves it unclear which states the goal enters. Wrong arguments do not.
type Clarity = Result<(), Reported>;

const NO_ARGUMENTS: &str =
    "a chart file cannot give arguments; name another state, or write this line in Rust";

pub fn goals_are_legal(chart: &Chart, diagnostics: &mut Diagnostics) {
    // A name finds the first state that has it, and may have meant another.
    let is_ambiguous = |place: &Place| {
        chart[place.state].shares_name && chart.find(&place.name.text) == Some(place.state)
    };
    for line in &chart.lines {
        let is_misplaced = line.is_initial() && chart[line.state].kind != Kind::Composite;
        for goal in &line.goals {
            if goal.is_known && !is_misplaced && !goal.places.iter().any(is_ambiguous) {
                let earlier = diagnostics.list.len();
                let _ = check_goal(chart, line, goal, diagnostics);
                // Once one part of a goal is wrong, what is said of the rest may only follow from it.
                diagnostics.list.truncate(earlier + 1);
            }
        }
    }
}

/// Whether these rules leave it clear which states the goal enters.
pub fn is_clear(chart: &Chart, line: &Line, goal: &Goal) -> bool {
    goal.is_known
        && !goal.places.iter().any(|place| chart[place.state].shares_name)
        && check_goal(chart, line, goal, &mut Diagnostics::default()).is_ok()
}

/// The goal of a jump or an `initial` line, if it is clear.
pub fn clear_jump<'l>(chart: &Chart, line: &'l Line) -> Option<&'l Goal> {
    line.jump().filter(|goal| is_clear(chart, line, goal))
}

fn check_goal(chart: &Chart, line: &Line, goal: &Goal, diagnostics: &mut Diagnostics) -> Clarity {
    if goal.stacking == Stacking::Pop {
        // The rules for `push` see to its LCA.
        return Ok(());
    } else if goal.within {
        within_names_a_composite_above(chart, line, &goal.places[0], diagnostics)?;
    } else {
        target_is_in_reach(chart, line, &goal.places[0], diagnostics)?;
    }
    if goal.stacking == Stacking::Push {
        target_can_be_pushed(chart, line, &goal.places[0], diagnostics)?;
    }
    for place in &goal.places {
        history_can_be_kept(chart, place, diagnostics)?;
        let above = match place.under {
            Some(under) => {
                lies_inside(chart, line, &goal.places[under], place, diagnostics)?;
                goal.places[under].state
            }
            None if goal.within => continue,
            None => chart.scope(line.state, goal),
        };
        skips_no_parameters(chart, above, place, diagnostics);
        arguments_fit(chart, place, diagnostics);
    }
    lists_name_different_regions(chart, goal, diagnostics)
}

fn within_names_a_composite_above(
    chart: &Chart,
    line: &Line,
    place: &Place,
    diagnostics: &mut Diagnostics,
) -> Clarity {
    let (state, name) = (&chart[place.state], &place.name);
    let (fault, help) = match state.kind {
        _ if !state.holds(line.state) => ("is neither this line's state nor above it", "enter it"),
        Kind::Composite => return Ok(()),
        _ if lacks_children(state) => return Err(Reported),
        Kind::Parallel => ("is parallel, so it has no child to choose", "restart it"),
        Kind::Leaf | Kind::Final => ("has no child to choose", "restart it"),
    };
    diagnostics
        .error(&name.at, &format!("`within {name}` cannot stand here: `{name}` {fault}"))
        .help(&format!("to {help}, leave out `within`"));
    Err(Reported)
}

fn target_is_in_reach(
    chart: &Chart,
    line: &Line,
    place: &Place,
    diagnostics: &mut Diagnostics,
) -> Clarity {
    let name = &place.name;
    if place.state == ROOT && chart.is_part {
        diagnostics
            .error(
                &name.at,
                &format!("`{name}` stands for the part's host, which the part cannot leave"),
            )
            .help(&format!(
                "to start again, write `within {name}`; to finish, enter a `final` child"
            ))
            .help_in_file("name one of the states inside it");
        return Err(Reported);
    }
    if place.state == ROOT {
        diagnostics
            .error(&name.at, &format!("`{name}` is the root, which cannot be a target"))
            .help(&format!("to start again from its `initial`, write `within {name}`"))
            .help_in_file("name one of the states inside it");
        return Err(Reported);
    }
    if chart.lie_side_by_side(line.state, place.state) {
        let parallel = &chart.common(line.state, place.state).name;
        diagnostics
            .error(&name.at, &format!("`{name}` lies in another region of `{parallel}`"))
            .help(
                "`raise!` an event for that region to take, or let it watch this one with `is_in!`",
            )
            .help_in_file("move this transition to that region, or to the state that holds both");
        return Err(Reported);
    }
    Ok(())
}

fn target_can_be_pushed(
    chart: &Chart,
    line: &Line,
    place: &Place,
    diagnostics: &mut Diagnostics,
) -> Clarity {
    let (name, parent) = (&place.name, &chart[chart[place.state].parent.unwrap_or(ROOT)]);
    let (fault, help, in_file) = if chart[place.state].kind == Kind::Final {
        (
            "it is `final`".to_owned(),
            "remove `push`".to_owned(),
            r#"write "target" in place of "push""#.to_owned(),
        )
    } else if parent.kind == Kind::Parallel {
        (
            "it is a region".to_owned(),
            "push a state inside it, from a line of that region".to_owned(),
            r#""push" one of its "children", from a transition of that region"#.to_owned(),
        )
    } else if !parent.holds(line.state) {
        (
            format!("this line stands outside its parent, `{}`", parent.name),
            format!("move this line into `{}`", parent.name),
            format!(
                r#"move this transition into `{}`, or write "target" in place of "push""#,
                parent.name
            ),
        )
    } else {
        return Ok(());
    };
    Err(diagnostics
        .error(&name.at, &format!("`{name}` cannot be pushed: {fault}"))
        .help(&help)
        .help_in_file(&in_file)
        .into())
}

fn history_can_be_kept(chart: &Chart, place: &Place, diagnostics: &mut Diagnostics) -> Clarity {
    let Some(history) = &place.history else { return Ok(()) };
    let (state, name) = (&chart[place.state], &place.name);
    let (message, help, in_file) = match state.kind {
        _ if lacks_children(state) => return Err(Reported),
        Kind::Leaf | Kind::Final => (
            format!("`{name}` has no children, so it has no history"),
            "remove `at history`, or name its parent",
            r#"remove "history", or make its parent the "target""#,
        ),
        Kind::Parallel if !history.deep => (
            format!("all regions of `{name}` are always active, so it has no shallow history"),
            "write `deep history`",
            r#"write "history": "deep""#,
        ),
        _ => return Ok(()),
    };
    diagnostics.error(&history.at, &message).help(help).help_in_file(in_file);
    if state.is_leaf() { Err(Reported) } else { Ok(()) }
}

fn lies_inside(
    chart: &Chart,
    line: &Line,
    outer: &Place,
    place: &Place,
    diagnostics: &mut Diagnostics,
) -> Clarity {
    if chart[outer.state].is_above(place.state) {
        return Ok(());
    }
    let word = if line.is_initial() && outer.under.is_none() { "initial" } else { "at" };
    let help = match chart[outer.state].children[..] {
        [child, ..] => format!("`{word}` names a state inside it, such as `{}`", chart[child].name),
        [] => format!("`{}` has no children, so remove `at`", outer.name),
    };
    let message = format!("`{}` is not inside `{}`", place.name, outer.name);
    diagnostics.error(&place.name.at, &message).help(&help);
    Err(Reported)
}

fn skips_no_parameters(
    chart: &Chart,
    above: StateId,
    place: &Place,
    diagnostics: &mut Diagnostics,
) {
    for &id in chart.between(above, place.state).iter().rev() {
        let (state, name) = (&chart[id], &place.name);
        if state.takes_arguments() && !chart.is_region(id) && state.lost < Lost::Declaration {
            let message =
                format!("the way to `{name}` enters `{}`, which needs arguments", state.name);
            let help =
                format!("write `{} at {name}`", call_of(&state.name.text, &param_names(chart, id)));
            diagnostics.error(&name.at, &message).help(&help).help_in_file(NO_ARGUMENTS);
            return;
        }
    }
}

fn arguments_fit(chart: &Chart, place: &Place, diagnostics: &mut Diagnostics) {
    let state = &chart[place.state];
    let (wanted, given) = (chart.params(state.id).len(), place.arguments.len());
    if wanted == given
        || state.lost >= Lost::Declaration
        || (wanted > 0 && chart.is_region(state.id))
    {
        return;
    }
    let (message, help) = wrong_count(&state.name.text, &param_names(chart, state.id), given);
    diagnostics.error(&place.at, &message).help(&help).help_in_file(NO_ARGUMENTS);
}

fn param_names(chart: &Chart, state: StateId) -> Vec<&str> {
    let mut names = Vec::new();
    for param in chart.params(state) {
        names.push(param.name.text.as_str());
    }
    names
}

fn lists_name_different_regions(
    chart: &Chart,
    goal: &Goal,
    diagnostics: &mut Diagnostics,
) -> Clarity {
    // In the order of their states, if any two places of a list clash then two neighbours do.
    let mut sorted: Vec<&Place> = Vec::new();
    for place in &goal.places[1..] {
        let index = sorted.partition_point(|it| (it.under, it.state) <= (place.under, place.state));
        sorted.insert(index, place);
    }
    for index in 1..sorted.len() {
        let (a, b) = (sorted[index - 1], sorted[index]);
        if a.under != b.under || chart.lie_side_by_side(a.state, b.state) {
            continue;
        }
        let (first, second) = (&a.name, &b.name);
        let (message, help) = if a.state == b.state {
            (format!("`{second}` is named twice"), "remove one".to_owned())
        } else if chart[a.state].holds(b.state) {
            (
                format!("`{second}` lies inside `{first}`, not in a region beside it"),
                format!("write `{first} at {second}`"),
            )
        } else {
            (
                format!("`{first}` and `{second}` cannot be active together"),
                "a list names one state for each region; remove one".to_owned(),
            )
        };
        let error = diagnostics.error(&second.at, &message);
        error.help(&help).note(&first.at, &format!("`{first}` is named here"));
        return Err(Reported);
    }
    Ok(())
}
