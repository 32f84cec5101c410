//! `cargo hsm import`.

mod random;
mod tools;
mod xstate;

const SAMPLES: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/import/samples");
