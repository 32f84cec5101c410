//! `cargo hsm check`.

use std::collections::HashSet;
use std::path::{Path, PathBuf};

use crate::read::{LoneFile, Survey, is_rust};
use crate::report::{Report, Reporter};

#[derive(clap::Args)]
pub struct Options {
    /// Rust files, which end in `.rs`, or chart files
    #[arg(required = true)]
    files: Vec<PathBuf>,
}

pub fn run(options: &Options, reporter: &mut Reporter) {
    for path in &options.files {
        for report in check(path).unwrap_or_else(|error| vec![error]) {
            reporter.print(&report);
        }
    }
}

fn check(path: &Path) -> Result<Vec<Report>, Report> {
    let mut survey = Survey::default();
    let charts = survey.charts_for(path)?;
    if charts.is_empty() && is_rust(path) {
        return Ok(vec![Report::warning(format!("`{}` has no chart", path.display()))]);
    } else if charts.is_empty() {
        return Ok(LoneFile::new(path)?.check());
    }
    // Several machines may find the same fault in a part or a chart file.
    let mut seen = HashSet::new();
    let reports = charts.into_iter().flat_map(|chart| survey.read(chart).reports);
    Ok(reports.filter(|report| seen.insert(report.to_string())).collect())
}
