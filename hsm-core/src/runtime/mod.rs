//! The parts of a running machine that are the same for every chart.

mod buffers;
mod choices;
mod clock;
mod durations;
mod errors;
mod file_time;
mod forecast;
mod handover;
mod limits;
mod names;
mod queues;
mod reply;
mod shape;
mod steps;
mod timers;
mod values;

pub use buffers::*;
pub use choices::*;
pub use clock::*;
pub use errors::*;
pub use file_time::*;
pub use forecast::*;
pub use handover::*;
pub use limits::*;
pub use names::*;
pub use queues::*;
pub use reply::*;
pub use shape::*;
pub use steps::*;
pub use timers::*;
pub use values::*;
