//! Gathers the facts about one piece of code.

use proc_macro2::{Span, TokenStream, TokenTree};

use crate::diagnostics::Location;
use crate::syntax::facts::{Code, IsIn, Words};
use crate::syntax::parser::Parser;
use crate::syntax::user_code::Piece;
use crate::tokens::{
    follows_op, follows_operand, follows_word, is_any_op, is_block, is_op, list, location_of,
};

/// As in [`Code`], but its words are sorted only at the end, since there may be very many.
#[derive(Default)]
pub struct Uses {
    pub words: Vec<String>,
    changed_words: Vec<String>,
    dereferenced_words: Vec<String>,
    pub captured_words: Vec<String>,
    pub calls_macro: bool,
    pub calls_unknown_macro: bool,
    pub may_return: bool,
    pub may_await: bool,
    pub is_in: Vec<IsIn>,
    pub uses_elapsed: bool,
    pub first_raise: Option<Location>,
    pub can_pass: bool,
    pub token_count: usize,
    pub is_faulty: bool,
}

impl Uses {
    /// Notes the word at `tokens[index]`, unless it names a field or a method.
    pub fn add_word(&mut self, word: String, tokens: &[TokenTree], index: usize) {
        if follows_op(tokens, index, ".") && !follows_op(tokens, index, "..") {
            self.may_await |= word == "await";
            return;
        }
        let after = &tokens[index + 1..];
        let is_assigned = is_assignment(after) && !follows_word(tokens, index, &["let"]);
        if is_assigned || may_borrow(after) || follows_word(tokens, index, &["mut"]) {
            self.changed_words.push(word.clone());
        }
        // After a block a `*` may multiply or start a statement, but no product is assigned to.
        if follows_op(tokens, index, "*") && (is_assigned || !follows_operand(tokens, index - 1)) {
            self.dereferenced_words.push(word.clone());
        }
        self.may_return |= word == "return";
        self.words.push(word);
    }

    /// Adds what an argument of a `goto!` uses.
    pub fn include(&mut self, argument: &Code) {
        self.words.extend_from_slice(argument.words.all());
        self.changed_words.extend_from_slice(argument.changed_words.all());
        self.dereferenced_words.extend_from_slice(argument.dereferenced_words.all());
        self.captured_words.extend_from_slice(argument.captured_words.all());
        self.calls_macro |= argument.calls_macro;
        self.calls_unknown_macro |= argument.calls_unknown_macro;
        self.may_return |= argument.may_return;
        self.may_await |= argument.may_await;
        for state in &argument.is_in {
            self.is_in.push(state.clone());
        }
        self.uses_elapsed |= argument.uses_elapsed;
        self.token_count += argument.token_count;
    }

    pub fn into_code(
        self,
        pieces: Vec<Piece>,
        tokens: &[TokenTree],
        parser: &mut Parser<'_>,
    ) -> Code {
        let (is_empty_block, has_inner_attribute) = match tokens {
            [TokenTree::Group(block)] if is_block(tokens) => {
                let inner = list(block.stream());
                (inner.is_empty(), is_op(&inner, "#") && is_op(&inner[1..], "!"))
            }
            _ => (false, false),
        };
        Code {
            id: parser.add_code(pieces),
            origin: parser.origin,
            at: location_of(tokens, Span::call_site()),
            words: Words::from(self.words),
            changed_words: Words::from(self.changed_words),
            dereferenced_words: Words::from(self.dereferenced_words),
            captured_words: Words::from(self.captured_words),
            calls_macro: self.calls_macro,
            calls_unknown_macro: self.calls_unknown_macro,
            may_return: self.may_return,
            may_await: self.may_await,
            moved: None,
            is_in: self.is_in,
            uses_elapsed: self.uses_elapsed,
            first_raise: self.first_raise,
            can_pass: self.can_pass,
            token_count: self.token_count,
            is_empty_block,
            has_inner_attribute,
            is_faulty: self.is_faulty,
        }
    }
}

/// Stands for tokens that have been reported.
pub fn faulty_code(tokens: &[TokenTree], parser: &mut Parser<'_>) -> Code {
    let uses = Uses { is_faulty: true, ..Uses::default() };
    uses.into_code(vec![Piece::Faulty], tokens, parser)
}

/// Code that the compiler writes itself.
pub fn written_code(rust: TokenStream, at: &Location, parser: &mut Parser<'_>) -> Code {
    let mut pieces = Vec::new();
    for token in rust {
        pieces.push(Piece::Token(token));
    }
    Code { at: at.clone(), ..Uses::default().into_code(pieces, &[], parser) }
}

fn is_assignment(tokens: &[TokenTree]) -> bool {
    const OPS: &[&str] = &["=", "+=", "-=", "*=", "/=", "%=", "^=", "&=", "|=", "<<=", ">>="];
    matches!(tokens, [TokenTree::Punct(_), ..])
        && is_any_op(tokens, OPS)
        && !is_any_op(tokens, &["==", "=>"])
}

/// Whether the tokens start a method call, a field, an index or a call.
fn may_borrow(tokens: &[TokenTree]) -> bool {
    match tokens {
        [TokenTree::Group(_), ..] => !is_block(tokens),
        _ => is_op(tokens, ".") && !is_op(tokens, ".."),
    }
}
