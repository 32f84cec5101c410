//! The macro's diagnostics as reports.

use std::path::Path;

use hsm_chart::diagnostics::{Diagnostic, FilePosition, Location, Severity};
use hsm_chart::syntax::decode_file;

use crate::project::{Call, RustFile, shown};
use crate::report::{Place, Report};
use crate::source::Source;

/// As many as the macro shows.
const MAX_SHOWN: usize = 500;

pub fn reports(diagnostics: &[Diagnostic], place: &dyn Fn(&Location) -> Place) -> Vec<Report> {
    let mut all: Vec<_> = diagnostics.iter().take(MAX_SHOWN).map(|it| report(it, place)).collect();
    if let Some(next) = diagnostics.get(MAX_SHOWN) {
        let message = format!("{} more faults are not shown", diagnostics.len() - MAX_SHOWN);
        all.push(of_severity(&next.severity, &message));
    }
    all
}

/// For a diagnostic that has to do with nothing but this call.
pub fn report_in(diagnostic: &Diagnostic, file: &RustFile, call: &Call) -> Report {
    report(diagnostic, &|at| place_in(at, file).unwrap_or_else(|| file.place(call.macro_name)))
}

fn report(diagnostic: &Diagnostic, place: &dyn Fn(&Location) -> Place) -> Report {
    let mut report = of_severity(&diagnostic.severity, &diagnostic.message);
    if let Some(help) = &diagnostic.help {
        report = report.help(help);
    }
    if let Some((at, note)) = &diagnostic.note {
        report = report.note(place(at), note);
    }
    report.at(place(&diagnostic.at))
}

fn of_severity(severity: &Severity, message: &str) -> Report {
    match severity {
        Severity::Warning => Report::warning(message),
        Severity::Error | Severity::ErrorIfBindings(_) => Report::error(message),
    }
}

/// `None` if it lies in another file, or in tokens that the macro has made up.
pub fn place_in(at: &Location, file: &RustFile) -> Option<Place> {
    let mut place = file.holds(at.first).then(|| file.place(at.first))?;
    if file.holds(at.last) {
        place.bytes.end = place.bytes.end.max(at.last.byte_range().end);
    }
    Some(place)
}

/// The string or the character at a position in a chart file, whose path starts in `folder`.
pub fn place_in_chart_file(position: &FilePosition, folder: &Path) -> Place {
    let path = folder.join(&*position.path);
    let text = decode_file(&std::fs::read(&path).unwrap_or_default()).unwrap_or_else(|sound| sound);
    let text = text.trim_start_matches('\u{feff}').replace("\r\n", "\n").replace('\r', "\n");
    let row: usize = text.split_inclusive('\n').take(position.line - 1).map(str::len).sum();
    let column = text[row..].char_indices().nth(position.column - 1);
    let start = column.map_or(text.len(), |(offset, _)| row + offset);
    let string = text[start..].strip_prefix('"').and_then(|rest| rest.lines().next()?.find('"'));
    Source::new(shown(&path), &text).place(start..start + string.map_or(1, |len| len + 2))
}
