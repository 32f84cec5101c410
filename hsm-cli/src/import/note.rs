//! What the importer has to say about a place in its input.

use std::ops::Range;

const MAX_QUOTED_CHARS: usize = 80;

/// Some bytes of the input's text.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Span {
    pub start: usize,
    pub end: usize,
}

impl Span {
    pub fn point(offset: usize) -> Self {
        Self { start: offset, end: offset }
    }
}

impl From<Range<usize>> for Span {
    fn from(Range { start, end }: Range<usize>) -> Self {
        Self { start, end }
    }
}

/// A warning, or as an `Err` the error that ends the import.
#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
pub struct Note {
    pub at: Span,
    pub message: String,
}

impl Note {
    pub fn new(at: Span, message: impl Into<String>) -> Self {
        Self { at, message: message.into() }
    }
}

/// The user's text for a message: in backticks, on one line, and short.
pub fn quote(text: &str) -> String {
    let shown: String = text.chars().take(MAX_QUOTED_CHARS).collect();
    let cut = if shown.len() < text.len() { ".." } else { "" };
    format!("`{}{cut}`", visible(&shown))
}

/// Spells out the characters that would end a line, steer a terminal or reorder the text.
pub fn visible(text: &str) -> String {
    let mut shown = String::new();
    for letter in text.chars() {
        if is_hidden(letter) {
            shown.extend(letter.escape_default());
        } else {
            shown.push(letter);
        }
    }
    shown
}

pub fn is_hidden(letter: char) -> bool {
    letter.is_control()
        || matches!(letter, '\u{61c}' | '\u{200b}' | '\u{200e}' | '\u{200f}' | '\u{feff}')
        || matches!(letter, '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{2069}')
}

/// Finds the lines of places in a text.
pub struct Lines {
    starts: Vec<usize>,
}

impl Lines {
    pub fn new(text: &str) -> Self {
        let after_breaks = text.match_indices('\n').map(|(offset, _)| offset + 1);
        Self { starts: std::iter::once(0).chain(after_breaks).collect() }
    }

    /// Counts from 1.
    pub fn number(&self, at: Span) -> usize {
        self.starts.partition_point(|&start| start <= at.start)
    }

    /// Where the line of that number starts.
    pub fn start(&self, number: usize) -> usize {
        self.starts[number.clamp(1, self.starts.len()) - 1]
    }
}
