//! The commands of `cargo hsm`. This library is internal; use the program.

mod findings;
pub mod fmt;
pub mod import;
pub mod output;
pub mod project;
pub mod report;
pub mod source;
pub mod tool;
