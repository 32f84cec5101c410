//! The rules of the language, one function each. They read the model and report what breaks them.

mod analyses;
mod cooldowns;
mod failures;
mod goals;
mod moves;
mod names;
mod recovery;
mod references;
mod saves;
mod settings;
mod stacks;
mod states;
mod tags;
#[cfg(test)]
mod tests;

use std::ops::Deref;

use crate::diagnostics::{Diagnostics, Severity};
use crate::model::{Chart, Lint, Lost};
use analyses::{dead_timer, endless, self_history, shadowed, unreachable};

/// The code of its diagnostics, and the function that reports them.
type Rule = (&'static str, fn(&Chart, &mut Diagnostics));

const RULES: &[Rule] = &[
    ("state_name", names::states_are_capitalised),
    ("repeated_state", names::states_are_unique),
    ("tag_name", tags::tags_are_named_like_states),
    ("repeated_data", names::data_is_unique),
    ("unknown_state", references::named_states_exist),
    ("module_name", names::module_is_usable),
    ("repeated_accessor", names::accessors_are_unique),
    ("repeated_region_field", names::region_fields_are_unique),
    ("no_event_type", settings::events_are_declared),
    ("unstorable_event", settings::waiting_events_can_be_stored),
    ("unstorable_data", settings::data_can_be_stored),
    ("queue_size", settings::queue_has_room),
    ("time_type", settings::time_is_supported),
    ("derive", settings::derives_can_work),
    ("state_derive", settings::state_derives_can_work),
    ("repeated_trace", settings::trace_stands_once),
    ("no_trace", settings::refusals_have_a_trace),
    ("no_states", states::machine_has_states),
    ("no_regions", states::parallel_has_regions),
    ("final_state", states::final_is_bare),
    ("region_parameters", states::regions_have_no_params),
    ("misplaced_initial", states::only_composites_have_initial),
    ("no_default_initial", states::composite_has_default),
    ("misplaced_resume", states::resume_can_apply),
    ("repeated_hook", states::hooks_stand_once),
    ("never_done", states::done_can_happen),
    ("illegal_goal", goals::goals_are_legal),
    ("illegal_move", moves::moves_are_sure),
    ("escape", failures::escapes_are_allowed),
    ("error_type", failures::errors_are_declared),
    ("lone_pop", stacks::pop_has_a_push),
    ("misplaced_hook", stacks::root_is_never_suspended),
    ("misplaced_cooldown", cooldowns::cooldowns_can_apply),
    ("unsure_choice", cooldowns::after_is_sure_to_choose),
    (Lint::Cooling.name(), cooldowns::cooldowns_are_heeded),
    ("serde_option", saves::serde_options_are_known),
    ("serde_alias", saves::aliases_are_unique),
    (Lint::Unreachable.name(), unreachable::states_can_be_entered),
    (Lint::Shadowed.name(), shadowed::lines_can_run),
    (Lint::Endless.name(), endless::machine_can_settle),
];

/// These depend on the machine or the host, so a part meets them only where it is used.
const NOT_FOR_PARTS: &[&str] = &[
    "module_name",
    "repeated_accessor",
    "no_event_type",
    "no_states",
    "escape",
    "error_type",
    Lint::Unreachable.name(),
    Lint::Shadowed.name(),
    Lint::Endless.name(),
    Lint::Cooling.name(),
];

/// These are tried only on a valid chart.
const WARNINGS: &[Rule] = &[
    (Lint::SelfHistory.name(), self_history::history_can_lead_elsewhere),
    (Lint::DeadTimer.name(), dead_timer::timers_can_fire),
];

pub enum Checked {
    Valid(ValidChart),
    Faulty(Chart),
}

/// A chart that was read without a fault, and breaks no rule.
pub struct ValidChart(Chart);

impl Deref for ValidChart {
    type Target = Chart;

    fn deref(&self) -> &Chart {
        &self.0
    }
}

/// Of a faulty chart, only the errors are left in the list.
pub fn run(chart: Chart, diagnostics: &mut Diagnostics) -> Checked {
    apply(RULES, &chart, diagnostics);
    // What is lost has been reported, but for a part that is where the part stands.
    if diagnostics.has_errors() || chart.lost == Lost::Interface {
        diagnostics.list.retain(|diagnostic| diagnostic.severity == Severity::Error);
        return Checked::Faulty(chart);
    }
    apply(WARNINGS, &chart, diagnostics);
    Checked::Valid(ValidChart(chart))
}

pub fn run_on_part(part: &Chart, diagnostics: &mut Diagnostics) {
    for rule in RULES {
        if !NOT_FOR_PARTS.contains(&rule.0) {
            apply(&[*rule], part, diagnostics);
        }
    }
}

fn apply(rules: &[Rule], chart: &Chart, diagnostics: &mut Diagnostics) {
    for (code, rule) in rules {
        diagnostics.code = code;
        rule(chart, diagnostics);
    }
}
