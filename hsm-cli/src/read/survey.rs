//! The charts of a file, among the crates that have their parts.

use std::cmp::Reverse;
use std::collections::{HashMap, HashSet};
use std::path::{Path, PathBuf};

use hsm_chart::diagnostics::{Diagnostic, Location, Severity};
use hsm_chart::parts::{Request, Source, Supplied};
use hsm_chart::syntax::string_literal;
use hsm_chart::syntax::tree::FileText;
use hsm_chart::tokens::{find, is_word, list, location_of, text_of};
use hsm_chart::{Reading, Verdict, read_in};
use proc_macro2::{Ident, Span, TokenTree};

use super::findings::{place_in, place_in_chart_file, reports};
use super::outside::{may_be_constant, targets_in_no_part};
use crate::project::{
    Chart, ChartId, Modules, Packages, canonical, find_part, folder_of, own_crate, roots_of,
};
use crate::report::{Place, Report};

#[derive(Default)]
pub struct Survey {
    pub modules: Modules,
    pub packages: Packages,
    /// The chart files of each part that has been asked for, or `None` if it has faults.
    parts: HashMap<ChartId, Option<Vec<FileText>>>,
}

/// What has come of reading one chart.
pub struct Read {
    pub verdict: Verdict,
    pub reports: Vec<Report>,
    /// The paths of the parts that were not found.
    pub missing: Vec<(String, Place)>,
    /// Those that were found, and have faults.
    pub faulty_parts: Vec<ChartId>,
}

pub fn is_rust(path: &Path) -> bool {
    path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("rs"))
}

impl Survey {
    /// The charts in a Rust file, or those that include a chart file.
    pub fn charts_for(&mut self, path: &Path) -> Result<Vec<ChartId>, Report> {
        let file = canonical(path)?;
        if file.is_dir() {
            let error = Report::error(format!("cannot read `{}`: it is a folder", path.display()));
            return Err(error.help("name a Rust file or a chart file"));
        }
        let (folder, mut roots) = match self.packages.of(&file)? {
            Some(package) => (folder_of(package).to_owned(), roots_of(package)),
            None => (file.parent().unwrap_or(&file).to_owned(), Vec::new()),
        };
        if !is_rust(path) {
            roots.iter().for_each(|root| _ = self.modules.add_crate(root, &folder));
            let includes =
                |chart: &Chart| includes(&list(chart.call.input.stream()), &chart.folder, &file);
            return Ok(self.distinct(&includes));
        }
        // Other crates may borrow a file with `#[path]`; its own is the nearest.
        let shared = |root: &PathBuf| root.iter().zip(&file).take_while(|(a, b)| a == b).count();
        roots.sort_by_key(|root| Reverse(shared(root)));
        for root in roots.iter().chain([&file]) {
            self.modules.add_crate(root, &folder);
            if let Some(read) = self.modules.files.get(&file) {
                read.as_ref().map_err(Report::clone)?;
                break;
            }
        }
        Ok(self.distinct(&|chart| chart.path == file))
    }

    /// The charts that pass the test, each once however many crates have it.
    fn distinct(&self, test: &dyn Fn(&Chart) -> bool) -> Vec<ChartId> {
        let mut seen = HashSet::new();
        let charts = self.modules.charts.iter().enumerate().filter(|(_, chart)| {
            test(chart) && seen.insert((&chart.path, chart.call.macro_name.byte_range()))
        });
        charts.map(|(id, _)| id).collect()
    }

    /// Does the work of rustc and of the parts' macros, which supply each part that a chart asks for.
    pub fn read(&mut self, id: ChartId) -> Read {
        let (mut supplied, mut missing, mut faulty_parts) = (Vec::new(), Vec::new(), Vec::new());
        let Reading { verdict, mut diagnostics, .. } = loop {
            let reading = self.read_with(id, &supplied);
            let Verdict::Incomplete(request) = reading.verdict else { break reading };
            let scope = self.modules.charts[id].scope;
            let part = find_part(&request, scope, &mut self.modules, &self.packages.all);
            let source = part.and_then(|part| self.source_of(part));
            match (part, &source) {
                (None, _) => missing.push(self.describe(&request, id)),
                (Some(part), None) => faulty_parts.push(part),
                _ => {}
            }
            supplied.push(Supplied { key: request.key, source });
        };
        if let (Verdict::Faulty(chart), true) = (&verdict, diagnostics.is_empty()) {
            diagnostics = targets_in_no_part(chart);
        }
        diagnostics.retain(|diagnostic| self.is_sure(diagnostic, id));
        let reports = reports(&diagnostics, &|at| self.place(at, id));
        Read { verdict, reports, missing, faulty_parts }
    }

    fn read_with(&self, id: ChartId, supplied: &[Supplied]) -> Reading {
        let chart = &self.modules.charts[id];
        read_in(Some(&chart.folder), chart.call.input.stream(), supplied)
    }

    fn source_of(&mut self, part: ChartId) -> Option<Source> {
        if !self.parts.contains_key(&part) {
            let Reading { verdict, diagnostics, .. } = self.read_with(part, &[]);
            let is_sound = diagnostics.iter().all(|it| it.severity != Severity::Error);
            let files = if let Verdict::Part(_, files) = verdict { Some(files) } else { None };
            self.parts.insert(part, files.filter(|_| is_sound));
        }
        Some(Source {
            id: part.to_string(),
            tokens: list(self.modules.charts[part].call.input.stream()),
            own_crate: Ident::new(&own_crate(&self.modules, part), Span::call_site()).into(),
            files: self.parts[&part].clone()?,
        })
    }

    fn describe(&self, request: &Request, id: ChartId) -> (String, Place) {
        let name = &request.path[request.path.len().saturating_sub(1)..];
        (text_of(name), self.place(&location_of(name, Span::call_site()), id))
    }

    fn is_sure(&self, diagnostic: &Diagnostic, id: ChartId) -> bool {
        let Severity::ErrorIfBindings(names) = &diagnostic.severity else { return true };
        !names.iter().any(|name| may_be_constant(name, &self.modules.charts[id].file.tokens))
    }

    /// It lies in the chart `id`, in one of its parts, or in a chart file of either.
    fn place(&self, at: &Location, id: ChartId) -> Place {
        let mut charts =
            [&id].into_iter().chain(self.parts.keys()).map(|&it| &self.modules.charts[it]);
        let own = &self.modules.charts[id];
        let chart = charts.find(|chart| chart.file.holds(at.first)).unwrap_or(own);
        match &at.in_file {
            Some(position) => place_in_chart_file(position, &chart.folder),
            None => {
                place_in(at, &chart.file).unwrap_or_else(|| own.file.place(own.call.macro_name))
            }
        }
    }
}

/// Whether a chart has an `include` of this file.
fn includes(tokens: &[TokenTree], folder: &Path, file: &Path) -> bool {
    let names_it = |rest: &[TokenTree]| match &rest[0] {
        TokenTree::Group(group) => includes(&list(group.stream()), folder, file),
        _ if is_word(rest, "include") => string_literal(&rest[1..])
            .is_some_and(|path| canonical(&folder.join(path.value())).is_ok_and(|it| it == file)),
        _ => false,
    };
    find(tokens, &names_it).is_some()
}
