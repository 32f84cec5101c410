//! Reads one level of tokens.

use proc_macro2::{Delimiter, Group, Ident, Span, TokenTree};

use super::facts::Name;
use super::parser::{Parsed, Parser};
use crate::diagnostics::{Diagnostic, Location};
use crate::tokens::{
    begins_item, begins_item_after_dot, ends_operand, is_block, is_op, is_word, list, location_of,
    text_of, unraw, which_op,
};
use crate::words::{is_keyword, starts_item};

pub struct Cursor {
    tokens: Vec<TokenTree>,
    pub position: usize,
    /// Where an error points if there are no tokens at all.
    whole: Span,
    /// Where a broken item is known to end.
    restart: usize,
}

impl Cursor {
    pub fn new(written: &[TokenTree], whole: Span) -> Self {
        let mut tokens = Vec::new();
        add_unwrapped(written, &mut tokens);
        Self { tokens, position: 0, whole, restart: 0 }
    }

    pub fn inside(group: &Group) -> Self {
        Self::new(&list(group.stream()), group.span())
    }

    pub fn rest(&self) -> &[TokenTree] {
        &self.tokens[self.position..]
    }

    /// The rest, without its first `count` tokens.
    pub fn after(&self, count: usize) -> &[TokenTree] {
        self.rest().get(count..).unwrap_or(&[])
    }

    pub fn is_empty(&self) -> bool {
        self.rest().is_empty()
    }

    pub fn take(&mut self, count: usize) -> &[TokenTree] {
        self.position += count;
        self.since(self.position - count)
    }

    /// Takes one token, which must be there.
    pub fn skip(&mut self) -> Span {
        self.take(1)[0].span()
    }

    pub fn since(&self, start: usize) -> &[TokenTree] {
        &self.tokens[start..self.position]
    }

    pub fn location_since(&self, start: usize) -> Location {
        location_of(self.since(start), self.here())
    }

    /// The next token, or at the end the last one.
    pub fn here(&self) -> Span {
        if self.is_empty() { self.previous() } else { self.rest()[0].span() }
    }

    fn previous(&self) -> Span {
        if self.position == 0 { self.whole } else { self.tokens[self.position - 1].span() }
    }

    /// Empty if the next token is no word.
    pub fn peek_word(&self) -> String {
        match self.rest() {
            [TokenTree::Ident(ident), ..] => ident.to_string(),
            _ => String::new(),
        }
    }

    pub fn eat_word(&mut self, word: &str) -> Option<Span> {
        if is_word(self.rest(), word) { Some(self.skip()) } else { None }
    }

    pub fn eat_op(&mut self, op: &str) -> bool {
        self.eat_any_op(&[op]).is_some()
    }

    pub fn eat_any_op(&mut self, ops: &[&str]) -> Option<Location> {
        let start = self.position;
        self.position += which_op(self.rest(), ops)?.len();
        Some(self.location_since(start))
    }

    pub fn eat_group(&mut self, delimiter: Delimiter) -> Option<Group> {
        match &self.tokens[self.position..] {
            [TokenTree::Group(group), ..] if group.delimiter() == delimiter => {
                self.position += 1;
                Some(group.clone())
            }
            _ => None,
        }
    }

    /// A name to bind, which may be `_`.
    pub fn binding(&mut self, what: &str, parser: &mut Parser<'_>) -> Parsed<Name> {
        let [TokenTree::Ident(ident), ..] = &self.tokens[self.position..] else {
            return Err(self.expected(what, parser).into());
        };
        let word = ident.to_string();
        if (is_keyword(&word) && word != "gen") || word == "$crate" {
            let message = format!("expected {what}, found the keyword `{word}`");
            return Err(parser.error_at(ident.span(), &message).help("choose another name").into());
        }
        self.position += 1;
        Ok(Name { text: unraw(ident), at: ident.span().into() })
    }

    pub fn name(&mut self, what: &str, parser: &mut Parser<'_>) -> Parsed<Name> {
        if is_word(self.rest(), "_") {
            return Err(self.expected(what, parser).into());
        }
        self.binding(what, parser)
    }

    pub fn expected<'p>(&self, what: &str, parser: &'p mut Parser<'_>) -> &'p mut Diagnostic {
        let message = match self.next_as_shown() {
            Some(next) => format!("expected {what}, found `{next}`"),
            None if self.position > 0 => format!("expected {what} after this"),
            None => format!("expected {what}"),
        };
        let len = if is_op(self.rest(), "=>") { 2 } else { 0 };
        parser.error(&location_of(&self.rest()[..len], self.here()), &message)
    }

    fn next_as_shown(&self) -> Option<String> {
        let shown = match self.rest().first()? {
            TokenTree::Group(group) => match group.delimiter() {
                Delimiter::Brace => "{",
                Delimiter::Parenthesis => "(",
                Delimiter::Bracket => "[",
                Delimiter::None => return Some(text_of(&self.rest()[..1])),
            },
            token => match which_op(self.rest(), &["=>", "->", "::"]) {
                Some(op) => op,
                None => return Some(token.to_string()),
            },
        };
        Some(shown.to_owned())
    }

    pub fn expect_end(&self, what: &str, parser: &mut Parser<'_>) -> Parsed<()> {
        if self.is_empty() { Ok(()) } else { Err(self.expected(what, parser).into()) }
    }

    /// Ends a line. If only its `;` is missing, the line still counts.
    pub fn semicolon(&mut self, parser: &mut Parser<'_>) -> Parsed<()> {
        if self.eat_op(";") {
            return Ok(());
        }
        if let Some(comma) = self.eat_any_op(&[","]) {
            if !self.at_item_boundary() {
                return Err(parser.error(&comma, "expected `;`, found `,`").into());
            }
            parser.error(&comma, "a line ends with `;`, not `,`").help("replace the `,` with `;`");
        } else if self.at_item_boundary() {
            parser.error_at(self.previous(), "this line has no `;` at its end").help("add `;`");
        } else {
            return Err(self.expected("`;`", parser).into());
        }
        Ok(())
    }

    pub fn refuse_comma_after_block(&mut self, parser: &mut Parser<'_>) {
        if let Some(comma) = self.eat_any_op(&[","]) {
            parser.error(&comma, "no `,` follows a block here").help("remove the `,`");
        }
    }

    pub fn at_item_boundary(&self) -> bool {
        self.is_empty() || begins_item(self.rest())
    }

    /// Reads the next word as `word`.
    pub fn replace_word(&mut self, word: &str) {
        self.tokens[self.position] = Ident::new(word, self.here()).into();
    }

    /// Reads `word` before the next token. It takes the place of one that has been read, since
    /// moving all the rest for each of many lines would be slow.
    pub fn insert_word(&mut self, word: &str) {
        let word = Ident::new(word, self.here()).into();
        if self.position == 0 {
            self.tokens.insert(0, word);
        } else {
            self.position -= 1;
            self.tokens[self.position] = word;
        }
    }

    /// Says that the broken item ends here.
    pub fn restart_here(&mut self) {
        self.restart = self.position;
    }

    /// Skips what is left of a broken item that began at `start`.
    pub fn recover(&mut self, start: usize) {
        self.position = self.position.max(start + 1).min(self.tokens.len());
        while !self.is_empty() && self.position != self.restart && !self.follows_item() {
            self.position += 1;
        }
    }

    /// Skips to the next block, unless the item ends first.
    pub fn skip_to_block(&mut self) {
        while !self.is_empty() && !is_block(self.rest()) && !self.follows_item() {
            self.position += 1;
        }
    }

    fn follows_item(&self) -> bool {
        let previous = &self.tokens[self.position - 1..];
        let after_keyword = is_word(previous, "at")
            || matches!(&previous[0], TokenTree::Ident(word) if starts_item(&word.to_string()));
        let could_end = is_op(previous, ",")
            || (ends_operand(&self.tokens, self.position - 1) && !after_keyword);
        is_op(previous, ";")
            || (could_end && self.at_item_boundary())
            || begins_item_after_dot(&self.tokens, self.position)
    }
}

/// `macro_rules!` wraps each fragment in an invisible group. Those that hold one token or a
/// visibility have no precedence to protect, and read best unwrapped.
fn add_unwrapped(written: &[TokenTree], tokens: &mut Vec<TokenTree>) {
    for token in written {
        match token {
            TokenTree::Group(group) if group.delimiter() == Delimiter::None => {
                let inner = list(group.stream());
                if inner.len() <= 1 || is_word(&inner, "pub") {
                    add_unwrapped(&inner, tokens);
                } else {
                    tokens.push(token.clone());
                }
            }
            _ => tokens.push(token.clone()),
        }
    }
}
