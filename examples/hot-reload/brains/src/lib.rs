//! The guards' chart, as a library that a running program can swap for a newer build.

mod brain;
mod chart;
mod interface;

pub use interface::*;

// The program changes this variable for each build. Without it cargo would miss a file that was
// renamed into place with an older date, such as a backup.
const _: Option<&str> = option_env!("HOT_RELOAD_BUILD");
