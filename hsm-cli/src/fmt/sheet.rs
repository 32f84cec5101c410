//! A chart as a row of tokens and comments, with the white space before each. The formatter can change
//! only that white space, so it cannot lose anything.

use std::ops::{Range, RangeInclusive};

use proc_macro2::{Span, TokenTree};
use unicode_width::UnicodeWidthStr;

use super::lexemes::{self, is_comment};
use super::style::Style;

/// Indents are columns from the margin.
#[derive(Clone, Copy, PartialEq, Debug)]
pub enum Gap {
    Spaces(usize),
    /// One space, until the braces round it turn out not to fit on a row.
    Soft(usize),
    Break {
        indent: usize,
        after_blank: bool,
    },
}

pub const NONE: Gap = Gap::Spaces(0);
pub const SPACE: Gap = Gap::Spaces(1);

impl Gap {
    pub fn row(indent: usize) -> Self {
        Self::Break { indent, after_blank: false }
    }

    pub fn read(white_space: &str, style: &Style) -> Self {
        match white_space.rsplit_once('\n') {
            None => Self::Spaces(style.columns(white_space)),
            Some((above, indent)) => {
                Self::Break { indent: style.columns(indent), after_blank: above.contains('\n') }
            }
        }
    }

    pub fn is_break(self) -> bool {
        matches!(self, Self::Break { .. })
    }

    /// As far from `to` as it was from `from`, but not left of `to`.
    pub fn moved(self, from: usize, to: usize) -> Self {
        match self {
            Self::Break { indent, after_blank } => {
                Self::Break { indent: indent.saturating_sub(from) + to, after_blank }
            }
            other => other,
        }
    }
}

/// A token, a bracket or a comment.
pub struct Cell<'t> {
    pub text: &'t str,
    pub bytes: Range<usize>,
    pub gap: Gap,
    /// The gap in the file, and the indent of its row there, both from the edge.
    pub written: Gap,
    pub written_indent: usize,
}

pub struct Sheet<'t> {
    pub cells: Vec<Cell<'t>>,
    pub style: &'t Style,
    /// The white space at the start of the row on which the macro opens.
    pub margin: &'t str,
}

impl<'t> Sheet<'t> {
    /// `input` is the macro's, with its brackets.
    pub fn new(text: &'t str, input: &TokenTree, style: &'t Style) -> Self {
        let start = input.span().byte_range().start;
        let row = &text[text[..start].rfind('\n').map_or(0, |end| end + 1)..];
        let margin = &row[..row.len() - row.trim_start_matches([' ', '\t']).len()];
        let (mut cells, mut end, mut written_indent) = (Vec::new(), start, style.columns(margin));
        for bytes in lexemes::find(text, input.span().byte_range(), std::slice::from_ref(input)) {
            let written = Gap::read(&text[end..bytes.start], style);
            if let Gap::Break { indent, .. } = written {
                written_indent = indent;
            }
            end = bytes.end;
            cells.push(Cell {
                text: &text[bytes.clone()],
                bytes,
                gap: NONE,
                written,
                written_indent,
            });
        }
        Self { cells, style, margin }
    }

    /// The first cell of a token.
    pub fn first(&self, token: Span) -> usize {
        let start = token.byte_range().start;
        self.cells.partition_point(|cell| cell.bytes.start < start)
    }

    pub fn last(&self, token: Span) -> usize {
        let end = token.byte_range().end;
        self.cells.partition_point(|cell| cell.bytes.end < end)
    }

    /// The token or bracket before this one.
    pub fn before(&self, index: usize) -> usize {
        self.cells[..index].iter().rposition(|cell| !is_comment(cell.text)).unwrap_or(0)
    }

    /// Whether these cells stood on one row in the file.
    pub fn was_on_one_row(&self, cells: RangeInclusive<usize>) -> bool {
        let after_first = &self.cells[cells][1..];
        !after_first.iter().any(|cell| cell.written.is_break() || cell.text.contains('\n'))
    }

    pub fn is_on_one_row(&self, cells: RangeInclusive<usize>) -> bool {
        let after_first = &self.cells[cells][1..];
        !after_first.iter().any(|cell| cell.gap.is_break() || cell.text.contains('\n'))
    }

    /// Whether they stand on one row, and end within the width.
    pub fn fits(&self, cells: RangeInclusive<usize>) -> bool {
        let mut width = self.style.columns(self.margin);
        for cell in self.cells[..=*cells.end()].iter().rev() {
            if let Some((_, last_row)) = cell.text.rsplit_once('\n') {
                width += last_row.width();
                break;
            }
            width += cell.text.width()
                + match cell.gap {
                    Gap::Spaces(columns) | Gap::Break { indent: columns, .. } => columns,
                    Gap::Soft(_) => 1,
                };
            if cell.gap.is_break() || width > self.style.max_width {
                break;
            }
        }
        width <= self.style.max_width && self.is_on_one_row(cells)
    }

    /// The indent of the row that the cell is on.
    pub fn indent_at(&self, index: usize) -> usize {
        let indent = |cell: &Cell<'_>| match cell.gap {
            Gap::Break { indent, .. } => Some(indent),
            _ => None,
        };
        self.cells[..=index].iter().rev().find_map(indent).unwrap_or(0)
    }

    pub fn text(&self, line_ending: &str) -> String {
        let mut text = String::new();
        for cell in &self.cells {
            match cell.gap {
                Gap::Spaces(count) => text += &" ".repeat(count),
                Gap::Soft(_) => text.push(' '),
                Gap::Break { indent, after_blank } => {
                    text += &line_ending.repeat(1 + usize::from(after_blank));
                    text += self.margin;
                    text += &self.style.indentation(indent);
                }
            }
            text += cell.text;
        }
        text
    }
}
