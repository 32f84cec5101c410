//! The `= attack::Attack(900, 40)` by which a state uses a part.

use proc_macro2::{Delimiter, TokenTree};

use super::code::{Site, scan_expression};
use super::cursor::Cursor;
use super::facts::Code;
use super::goal::parse_arguments;
use super::parser::{Parsed, Parser};
use super::tree::{Keyword, Lost, PartCall, State};
use crate::tokens::{is_group, is_ident, is_op, is_path_like, see_through};
use crate::words::is_keyword;

/// Reads it into the state, if it is there.
pub fn parse_part_call(
    cursor: &mut Cursor,
    state: &mut State,
    parser: &mut Parser<'_>,
) -> Parsed<()> {
    if !is_op(cursor.rest(), "=") || is_op(cursor.rest(), "=>") {
        return Ok(());
    }
    let sign = cursor.skip();
    if state.keyword != Keyword::State {
        let help = "write `state`; regions and `final` states can stand inside the part";
        parser.error_at(sign, "only a `state` can use a part").help(help);
        state.keyword = Keyword::State;
    }
    let call = parse_call(cursor, parser);
    if call.is_err() {
        state.lost = Lost::Declaration;
        parser.lose(Lost::Interface);
    }
    state.call = Some(call?);
    Ok(())
}

fn parse_call(cursor: &mut Cursor, parser: &mut Parser<'_>) -> Parsed<PartCall> {
    let (start, len) = (cursor.position, path_len(cursor.rest()));
    let path = see_through(&cursor.rest()[..len]);
    let is_named = matches!(path.last(), Some(TokenTree::Ident(last)) if last != "_" && !is_keyword(&last.to_string()));
    if !is_named || !is_path_like(&path) {
        let error = cursor.expected("the path of a part", parser);
        return Err(error.help("write `state Name = module::Part(arguments);`").into());
    }
    cursor.take(len);
    let arguments = parse_arguments(cursor, read_argument, parser)?;
    Ok(PartCall { path, at: cursor.location_since(start), arguments })
}

fn path_len(tokens: &[TokenTree]) -> usize {
    let mut len = usize::from(is_ident(tokens) || is_group(tokens, Delimiter::None));
    while is_op(&tokens[len..], "::") && is_ident(&tokens[len + 2..]) {
        len += 3;
    }
    len
}

fn read_argument(tokens: &[TokenTree], parser: &mut Parser<'_>) -> Parsed<Code> {
    scan_expression(tokens, Site::Other("a part's arguments"), parser)
}
