//! The output for a valid chart.

use hsm_chart::diagnostics::Diagnostic;
use hsm_chart::model::Chart;
use hsm_chart::syntax::user_code::UserCode;
use proc_macro2::TokenStream;
use quote::quote_spanned;

use super::bodies::body;
use super::derives::derive_support;
use super::diagnostics::left_to_rustc;
use super::expressions::{Printer, Wrap};
use super::functions::private_functions;
use super::interface::Interface;
use super::items::{Inside, items};
use super::loops::loop_items;
use super::saves::serde_support;
use super::storage::{declarations, members, storage_types};
use super::tokens::hygienic_at;
use super::user_code::queue_room;
use crate::lower::program::Program;
use crate::plan::Plan;

pub fn machine(
    plan: &Plan<'_>,
    program: &Program,
    user_code: &UserCode,
    diagnostics: &[Diagnostic],
) -> TokenStream {
    let interface = &Interface::new(plan.chart, user_code);
    let printer = Printer { interface, plan, program, wrap: Wrap::Nothing };
    let mut private = private_functions(printer);
    private.extend(derive_support(interface, plan));
    private.extend(serde_support(interface, plan));
    private.extend(queue_check(interface));
    let inside = Inside {
        fields: declarations(&members(interface, plan)),
        bodies: &|wanted| body(printer, wanted),
        positions: plan.lanes.position_count(0),
        loops: loop_items(printer),
        private,
    };
    let mut all = items(interface, &inside);
    all.extend(storage_types(interface, plan));
    all.extend(left_to_rustc(interface, diagnostics));
    all.extend(file_inputs(plan.chart));
    all
}

/// As inputs of the crate, the chart's files make cargo build it again when one changes.
pub fn file_inputs(chart: &Chart) -> TokenStream {
    let mut all = TokenStream::new();
    for file in &chart.settings.files {
        all.extend(code!(
            const _: () = {
                let _ = ::core::include_bytes!(
                    ::core::concat!(::core::env!("CARGO_MANIFEST_DIR"), "/", #file)
                );
            };
        ));
    }
    all
}

/// Has rustc check the `queue` setting even if nothing waits. A size that depends on the machine's
/// generics is checked when a queue is made.
fn queue_check(interface: &Interface<'_>) -> TokenStream {
    match &interface.chart.settings.queue {
        Some(queue) if !interface.is_generic(&queue.room.words) => {
            let room = queue_room(interface);
            quote_spanned!(hygienic_at(queue.room.at.first)=> const _: () = __hsm::require_room::<#room>();)
        }
        _ => TokenStream::new(),
    }
}
