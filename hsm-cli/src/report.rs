//! Errors and warnings, printed as rustc prints its own.

use std::fmt;
use std::io::Write;
use std::ops::Range;
use std::path::PathBuf;
use std::sync::Arc;

use annotate_snippets::{Annotation, AnnotationKind, Group, Level, Renderer, Snippet};

/// Some bytes of a file's text.
#[derive(Clone)]
pub struct Place {
    pub path: PathBuf,
    pub text: Arc<str>,
    pub bytes: Range<usize>,
}

impl Place {
    /// A range that overruns the text or splits a character is widened or cut to fit.
    fn snippet(&self) -> Snippet<'_, Annotation<'_>> {
        let text = self.text.strip_prefix('\u{feff}').unwrap_or(&self.text);
        let fit = |byte: usize| byte.saturating_sub(self.text.len() - text.len()).min(text.len());
        let is_boundary = |byte: &usize| text.is_char_boundary(*byte);
        let start = (0..=fit(self.bytes.start)).rfind(is_boundary).unwrap_or(0);
        let end = (fit(self.bytes.end).max(start)..text.len()).find(is_boundary);
        Snippet::source(text)
            .path(self.path.to_string_lossy())
            .annotation(AnnotationKind::Primary.span(start..end.unwrap_or(text.len())))
    }
}

/// An error or a warning. `Display` gives it without colours.
#[derive(Clone)]
pub struct Report {
    is_error: bool,
    message: String,
    place: Option<Box<Place>>,
    notes: Vec<(Place, String)>,
    help: Option<String>,
}

impl Report {
    pub fn error(message: impl Into<String>) -> Self {
        Self { is_error: true, message: message.into(), place: None, notes: Vec::new(), help: None }
    }

    pub fn warning(message: impl Into<String>) -> Self {
        Self { is_error: false, ..Self::error(message) }
    }

    pub fn at(self, place: Place) -> Self {
        Self { place: Some(Box::new(place)), ..self }
    }

    pub fn help(self, help: impl Into<String>) -> Self {
        Self { help: Some(help.into()), ..self }
    }

    /// Adds another place that has to do with it.
    pub fn note(mut self, place: Place, note: impl Into<String>) -> Self {
        self.notes.push((place, note.into()));
        self
    }

    pub fn is_error(&self) -> bool {
        self.is_error
    }

    fn render(&self, renderer: &Renderer) -> String {
        let level = if self.is_error { Level::ERROR } else { Level::WARNING };
        let main = Group::with_title(level.primary_title(&self.message))
            .elements(self.place.as_deref().map(Place::snippet))
            .elements(self.help.as_ref().map(|help| Level::HELP.message(help)));
        let mut groups = vec![main];
        for (place, note) in &self.notes {
            groups.push(Level::NOTE.primary_title(note).element(place.snippet()));
        }
        renderer.render(&groups)
    }
}

impl fmt::Display for Report {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.render(&Renderer::plain()))
    }
}

impl fmt::Debug for Report {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

/// Prints reports to standard error, and remembers whether the command has failed.
#[derive(Default)]
pub struct Reporter {
    has_errors: bool,
}

impl Reporter {
    pub fn print(&mut self, report: &Report) {
        self.has_errors |= report.is_error;
        // If standard error is closed, the exit status still tells.
        let _ = writeln!(anstream::stderr(), "{}\n", report.render(&Renderer::styled()));
    }

    pub fn has_errors(&self) -> bool {
        self.has_errors
    }
}
