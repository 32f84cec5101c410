//! What is wrong with a chart. Every stage adds to one list, so that one build reports it all.

use std::collections::HashMap;
use std::fmt;
use std::rc::Rc;

use proc_macro2::Span;

/// Where something stands: a run of Rust tokens, or a place in a chart file.
#[derive(Clone)]
pub struct Location {
    /// For a chart file, both spans are those of the path in its `include`.
    pub first: Span,
    pub last: Span,
    pub in_file: Option<FilePosition>,
}

/// Lines and columns count from 1.
#[derive(Clone)]
pub struct FilePosition {
    pub path: Rc<str>,
    pub line: usize,
    pub column: usize,
}

impl From<Span> for Location {
    fn from(span: Span) -> Self {
        Self { first: span, last: span, in_file: None }
    }
}

impl fmt::Display for FilePosition {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}:{}:{}", self.path, self.line, self.column)
    }
}

#[derive(Clone, PartialEq, Eq, Debug)]
pub enum Severity {
    Error,
    /// The chart is valid all the same.
    Warning,
    /// An error if all these names in patterns are bindings, and nothing if one is a constant. Only
    /// rustc can tell, so the chart counts as valid.
    ErrorIfBindings(Vec<String>),
}

pub struct Diagnostic {
    /// The name of the rule that is broken, or `syntax` for what could not be read.
    pub code: &'static str,
    pub severity: Severity,
    pub at: Location,
    pub message: String,
    pub help: Option<String>,
    /// A second place that has to do with it.
    pub note: Option<(Location, String)>,
}

impl Diagnostic {
    pub fn help(&mut self, help: &str) -> &mut Self {
        self.help = Some(help.to_owned());
        self
    }

    /// Replaces the `help` before it if the fault lies in a chart file, where Rust cannot be written.
    pub fn help_in_file(&mut self, help: &str) -> &mut Self {
        if self.at.in_file.is_some() { self.help(help) } else { self }
    }

    pub fn note(&mut self, at: &Location, note: &str) -> &mut Self {
        self.note = Some((at.clone(), note.to_owned()));
        self
    }
}

/// The message and the help for giving a state or a part the wrong number of arguments.
pub fn wrong_count(name: &str, params: &[&str], given: usize) -> (String, String) {
    let takes = match params.len() {
        0 => "no arguments".to_owned(),
        1 => "1 argument".to_owned(),
        wanted => format!("{wanted} arguments"),
    };
    (
        format!("`{name}` takes {takes}, but is given {given}"),
        format!("write `{}`", call_of(name, params)),
    )
}

/// `Name(a, b)`, to show how it is called.
pub fn call_of(name: &str, params: &[&str]) -> String {
    const MAX_SHOWN: usize = 8;
    match params.len() {
        0 => name.to_owned(),
        1..=MAX_SHOWN => format!("{name}({})", params.join(", ")),
        _ => format!("{name}({}, ..)", params[..MAX_SHOWN].join(", ")),
    }
}

/// Says that a fault is already in the list.
pub struct Reported;

impl From<&mut Diagnostic> for Reported {
    fn from(_: &mut Diagnostic) -> Self {
        Self
    }
}

pub struct Diagnostics {
    pub list: Vec<Diagnostic>,
    /// The code for what is added from now on.
    pub code: &'static str,
}

impl Default for Diagnostics {
    fn default() -> Self {
        Self { list: Vec::new(), code: "syntax" }
    }
}

impl Diagnostics {
    pub fn add(&mut self, severity: Severity, at: &Location, message: &str) -> &mut Diagnostic {
        let (code, at, message) = (self.code, at.clone(), message.to_owned());
        let index = self.list.len();
        self.list.push(Diagnostic { code, severity, at, message, help: None, note: None });
        &mut self.list[index]
    }

    pub fn error(&mut self, at: &Location, message: &str) -> &mut Diagnostic {
        self.add(Severity::Error, at, message)
    }

    /// Keeps the first of those that one rule gives for one place, as a part's do for each host.
    pub fn drop_repeats(&mut self) {
        let mut seen = HashMap::new();
        self.list.retain(|Diagnostic { code, at, .. }| {
            let in_file = at.in_file.as_ref().map_or(String::new(), ToString::to_string);
            // Spans have no `==`, but show where they are.
            seen.insert(format!("{code} {:?} {:?} {in_file}", at.first, at.last), 0_usize).is_none()
        });
    }

    pub fn has_errors(&self) -> bool {
        self.list.iter().any(|diagnostic| diagnostic.severity == Severity::Error)
    }
}
