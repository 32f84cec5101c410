//! The rules that follow a chart's lines, and that `#[hsm(allow(..))]` turns off.
//!
//! Each reports only what is sure: any condition may hold or fail, whatever it says.

pub mod allow;
pub mod dead_timer;
pub mod endless;
pub mod self_history;
pub mod shadowed;
mod steps;
#[cfg(test)]
mod tests;
pub mod unreachable;
