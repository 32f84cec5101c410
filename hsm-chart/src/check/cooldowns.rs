//! Rules about cooldowns, and about lines that have only one try.

use super::analyses::allow::{add_help, line_allows};
use super::states::refuse_second;
use crate::diagnostics::Diagnostics;
use crate::model::{Chart, Kind, Lint, ROOT};

pub fn cooldowns_can_apply(chart: &Chart, diagnostics: &mut Diagnostics) {
    for state in &chart.states {
        let [first, others @ ..] = &state.cooldowns[..] else { continue };
        for other in others {
            let (first, other) = ((&first.attrs, &first.at), (&other.attrs, &other.at));
            refuse_second(&format!("`{}`", state.name), "cooldown", first, other, diagnostics);
        }
        let (what, help) = match state.kind {
            _ if state.id == ROOT && chart.is_part => {
                ("a part", "move it to the state that uses the part")
            }
            _ if state.id == ROOT => ("the root", "move it into a state"),
            _ if chart.is_region(state.id) => {
                ("a region", "put it on the parallel state, or on the region's children")
            }
            Kind::Final => ("a `final` state", "remove it"),
            _ => continue,
        };
        diagnostics.error(&first.at, &format!("{what} cannot have a `cooldown`")).help(help);
    }
}

pub fn cooldowns_are_heeded(chart: &Chart, diagnostics: &mut Diagnostics) {
    for line in &chart.lines {
        if line.heeds_cooldown || line.is_initial() || line_allows(chart, line, Lint::Cooling) {
            continue;
        }
        for goal in &line.goals {
            let (Some(target), true) = (chart.cooled_target(line, goal), goal.is_known) else {
                continue;
            };
            let what = if line.jump().is_some() { "a timer's jump" } else { "a `goto!`" };
            let name = &chart[target].name;
            let message = format!(
                "`{name}` has a cooldown, and {what} would enter it even while it is cooling"
            );
            let fix = "jump from a `when` or `on` line, or from a choice, which heed cooldowns";
            add_help(diagnostics.error(&goal.places[0].name.at, &message), Lint::Cooling, fix, fix);
        }
    }
}

pub fn after_is_sure_to_choose(chart: &Chart, diagnostics: &mut Diagnostics) {
    for line in &chart.lines {
        let (Some(timer), Some(choice)) = (line.timer(), line.choice()) else { continue };
        let is_sure = |arm: usize| {
            choice.scores[arm].is_positive && chart.cooled_target(line, &line.goals[arm]).is_none()
        };
        if !timer.repeats && !(0..choice.scores.len()).any(is_sure) {
            diagnostics
                .error(&choice.at, "an `after` has one try, and this choice may find no arm to take")
                .help("write `every` to try again, or add an arm whose score is a literal above zero and whose state has no cooldown");
        }
    }
}
