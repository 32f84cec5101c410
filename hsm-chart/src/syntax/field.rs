//! A state's data: parameters, `let`s and timers. One whose type cannot be read is kept, so that the code
//! that names it is still checked.

use proc_macro2::{Delimiter, Span, TokenTree};
use quote::quote_spanned;

use super::attrs::{Owner, Sorted, parse_attrs, store_attrs};
use super::code::{Site, parse_expression, written_code};
use super::cursor::Cursor;
use super::facts::{Attrs, Name};
use super::parser::{Parsed, Parser};
use super::tree::{Field, Lost, State};
use super::types::{parse_type, timer_type, unknown_type};
use super::user_code::{Attr, AttrsCode};
use super::with_syn::parse_with_syn;
use crate::diagnostics::{Diagnostics, Reported};
use crate::tokens::{is_ident, is_op, is_single_colon, split_at_op, stream, unraw};
use crate::words::is_keyword;

pub fn parse_params(cursor: &mut Cursor, state: &mut State, parser: &mut Parser<'_>) {
    let Some(group) = cursor.eat_group(Delimiter::Parenthesis) else { return };
    let list = &mut Cursor::inside(&group);
    while !list.is_empty() {
        let start = list.position;
        let attrs = parse_attrs(list, parser);
        let vis = parse_visibility(list, parser);
        let param = parse_field(list, &attrs, &vis, parser);
        let is_sound = matches!(&param, Ok(param) if !param.ty.is_unknown());
        if !is_sound || !end_param(list, parser) {
            state.lost = Lost::Declaration;
            list.position = start;
            let len = split_at_op(list.rest(), ",")[0].len();
            list.take(len);
            list.eat_op(",");
            if len == 0 {
                continue;
            }
        }
        state.params.push(match param {
            Ok(param) => param,
            Err(Reported) => {
                parser.lose(if vis.is_empty() { Lost::Declaration } else { Lost::Interface });
                unread_param(group.span(), parser)
            }
        });
    }
}

/// `new` must still take as many arguments as its callers give.
fn unread_param(span: Span, parser: &mut Parser<'_>) -> Field {
    let name = Name { text: format!("__unread{}", parser.diagnostics.list.len()), at: span.into() };
    let ty = unknown_type(&name.at, parser);
    Field { attrs: Attrs::default(), is_public: false, serde: Vec::new(), name, ty, value: None }
}

/// Whether the next parameter, if there is one, starts here.
fn end_param(list: &mut Cursor, parser: &mut Parser<'_>) -> bool {
    if list.is_empty() || list.eat_op(",") {
        return true;
    }
    if is_op(list.rest(), "=") {
        let help = "give the value where the state is named, or make this a `let`";
        parser.error_at(list.here(), "a parameter has no default value").help(help);
        return false;
    }
    list.expected("`,`", parser).help("put a `,` between parameters");
    list.eat_op(";") || is_ident(list.rest())
}

/// Empty if there is none.
pub fn parse_visibility(cursor: &mut Cursor, parser: &mut Parser<'_>) -> Vec<TokenTree> {
    let start = cursor.position;
    let is_restricted =
        cursor.eat_word("pub").is_some() && cursor.eat_group(Delimiter::Parenthesis).is_some();
    let mut vis = cursor.since(start).to_vec();
    if is_restricted
        && parse_with_syn::<syn::Visibility>(&vis, &mut Diagnostics::default()).is_none()
    {
        parser
            .error(&cursor.location_since(start), "this is not a visibility")
            .help("write `pub`, `pub(crate)`, `pub(super)` or `pub(in path)`");
        vis.truncate(1);
    }
    vis
}

fn parse_field(
    cursor: &mut Cursor,
    attrs: &[Attr],
    vis: &[TokenTree],
    parser: &mut Parser<'_>,
) -> Parsed<Field> {
    let Sorted { mut attrs, serde, mut code } = Sorted::new(attrs, Owner::Field, parser);
    code.vis = stream(vis);
    attrs.id = store_attrs(code, parser);
    if let Some(word) = cursor.eat_word("mut") {
        let error = parser.error_at(word, "a state's data needs no `mut`");
        error.help("remove it; code sees data as `&mut`");
    }
    let start = cursor.here();
    if !is_ident(cursor.rest()) {
        return Err(needs_name_and_type(start, parser));
    }
    let name = cursor.name("a name", parser)?;
    let ty = if is_single_colon(cursor.rest()) {
        cursor.skip();
        parse_type(cursor, parser)
    } else if is_op(cursor.rest(), "=") {
        let error = parser.error(&name.at, &format!("`{name}` needs a type"));
        Err(error.help(&format!("write `{name}: Type`")).into())
    } else {
        return Err(needs_name_and_type(start, parser));
    };
    let ty = ty.unwrap_or_else(|_| unknown_type(&name.at, parser));
    Ok(Field { attrs, is_public: !vis.is_empty(), serde, name, ty, value: None })
}

fn needs_name_and_type(at: Span, parser: &mut Parser<'_>) -> Reported {
    parser.error_at(at, "a state's data needs a name and a type").help("write `name: Type`").into()
}

pub fn parse_let(
    cursor: &mut Cursor,
    attrs: &[Attr],
    vis: &[TokenTree],
    state: &mut State,
    parser: &mut Parser<'_>,
) -> Parsed<()> {
    cursor.skip();
    let Ok(mut field) = parse_field(cursor, attrs, vis, parser) else {
        parser.lose(Lost::Declaration);
        return Err(Reported);
    };
    let read = parse_value(cursor, &mut field, parser);
    state.lets.push(field);
    read
}

/// Adds the field of a `timer` line, given what follows that word. Timers come first, so that a `let`
/// may use any of them.
pub fn add_timer(
    line: &[TokenTree],
    attrs: &[Attr],
    vis: &[TokenTree],
    state: &mut State,
    parser: &mut Parser<'_>,
) {
    let [TokenTree::Ident(name), ..] = line else { return };
    if name == "_" || is_keyword(&name.to_string()) {
        return;
    }
    let (name, mut code) =
        (Name { text: unraw(name), at: name.span().into() }, AttrsCode::default());
    code.vis = stream(vis);
    for attr in attrs {
        code.forwarded.extend((attr.name == "doc").then(|| attr.clone()));
    }
    let attrs = Attrs { id: store_attrs(code, parser), ..Attrs::default() };
    let stopped = quote_spanned!(Span::mixed_site()=> __hsm::Number::ZERO);
    let (ty, value) = (timer_type(&name.at, parser), Some(written_code(stopped, &name.at, parser)));
    let index = state.lets.partition_point(|field| field.ty.is_timer);
    state.lets.insert(
        index,
        Field { attrs, is_public: !vis.is_empty(), serde: Vec::new(), name, ty, value },
    );
}

fn parse_value(cursor: &mut Cursor, field: &mut Field, parser: &mut Parser<'_>) -> Parsed<()> {
    if !cursor.eat_op("=") {
        if !field.ty.is_unknown() {
            cursor.expected("`=`", parser).help(
                "a `let` gets its value each time its state is entered: `let name: Type = value;`",
            );
        }
        return Err(Reported);
    }
    let value = parse_expression(cursor, "a value", Site::Other("a `let`"), parser)?;
    cursor.semicolon(parser)?;
    field.value = Some(value);
    Ok(())
}
