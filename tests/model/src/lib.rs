//! Random charts as data, their source text, and a plain interpreter that says what they mean.
//!
//! This library shares no code with `hsm`; `tests/random` compares the two.
//!
//! - [`generate()`] makes a valid [`Chart`] from a seed.
//! - [`source::machine`] and [`source::parts`] write it as inputs of `hsm!`.
//! - [`Interpreter`] runs it one [`Call`] at a time, and its [`Coverage`] tells what ran.

pub mod chart;
mod contents;
pub(crate) mod generate;
pub(crate) mod history;
pub(crate) mod interpret;
mod parts;
pub(crate) mod script;
pub mod source;
mod tree;
pub(crate) mod world;

pub use chart::Chart;
pub use generate::{generate, generate_sparse, generate_without_parts, is_clockwork};
pub use interpret::{Coverage, Extras, Interpreter, Limit, Reply, Rule, Snapshot};
pub use script::{Call, next_call, signal};
pub use world::{Datum, Endpoint, Entry, Step, World, timer_reading};
