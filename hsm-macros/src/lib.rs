//! The back end of the compiler behind `hsm!`. Depend on `hsm`, which re-exports the macro.
//!
//! It is one straight line, and a stage imports only from those before it:
//! a valid chart from `hsm-chart` → `plan` → `lower` → a program → `emit` → tokens.

mod emit;
mod lower;
mod plan;
#[cfg(test)]
mod tests;

use emit::Relay;
use hsm_chart::{Reading, Verdict};
use proc_macro2::TokenStream;

/// Compiles a chart into a machine, or declares a part for machines to use.
#[proc_macro]
pub fn hsm(input: proc_macro::TokenStream) -> proc_macro::TokenStream {
    compile_with(&Relay::new(input.into()), is_editor()).into()
}

/// For generated code only. It writes the items in its attribute.
#[doc(hidden)]
#[proc_macro_derive(Echo, attributes(echo))]
pub fn echo(input: proc_macro::TokenStream) -> proc_macro::TokenStream {
    emit::echo(input.into()).into()
}

/// For generated code only. A part calls it to go on with a machine that has asked for that part.
#[doc(hidden)]
#[proc_macro]
pub fn with_parts(input: proc_macro::TokenStream) -> proc_macro::TokenStream {
    compile_with(&Relay::read(input.into()), is_editor()).into()
}

/// Whether the output is for rust-analyzer, which runs macros in a program of its own and builds nothing.
fn is_editor() -> bool {
    let program = std::env::current_exe().unwrap_or_default();
    program.file_stem().is_some_and(|name| name == "rust-analyzer-proc-macro-srv")
}

fn compile_with(relay: &Relay, for_editor: bool) -> TokenStream {
    let Reading { verdict, user_code, diagnostics } =
        hsm_chart::read(relay.input.clone(), &relay.parts);
    match verdict {
        Verdict::Valid(chart) if for_editor => {
            emit::machine_for_editor(&chart, &user_code, &diagnostics)
        }
        Verdict::Faulty(chart) if for_editor && relay.faulty_part.is_none() => {
            emit::machine_for_editor(&chart, &user_code, &diagnostics)
        }
        Verdict::Valid(chart) => {
            let plan = plan::Plan::new(&chart);
            emit::machine(&plan, &lower::lower(&plan), &user_code, &diagnostics)
        }
        Verdict::Faulty(chart) => {
            emit::fallback(&chart, &user_code, &diagnostics, relay.faulty_part.as_ref())
        }
        Verdict::Part(chart, files) => {
            let part = if for_editor { emit::part_for_editor } else { emit::part };
            part(&chart, &relay.input, &files, &user_code, &diagnostics)
        }
        Verdict::Incomplete(request) => relay.ask(&request, &user_code),
        Verdict::Nameless => emit::errors(&diagnostics),
    }
}
