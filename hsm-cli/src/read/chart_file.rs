//! A chart file that is read without the Rust that includes it.

use std::path::{Path, PathBuf};

use hsm_chart::diagnostics::{Diagnostic, FilePosition, Location};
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

    /// The file as the whole body of a machine, or of its only state, if it can be that.
    pub fn as_machine(&self) -> Option<(ValidChart, Vec<Report>)> {
        let in_state = |keyword| format!("initial ThisFile; {keyword} ThisFile {{ INCLUDE }}");
        let bodies = ["INCLUDE".to_owned(), in_state("parallel"), in_state("state")];
        bodies.iter().find_map(|body| match self.read(body) {
            Reading { verdict: Verdict::Valid(chart), diagnostics, .. } => {
                Some((chart, self.reports(&diagnostics)))
            }
            _ => None,
        })
    }

    /// What is wrong with it whatever the machine, and its likely slips.
    pub fn check(&self) -> Vec<Report> {
        if let Some((_, warnings)) = self.as_machine() {
            return warnings;
        }
        // A part that is out of reach keeps the checks quiet about all that the Rust might add.
        let hosts = [
            "state ThisFile = Unknown { INCLUDE }",
            "parallel ThisFile { INCLUDE state RestOfMachine = Unknown; }",
            "final ThisFile { INCLUDE } state RestOfMachine = Unknown;",
        ];
        let readings = hosts.map(|host| self.read(&format!("initial ThisFile; {host}")));
        let best = readings.into_iter().min_by_key(|reading| reading.diagnostics.len());
        let Some(Reading { verdict, mut diagnostics, .. }) = best else { return Vec::new() };
        if let (Verdict::Faulty(chart), true) = (&verdict, diagnostics.is_empty()) {
            diagnostics = near_misses(chart);
        }
        self.reports(&diagnostics)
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
