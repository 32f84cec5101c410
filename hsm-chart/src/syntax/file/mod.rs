//! Chart files: a second way in to the syntax tree.
//!
//! path → `load` → `source` → `json` → `state` and `transition`

mod choice;
mod code;
mod description;
mod disabled;
mod duration;
mod foreign;
mod goal;
mod initial;
mod json;
mod load;
mod messages;
mod names;
mod number;
mod object;
mod reader;
mod shapes;
mod source;
mod state;
#[cfg(test)]
mod tests;
mod transition;

use super::facts::Lint;
use super::parser::{Parsed, Parser};
use super::tree::{FileText, State};
use crate::diagnostics::Reported;
use foreign::Format;
pub use load::decode;
use reader::Reader;
use source::Source;

/// Adds the file's lines and children to `host`, which lies at `level`. Fails if the file could not
/// be read to its end.
pub fn read_file(
    path: &syn::LitStr,
    allowed: &[Lint],
    host: &mut State,
    level: usize,
    parser: &mut Parser<'_>,
) -> Parsed<()> {
    let outer_code = std::mem::replace(&mut parser.diagnostics.code, "chart_file");
    let read = read_into(path, allowed, host, level, parser);
    parser.diagnostics.code = outer_code;
    read
}

fn find_source(path: &syn::LitStr, parser: &mut Parser<'_>) -> Parsed<Source> {
    let carried = parser.part.as_ref().map_or(&[][..], |part| &part.files);
    if let Some(file) = carried.iter().find(|file| file.path == path.value()) {
        return Ok(Source::new(path, &file.text));
    }
    let source = load::load(path, parser.folder, parser.diagnostics)?;
    parser.settings.files.push(path.value());
    if let Some(part) = &mut parser.part {
        part.files.push(FileText { path: path.value(), text: source.text.clone() });
    }
    Ok(source)
}

fn read_into(
    path: &syn::LitStr,
    allowed: &[Lint],
    host: &mut State,
    level: usize,
    parser: &mut Parser<'_>,
) -> Parsed<()> {
    // Without them, this is the search for the settings, and a file holds none.
    let Some(settings) = parser.file_settings.as_deref().cloned() else { return Ok(()) };
    let source = &find_source(path, parser)?;
    let top = json::parse(source, parser.diagnostics)?;
    if let Some(format) = Format::of_json(&top) {
        return Err(format.refuse(source, parser.diagnostics));
    }
    let mut reader = Reader::new(source, settings, allowed, parser);
    reader.top(&top, host, level)?;
    host.disabled_targets.append(&mut reader.disabled_targets);
    if reader.gave_up() { Err(Reported) } else { Ok(()) }
}
