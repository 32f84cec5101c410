//! The output for a part: a macro that hands its tokens to the machines that use it.

use hsm_chart::diagnostics::Diagnostic;
use hsm_chart::model::{Chart, ROOT};
use hsm_chart::syntax::tree::FileText;
use hsm_chart::syntax::user_code::UserCode;
use proc_macro2::TokenStream;

use super::attrs::forwarded;
use super::diagnostics::{compile_errors, joined};
use super::fallback::{faulty_type, strays};
use super::interface::Interface;
use super::machine::file_inputs;
use super::names;
use super::relay::answering_rule;
use super::rustdoc::part_docs;
use super::tokens::{only_if, written};

/// `chart` is the part on its own, and `input` all its tokens.
pub fn part(
    chart: &Chart,
    input: &TokenStream,
    files: &[FileText],
    user_code: &UserCode,
    diagnostics: &[Diagnostic],
) -> TokenStream {
    part_with(&Interface::new(chart, user_code), input, files, diagnostics)
}

pub fn part_with(
    interface: &Interface<'_>,
    input: &TokenStream,
    files: &[FileText],
    diagnostics: &[Diagnostic],
) -> TokenStream {
    let (Interface { chart, user_code, .. }, errors) = (interface, compile_errors(diagnostics));
    let (vis, name) = (&user_code.vis, written(&chart[ROOT].name));
    // An exported macro lies at the root of its crate, whichever module it stands in.
    let id = names::unique("part", &input.to_string());
    let export = only_if(
        vis.to_string() == "pub",
        code!(#[allow(non_local_definitions, clippy::crate_in_macro_def)] #[macro_export]),
    );
    let rule = answering_rule(&id, errors.is_empty().then_some(input), files);
    // An editor would offer that name, and does not mind a clash.
    let id = if interface.is_for_editor { name.clone() } else { id };
    let misuse =
        format!("`{name}` is a part, not a macro\nhelp: in a chart, write `state Name = {name};`");
    let (attrs, docs) = (
        forwarded(interface, chart[ROOT].attrs.id, |attr| !attr.is_lint_level()),
        part_docs(chart),
    );
    // An editor shows the comment of the macro itself, and rustdoc that of the `use`.
    let own_attrs = if interface.is_for_editor { attrs.clone() } else { code!(#[doc(hidden)]) };
    let mut all = code! {
        #own_attrs
        #export
        macro_rules! #id {
            #rule
            ($($__other:tt)*) => { ::core::compile_error! { #misuse } };
        }
        #attrs
        #docs
        #[doc(inline)]
        #[allow(unused_imports, unreachable_pub)]
        #vis use #id as #name;
    };
    all.extend(file_inputs(chart));
    if let [first, others @ ..] = &errors[..] {
        // A machine that uses the part takes this module for its own, and so adds no error.
        let (module, faulty) = (names::unique("faulty", ""), faulty_type(first));
        all.extend(code! {
            #[allow(warnings)]
            mod #module { pub mod #name { pub type State = #faulty; pub type Tag = State; } }
            #[allow(warnings)]
            pub use #module::*;
        });
        all.extend(joined(others));
        all.extend(strays(interface));
    }
    all
}
