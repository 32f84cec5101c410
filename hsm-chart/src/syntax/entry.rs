//! The lines about entering and leaving a state: `initial`, the hooks, `resume` and `cooldown`.

use proc_macro2::TokenTree;

use super::attrs::{Owner, add_attrs};
use super::choice::parse_goals;
use super::code::{
    Site, parse_action, parse_binding, parse_block, parse_guard, refuse_arrow, scan_expression,
};
use super::cursor::Cursor;
use super::facts::{Code, Name};
use super::goal::parse_initial_goal;
use super::parser::{Parsed, Parser};
use super::timer::parse_duration;
use super::tree::{Body, Cooldown, Hook, Line, Resume, Trigger};
use super::user_code::Attr;
use crate::diagnostics::Reported;
use crate::tokens::{is_block, is_word, text_of};
use crate::words::Item;

const INITIAL: Site = Site::Other("an `initial` line");

pub fn parse_initial(
    cursor: &mut Cursor,
    attrs: &[Attr],
    state: &Name,
    parser: &mut Parser<'_>,
) -> Parsed<Line> {
    let attrs = add_attrs(attrs, Owner::FixedLine, parser);
    let start = cursor.position;
    cursor.skip();
    if let Some(sign) = cursor.eat_any_op(&["=>", "->", "=", ":"]) {
        parser.error(&sign, "`initial` names its state directly").help("write `initial State;`");
    }
    if is_word(cursor.rest(), Item::State.word()) && cursor.at_item_boundary() {
        let message = "`initial` names a state, and does not declare it";
        parser.error_at(cursor.here(), message).help("write `initial Name; state Name;`");
        cursor.restart_here();
        return Err(Reported);
    }
    let one = |cursor: &mut Cursor, parser: &mut Parser<'_>| {
        parse_initial_goal(cursor, state, read_initial_argument, parser)
    };
    let (choice, mut goals) = parse_goals(cursor, INITIAL, &one, parser)?;
    let at = cursor.location_since(start);
    for goal in &mut goals {
        goal.places[0].at = at.clone();
    }
    let guard_start = cursor.position;
    let condition = parse_guard(cursor, INITIAL, parser)?;
    let mut head = Item::Initial.word().to_owned();
    if condition.is_some() {
        head = head + " " + &text_of(cursor.since(guard_start));
    }
    let body = Body::Jump { action: parse_action(cursor, parser)?, choice };
    Ok(Line {
        origin: parser.origin,
        attrs,
        at,
        head,
        trigger: Trigger::Initial,
        condition,
        body,
        goals,
    })
}

fn read_initial_argument(tokens: &[TokenTree], parser: &mut Parser<'_>) -> Parsed<Code> {
    scan_expression(tokens, INITIAL, parser)
}

/// An `enter`, `exit`, `suspend` or `wake`.
pub fn parse_hook(
    cursor: &mut Cursor,
    item: Item,
    attrs: &[Attr],
    parser: &mut Parser<'_>,
) -> Parsed<Hook> {
    let attrs = add_attrs(attrs, Owner::OptionalLine, parser);
    let keyword = cursor.skip();
    let (endpoint, site) = match item {
        Item::Enter => (parse_binding(cursor, "from", parser)?, "`enter`"),
        Item::Exit => (parse_binding(cursor, "to", parser)?, "`exit`"),
        Item::Suspend => (None, "`suspend`"),
        _ => (None, "`wake`"),
    };
    refuse_arrow(cursor, item.word(), parser);
    let block = parse_block(cursor, Site::Action(site), parser)?.0;
    Ok(Hook { attrs, at: keyword.into(), endpoint, block })
}

pub fn parse_cooldown(
    cursor: &mut Cursor,
    attrs: &[Attr],
    parser: &mut Parser<'_>,
) -> Parsed<Cooldown> {
    let attrs = add_attrs(attrs, Owner::FixedLine, parser);
    let keyword = cursor.skip();
    let duration = parse_duration(cursor, "a `cooldown`", parser)?;
    cursor.semicolon(parser)?;
    Ok(Cooldown { attrs, at: keyword.into(), duration })
}

pub fn parse_resume(
    cursor: &mut Cursor,
    attrs: &[Attr],
    parser: &mut Parser<'_>,
) -> Parsed<Resume> {
    let attrs = add_attrs(attrs, Owner::FixedLine, parser);
    let keyword = cursor.skip();
    let Some(condition) = parse_guard(cursor, Site::Other("`resume if`"), parser)? else {
        let help = if is_block(cursor.rest()) {
            "code that runs on resuming goes in `wake` after a `push`, and in `enter` for history"
        } else {
            "write `resume if condition;`"
        };
        return Err(cursor.expected("`if`", parser).help(help).into());
    };
    cursor.semicolon(parser)?;
    Ok(Resume { attrs, at: keyword.into(), condition })
}
