//! `part Attack(damage: u32) { .. }`

use proc_macro2::{Span, TokenTree};

use super::attrs::{Owner, add_attrs, parse_attrs};
use super::cursor::Cursor;
use super::field::{parse_params, parse_visibility};
use super::header::parse_top_body;
use super::parser::{Parsed, Parser};
use super::tree::{Keyword, Part, PartSettings, State};
use crate::tokens::{is_any_word, is_op, is_word, stream};

pub fn starts_part(mut tokens: &[TokenTree]) -> bool {
    while is_op(tokens, "#")
        || is_any_word(tokens, &["pub", "async"])
        || matches!(tokens, [TokenTree::Group(_), ..])
    {
        tokens = &tokens[1..];
    }
    is_word(tokens, "part")
}

/// Reads a part where it stands.
pub fn parse_lone_part(cursor: &mut Cursor, parser: &mut Parser<'_>) -> Parsed<Part> {
    let (part, vis) = parse_with_visibility(cursor, PartSettings::default(), parser)?;
    parser.user_code.vis = stream(&vis);
    Ok(part)
}

/// Reads a part for a host. `settings` has the host's level, and the part's files.
pub fn parse_part(
    tokens: &[TokenTree],
    settings: PartSettings,
    parser: &mut Parser<'_>,
) -> Parsed<Part> {
    Ok(parse_with_visibility(&mut Cursor::new(tokens, Span::call_site()), settings, parser)?.0)
}

fn parse_with_visibility(
    cursor: &mut Cursor,
    settings: PartSettings,
    parser: &mut Parser<'_>,
) -> Parsed<(Part, Vec<TokenTree>)> {
    let attrs = add_attrs(&parse_attrs(cursor, parser), Owner::Part, parser);
    let vis = parse_visibility(cursor, parser);
    if let Some(word) = cursor.eat_word("async") {
        parser
            .error_at(word, "a part is not `async` itself")
            .help("remove this; a part may await if its machine is `async`");
    }
    cursor.eat_word("part");
    let mut body = State::new(attrs, Keyword::State, cursor.name("the name of the part", parser)?);
    parse_params(cursor, &mut body, parser);
    parser.part = Some(settings);
    parse_top_body(cursor, &mut body, parser);
    Ok((Part { body, settings: parser.part.take().unwrap_or_default() }, vis))
}
