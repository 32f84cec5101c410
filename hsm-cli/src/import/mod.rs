//! `cargo hsm import`: from SCXML or XState's JSON to a Rust module.
//!
//! `load` → `scxml` or `xstate` → a [`model`] → `translate` → [`names`] → `print` → `verdict`.

mod load;
pub mod model;
pub mod names;
pub mod note;
mod print;
mod scxml;
mod translate;
mod verdict;
mod xstate;

use std::path::PathBuf;

use crate::report::{Report, Reporter};
use crate::source::Source;
use crate::{fmt, output};
use model::Chart;
use names::Names;
use note::{Lines, Note, Span};

/// To show a warning's line takes a search of the whole text. Past this, only its number is given.
const MAX_SEARCHED_BYTES: usize = 16 << 20;

#[derive(clap::Args)]
pub struct Options {
    /// An SCXML file, or the JSON of an XState machine
    file: PathBuf,
}

pub fn run(options: &Options, reporter: &mut Reporter) -> Result<(), Report> {
    let source = load::load(&options.file)?;
    let place = |at: Span| source.place(at.start..at.end);
    let import = Import::new(&source).map_err(|it| Report::error(it.message).at(place(it.at)))?;

    let lines = Lines::new(&source.text);
    for (index, Note { at, message }) in import.warnings().into_iter().enumerate() {
        reporter.print(&match index < MAX_SEARCHED_BYTES / source.text.len() {
            true => Report::warning(message).at(place(*at)),
            false => Report::warning(format!("line {}: {message}", lines.number(*at))),
        });
    }
    // Without rustfmt, or where a block is too long for it, the module is still of use.
    output::print(&fmt::format_text(&import.module).unwrap_or_else(|cause| {
        reporter.print(
            &Report::warning("the module is only roughly formatted").help(cause.to_string()),
        );
        import.module.clone()
    }))
}

pub struct Import {
    pub chart: Chart,
    pub names: Names,
    /// It is yet to be formatted.
    pub module: String,
}

impl Import {
    pub fn new(source: &Source) -> Result<Self, Note> {
        let mut chart = read(&source.text)?;
        translate::translate(&mut chart)?;
        let names =
            Names::new(&chart, &source.path.file_stem().unwrap_or_default().to_string_lossy());

        let file_name = source.path.file_name().unwrap_or_default().to_string_lossy();
        let lines = Lines::new(&source.text);
        // Some analyses speak only once the others are content.
        loop {
            let (items, machine) = print::module(&chart, &names, &file_name, &lines);
            if !verdict::allow_refusals(&mut chart, &machine)? {
                let module = format!("{items}hsm::hsm! {{\n{}}}\n", machine.text);
                return Ok(Self { chart, names, module });
            }
        }
    }

    /// In the order of the file.
    pub fn warnings(&self) -> Vec<&Note> {
        let mut warnings = Vec::new();
        for state in &self.chart.states {
            warnings.extend(&state.remarks.warnings);
            warnings.extend(state.lines().flat_map(|line| &line.remarks.warnings));
        }
        warnings.sort();
        warnings.dedup();
        warnings
    }
}

/// The text decides, since files are often saved as `.xml` or `.txt`.
fn read(text: &str) -> Result<Chart, Note> {
    let content = text.trim_start();
    match content.chars().next() {
        Some('<') => scxml::read(text),
        Some('{' | '/') => xstate::read(text),
        Some(_) => Err(Note::new(
            Span::point(text.len() - content.len()),
            "this is neither SCXML nor a JSON object; export a machine as JSON, not as code",
        )),
        None => Err(Note::new(Span::default(), "this file is empty")),
    }
}
