//! Makes `crate` in a part's Rust name the part's own crate.
//!
//! This is done to the side table and not to the part's tokens, so that the text of its lines, which
//! saves hold, stays as it was written.

use proc_macro2::{Group, TokenStream, TokenTree};

use crate::syntax::user_code::{Piece, SerdeKey, UserCode};
use crate::tokens::{follows_word, is_op, is_word, list, stream};

/// How long each list of the side table is.
pub struct Lengths([usize; 4]);

impl Lengths {
    pub fn of(table: &UserCode) -> Self {
        Self([table.code.len(), table.types.len(), table.patterns.len(), table.attrs.len()])
    }
}

/// Holds the token that names the crate.
pub struct OwnCrate<'a>(pub &'a TokenTree);

impl OwnCrate<'_> {
    /// In all that has been added since the table had those lengths.
    pub fn name_in_table(
        &self,
        table: &mut UserCode,
        Lengths([code, types, patterns, attrs]): Lengths,
    ) {
        for pieces in &mut table.code[code..] {
            self.name_in_pieces(pieces);
        }
        for ty in &mut table.types[types..] {
            self.name_in(ty);
        }
        for pattern in &mut table.patterns[patterns..] {
            self.name_in(&mut pattern.written);
        }
        for attrs in &mut table.attrs[attrs..] {
            for option in &mut attrs.serde {
                if let Some(SerdeKey::With(path) | SerdeKey::Default(Some(path))) = &mut option.key
                {
                    *path = self.named_in(path.clone()).unwrap_or(path.clone());
                }
            }
        }
    }

    /// Returns whether it changed anything.
    pub fn name_in(&self, tokens: &mut [TokenTree]) -> bool {
        let mut is_changed = false;
        for index in 0..tokens.len() {
            let in_visibility = index == 1 && follows_word(tokens, index, &["in"]);
            let starts_path = is_op(&tokens[index + 1..], ":") && !in_visibility;
            is_changed |= self.name_in_token(&mut tokens[index], starts_path);
        }
        is_changed
    }

    fn named_in(&self, tokens: TokenStream) -> Option<TokenStream> {
        let mut tokens = list(tokens);
        if self.name_in(&mut tokens) { Some(stream(&tokens)) } else { None }
    }

    fn name_in_pieces(&self, pieces: &mut [Piece]) {
        for index in 0..pieces.len() {
            let starts_path = matches!(&pieces[index + 1..], [Piece::Token(TokenTree::Punct(next)), ..] if next.as_char() == ':');
            match &mut pieces[index] {
                Piece::Token(token) => _ = self.name_in_token(token, starts_path),
                Piece::Group { pieces, .. }
                | Piece::Raise { event: pieces, .. }
                | Piece::Unfinished(pieces) => self.name_in_pieces(pieces),
                _ => {}
            }
        }
    }

    fn name_in_token(&self, token: &mut TokenTree, starts_path: bool) -> bool {
        let mut span = token.span();
        if let TokenTree::Group(group) = token {
            let Some(inner) = self.named_in(group.stream()) else { return false };
            *group = Group::new(group.delimiter(), inner);
        } else if starts_path && is_word(std::slice::from_ref(token), "crate") {
            // It is the hygiene of `$crate` that tells which crate it is.
            (*token, span) = (self.0.clone(), self.0.span().located_at(span));
        } else {
            return false;
        }
        token.set_span(span);
        true
    }
}
