//! The types and traits that every `hsm!` machine shares. Depend on `hsm`, which re-exports them.

#![no_std]
#![warn(missing_docs)]

#[cfg(test)]
extern crate std;

mod active;
mod chart;
mod crowd;
#[cfg(feature = "defmt")]
mod defmt_format;
mod endpoint;
mod handle_all;
mod machine;
mod outcome;
mod recorder;
#[allow(missing_docs, reason = "reached only through `__private`")]
mod runtime;
#[cfg(feature = "serde")]
#[allow(missing_docs, reason = "reached only through `__private`")]
mod save;
mod slices;
mod state;
mod state_timer;
mod step;
mod tag;
mod time;

pub use active::{Active, Path};
pub use chart::Chart;
pub use crowd::Crowd;
pub use endpoint::Endpoint;
pub use handle_all::HandleAll;
pub use machine::{Drive, Handle, Machine};
pub use outcome::{ForceError, Outcome};
pub use recorder::Recorder;
pub use state::{ParseStateError, StateId};
pub use state_timer::StateTimer;
pub use step::Step;
pub use tag::ParseTagError;
pub use time::Time;

/// What only generated code may use. It changes without notice.
#[doc(hidden)]
pub mod __private {
    pub use crate::chart::data::*;
    pub use crate::runtime::*;
    pub use crate::slices::with_forecast;
    pub use crate::state_timer::timing;
    pub use crate::tag::parse_tag;
    pub use crate::{Endpoint, ForceError, Outcome, StateTimer, Step};
    pub use core::option::Option::{self, None, Some};
    pub use core::primitive::{bool, str, u8, u16, u32, u64, usize};
    pub use core::result::Result::{self, Err, Ok};

    /// The two halves of the replay page, which `hsm-live` serves apart.
    pub mod replay {
        pub use crate::recorder::html::{json, page};
    }

    #[cfg(feature = "serde")]
    pub mod save {
        pub use crate::save::*;
    }
}
