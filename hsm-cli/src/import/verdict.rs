//! Has the compiler's own front end judge the printed chart.

use hsm_chart::diagnostics::Diagnostic;
use proc_macro2::TokenStream;

use super::model::{Chart, Remarks};
use super::note::{Note, Span};
use super::print::{Owner, Page};

/// The analyses, and what each finds in words that fit the file.
const ANALYSES: &[(&str, &str)] = &[
    ("unreachable", "no transition leads to this state"),
    ("shadowed", "another transition always goes before this one"),
    ("endless", "this is part of a cycle that never settles, and the machine panics in it"),
    ("self_history", "this history can only resume the state of this transition"),
    ("dead_timer", "this timer never fires"),
];

/// Allows what the analyses refuse, and returns whether there was any. Fails on other faults.
pub fn allow_refusals(chart: &mut Chart, page: &Page) -> Result<bool, Note> {
    let cannot_compile =
        |at, cause: &str| Note::new(at, format!("the chart would not compile: {cause}"));
    let tokens = page.text.parse::<TokenStream>();
    let tokens = tokens.map_err(|error| cannot_compile(Span::default(), &error.to_string()))?;
    let diagnostics = hsm_chart::read(tokens, &[]).diagnostics;

    let mut is_changed = false;
    for Diagnostic { code, at, message, .. } in &diagnostics {
        let line = at.first.start().line.saturating_sub(1);
        let (at, remarks) = remarks_of(chart, page.owners.get(line).copied().unwrap_or_default());
        let Some(&(name, finding)) = ANALYSES.iter().find(|(name, _)| name == code) else {
            return Err(cannot_compile(at, message));
        };
        if !remarks.allowed.contains(&name) {
            remarks.allowed.push(name);
            remarks.warnings.push(Note::new(at, format!("{finding}, so it gets `allow({name})`")));
            is_changed = true;
        }
    }
    match diagnostics.first() {
        Some(first) if !is_changed => Err(cannot_compile(Span::default(), &first.message)),
        _ => Ok(is_changed),
    }
}

fn remarks_of(chart: &mut Chart, owner: Owner) -> (Span, &mut Remarks) {
    let state = &mut chart[owner.state];
    match owner.transition.and_then(|index| state.transitions.get_mut(index)) {
        Some(line) => (line.at, &mut line.remarks),
        None => (state.at, &mut state.remarks),
    }
}
