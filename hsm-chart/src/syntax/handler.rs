//! Handlers: `on`, `update`, `when`, `after`, `every`, `timer`, `always`, `done` and `catch`.

use proc_macro2::TokenTree;

use super::attrs::{Owner, add_attrs};
use super::choice::parse_goals;
use super::code::{
    Site, parse_action, parse_binding, parse_block, parse_condition, parse_guard,
    read_handler_argument, refuse_arrow,
};
use super::cursor::Cursor;
use super::goal::parse_goal;
use super::parser::{Parsed, Parser};
use super::timer::{parse_duration, parse_timer};
use super::tree::{Body, Condition, Goal, Line, Trigger};
use super::user_code::Attr;
use crate::diagnostics::Location;
use crate::tokens::{is_any_op, is_any_word, is_block, is_op, is_word, pattern_len, text_of};
use crate::words::{Form, Item, starts_lowercase};

pub fn parse_handler(
    cursor: &mut Cursor,
    item: Item,
    attrs: &[Attr],
    parser: &mut Parser<'_>,
) -> Parsed<Line> {
    let attrs = add_attrs(attrs, Owner::OptionalLine, parser);
    let start = cursor.position;
    let (trigger, condition) = parse_head(cursor, item, parser)?;
    let (at, head) = (cursor.location_since(start), text_of(cursor.since(start)));
    let (body, goals) = if item == Item::Update {
        refuse_arrow(cursor, item.word(), parser);
        let (block, goals) = parse_block(cursor, Site::HandlerBlock, parser)?;
        (Body::Block(block), goals)
    } else {
        parse_arrow(cursor, &at, parser)?;
        parse_body(cursor, &trigger, parser)?
    };
    Ok(Line { origin: parser.origin, attrs, at, head, trigger, condition, body, goals })
}

fn parse_head(
    cursor: &mut Cursor,
    item: Item,
    parser: &mut Parser<'_>,
) -> Parsed<(Trigger, Option<Condition>)> {
    const SITE: Site = Site::HandlerExpression;
    let keyword = cursor.skip();
    let trigger = match item {
        Item::First | Item::On => parse_pattern(cursor, item == Item::First, parser)?,
        Item::Update => {
            return Ok((Trigger::Update { dt: parse_binding(cursor, "dt", parser)? }, None));
        }
        Item::When => {
            let (condition, mut wait) = (parse_condition(cursor, keyword, SITE, parser)?, None);
            if cursor.eat_word("for").is_some() {
                wait =
                    Some(Box::new(parse_duration(cursor, "the duration of `for`", parser)?.code));
            }
            return Ok((Trigger::When(wait), Some(condition)));
        }
        Item::After | Item::Every => {
            let timer = parse_timer(cursor, item == Item::Every, parser)?;
            let condition = parse_guard(cursor, SITE, parser)?;
            if let Some(condition) = &condition {
                parser.error(&condition.keyword, "a timer takes no `if`").help(
                    "to wait for both, write `when elapsed!() >= D && C` \
                     (`next_timer` does not wait for it, so it wakes no loop that sleeps); \
                     to test once, write `after D => { if C { goto!(X) } }`",
                );
            }
            return Ok((Trigger::Timer(Box::new(timer)), condition));
        }
        Item::Timer => {
            let name = cursor.name("a name for the timer", parser)?;
            if is_word(cursor.rest(), "if") {
                let error = parser.error_at(cursor.here(), "a timer takes no `if`");
                return Err(error
                    .help("test in its block, and `start` it again to try later")
                    .into());
            }
            return Ok((Trigger::Named(name), None));
        }
        Item::Catch => match pattern_len(cursor.rest()) {
            0 => {
                return Err(cursor
                    .expected("a pattern for the error", parser)
                    .help("write `catch error =>`")
                    .into());
            }
            len => Trigger::Catch(parser.add_pattern(cursor.take(len), true)),
        },
        Item::Always => Trigger::Always,
        _ => Trigger::Done,
    };
    let follows_block = is_block(cursor.since(cursor.position - 1));
    if is_word(cursor.rest(), Item::When.word()) && !follows_block {
        let word = if item == Item::First { Item::On } else { item }.word();
        let help = format!("write `{word} .. if condition =>`; `when` starts a line of its own");
        parser.error_at(cursor.here(), "a line's condition starts with `if`").help(&help);
        cursor.replace_word("if");
    }
    Ok((trigger, parse_guard(cursor, SITE, parser)?))
}

fn parse_pattern(cursor: &mut Cursor, first: bool, parser: &mut Parser<'_>) -> Parsed<Trigger> {
    if first && cursor.eat_word(Item::On.word()).is_none() {
        let error = cursor.expected("`on` after `first`", parser);
        return Err(error.help("write `first on Event =>`").into());
    }
    let len = pattern_len(cursor.rest());
    if len == 0 {
        let error = cursor.expected("a pattern for the event", parser);
        return Err(error.help("write `on Event =>`, or `on _ =>` for any").into());
    }
    Ok(Trigger::On { first, pattern: parser.add_pattern(cursor.take(len), false) })
}

fn parse_arrow(cursor: &mut Cursor, head: &Location, parser: &mut Parser<'_>) -> Parsed<()> {
    if let Some(arrow) = cursor.eat_any_op(&["->"]) {
        parser.error(&arrow, "a handler's arrow is `=>`, not `->`").help("replace `->` with `=>`");
    } else if is_word(cursor.rest(), "for") {
        let error = parser.error_at(cursor.here(), "only a `when` line can have `for`");
        return Err(error.help("write `when condition for duration =>`").into());
    } else if !cursor.eat_op("=>") {
        let help = "write `=> State;` or `=> { .. }` after the trigger";
        return Err(parser.error(head, "this handler has no `=>`").help(help).into());
    }
    Ok(())
}

fn parse_body(
    cursor: &mut Cursor,
    trigger: &Trigger,
    parser: &mut Parser<'_>,
) -> Parsed<(Body, Vec<Goal>)> {
    let (is_on, start) = (matches!(trigger, Trigger::On { .. }), cursor.here());
    if is_block(cursor.rest()) {
        refuse_block_that_must_jump(cursor, trigger, parser);
        let site = if is_on || matches!(trigger, Trigger::Catch(_)) {
            Site::OnBlock
        } else {
            Site::HandlerBlock
        };
        let (block, goals) = parse_block(cursor, site, parser)?;
        return Ok((Body::Block(block), goals));
    }
    let (message, help) = if cursor.eat_word("defer").is_some() {
        if is_on {
            cursor.semicolon(parser)?;
            return Ok((Body::Defer, Vec::new()));
        }
        ("only an `on` line has an event to `defer`", "name a state, or write a block")
    } else if is_word(cursor.rest(), "buffer") && !is_bare_statement(cursor.rest()) {
        cursor.skip();
        if is_on {
            let duration = parse_duration(cursor, "the duration of `buffer`", parser)?;
            cursor.semicolon(parser)?;
            return Ok((Body::Buffer(duration), Vec::new()));
        }
        ("only an `on` line has an event to `buffer`", "name a state, or write a block")
    } else if is_word(cursor.rest(), Form::Goto.word()) && !is_op(cursor.after(1), ";") {
        ("a jump names its state without `goto`", "write `=> State;`, or `=> { goto!(State) }`")
    } else if is_bare_statement(cursor.rest()) {
        ("expected a state or a block after `=>`", "put code in a block: `=> { .. }`")
    } else {
        let one = |cursor: &mut Cursor, parser: &mut Parser<'_>| {
            parse_goal(cursor, read_handler_argument, parser)
        };
        let (choice, goals) = parse_goals(cursor, Site::HandlerExpression, &one, parser)?;
        return Ok((Body::Jump { action: parse_action(cursor, parser)?, choice }, goals));
    };
    Err(parser.error_at(start, message).help(help).into())
}

fn refuse_block_that_must_jump(cursor: &Cursor, trigger: &Trigger, parser: &mut Parser<'_>) {
    let help = match trigger {
        Trigger::Always => "write `=> State do { .. }`, or use `when` for a block",
        Trigger::Done => {
            "write `=> State do { .. }`, or put the code in the `final` state's `enter`"
        }
        _ => return,
    };
    parser.error_at(cursor.here(), "`always` and `done` lines must jump to a state").help(help);
}

/// `cx.hit()` or `raise!(..)`, as a `match` arm would allow.
fn is_bare_statement(tokens: &[TokenTree]) -> bool {
    let [TokenTree::Ident(word), rest @ ..] = tokens else { return is_op(tokens, "*") };
    let is_code = is_any_op(rest, &[".", "!", "=", "+=", "-="])
        || is_any_word(tokens, &["if", "match", "return"]);
    is_code && starts_lowercase(&word.to_string())
}
