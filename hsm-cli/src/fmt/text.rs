//! From the text of a file to its formatted text.

use std::collections::HashSet;

use hsm_chart::diagnostics::Diagnostics;
use hsm_chart::syntax::user_code::UserCode;
use hsm_chart::syntax::{Parser, parse};
use proc_macro2::TokenTree;

use super::draft::Draft;
use super::sheet::{Gap, Sheet};
use super::style::Style;
use super::{layout, lexemes, lines, rustfmt};
use crate::project::{Call, RustFile};
use crate::read::report_in;
use crate::report::Report;
use crate::source::Source;

/// rustfmt may change its own output, and a row that has been broken once stays so.
const MAX_PASSES: usize = 6;

/// Gives a text that it would not change again, with the same tokens and comments.
pub fn format(file: &RustFile, style: &Style) -> Result<String, Report> {
    // With comments in odd places, rustfmt moves some Rust further on each run. That stays as written.
    let mut frozen = HashSet::new();
    loop {
        match settle(file, style, &frozen)? {
            Ok(text) => return Ok(text),
            Err(restless) if restless.is_subset(&frozen) => return Err(own_fault(file)),
            Err(restless) => frozen.extend(restless),
        }
    }
}

/// The text once it has stopped changing, or else the numbers of the fragments that still change.
fn settle(
    file: &RustFile,
    style: &Style,
    frozen: &HashSet<usize>,
) -> Result<Result<String, HashSet<usize>>, Report> {
    let (mut pass, mut restless) = (Pass::new(file, style, frozen)?, HashSet::new());
    if pass.text == *file.source.text {
        return Ok(Ok(pass.text));
    }
    let lexemes = lexemes_of(file);
    for _ in 1..MAX_PASSES {
        let changed = RustFile::new(Source::new(&file.source.path, &pass.text)).ok();
        let changed = changed.filter(|changed| lexemes_of(changed) == lexemes);
        let next = changed.and_then(|changed| Pass::new(&changed, style, frozen).ok());
        let next = next.ok_or_else(|| own_fault(file))?;
        if next.text == pass.text {
            return Ok(Ok(pass.text));
        }
        restless =
            (0..pass.gaps.len()).filter(|&it| pass.gaps.get(it) != next.gaps.get(it)).collect();
        pass = next;
    }
    Ok(Err(restless))
}

fn own_fault(file: &RustFile) -> Report {
    let path = file.source.path.display();
    Report::error(format!("cannot format `{path}` safely, so it is left as it is"))
        .help("this is a fault in `cargo hsm`; `#[rustfmt::skip]` on an `hsm!` gets round it")
}

fn lexemes_of(file: &RustFile) -> Vec<&str> {
    let text = &file.source.text;
    lexemes::find(text, 0..text.len(), &file.tokens).into_iter().map(|it| &text[it]).collect()
}

/// One run through all the stages.
struct Pass {
    text: String,
    /// Those of each fragment, as rustfmt has left them.
    gaps: Vec<Vec<Gap>>,
}

impl Pass {
    fn new(file: &RustFile, style: &Style, frozen: &HashSet<usize>) -> Result<Self, Report> {
        let text = &*file.source.text;
        let mut calls = file.calls();
        calls.retain(|call| !call.is_skipped && !style.is_disabled);
        let (mut drafts, mut charts) = (Vec::new(), Vec::new());
        for call in &calls {
            check_syntax(call, file)?;
            let sheet = Sheet::new(text, &TokenTree::Group(call.input.clone()), style);
            let mut draft = Draft { text, sheet, fragments: Vec::new() };
            charts.push(lines::read_chart(&call.input, &mut draft));
            drafts.push(draft);
        }
        rustfmt::lay_out(&mut drafts, frozen, &file.source, style)?;
        let gaps = drafts.iter().flat_map(Draft::gaps_of_fragments).collect();
        let (mut formatted, mut end) = (String::new(), 0);
        for ((call, lines), Draft { mut sheet, .. }) in calls.iter().zip(charts).zip(drafts) {
            layout::rejoin_blocks(&lines, &mut sheet);
            layout::break_lines(&lines, &mut sheet);
            let bytes = call.input.span().byte_range();
            formatted += &text[end..bytes.start];
            formatted += &sheet.text(line_ending(text, bytes.start));
            end = bytes.end;
        }
        Ok(Self { text: formatted + &text[end..], gaps })
    }
}

/// Other faults, such as an unknown state or a missing chart file, do not keep a chart from its layout.
fn check_syntax(call: &Call, file: &RustFile) -> Result<(), Report> {
    let (mut user_code, mut diagnostics) = (UserCode::default(), Diagnostics::default());
    let _ = parse(call.input.stream(), &mut Parser::new(&mut user_code, &mut diagnostics));
    match diagnostics.list.iter().find(|it| it.code == "syntax" && it.at.in_file.is_none()) {
        Some(fault) => Err(report_in(fault, file, call)),
        None => Ok(()),
    }
}

/// That of the row which `offset` is on, or of the one before if that is the last.
fn line_ending(text: &str, offset: usize) -> &'static str {
    let end = text[offset..].find('\n').map(|it| offset + it).or_else(|| text.rfind('\n'));
    if end.is_some_and(|end| text[..end].ends_with('\r')) { "\r\n" } else { "\n" }
}
