//! The names that states and fields have in older saves.

use hsm_chart::model::Alias;
use proc_macro2::TokenStream;

use super::builds::Builds;
use crate::emit::attrs::builds_with;
use crate::emit::interface::Interface;

/// The fields of each `AliasOutline`. The first that fits counts, so those that a part gave rise to
/// come last.
pub fn aliases(interface: &Interface<'_>) -> Vec<TokenStream> {
    let (chart, mut written, mut derived) = (interface.chart, Vec::new(), Vec::new());
    for state in &chart.states {
        for alias in &state.attrs.aliases {
            let (name, state, is_enabled) =
                (&alias.name.text, state.id.0, is_enabled(interface, alias));
            let rows = if alias.is_derived { &mut derived } else { &mut written };
            rows.push(
                code!(name: #name, state: #state, field: __hsm::None, is_enabled: #is_enabled),
            );
        }
    }
    for field in &chart.fields {
        for alias in &field.attrs.aliases {
            let (name, is_enabled) =
                (chart.label_under(field, &alias.name.text), is_enabled(interface, alias));
            let (state, index) = (field.state.0, field.index);
            written.push(code!(name: #name, state: #state, field: __hsm::Some(#index), is_enabled: #is_enabled));
        }
    }
    written.append(&mut derived);
    written
}

fn is_enabled(interface: &Interface<'_>, alias: &Alias) -> TokenStream {
    let mut predicates = Vec::new();
    for &attrs in &alias.only_if {
        predicates.push(builds_with(interface, attrs));
    }
    Builds::of(&predicates).hold_this_one()
}
