//! Random charts, compiled by the real macro and compared with `hsm-model`'s interpreter after
//! every call.
//!
//! `cargo test -p hsm-model` is the quick run. For a longer one, give the first seed and the
//! number of charts:
//!
//! ```text
//! HSM_SEED=1000 HSM_CHARTS=120 cargo test -p hsm-model
//! ```
//!
//! A failure prints its chart and the calls that led to it. The number in the chart's name is its
//! seed, so `HSM_SEED=1234 HSM_CHARTS=1` runs `Chart1234` alone.

mod abandoned;
mod calls;
mod context;
mod errors;
mod frame_rates;
mod futures;
mod invariants;
mod slices;
mod subject;
mod timers;
mod walk;

use subject::Subject;
use walk::check_all;

/// A compiled chart, and the seed that generates its data.
struct Case {
    seed: u64,
    new: fn() -> Box<dyn Subject>,
}

#[allow(
    unused_imports,
    unused_parens,
    unused_variables,
    clippy::all,
    reason = "random code is untidy"
)]
mod charts {
    use std::time::Duration;

    use hsm_model::{Call, Extras, generate, generate_sparse};

    use crate::Case;
    use crate::calls::{Answer, lend, show, state, through_traits};
    use crate::context::{Cx, Data, Event, Ticks, Token, change_kind, change_number, ticks, touch};
    use crate::errors::{Fault, kind, risk};
    use crate::futures::{delay, finish};
    use crate::slices::{Seen, compare};
    use crate::subject::{cooldowns, subject, suspended};
    use crate::timers::{remaining, start, stop};

    include!(concat!(env!("OUT_DIR"), "/charts.rs"));
}

#[test]
fn machines_do_what_the_interpreter_does() {
    check_all(|_| {});
}

#[test]
fn a_clone_goes_on_as_its_original_would() {
    check_all(|machine| machine.replace_by_clone());
}

#[test]
fn a_loaded_machine_goes_on_as_the_saved_one_would() {
    check_all(|machine| machine.replace_by_save());
}
