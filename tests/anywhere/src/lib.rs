//! Charts in awkward places. Each edition's package compiles this same source, so a warning from
//! generated code fails the build.

#![no_std]
#![forbid(unsafe_code)]
#![deny(warnings, missing_docs, clippy::pedantic)]
#![deny(missing_debug_implementations, rust_2018_idioms, unused_qualifications, unused_results)]
#![deny(trivial_casts, trivial_numeric_casts, unreachable_pub, unused_lifetimes)]

pub mod everything;
pub mod exported;
pub mod hostile_names;
pub mod state_names;
pub mod unused;

#[cfg(test)]
mod in_functions;
#[cfg(test)]
mod in_macros;
