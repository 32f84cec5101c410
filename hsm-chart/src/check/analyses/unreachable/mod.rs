//! `unreachable`: a state that no chain of lines can enter.
//!
//! A shadowed line counts like any other, since it has an error of its own.

mod reach;

use super::allow::{help_for_file, state_allows};
use crate::diagnostics::Diagnostics;
use crate::model::{Chart, Line, LineId, Lint, Lost, ROOT, StateId, Trigger};
use reach::Reach;

pub fn states_can_be_entered(chart: &Chart, diagnostics: &mut Diagnostics) {
    let states = find(chart);
    if states.is_empty() {
        return;
    }
    let ways_in = ways_in(chart);
    for &state in &states {
        let name = &chart[state].name;
        let fix_in_file = format!(
            r#"add a transition with "target": "{name}", or give the state "disabled": true"#
        );
        let error = diagnostics
            .error(&name.at, &format!("`{name}` is unreachable: no chain of lines enters it"))
            .help(&format!(
                "add a line that goes there, such as `on .. => {name};`, or remove it; \
                 if only `force` enters it, mark it `#[hsm(allow(unreachable))]`"
            ))
            .help_in_file(&help_for_file(Lint::Unreachable, &fix_in_file));
        if let Some(line) = ways_in[state] {
            error.note(&chart[line].at, &why_never_taken(chart, &chart[line]));
        }
    }
}

fn why_never_taken(chart: &Chart, line: &Line) -> String {
    let owner = &chart[line.state].name;
    match line.trigger {
        Trigger::Initial => {
            format!("this line is never tried, as every way into `{owner}` names a state inside it")
        }
        Trigger::Done => format!("this line leads there, but `{owner}` is never done"),
        _ if line.state == ROOT => {
            "this line leads there, but the machine is over as soon as it starts".to_owned()
        }
        _ => format!("this line leads there, but `{owner}` is never entered either"),
    }
}

/// For each state, the first line outside it that names it or a state inside it.
fn ways_in(chart: &Chart) -> Vec<Option<LineId>> {
    let mut ways_in = vec![None; chart.states.len()];
    for line in &chart.lines {
        for &named in &named_states(line) {
            for &state in chart.way_down(chart.common(named, line.state).id, named) {
                ways_in[state] = ways_in[state].or(Some(line.id));
            }
        }
    }
    ways_in
}

fn named_states(line: &Line) -> Vec<StateId> {
    let mut states = Vec::new();
    for goal in &line.goals {
        if goal.is_known {
            for place in &goal.places {
                states.push(place.state);
            }
        }
    }
    states
}

/// The unreachable states that are neither inside another nor entered from one.
pub fn find(chart: &Chart) -> Vec<StateId> {
    if chart.lost >= Lost::Declaration {
        return Vec::new();
    }
    let mut reach = Reach::new(chart);
    reach.force(&[ROOT]);
    reach.force(&excused(chart, &reach));

    let mut topmost = Vec::new();
    for state in &chart.states {
        if matches!(state.parent, Some(parent) if reach.enters(parent)) && !reach.enters(state.id) {
            topmost.push(state.id);
        }
    }
    // Of states that lead to each other, one pass keeps the first. A pass backwards then drops
    // those that a later one leads to.
    let mut causes = reach.clone().not_led_to(&topmost);
    causes.reverse();
    causes = reach.not_led_to(&causes);
    causes.reverse();
    causes
}

/// The states that are taken to be entered though no line is known to: `force` presumably enters
/// those that are allowed, and a repeated name may mean either state.
fn excused(chart: &Chart, reach: &Reach<'_>) -> Vec<StateId> {
    let mut is_allowed = vec![false; chart.states.len()];
    for line in &chart.lines {
        if line.attrs.allowed.contains(&Lint::Unreachable) {
            for &state in &named_states(line) {
                is_allowed[state] = true;
            }
        }
    }
    let mut excused = Vec::new();
    for state in &chart.states {
        let is_allowed = is_allowed[state.id] || state_allows(chart, state.id, Lint::Unreachable);
        if state.shares_name || (is_allowed && !reach.enters(state.id)) {
            excused.push(state.id);
        }
    }
    excused
}
