//! Divides a chart into lines, and those into clauses. Its syntax has been checked.

use hsm_chart::tokens::{
    angles_len, expression_len, find, find_op, header_len, is_any_op, is_any_word, is_block,
    is_group, is_op, is_word, pattern_len, split_at_op,
};
use hsm_chart::words::{Item, Setting};
use proc_macro2::{Delimiter, Group, TokenTree};
use unicode_width::UnicodeWidthStr;

use super::draft::{Draft, Line, Piece};
use super::fragment::Kind;
use super::sheet::{Gap, NONE, SPACE};
use crate::project::skips_formatting;

/// The lines in the macro's brackets.
pub fn read_chart(input: &Group, draft: &mut Draft<'_>) -> Vec<Line> {
    read_lines(input, Holds::Members, 0, draft)
}

#[derive(Clone, Copy, PartialEq)]
enum Holds {
    Members,
    Arms,
}

/// `indent` is that of the line which has the braces.
fn read_lines(braces: &Group, holds: Holds, indent: usize, draft: &mut Draft<'_>) -> Vec<Line> {
    let (open, close) = (draft.sheet.first(braces.span()), draft.sheet.last(braces.span()));
    let (tokens, inner) = (draft.inside(braces), indent + draft.sheet.style.tab);
    // An attribute has a row of its own, and so has all that the macro holds.
    let is_soft =
        open > 0 && draft.sheet.was_on_one_row(open..=close) && find_op(&tokens, &["#"]).is_none();
    let gap = |indent| if is_soft { Gap::Soft(indent) } else { Gap::row(indent) };
    let (mut lines, mut rest, mut is_skipped) = (Vec::new(), &tokens[..], false);
    while let Some(first) = rest.first() {
        let first = draft.sheet.first(first.span());
        draft.put(first, gap(inner), inner);
        let line = Line { indent: inner, pieces: vec![Piece::Clause(first)], last: first };
        let mut reader = Reader { draft, rest, line, row: inner, lead: 0, is_first: true };
        match rest {
            [_, TokenTree::Group(attr), ..] if is_op(rest, "#") => {
                is_skipped |= skips_formatting(&reader.draft.inside(attr));
                reader.rust(Kind::Attribute, 2);
            }
            _ if std::mem::take(&mut is_skipped) => reader.skipped(),
            _ if holds == Holds::Arms => reader.arm(),
            _ => reader.member(),
        }
        rest = reader.rest;
        lines.push(reader.line);
    }
    draft.put(close, if close == open + 1 { NONE } else { gap(indent) }, inner);
    lines
}

/// Reads one line.
struct Reader<'r, 'd, 't> {
    draft: &'d mut Draft<'t>,
    rest: &'r [TokenTree],
    line: Line,
    /// Where the clause starts if it has a row of its own, and its width so far.
    row: usize,
    lead: usize,
    /// The gap before the line's first token is not the line's to set.
    is_first: bool,
}

impl<'r> Reader<'r, '_, '_> {
    fn member(&mut self) {
        if is_word(self.rest, "pub") {
            self.words(1 + usize::from(is_group(&self.rest[1..], Delimiter::Parenthesis)));
        }
        self.word("async");
        let word = self.rest.first().map(ToString::to_string).unwrap_or_default();
        match (Item::named(&word), Setting::named(&word)) {
            (Some(item), _) => self.item(item),
            (_, Some(setting)) => self.setting(setting),
            _ if word == "use" => self.rust(Kind::Statements, self.len_before(";") + 1),
            _ if word == "machine" || word == "part" => {
                self.words(1);
                self.state();
            }
            _ => self.words(1),
        }
        if is_op(self.rest, ";") {
            self.words(1);
        }
    }

    fn setting(&mut self, setting: Setting) {
        self.words(1);
        match setting {
            Setting::Context | Setting::Event | Setting::Error | Setting::Time => {
                if setting == Setting::Context {
                    self.words(self.len_before(";").min(2));
                }
                self.word("mut");
                self.rust(Kind::Type, self.len_before(";"));
            }
            Setting::Queue => self.expression(Kind::Expression),
            Setting::Overflow | Setting::Module => self.words(self.len_before(";")),
            Setting::Trace => self.hook(),
        }
    }

    fn item(&mut self, item: Item) {
        self.words(1 + usize::from(item == Item::First));
        match item {
            Item::Enter | Item::Exit | Item::Suspend | Item::Wake | Item::Update => {
                return self.hook();
            }
            Item::Let => self.rust(Kind::Let, self.len_before(";")),
            Item::Tag | Item::Include => self.words(self.len_before(";")),
            Item::Cooldown | Item::After | Item::Every => self.expression(Kind::Expression),
            Item::When => self.expression(Kind::Condition),
            Item::First | Item::On | Item::Catch => self.pattern(),
            Item::Timer => self.words(1),
            Item::Initial => self.goals(),
            Item::Resume | Item::Always | Item::Done => {}
            Item::State | Item::Parallel | Item::Final => return self.state(),
        }
        self.ending();
    }

    /// What follows a trigger, or the goal of an `initial`.
    fn ending(&mut self) {
        for (word, kind) in [("if", Kind::Condition), ("for", Kind::Expression)] {
            if is_word(self.rest, word) {
                self.clause(1);
                self.expression(kind);
            }
        }
        if is_op(self.rest, "=>") {
            if is_block(&self.rest[2..]) {
                self.words(2);
                return self.block();
            }
            self.clause(2);
            if self.word("buffer") {
                self.expression(Kind::Expression);
            } else {
                self.goals();
            }
        }
        if self.word("do") {
            self.block();
        }
    }

    /// From its name on.
    fn state(&mut self) {
        let mut len = 1;
        if is_op(self.rest.get(len..).unwrap_or_default(), "<") {
            len += angles_len(&self.rest[len..]);
        }
        let params = self.rest.get(len..).filter(|rest| is_group(rest, Delimiter::Parenthesis));
        self.rust(Kind::Signature, len + usize::from(params.is_some()));
        if let Some([TokenTree::Group(params), ..]) = params {
            self.visibilities(params);
        }
        if is_word(self.rest, "where") {
            self.where_clause();
        } else if is_op(self.rest, "=") {
            self.clause(1);
            self.rust(Kind::Expression, header_len(self.rest));
        }
        self.body(Holds::Members);
    }

    /// rustfmt does not get to see the `(crate)` of a parameter.
    fn visibilities(&mut self, params: &Group) {
        for pair in self.draft.inside(params).windows(2) {
            if is_word(pair, "pub") && is_group(&pair[1..], Delimiter::Parenthesis) {
                self.draft.words(&pair[1..], Some(NONE), self.wrapped());
            }
        }
    }

    fn where_clause(&mut self) {
        self.clause(1);
        let bounds = split_at_op(&self.rest[..header_len(self.rest)], ",");
        for (index, bound) in bounds.iter().enumerate() {
            if index > 0 {
                self.clause(0);
            }
            self.rust(Kind::Bound, bound.len());
            self.comma();
        }
    }

    /// Each alternative is a clause.
    fn pattern(&mut self) {
        let alternatives = split_at_op(&self.rest[..pattern_len(self.rest)], "|");
        for (index, alternative) in alternatives.iter().enumerate() {
            if index > 0 {
                self.clause(1);
            }
            self.rust(Kind::Pattern, alternative.len());
        }
    }

    /// One goal, or a choice.
    fn goals(&mut self) {
        let is_choice = is_any_word(self.rest, &["best", "random"]);
        let ends = |rest: &[TokenTree]| {
            is_any_op(rest, &[";", ","]) || is_any_word(rest, &["if", "do"]) || is_block(rest)
        };
        let len = find(self.rest, &ends).unwrap_or(self.rest.len());
        self.rust(if is_choice { Kind::Expression } else { Kind::Goal }, len);
        self.body(Holds::Arms);
    }

    fn arm(&mut self) {
        self.rust(Kind::Expression, self.len_before("=>"));
        self.ending();
        self.comma();
    }

    /// What follows `enter` and the like.
    fn hook(&mut self) {
        if is_group(self.rest, Delimiter::Parenthesis) {
            self.words(1);
        }
        self.block();
    }

    /// A state or a machine that has `#[rustfmt::skip]`.
    fn skipped(&mut self) {
        let first = self.line.last;
        self.take(header_len(self.rest) + 1);
        let from = self.draft.sheet.cells[first].written_indent;
        self.draft.as_written(first..=self.line.last, from, self.line.indent);
    }

    fn body(&mut self, holds: Holds) {
        let Some(braces) = self.braces() else { return };
        let lines = read_lines(braces, holds, self.line.indent, self.draft);
        let cells = self.draft.sheet.first(braces.span())..=self.line.last;
        self.line.pieces.push(Piece::Braces { cells, lines: Some(lines) });
    }

    fn block(&mut self) {
        if let Some(block) = self.braces() {
            self.line.pieces.push(self.draft.block(block, self.line.indent));
        }
    }

    fn braces(&mut self) -> Option<&'r Group> {
        let [TokenTree::Group(group), ..] = self.rest else { return None };
        if !is_block(self.rest) {
            return None;
        }
        self.take(1);
        self.draft.put(self.draft.sheet.first(group.span()), SPACE, self.line.indent);
        Some(group)
    }

    /// Starts a clause, whose first `len` tokens are not Rust.
    fn clause(&mut self, len: usize) {
        if let Some(first) = self.rest.first() {
            self.line.pieces.push(Piece::Clause(self.draft.sheet.first(first.span())));
        }
        (self.row, self.lead) = (self.wrapped(), 0);
        self.words(len);
    }

    fn comma(&mut self) {
        if is_op(self.rest, ",") {
            self.words(1);
        }
    }

    fn word(&mut self, word: &str) -> bool {
        let is_there = is_word(self.rest, word);
        self.words(usize::from(is_there));
        is_there
    }

    fn words(&mut self, len: usize) {
        let is_tight =
            is_any_op(self.rest, &[",", ";"]) || is_group(self.rest, Delimiter::Parenthesis);
        let (is_first, tokens) = (self.is_first, self.take(len));
        let Some(first) = tokens.first() else { return };
        let first = self.draft.sheet.first(first.span());
        let gap = (!is_first).then_some(if is_tight { NONE } else { SPACE });
        self.draft.words(tokens, gap, self.wrapped());
        let cells = &self.draft.sheet.cells[first..=self.line.last];
        self.lead += 1 + cells.iter().map(|cell| cell.text.width()).sum::<usize>();
        self.lead += cells[1..].iter().filter(|cell| cell.gap == SPACE).count();
    }

    fn expression(&mut self, kind: Kind) {
        self.rust(kind, expression_len(self.rest));
    }

    fn rust(&mut self, kind: Kind, len: usize) {
        let (is_first, tokens) = (self.is_first, self.take(len));
        if let (Some(first), false) = (tokens.first(), is_first) {
            let first = self.draft.sheet.first(first.span());
            self.draft.put(first, SPACE, self.wrapped());
            // A comment may have ended the row.
            self.row = self.draft.sheet.indent_at(first).clamp(self.row, self.wrapped());
        }
        self.draft.rust(kind, tokens, (self.row, self.lead));
    }

    fn take(&mut self, len: usize) -> &'r [TokenTree] {
        let taken;
        (taken, self.rest) = self.rest.split_at(len.min(self.rest.len()));
        if let Some(last) = taken.last() {
            (self.line.last, self.is_first) = (self.draft.sheet.last(last.span()), false);
        }
        taken
    }

    fn len_before(&self, op: &str) -> usize {
        find_op(self.rest, &[op]).unwrap_or(self.rest.len())
    }

    /// The indent of the line's further rows.
    fn wrapped(&self) -> usize {
        self.line.indent + self.draft.sheet.style.tab
    }
}
