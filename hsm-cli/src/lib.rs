//! The commands of `cargo hsm`. This library is internal; use the program.

pub mod fmt;
pub mod output;
pub mod report;
pub mod source;
