//! States, and which line of a body is which.

use proc_macro2::{Delimiter, Group, TokenTree};

use super::attrs::{Owner, add_attrs, parse_attrs};
use super::cursor::Cursor;
use super::entry::{parse_cooldown, parse_hook, parse_initial, parse_resume};
use super::field::{add_timer, parse_let, parse_params, parse_visibility};
use super::handler::parse_handler;
use super::host::parse_part_call;
use super::include::parse_include;
use super::parser::{Parsed, Parser};
use super::part_settings::{parse_import, parse_part_setting};
use super::settings::parse_setting;
use super::tag::parse_tags;
use super::tree::{Keyword, Lost, LostLine, MAX_STATES, State};
use super::unknown_line::{mend_first_word, refuse_on_before_hook};
use super::user_code::{Attr, UserCode};
use crate::diagnostics::Reported;
use crate::ids::PatternId;
use crate::tokens::{
    find, is_any_op, is_any_word, is_block, is_ident, is_op, is_word, location_of, unraw,
};
use crate::words::{Item, Setting, is_keyword, starts_item, starts_uppercase};

/// Reads a body into `state`, which lies `level` states below the root.
pub fn parse_body(body: &Group, state: &mut State, level: usize, parser: &mut Parser<'_>) {
    let cursor = &mut Cursor::inside(body);
    while !cursor.is_empty() && parser.state_count <= MAX_STATES {
        let (start, UserCode { code, patterns, .. }) = (cursor.position, &parser.user_code);
        let (first_code, first_pattern) = (code.len(), patterns.len());
        if !cursor.eat_op(";") && parse_item(cursor, state, level, parser).is_err() {
            cursor.recover(start);
            let UserCode { code, patterns, lost_states, .. } = parser.user_code;
            let pattern = (patterns.len() > first_pattern).then_some(PatternId(first_pattern));
            state.lost_lines.push(LostLine { pattern, code: first_code..code.len() });
            add_declared_states(cursor.since(start), lost_states);
            state.lost = state.lost.max(Lost::Code);
            if declares_interface(cursor.since(start)) {
                state.lost = Lost::Declaration;
                parser.lose(Lost::Interface);
            }
        }
    }
    if parser.state_count > MAX_STATES {
        state.lost = Lost::Declaration;
    }
}

/// A line with its attributes, even if its first word is wrong.
fn parse_item(
    cursor: &mut Cursor,
    state: &mut State,
    level: usize,
    parser: &mut Parser<'_>,
) -> Parsed<()> {
    let attrs = parse_attrs(cursor, parser);
    let vis = parse_visibility(cursor, parser);
    if starts_item(&cursor.peek_word()) && !is_word(cursor.rest(), "pub") {
        return parse_line(cursor, &attrs, &vis, state, level, parser);
    }
    if parser.part.is_some() && is_word(cursor.rest(), "use") {
        return parse_import(cursor, &attrs, &vis, level, parser);
    }
    let earlier = parser.diagnostics.list.len();
    let may_name_state = is_capitalised(cursor.rest()) || is_capitalised(cursor.after(1));
    if mend_first_word(cursor, parser).is_ok()
        && parse_line(cursor, &attrs, &vis, state, level, parser).is_ok()
    {
        return Ok(());
    }
    // The guess was wrong, and so is what was said of the rest of the line.
    parser.diagnostics.list.truncate(earlier + 1);
    state.lost = Lost::Declaration;
    parser.lose(if may_name_state { Lost::Interface } else { Lost::Declaration });
    Err(Reported)
}

/// The cursor is at a word of the language. Each kind of line takes that word itself.
fn parse_line(
    cursor: &mut Cursor,
    attrs: &[Attr],
    vis: &[TokenTree],
    state: &mut State,
    level: usize,
    parser: &mut Parser<'_>,
) -> Parsed<()> {
    refuse_on_before_hook(cursor, parser);
    let word = cursor.peek_word();
    if !vis.is_empty() && word != Item::Let.word() && word != Item::Timer.word() {
        let at = location_of(vis, cursor.here());
        parser.error(&at, "only a `let`, a parameter or a `timer` can be `pub`").help("remove it");
    }
    if let Some(setting) = Setting::named(&word) {
        let parse = if parser.part.is_some() { parse_part_setting } else { parse_setting };
        let read = parse(cursor, setting, attrs, level, parser);
        if read.is_err() && setting != Setting::Trace {
            parser.lose(Lost::Declaration);
        }
        return read;
    }
    let Some(item) = Item::named(&word) else { return Err(Reported) };
    match item {
        Item::State => parse_states(cursor, Keyword::State, attrs, state, level + 1, parser)?,
        Item::Parallel => parse_states(cursor, Keyword::Parallel, attrs, state, level + 1, parser)?,
        Item::Final => parse_states(cursor, Keyword::Final, attrs, state, level + 1, parser)?,
        Item::Initial => match parse_initial(cursor, attrs, &state.name, parser) {
            Ok(line) => state.initials.push(line),
            Err(Reported) => {
                state.lost = Lost::Declaration;
                return Err(Reported);
            }
        },
        Item::Let => parse_let(cursor, attrs, vis, state, parser)?,
        Item::Tag => parse_tags(cursor, attrs, state, parser)?,
        Item::Enter => state.enters.push(parse_hook(cursor, item, attrs, parser)?),
        Item::Exit => state.exits.push(parse_hook(cursor, item, attrs, parser)?),
        Item::Suspend => state.suspends.push(parse_hook(cursor, item, attrs, parser)?),
        Item::Wake => state.wakes.push(parse_hook(cursor, item, attrs, parser)?),
        Item::Cooldown => state.cooldowns.push(parse_cooldown(cursor, attrs, parser)?),
        Item::Resume => state.resumes.push(parse_resume(cursor, attrs, parser)?),
        Item::First
        | Item::On
        | Item::Update
        | Item::When
        | Item::After
        | Item::Every
        | Item::Always
        | Item::Catch
        | Item::Done => state.handlers.push(parse_handler(cursor, item, attrs, parser)?),
        Item::Timer => {
            add_timer(cursor.after(1), attrs, vis, state, parser);
            state.handlers.push(parse_handler(cursor, item, attrs, parser)?);
        }
        Item::Include => parse_include(cursor, attrs, state, level, parser)?,
    }
    Ok(())
}

/// One state, or after a fault the several of `state A, B;`.
fn parse_states(
    cursor: &mut Cursor,
    keyword: Keyword,
    attrs: &[Attr],
    parent: &mut State,
    level: usize,
    parser: &mut Parser<'_>,
) -> Parsed<()> {
    cursor.skip();
    let mut attrs = add_attrs(attrs, Owner::State, parser);
    if is_word(cursor.rest(), Item::State.word()) && cursor.at_item_boundary() {
        parser.error_at(cursor.skip(), "one word declares a state").help("remove this `state`");
    }
    let first = parent.children.len();
    loop {
        let name = match cursor.name("the name of the state", parser) {
            Ok(name) if parser.count_state(&name, level).is_ok() => name,
            _ => {
                parent.lost = Lost::Declaration;
                parser.lose(Lost::Interface);
                return Err(Reported);
            }
        };
        let index = parent.children.len();
        let state = State::new(std::mem::take(&mut attrs), keyword, name);
        parent.children.push(State { origin: parser.origin, ..state });
        parse_params(cursor, &mut parent.children[index], parser);
        parse_part_call(cursor, &mut parent.children[index], parser)?;
        if !is_op(cursor.rest(), ",") || !is_capitalised(cursor.after(1)) {
            return end_state(cursor, &mut parent.children[index], level, parser);
        }
        let comma = cursor.skip();
        if index == first {
            let error = parser.error_at(comma, "each state has a line of its own");
            error.help("write `state A; state B;`");
        }
    }
}

/// Its `;`, or its body.
fn end_state(
    cursor: &mut Cursor,
    state: &mut State,
    level: usize,
    parser: &mut Parser<'_>,
) -> Parsed<()> {
    if cursor.at_item_boundary() || is_any_op(cursor.rest(), &[";", ","]) {
        return cursor.semicolon(parser);
    }
    if !is_block(cursor.rest()) {
        cursor.expected("`;` or `{`", parser).help(
            "write `state Name;` or `state Name(name: Type) { .. }`; \
             a state's lines and children go in its braces",
        );
        state.lost = Lost::Declaration;
        parser.lose(Lost::Declaration);
        cursor.skip_to_block();
    }
    let Some(body) = cursor.eat_group(Delimiter::Brace) else { return Err(Reported) };
    parse_body(&body, state, level, parser);
    cursor.refuse_comma_after_block(parser);
    Ok(())
}

const STATE_WORDS: &[&str] = &[Item::State.word(), Item::Parallel.word(), Item::Final.word()];

fn add_declared_states(skipped: &[TokenTree], names: &mut Vec<String>) {
    for index in 0..skipped.len() {
        match &skipped[index..] {
            [TokenTree::Group(group), ..] => {
                add_declared_states(Cursor::inside(group).rest(), names)
            }
            rest @ [_, TokenTree::Ident(name), ..] if is_any_word(rest, STATE_WORDS) => {
                let name = unraw(name);
                if starts_uppercase(&name) && !is_keyword(&name) {
                    names.push(name);
                }
            }
            _ => {}
        }
    }
}

/// Whether tokens that were skipped may declare what code outside the chart can name.
fn declares_interface(tokens: &[TokenTree]) -> bool {
    const OTHER_WORDS: &[&str] = &[Item::Tag.word(), "pub"];
    let declares = |rest: &[TokenTree]| match &rest[0] {
        TokenTree::Group(group) => declares_interface(Cursor::inside(group).rest()),
        _ => {
            (is_any_word(rest, STATE_WORDS) || is_any_word(rest, OTHER_WORDS))
                && is_ident(&rest[1..])
        }
    };
    find(tokens, &declares).is_some()
}

fn is_capitalised(tokens: &[TokenTree]) -> bool {
    matches!(tokens, [TokenTree::Ident(word), ..] if starts_uppercase(&word.to_string()))
}
