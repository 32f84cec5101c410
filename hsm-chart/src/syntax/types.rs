//! Types, and what their spelling tells.

use proc_macro2::{Delimiter, Group, Literal, TokenTree};

use super::cursor::Cursor;
use super::facts::{Type, Words};
use super::parser::{Parsed, Parser};
use super::with_syn::parse_with_syn;
use crate::diagnostics::{Location, Reported};
use crate::ids::TypeId;
use crate::tokens::{
    FUNCTION_WORDS, bare_path, ends_operand, find_op, follows_bang, follows_op, is_any_op,
    is_any_word, is_op, is_word, list, see_through, stream, text_of_type, type_len, unraw,
};

pub fn parse_type(cursor: &mut Cursor, parser: &mut Parser<'_>) -> Parsed<Type> {
    let (start, len) = (cursor.position, type_len(cursor.rest()));
    if len == 0 {
        return Err(cursor.expected("a type", parser).into());
    }
    let simple = without_expressions(cursor.take(len));
    if parse_with_syn::<syn::Type>(&simple, parser.diagnostics).is_none() {
        return Err(Reported);
    }
    refuse_unnamed(&simple, parser)?;
    Ok(add_type(cursor.since(start), &cursor.location_since(start), parser))
}

/// Stands in for a type that could not be read.
pub fn unknown_type(at: &Location, parser: &mut Parser<'_>) -> Type {
    add_type(&[], at, parser)
}

/// It is plain data with a value for unused slots, so it is stored like a number.
pub fn timer_type(at: &Location, parser: &mut Parser<'_>) -> Type {
    const USUAL_SIZE: usize = 12;
    Type {
        text: "timer".to_owned(),
        is_timer: true,
        primitive_size: Some(USUAL_SIZE),
        ..add_type(&[], at, parser)
    }
}

fn add_type(written: &[TokenTree], at: &Location, parser: &mut Parser<'_>) -> Type {
    parser.user_code.types.push(written.to_vec());
    let (tokens, text) = (see_through(written), text_of_type(written));
    let mut words = Vec::new();
    add_words(&tokens, &mut words);
    let name = match bare_path(&tokens).as_deref() {
        Some([.., TokenTree::Ident(last)]) => Some(unraw(last)),
        _ => None,
    };
    Type {
        id: TypeId(parser.user_code.types.len() - 1),
        origin: parser.origin,
        at: at.clone(),
        words: Words::from(words),
        name,
        primitive_size: primitive_size(&text),
        can_be_stored: can_be_stored(&tokens),
        is_sized: is_sized(&tokens),
        is_timer: false,
        may_be_time: may_be_time(&tokens, &text),
        text,
    }
}

/// Without its `full` feature syn reads few expressions, so those in a type are left to rustc.
fn without_expressions(tokens: &[TokenTree]) -> Vec<TokenTree> {
    let mut simple = tokens.to_vec();
    for token in &mut simple {
        let TokenTree::Group(group) = token else { continue };
        let mut inner = without_expressions(&list(group.stream()));
        let expression = match group.delimiter() {
            Delimiter::Brace => Some(0),
            _ => find_op(&inner, &[";"]).map(|semicolon| semicolon + 1),
        };
        if let Some(start) = expression {
            inner.truncate(start);
            inner.push(Literal::u8_unsuffixed(0).into());
        }
        let span = group.span();
        *group = Group::new(group.delimiter(), stream(&inner));
        group.set_span(span);
    }
    simple
}

/// A type is written out in many places, and these would mean something else in each.
fn refuse_unnamed(tokens: &[TokenTree], parser: &mut Parser<'_>) -> Parsed<()> {
    for index in 0..tokens.len() {
        let (token, after) = (&tokens[index], &tokens[index + 1..]);
        let help = match token {
            TokenTree::Group(group) if !follows_bang(tokens, index) => {
                refuse_unnamed(Cursor::inside(group).rest(), parser)?;
                continue;
            }
            TokenTree::Ident(word) => match word.to_string().as_str() {
                "Self" => "write the type's name",
                "impl" => "give the machine a type parameter, or use `dyn`",
                "_" if ends_operand(tokens, index) && !is_op(after, ":") => "write the type out",
                _ => continue,
            },
            _ => continue,
        };
        let message = format!("`{token}` cannot stand in a chart's types");
        return Err(parser.error_at(token.span(), &message).help(help).into());
    }
    Ok(())
}

fn add_words(tokens: &[TokenTree], words: &mut Vec<String>) {
    for index in 0..tokens.len() {
        match &tokens[index] {
            TokenTree::Group(group) => add_words(&list(group.stream()), words),
            TokenTree::Ident(word) if !follows_op(tokens, index, "'") => words.push(unraw(word)),
            _ => {}
        }
    }
}

fn primitive_size(name: &str) -> Option<usize> {
    match name {
        "bool" | "u8" | "i8" => Some(1),
        "u16" | "i16" => Some(2),
        "char" | "u32" | "i32" | "f32" => Some(4),
        "u64" | "i64" | "f64" | "usize" | "isize" => Some(8),
        "u128" | "i128" => Some(16),
        _ => None,
    }
}

fn may_be_time(tokens: &[TokenTree], text: &str) -> bool {
    match tokens {
        [TokenTree::Group(group)] if group.delimiter() == Delimiter::Bracket => false,
        _ if primitive_size(text).is_some() => matches!(text, "f32" | "f64" | "u32" | "u64"),
        _ => text != "()" && !is_op(tokens, "&") && can_be_stored(tokens),
    }
}

fn can_be_stored(tokens: &[TokenTree]) -> bool {
    is_sized(tokens) && !elides_lifetime(tokens)
}

fn is_sized(tokens: &[TokenTree]) -> bool {
    let is_unsized = match tokens {
        [TokenTree::Group(group)] if group.delimiter() == Delimiter::Bracket => {
            find_op(&see_through(&list(group.stream())), &[";"]).is_none()
        }
        [_] => is_word(tokens, "str"),
        _ => is_word(tokens, "dyn"),
    };
    !is_unsized
}

fn elides_lifetime(tokens: &[TokenTree]) -> bool {
    for index in 0..tokens.len() {
        let (rest, after) = (&tokens[index..], &tokens[index + 1..]);
        // A function type binds the lifetimes that it leaves out, what a macro makes of its arguments
        // is unknown, and an array's length is no type.
        if is_any_word(rest, FUNCTION_WORDS) || is_any_op(rest, &["!", ";"]) {
            return false;
        }
        let elides = match &rest[0] {
            TokenTree::Group(group) if group.delimiter() == Delimiter::Brace => false,
            TokenTree::Group(group) => elides_lifetime(&see_through(&list(group.stream()))),
            _ if is_op(rest, "&") => !is_op(after, "'"),
            _ => is_op(rest, "'") && is_word(after, "_"),
        };
        if elides {
            return true;
        }
    }
    false
}
