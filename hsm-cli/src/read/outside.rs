//! What can be said of names when some of a machine lies out of reach.

use hsm_chart::diagnostics::{Diagnostic, Diagnostics, Severity};
use hsm_chart::model::{Chart, Lost, Name, Stacking};
use hsm_chart::tokens::{find, find_op, imported, is_any_word, is_word, list};
use hsm_chart::words::{closest, starts_lowercase};
use proc_macro2::TokenTree;

/// Looking for a near name reads them all, so a flood of unknown ones must not each look.
const MAX_NAMES: usize = 100;

/// The targets that no missing part can have: its states have their host's name in front.
pub fn targets_in_no_part(chart: &Chart) -> Vec<Diagnostic> {
    let hosts = chart.states.iter().filter(|state| state.lost >= Lost::Declaration);
    let may_be_in_part =
        |name: &Name| hosts.clone().any(|host| name.text.starts_with(&host.name.text));
    let mut found = Diagnostics::default();
    for (name, meant) in unknown_targets(chart).filter(|(name, _)| !may_be_in_part(name)) {
        let error = found.error(&name.at, &format!("there is no state named `{name}`"));
        error.help = meant.map(|meant| format!("did you mean `{meant}`?"));
    }
    found.list
}

/// The targets of a chart file that look more like slips than like states of the machine round it.
pub fn near_misses(chart: &Chart) -> Vec<Diagnostic> {
    let mut found = Diagnostics::default();
    for (name, meant) in unknown_targets(chart) {
        let Some(meant) = meant else { continue };
        found
            .add(Severity::Warning, &name.at, &format!("this file has no state named `{name}`"))
            .help(&format!("did you mean `{meant}`? If the machine has `{name}`, all is well"));
    }
    found.list
}

/// Each with the state that it may be a slip for.
fn unknown_targets(chart: &Chart) -> impl Iterator<Item = (&Name, Option<&str>)> {
    let states: Vec<_> = chart.states.iter().map(|state| state.name.text.as_str()).collect();
    let goals = chart.lines.iter().flat_map(|line| &line.goals);
    let places = goals.filter(|goal| goal.stacking != Stacking::Pop).flat_map(|goal| &goal.places);
    let unknown = places.map(|place| &place.name).filter(|name| chart.find(&name.text).is_none());
    unknown.take(MAX_NAMES).map(move |name| (name, closest(&name.text, &states)))
}

/// Whether a name in a pattern may be a constant, which only rustc knows for sure.
pub fn may_be_constant(name: &str, file: &[TokenTree]) -> bool {
    let declares = |rest: &[TokenTree]| match rest {
        [TokenTree::Group(group), ..] => may_be_constant(name, &list(group.stream())),
        _ if is_word(rest, "use") => imports(&rest[1..], name),
        _ => is_any_word(rest, &["const", "struct"]) && is_word(&rest[1..], name),
    };
    !starts_lowercase(name) || find(file, &declares).is_some()
}

/// Given what follows a `use`.
fn imports(tokens: &[TokenTree], name: &str) -> bool {
    let imports = imported(&tokens[..find_op(tokens, &[";"]).unwrap_or(0)]).unwrap_or_default();
    imports.iter().any(|import| import.name.as_deref() == Some(name))
}
