//! Finds charts in Rust files, and those files in crates and packages, without a build.

mod file;
mod items;
mod modules;
mod packages;
mod paths;

pub use file::{RustFile, canonical, shown};
pub use items::{Call, skips_formatting};
pub use modules::{Chart, ChartId, Modules};
pub use packages::{Packages, folder_of, roots_of};
pub use paths::{find_part, own_crate};
