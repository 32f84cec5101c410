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
        let in_file = match state.kind {
            _ if state.id == ROOT && chart.is_part => {
                r#"remove "cooldown"; the state that uses the part may have one"#
            }
            _ if state.id == ROOT => r#"move "cooldown" into one of the "children""#,
            Kind::Final => r#"remove "cooldown""#,
            _ => r#"move "cooldown" to the parallel state, or to this region's "children""#,
        };
        diagnostics
            .error(&first.at, &format!("{what} cannot have a `cooldown`"))
            .help(help)
            .help_in_file(in_file);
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
            let what = match line.jump() {
                Some(_) if line.is_catch() => "the jump of a `catch`",
                Some(_) => "a timer's jump",
                None => "a `goto!`",
            };
            let name = &chart[target].name;
            let message = format!(
                "`{name}` has a cooldown, and {what} would enter it even while it is cooling"
            );
            let fix = "jump from a `when` or `on` line, or from a choice, which heed cooldowns";
            let in_file = r#"use a "when" or an "event", or make it an arm of a "best" or a "random", which heed a "cooldown""#;
            add_help(
                diagnostics.error(&goal.places[0].name.at, &message),
                Lint::Cooling,
                fix,
                in_file,
            );
        }
    }
}

pub fn after_is_sure_to_choose(chart: &Chart, diagnostics: &mut Diagnostics) {
    for line in &chart.lines {
        let (Some(timer), Some(choice)) = (line.timer(), line.choice()) else { continue };
        let is_sure = |arm: usize| {
            choice.scores[arm].is_positive && chart.cooled_target(line, &line.goals[arm]).is_none()
        };
        if !timer.repeats && !choice.has_disabled_arm && !(0..choice.scores.len()).any(is_sure) {
            diagnostics
                .error(&choice.at, "an `after` has one try, and this choice may find no arm to take")
                .help("write `every` to try again, or add an arm whose score is a literal above zero and whose state has no cooldown")
                .help_in_file(r#"write "every" to try again, or add an arm whose "score" is a number above zero and whose "target" has no "cooldown""#);
        }
    }
}
