//! A chart file that is read without the Rust that includes it.

use std::path::{Path, PathBuf};

use hsm_chart::diagnostics::{Diagnostic, FilePosition, Location, Severity};
use hsm_chart::model::Lint;
use hsm_chart::parts::Supplied;
use hsm_chart::{Reading, ValidChart, Verdict, read_in};

use proc_macro2::TokenStream;

use super::findings::{place_in_chart_file, reports};
use super::outside::near_misses;
use crate::project::canonical;
use crate::report::Report;

/// These allow all that a file can ask of a machine. The name of the type of time is no known one, so
/// any number will do. Rust may enter any state.
const HEADER: &str = "#[hsm(allow(unreachable))] async machine ChartFile";
const SETTINGS: &str = "context cx: Context; event Event; error Error; time Time;";

/// Bodies for a machine, one for each `type` of file.
const WHOLE_MACHINES: &[&str] = &["INCLUDE", "initial ThisFile; parallel ThisFile { INCLUDE }"];

/// In these, a part that is out of reach keeps the checks quiet about all that the Rust might add.
const OPEN_MACHINES: &[&str] = &[
    "initial ThisFile; state ThisFile = Unknown { INCLUDE }",
    "initial ThisFile; parallel ThisFile { INCLUDE state RestOfMachine = Unknown; }",
    "initial ThisFile; final ThisFile { INCLUDE } state RestOfMachine = Unknown;",
];

pub struct LoneFile {
    folder: PathBuf,
    name: String,
}

impl LoneFile {
    pub fn new(path: &Path) -> Result<Self, Report> {
        let path = canonical(path)?;
        let name = path.file_name().unwrap_or_default().to_string_lossy().into_owned();
        Ok(Self { folder: path.parent().unwrap_or(&path).to_owned(), name })
    }

    /// The machine that has nothing but this file, if that is valid.
    pub fn as_machine(&self) -> Option<ValidChart> {
        match self.read_in_its_host(WHOLE_MACHINES)?.verdict {
            Verdict::Valid(chart) => Some(chart),
            _ => None,
        }
    }

    /// What is wrong with it in any machine, and its likely slips.
    pub fn check(&self) -> Vec<Report> {
        // These are found only in a machine that is all there.
        let needs_whole =
            |it: &Diagnostic| it.severity != Severity::Error || it.code == Lint::Endless.name();
        if let Some(whole) = self.read_in_its_host(WHOLE_MACHINES) {
            if whole.diagnostics.iter().all(needs_whole) {
                return self.reports(&whole.diagnostics);
            }
        }
        let Some(Reading { verdict, mut diagnostics, .. }) = self.read_in_its_host(OPEN_MACHINES)
        else {
            return Vec::new();
        };
        if let (Verdict::Faulty(chart), true) = (&verdict, diagnostics.is_empty()) {
            diagnostics = near_misses(chart);
        }
        self.reports(&diagnostics)
    }

    /// In the first of these bodies that the file's `type` agrees with.
    fn read_in_its_host(&self, bodies: &[&str]) -> Option<Reading> {
        let disagrees = |it: &Diagnostic| it.message.starts_with(r#"this "type" does not agree"#);
        bodies.iter().map(|body| self.read(body)).find(|it| !it.diagnostics.iter().any(disagrees))
    }

    fn read(&self, body: &str) -> Reading {
        let body = body.replace("INCLUDE", &format!("include {:?};", self.name));
        let input: TokenStream =
            format!("{HEADER} {{ {SETTINGS} {body} }}").parse().unwrap_or_default();
        let read = |supplied: &[Supplied]| read_in(Some(&self.folder), input.clone(), supplied);
        match read(&[]) {
            Reading { verdict: Verdict::Incomplete(request), .. } => {
                read(&[Supplied { key: request.key, source: None }])
            }
            reading => reading,
        }
    }

    fn reports(&self, diagnostics: &[Diagnostic]) -> Vec<Report> {
        let start = FilePosition { path: self.name.as_str().into(), line: 1, column: 1 };
        let place = |at: &Location| {
            place_in_chart_file(at.in_file.as_ref().unwrap_or(&start), &self.folder)
        };
        reports(diagnostics, &place)
    }
}
