//! What rust-analyzer gets in place of a machine: its types and methods without bodies, and the user's names
//! and code laid out for an editor. Valid and faulty charts take the same way, so a half-typed line changes
//! little.
//!
//! To complete, rust-analyzer expands the macro twice, with and without a marker at the cursor, and looks at
//! the same offset in both outputs. So the two must agree up to the marker: first come `names::openings`,
//! which no code changes, and then the code in written order.

mod code;
mod names;

use hsm_chart::diagnostics::Diagnostic;
use hsm_chart::model::Chart;
use hsm_chart::syntax::tree::FileText;
use hsm_chart::syntax::user_code::UserCode;
use proc_macro2::{Span, TokenStream};

use super::diagnostics::errors;
use super::fallback::strays;
use super::interface::Interface;
use super::items::{Inside, items};
use super::part::part_with;
use super::states::state_module;
use super::traits::LoopItems;

pub fn machine_for_editor(
    chart: &Chart,
    user_code: &UserCode,
    diagnostics: &[Diagnostic],
) -> TokenStream {
    let interface = Interface::for_editor(chart, user_code);
    let inside = Inside {
        fields: TokenStream::new(),
        bodies: &|_| code!(loop {}),
        positions: 1,
        loops: LoopItems::default(),
        private: code!(
            pub type __Faulty = <() as ::core::ops::Deref>::Target;
        ),
    };
    let (openings, code) = (names::openings(&interface), code::all_code(&interface));
    let items = items(&interface, &inside);
    let references = names::references(&interface);
    let (errors, strays) = (errors(diagnostics), strays(&interface));
    code!(#openings #code #references #items #errors #strays)
}

/// A part's usual output, after the names of its states. Only a machine knows the types in its code.
pub fn part_for_editor(
    chart: &Chart,
    input: &TokenStream,
    files: &[FileText],
    user_code: &UserCode,
    diagnostics: &[Diagnostic],
) -> TokenStream {
    let mut interface = Interface::for_editor(chart, user_code);
    // Or the part's name would stand for this module, which no one else can see.
    interface.module.set_span(Span::call_site());
    let usual = part_with(&interface, input, files, diagnostics);
    let (openings, states) = (names::openings(&interface), state_module(&interface));
    let references = names::references(&interface);
    code!(const _: () = { #openings #references #states }; #usual)
}
