//! What a machine and a part have in common: finding the body, and reading it.

use std::cell::LazyCell;

use proc_macro2::{Delimiter, Group, TokenTree};

use super::cursor::Cursor;
use super::facts::{Attrs, Name};
use super::parser::{FileSettings, Parser};
use super::state::parse_body;
use super::tree::{Keyword, Lost, PartSettings, State};
use super::user_code::UserCode;
use crate::diagnostics::Diagnostics;
use crate::ids::OWN_TEXT;
use crate::tokens::{header_len, stream};

/// Reads the body that follows a header into `top`.
pub fn parse_top_body(cursor: &mut Cursor, top: &mut State, parser: &mut Parser<'_>) {
    let body = find_body(cursor, top, parser);
    let (same_body, name) = (body.clone(), top.name.clone());
    let level = parser.part.as_ref().map(|part| part.level);
    let time = time_of(parser);
    parser.file_settings = Some(LazyCell::new(Box::new(move || {
        let found = find_settings(&same_body, name, level.is_some());
        if level.is_some() { FileSettings { time, ..found } } else { found }
    })));
    parse_body(&body, top, level.unwrap_or(0), parser);
    cursor.eat_op(";");
}

/// After a fault, the next block, or else all that is left.
fn find_body(cursor: &mut Cursor, top: &mut State, parser: &mut Parser<'_>) -> Group {
    if let Some(body) = cursor.eat_group(Delimiter::Brace) {
        return body;
    }
    if parser.part.is_some() {
        cursor.expected("the part's body, `{ .. }`", parser).help(
            "write `part Name(name: Type) { .. }`; a part has no generics, but may name the machine's",
        );
    } else if parser.lost != Lost::Interface {
        cursor.expected("the machine's body, `{ .. }`", parser).help(
            "write `machine Name { .. }`; `context`, `event` and the states go in the braces",
        );
    }
    top.lost = Lost::Declaration;
    parser.lose(Lost::Declaration);
    cursor.take(header_len(cursor.rest()));
    if let Some(body) = cursor.eat_group(Delimiter::Brace) {
        return body;
    }
    parser.lose(Lost::Interface);
    Group::new(Delimiter::Brace, stream(cursor.take(cursor.rest().len())))
}

/// Reads the body ahead, without its chart files, and keeps nothing but the settings.
fn find_settings(body: &Group, name: Name, is_part: bool) -> FileSettings {
    let (mut user_code, mut diagnostics) = (UserCode::default(), Diagnostics::default());
    let mut parser = Parser::new(&mut user_code, &mut diagnostics);
    parser.part = is_part.then(PartSettings::default);
    parse_body(body, &mut State::new(Attrs::default(), Keyword::State, name), 0, &mut parser);
    let time = time_of(&parser);
    let context = match parser.part {
        Some(part) => part.context,
        None => parser.settings.context.map(|context| context.name),
    };
    FileSettings { context, time, are_complete: parser.lost == Lost::Nothing }
}

/// A part on its own has a type of time that is not known yet, like an alias.
fn time_of(parser: &Parser<'_>) -> Option<Vec<TokenTree>> {
    match (&parser.settings.time, &parser.part) {
        (Some(time), _) => Some(parser.user_code.types[time.id].clone()),
        (None, Some(_)) if parser.origin == OWN_TEXT => Some(Vec::new()),
        (None, _) => None,
    }
}
