//! Reads the white space off rustfmt's output. The commas, semicolons and braces that rustfmt has added
//! or dropped are not taken over.

use std::borrow::Cow;

use super::sheet::{Gap, NONE, SPACE};
use super::style::Style;

/// Some of rustfmt's input.
pub struct Sent<'t> {
    pub text: Cow<'t, str>,
    /// `None` for what only makes Rust of the rest.
    pub cell: Option<usize>,
}

/// Who has an open brace.
#[derive(Clone, Copy, PartialEq)]
enum Brace {
    Both,
    Rustfmt,
    /// With the gap on its inner side.
    Chart(Gap),
}

/// The gap before each cell. `None` if rustfmt has changed more than that.
pub fn align(sent: &[Sent<'_>], mut output: &str, style: &Style) -> Option<Vec<(usize, Gap)>> {
    let (mut gaps, mut braces) = (Vec::new(), Vec::new());
    let (mut after_brace, mut ends_row) = (None, false);
    for (index, Sent { text, cell }) in sent.iter().enumerate() {
        let gap = loop {
            let next = output.trim_start();
            let gap = Gap::read(&output[..output.len() - next.len()], style);
            match (text.as_ref(), braces.last(), after_text(next, text)) {
                (_, Some(Brace::Rustfmt), _) if next.starts_with('}') => _ = braces.pop(),
                ("}", Some(&Brace::Chart(inner)), _) => {
                    braces.pop();
                    break inner;
                }
                (text, _, Some(rest)) => {
                    match text {
                        "{" => braces.push(Brace::Both),
                        "}" => _ = braces.pop(),
                        _ => {}
                    }
                    output = rest;
                    break if gap == NONE && would_merge(&sent[index.saturating_sub(1)..]) {
                        SPACE
                    } else {
                        gap
                    };
                }
                ("," | ";", ..) => break NONE,
                _ if next.starts_with([',', ';']) => {}
                ("{", ..) => {
                    braces.push(Brace::Chart(if gap == NONE { NONE } else { SPACE }));
                    break gap;
                }
                _ if next.starts_with('{') => braces.push(Brace::Rustfmt),
                _ => return None,
            }
            output = &next[1..];
        };
        let gap = after_brace.take().unwrap_or(gap);
        if let ("{", Some(&Brace::Chart(inner))) = (text.as_ref(), braces.last()) {
            after_brace = Some(inner);
        }
        let Some(cell) = *cell else { continue };
        // A dropped comma may have stood after a comment that takes the rest of its row.
        if std::mem::replace(&mut ends_row, text.starts_with("//")) && !gap.is_break() {
            return None;
        }
        gaps.push((cell, gap));
    }
    Some(gaps)
}

/// White space does not count, since rustfmt moves the rows of comments.
fn after_text<'o>(output: &'o str, text: &str) -> Option<&'o str> {
    let mut letters = text.chars().filter(|letter| !letter.is_whitespace());
    letters.try_fold(output, |rest, letter| rest.trim_start().strip_prefix(letter))
}

/// The `0 .1` of `pair.0 .1` would become one number.
fn would_merge(sent: &[Sent<'_>]) -> bool {
    let is_number = |it: &Sent<'_>| it.text.starts_with(|letter: char| letter.is_ascii_digit());
    matches!(sent, [left, dot, right, ..] if is_number(left) && dot.text == "." && is_number(right))
}
