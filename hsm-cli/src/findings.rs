//! The macro's diagnostics as reports.

use hsm_chart::diagnostics::{Diagnostic, Location, Severity};

use crate::project::{Call, RustFile};
use crate::report::{Place, Report};

pub fn report(diagnostic: &Diagnostic, place: &dyn Fn(&Location) -> Place) -> Report {
    let Diagnostic { severity, at, message, help, note, .. } = diagnostic;
    let mut report = match severity {
        Severity::Warning => Report::warning(message),
        Severity::Error | Severity::ErrorIfBindings(_) => Report::error(message),
    };
    if let Some(help) = help {
        report = report.help(help);
    }
    if let Some((at, note)) = note {
        report = report.note(place(at), note);
    }
    report.at(place(at))
}

/// For a diagnostic that has to do with nothing but this call.
pub fn report_in(diagnostic: &Diagnostic, file: &RustFile, call: &Call) -> Report {
    report(diagnostic, &|at| place_in(at, file).unwrap_or_else(|| file.place(call.macro_name)))
}

/// `None` if it lies in another file, or in tokens that the macro has made up.
pub fn place_in(at: &Location, file: &RustFile) -> Option<Place> {
    let mut place = file.holds(at.first).then(|| file.place(at.first))?;
    if file.holds(at.last) {
        place.bytes.end = place.bytes.end.max(at.last.byte_range().end);
    }
    Some(place)
}
