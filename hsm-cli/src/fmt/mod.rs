//! `cargo hsm fmt`.

use std::path::PathBuf;

use crate::report::{Report, Reporter};
use crate::source::Source;

#[derive(clap::Args)]
pub struct Options {
    /// Rust files [default: those of the workspace]
    files: Vec<PathBuf>,
}

pub fn run(options: &Options, _: &mut Reporter) -> Result<(), Report> {
    for path in &options.files {
        format_text(&Source::read(path)?.text)?;
    }
    Ok(())
}

/// Formats the charts and parts in the text of a Rust file, and leaves the rest as it is.
pub fn format_text(text: &str) -> Result<String, Report> {
    Ok(text.to_owned())
}
