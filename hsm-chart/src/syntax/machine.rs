//! The whole macro: the machine's header, and then its body.

use proc_macro2::{Span, TokenStream, TokenTree};
use quote::quote;

use super::attrs::{Owner, add_attrs, parse_attrs};
use super::cursor::Cursor;
use super::depth::empty_deep_groups;
use super::facts::Name;
use super::field::{parse_params, parse_visibility};
use super::header::parse_top_body;
use super::parser::{Parsed, Parser};
use super::part::{parse_lone_part, starts_part};
use super::stray::{take_leading_items, take_trailing_items};
use super::tree::{Input, Keyword, Lost, State};
use super::with_syn::parse_with_syn;
use crate::diagnostics::Reported;
use crate::tokens::{
    angles_len, find, header_len, is_block, is_op, is_word, list, split_at_op, stream,
};
use crate::words::starts_lowercase;

/// Fails only if the machine or part has no name.
pub fn parse(input: TokenStream, parser: &mut Parser<'_>) -> Parsed<Input> {
    let mut tokens = list(input);
    empty_deep_groups(&mut tokens, parser);
    let cursor = &mut Cursor::new(&tokens, Span::call_site());
    take_leading_items(cursor, parser);
    let input = if starts_part(cursor.rest()) {
        Input::Part(parse_lone_part(cursor, parser)?)
    } else {
        let mut root = parse_header(cursor, parser)?;
        parse_top_body(cursor, &mut root, parser);
        Input::Machine(root)
    };
    take_trailing_items(cursor.rest(), matches!(input, Input::Part(_)), parser);
    Ok(input)
}

fn parse_header(cursor: &mut Cursor, parser: &mut Parser<'_>) -> Parsed<State> {
    let attrs = add_attrs(&parse_attrs(cursor, parser), Owner::Machine, parser);
    parser.user_code.vis = stream(&parse_visibility(cursor, parser));
    parser.settings.is_async = cursor.eat_word("async").is_some();
    let mut root = State::new(attrs, Keyword::State, parse_name(cursor, parser)?);
    if is_op(cursor.rest(), "<") {
        parser.user_code.generics = parse_generics(cursor, parser);
    }
    parse_params(cursor, &mut root, parser);
    if is_word(cursor.rest(), "where") {
        match parse_with_syn(cursor.take(header_len(cursor.rest())), parser.diagnostics) {
            Some(clause) => parser.user_code.generics.where_clause = Some(clause),
            None => parser.lose(Lost::Declaration),
        }
    }
    if parser.lost == Lost::Interface {
        root.lost = Lost::Declaration;
    }
    Ok(root)
}

fn parse_name(cursor: &mut Cursor, parser: &mut Parser<'_>) -> Parsed<Name> {
    if cursor.eat_word("machine").is_none() {
        cursor.expected("`machine`", parser).help("write `machine Name { .. }`");
        let Some(len) = words_before_name(cursor.rest()) else { return Err(Reported) };
        cursor.take(len);
    }
    cursor.name("the name of the machine", parser)
}

/// How many words were written in place of `machine`, as in `state machine Name`.
fn words_before_name(tokens: &[TokenTree]) -> Option<usize> {
    for index in 0..3 {
        let Some(TokenTree::Ident(word)) = tokens.get(index) else { break };
        if !starts_lowercase(&word.to_string()) && word != "Machine" && word != "StateMachine" {
            return Some(index);
        }
    }
    None
}

fn parse_generics(cursor: &mut Cursor, parser: &mut Parser<'_>) -> syn::Generics {
    let mut len = angles_len(cursor.rest());
    if !is_op(cursor.after(len - 1), ">") {
        len = find(&cursor.rest()[..len], &is_block).unwrap_or(len);
    }
    let tokens = cursor.take(len);
    if let Some(generics) = parse_with_syn(tokens, parser.diagnostics) {
        return generics;
    }
    parser.lose(Lost::Interface);
    bare_generics(&tokens[1..])
}

/// The names in a list of generics that could not be read, so that the machine still takes as many.
fn bare_generics(list: &[TokenTree]) -> syn::Generics {
    let mut generics = syn::Generics::default();
    for param in split_at_op(list, ",") {
        let bare = match param {
            [_, _, ..] if is_op(param, "'") => stream(&param[..2]),
            [word, name, ..] if is_word(param, "const") => quote!(#word #name: usize),
            [TokenTree::Ident(_), ..] => stream(&param[..1]),
            _ => continue,
        };
        if let Ok(param) = syn::parse2(bare) {
            generics.params.push(param);
        }
    }
    generics
}
