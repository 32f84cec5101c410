//! What is known of a chart's layout before any width is: its gaps, where its lines may break, and
//! which of its pieces are Rust.

use std::ops::RangeInclusive;

use hsm_chart::tokens::{follows_op, is_any_op, list};
use proc_macro2::{Group, TokenTree};

use super::fragment::{Fragment, Kind};
use super::lexemes::{is_comment, without_docs};
use super::sheet::{Gap, NONE, SPACE, Sheet};

/// An attribute, an arm of a choice, or a line, with all that it holds.
pub struct Line {
    pub indent: usize,
    pub pieces: Vec<Piece>,
    pub last: usize,
}

pub enum Piece {
    /// From this cell to the next piece. It may move to a row of its own.
    Clause(usize),
    /// A block of Rust has no `lines`.
    Braces { cells: RangeInclusive<usize>, lines: Option<Vec<Line>> },
}

pub struct Draft<'t> {
    pub text: &'t str,
    pub sheet: Sheet<'t>,
    pub fragments: Vec<Fragment>,
}

impl Draft<'_> {
    pub fn inside(&self, group: &Group) -> Vec<TokenTree> {
        without_docs(self.text, &list(group.stream()))
    }

    pub fn gaps_of_fragments(&self) -> impl Iterator<Item = Vec<Gap>> {
        let cells = self.fragments.iter().map(|it| &self.sheet.cells[it.cells.clone()]);
        cells.map(|cells| cells.iter().map(|cell| cell.gap).collect())
    }

    /// Sets the gap before a token, and those of the comments before it. A row that ends or starts
    /// at one of these comments still does, and the next starts at `indent`.
    pub fn put(&mut self, cell: usize, gap: Gap, indent: usize) {
        let first = self.sheet.before(cell) + 1;
        let is_closer = self.sheet.cells[cell].text == "}" || cell + 1 == self.sheet.cells.len();
        let mut may_be_blank =
            gap.is_break() && !matches!(self.sheet.cells[first - 1].text, "{" | "(" | "[");
        let mut has_broken = false;
        for (index, it) in self.sheet.cells.iter_mut().enumerate().take(cell + 1).skip(first) {
            it.gap = match it.written {
                _ if index == cell && is_closer && gap.is_break() => gap,
                Gap::Break { after_blank, .. } if first < cell || gap.is_break() => {
                    Gap::Break { indent, after_blank: after_blank && may_be_blank }
                }
                _ if index == cell && !(has_broken && gap.is_break()) => gap,
                _ => SPACE,
            };
            has_broken |= it.gap.is_break();
            may_be_blank = gap.is_break();
        }
    }

    /// Spaces tokens that are not Rust. `gap`, if any, goes before the first.
    pub fn words(&mut self, tokens: &[TokenTree], gap: Option<Gap>, indent: usize) {
        for (index, token) in tokens.iter().enumerate() {
            let is_tight = is_any_op(&tokens[index..], &[",", ";", ":", ">"])
                || follows_op(tokens, index, "::")
                || matches!(token, TokenTree::Group(_));
            let gap = match index {
                0 => gap,
                _ => Some(if is_tight { NONE } else { SPACE }),
            };
            if let Some(gap) = gap {
                self.put(self.sheet.first(token.span()), gap, indent);
            }
            if let TokenTree::Group(group) = token {
                self.words(&self.inside(group), Some(NONE), indent);
                self.put(self.sheet.last(group.span()), NONE, indent);
            }
        }
    }

    /// Keeps the gaps after the first cell, and moves all their rows by as much as the first.
    pub fn as_written(&mut self, cells: RangeInclusive<usize>, from: usize, to: usize) {
        for cell in &mut self.sheet.cells[cells][1..] {
            cell.gap = cell.written.moved(from, to);
        }
    }

    /// Leaves the gaps between the tokens to rustfmt. `place` is as for [`Fragment::new`].
    pub fn rust(&mut self, kind: Kind, tokens: &[TokenTree], place: (usize, usize)) {
        let (Some(first), Some(last)) = (tokens.first(), tokens.last()) else { return };
        let cells = self.sheet.first(first.span())..=self.sheet.last(last.span());
        self.as_written(cells.clone(), self.sheet.cells[*cells.start()].written_indent, place.0);
        if cells.start() < cells.end() {
            self.fragments.push(Fragment::new(kind, tokens, cells, place, &self.sheet));
        }
    }

    /// A block of Rust, in a line at `indent`.
    pub fn block(&mut self, block: &Group, indent: usize) -> Piece {
        let (open, close) = (self.sheet.first(block.span()), self.sheet.last(block.span()));
        let (inner, cells) = (indent + self.sheet.style.tab, open + 1..=close - 1);
        if !cells.is_empty() {
            let code = cells.clone().find(|&cell| !is_comment(self.sheet.cells[cell].text));
            let code = code.unwrap_or(open + 1);
            let step = if self.sheet.was_on_one_row(open..=code) { inner - indent } else { 0 };
            self.as_written(cells.clone(), self.sheet.cells[code].written_indent + step, inner);
            self.sheet.cells[open + 1].gap = Gap::row(inner);
            self.sheet.cells[close].gap = Gap::row(indent);
            let tokens = self.inside(block);
            let fragment = Fragment::new(Kind::Statements, &tokens, cells, (inner, 0), &self.sheet);
            self.fragments.push(fragment);
        }
        Piece::Braces { cells: open..=close, lines: None }
    }
}
