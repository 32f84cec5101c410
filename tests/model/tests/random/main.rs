//! Random charts, compiled by the real macro and compared with `hsm-model`'s interpreter after
//! every call.
//!
//! `cargo test -p hsm-model` is the quick run. For a longer one, give the first seed and the
//! number of charts:
//!
//! ```text
//! HSM_SEED=1000 HSM_CHARTS=200 cargo test -p hsm-model
//! ```
//!
//! A failure prints its chart and the calls that led to it. The number in the chart's name is its
//! seed, so `HSM_SEED=1234 HSM_CHARTS=1` runs `Chart1234` alone.

mod context;
mod frame_rates;
mod invariants;
mod subject;
mod walk;

use hsm_model::Chart;
use hsm_model::chart::{Body, Trigger};
use subject::Subject;
use walk::check_all;

/// A compiled chart, and the seed that generates its data.
struct Case {
    seed: u64,
    new: fn() -> Box<dyn Subject>,
}

#[allow(unused_imports, unused_variables, clippy::all, reason = "random code is untidy")]
mod charts {
    use std::time::Duration;

    use hsm_model::Extras;

    use crate::Case;
    use crate::context::{Cx, Data, Event, Token, ticks, touch};
    use crate::subject::{cooldowns, subject, suspended};

    include!(concat!(env!("OUT_DIR"), "/charts.rs"));
}

#[test]
fn machines_do_what_the_interpreter_does() {
    check_all(|_, _| {});
}

#[test]
fn a_clone_goes_on_as_its_original_would() {
    check_all(|machine, _| machine.replace_by_clone());
}

#[test]
fn a_loaded_machine_goes_on_as_the_saved_one_would() {
    check_all(|machine, chart| {
        if !has_state_that_a_save_loses(chart) {
            machine.replace_by_save();
        }
    });
}

fn has_state_that_a_save_loses(chart: &Chart) -> bool {
    let counts_or_buffers = chart.handlers().any(|line| {
        matches!(line.trigger, Trigger::When(Some(_))) || matches!(line.body, Body::Buffer(_))
    });
    counts_or_buffers || chart.has_cooldown() || !chart.pushed().is_empty()
}
