//! Reads charts as the macro would, for `check` and `draw`.

mod chart_file;
mod findings;
mod outside;
mod survey;

pub use chart_file::LoneFile;
pub use findings::report_in;
pub use survey::{Read, Survey, is_rust};
