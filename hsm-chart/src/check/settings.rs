//! Rules about the machine's settings, and what depends on them.

use std::collections::HashMap;

use super::states::refuse_second;
use crate::diagnostics::{Diagnostics, Location};
use crate::model::{Chart, Lost, Queue, ROOT, Type};

const KEEPABLE: &str =
    "use a sized type, and make any lifetime in it `'static` or a parameter of the machine";

pub fn events_are_declared(chart: &Chart, diagnostics: &mut Diagnostics) {
    if chart.settings.event.is_some() || chart.lost >= Lost::Declaration {
        return;
    }
    if let Some((what, at)) = first_use_of_events(chart) {
        diagnostics
            .error(at, &format!("{what} needs an event type, and this machine has none"))
            .help("add `event YourEvent;` to the machine's body")
            .help_in_file("in Rust, add `event YourEvent;` to the machine's body");
    }
}

fn first_use_of_events(chart: &Chart) -> Option<(&'static str, &Location)> {
    if let Some(line) = chart.lines.iter().find(|line| line.event_pattern().is_some()) {
        return Some(("`on`", &line.at));
    }
    if let Some(at) = first_raise(chart) {
        return Some(("`raise!`", at));
    }
    let traced = chart.settings.traces.iter().find_map(|trace| trace.event.as_ref())?;
    Some(("`trace(step, event)`", &traced.at))
}

fn first_raise(chart: &Chart) -> Option<&Location> {
    chart.first_raising_block()?.first_raise.as_ref()
}

pub fn waiting_events_can_be_stored(chart: &Chart, diagnostics: &mut Diagnostics) {
    let Some(event @ Type { can_be_stored: false, .. }) = &chart.settings.event else { return };
    let (what, at) = match (chart.first_defer(), chart.first_buffer(), first_raise(chart)) {
        (Some(line), ..) => ("`defer`", &line.at),
        (_, Some(line), _) => ("`buffer`", &line.at),
        // It can raise the values that borrow nothing.
        (.., Some(at)) if !event.is_sized => ("`raise!`", at),
        _ => return,
    };
    diagnostics
        .error(at, &format!("{what} must keep an event, and `{}` cannot be kept", event.text))
        .help(KEEPABLE)
        .note(&event.at, "the event type is set here");
}

pub fn data_can_be_stored(chart: &Chart, diagnostics: &mut Diagnostics) {
    for field in &chart.fields {
        if !field.ty.can_be_stored {
            let (name, ty) = (&field.name, &field.ty.text);
            let message = format!("the machine must keep `{name}`, and `{ty}` cannot be kept");
            diagnostics.error(&field.ty.at, &message).help(KEEPABLE);
        }
    }
}

pub fn queue_has_room(chart: &Chart, diagnostics: &mut Diagnostics) {
    if let Some(Queue { room, may_have_room: false }) = &chart.settings.queue {
        diagnostics
            .error(&room.at, "`queue` must be a `usize`, at least 1")
            .help("leave it out for room for 8");
    }
}

pub fn time_is_supported(chart: &Chart, diagnostics: &mut Diagnostics) {
    if let Some(time @ Type { may_be_time: false, .. }) = &chart.settings.time {
        diagnostics
            .error(&time.at, &format!("`{}` cannot be a machine's time", time.text))
            .help("use `f32`, `f64`, `u32`, `u64` or `Duration`");
    }
}

pub fn derives_can_work(chart: &Chart, diagnostics: &mut Diagnostics) {
    let (derives, mut seen) = (&chart.settings.derives, HashMap::new());
    for (index, derive) in derives.iter().enumerate() {
        let name = derive.name.as_str();
        if name == "PartialOrd" || name == "Ord" {
            diagnostics
                .error(
                    &derive.at,
                    &format!("machines have no order, so `{name}` cannot be derived"),
                )
                .help("remove it; the `State` that `leaf()` gives is `Ord`");
        } else if name == "Default" && !chart.params(ROOT).is_empty() {
            diagnostics
                .error(&derive.at, "a machine with parameters cannot derive `Default`")
                .help("write an `impl Default` that calls `new`");
        } else if !derive.is_conditional {
            if let Some(earlier) = seen.insert(derive.path.clone(), index) {
                diagnostics
                    .error(&derive.at, &format!("`{name}` is derived twice"))
                    .help("remove one of them")
                    .note(&derives[earlier].at, "the first one is here");
            }
        }
    }
}

pub fn trace_stands_once(chart: &Chart, diagnostics: &mut Diagnostics) {
    let [first, others @ ..] = &chart.settings.traces[..] else { return };
    for other in others {
        let (first, other) = ((&first.attrs, &first.at), (&other.attrs, &other.at));
        refuse_second("the machine", "trace", first, other, diagnostics);
    }
}

pub fn refusals_have_a_trace(chart: &Chart, diagnostics: &mut Diagnostics) {
    let Some(refusals) = &chart.settings.refusals else { return };
    if chart.settings.traces.is_empty() && chart.lost < Lost::Declaration {
        diagnostics
            .error(&refusals.at, "`trace(refusals)` has no `trace` block to tell")
            .help("add `trace(step) { .. }` to the machine's body, or remove this");
    }
}

pub fn state_derives_can_work(chart: &Chart, diagnostics: &mut Diagnostics) {
    for derive in &chart.settings.state_derives {
        if let Some((message, help)) = derive.flaw_for_states() {
            diagnostics.error(&derive.at, &message).help(help);
        }
    }
}
