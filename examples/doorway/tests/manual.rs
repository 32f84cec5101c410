//! Runs the tests that `docs/testing.md` shows.

include!(concat!(env!("OUT_DIR"), "/manual.rs"));
