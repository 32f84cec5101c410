//! `cargo hsm import`.

mod files;
mod random;
pub mod samples;
mod spellings;
mod tools;
mod warnings;
mod xstate;

const SAMPLES: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/import/samples");
