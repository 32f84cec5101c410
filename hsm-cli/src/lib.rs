//! The commands of `cargo hsm`. This library is internal; use the program.

pub mod check;
pub mod draw;
pub mod fmt;
pub mod import;
pub mod output;
mod project;
mod read;
pub mod report;
pub mod source;
pub mod tool;
