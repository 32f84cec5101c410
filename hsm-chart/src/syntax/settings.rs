//! The lines that hold for the whole machine.

use proc_macro2::{Delimiter, TokenTree};

use super::attrs::{Owner, Sorted, add_attrs};
use super::code::{Site, parse_block, parse_expression, refuse_arrow};
use super::cursor::Cursor;
use super::facts::{Name, Type};
use super::parser::{Parsed, Parser};
use super::tree::{Context, Lost, Queue, Settings, Trace};
use super::types::{parse_type, unknown_type};
use super::user_code::Attr;
use crate::diagnostics::{Location, Reported};
use crate::tokens::{is_op, is_single_colon};
use crate::words::Setting;

pub fn parse_setting(
    cursor: &mut Cursor,
    setting: Setting,
    attrs: &[Attr],
    level: usize,
    parser: &mut Parser<'_>,
) -> Parsed<()> {
    let (word, at) = (setting.word(), &Location::from(cursor.skip()));
    if level > 0 {
        let message = format!("`{word}` is a setting of the whole machine");
        parser.error(at, &message).help("move it out of this state, into the machine's body");
    }
    if setting != Setting::Trace {
        // Only to report them: no attribute has an effect here.
        Sorted::new(attrs, Owner::Setting, parser);
    }
    if !matches!(setting, Setting::Trace | Setting::Context) && !is_op(cursor.rest(), "::") {
        if let Some(sign) = cursor.eat_any_op(&[":", "="]) {
            parser.error(&sign, &format!("`{word}` takes its value directly")).help("remove this");
        }
    }
    let earlier = match setting {
        Setting::Trace => return parse_trace(cursor, attrs, at, parser),
        Setting::Context => set_context(cursor, at, parser),
        Setting::Event => {
            parser.settings.is_event_mut |= cursor.eat_word("mut").is_some();
            set_type(cursor, |settings| &mut settings.event, at, parser)
        }
        Setting::Error => set_type(cursor, |settings| &mut settings.error, at, parser),
        Setting::Overflow => set_overflow(cursor, at, parser),
        Setting::Time => set_type(cursor, |settings| &mut settings.time, at, parser),
        Setting::Queue => set_queue(cursor, parser),
        Setting::Module => set_module(cursor, parser),
    }?;
    if let (0, Some(earlier)) = (level, &earlier) {
        let error = parser.error(at, &format!("`{word}` is set twice"));
        error.note(earlier, "it is first set here").help(match setting {
            Setting::Context => "a machine has one context, which may be a struct or a tuple",
            Setting::Event => "a machine has one event type, which may be an enum",
            _ => "remove one of them",
        });
    }
    cursor.semicolon(parser)
}

/// A setting keeps its first value. This is the place of that value, if a later one has been read.
type Earlier = Option<Location>;

fn set_context(cursor: &mut Cursor, at: &Location, parser: &mut Parser<'_>) -> Parsed<Earlier> {
    let Ok(context) = parse_context(cursor, parser) else {
        if parser.settings.context.is_none() {
            let name = Name { text: "__unread".to_owned(), at: at.clone() };
            parser.settings.context = Some(Context { name, ty: unknown_type(at, parser) });
        }
        return Err(Reported);
    };
    let Some(Context { name, ty }) = parser.settings.context.take() else {
        parser.settings.context = Some(context);
        return Ok(None);
    };
    if name.text != context.name.text {
        parser.lose(Lost::Declaration);
    }
    let earlier = name.at.clone();
    parser.settings.context = Some(Context { name, ty: agreed_type(ty, &context.ty, parser) });
    Ok(Some(earlier))
}

fn parse_context(cursor: &mut Cursor, parser: &mut Parser<'_>) -> Parsed<Context> {
    if !is_single_colon(cursor.after(1)) {
        let error = parser.error_at(cursor.here(), "the context needs a name and a type");
        return Err(error.help("write `context cx: Type;`").into());
    }
    let name = cursor.name("a name for the context", parser)?;
    cursor.skip();
    Ok(Context { name, ty: parse_type(cursor, parser)? })
}

fn set_type(
    cursor: &mut Cursor,
    setting: fn(&mut Settings) -> &mut Option<Type>,
    at: &Location,
    parser: &mut Parser<'_>,
) -> Parsed<Earlier> {
    let (ty, earlier) = match (setting(&mut parser.settings).take(), parse_type(cursor, parser)) {
        (None, Ok(ty)) => (ty, Ok(None)),
        (None, Err(Reported)) => (unknown_type(at, parser), Err(Reported)),
        (Some(first), Err(Reported)) => (first, Err(Reported)),
        (Some(first), Ok(second)) => {
            let earlier = first.at.clone();
            (agreed_type(first, &second, parser), Ok(Some(earlier)))
        }
    };
    *setting(&mut parser.settings) = Some(ty);
    earlier
}

/// If the two differ, code may have been written for either.
fn agreed_type(first: Type, second: &Type, parser: &mut Parser<'_>) -> Type {
    if first.text == second.text { first } else { unknown_type(&first.at, parser) }
}

fn set_queue(cursor: &mut Cursor, parser: &mut Parser<'_>) -> Parsed<Earlier> {
    let start = cursor.position;
    let room = parse_expression(cursor, "a number", Site::Queue, parser)?;
    if let Some(first) = &parser.settings.queue {
        return Ok(Some(first.room.at.clone()));
    }
    parser.settings.queue = Some(Queue { room, may_have_room: may_have_room(cursor.since(start)) });
    Ok(None)
}

fn may_have_room(room: &[TokenTree]) -> bool {
    let [TokenTree::Literal(literal)] = room else { return true };
    let syn::Lit::Int(int) = syn::Lit::new(literal.clone()) else { return false };
    matches!(int.suffix(), "" | "usize") && matches!(int.base10_digits().parse(), Ok(1_usize..))
}

fn set_overflow(cursor: &mut Cursor, at: &Location, parser: &mut Parser<'_>) -> Parsed<Earlier> {
    if cursor.eat_word("drop").is_none() {
        let help = "write `overflow drop;`, or leave it out to panic";
        return Err(cursor.expected("`drop`", parser).help(help).into());
    }
    Ok(parser.settings.overflow.replace(at.clone()))
}

fn set_module(cursor: &mut Cursor, parser: &mut Parser<'_>) -> Parsed<Earlier> {
    let name = cursor.name("a name for the module", parser)?;
    if let Some(first) = &parser.settings.module {
        return Ok(Some(first.at.clone()));
    }
    parser.settings.module = Some(name);
    Ok(None)
}

fn parse_trace(
    cursor: &mut Cursor,
    attrs: &[Attr],
    at: &Location,
    parser: &mut Parser<'_>,
) -> Parsed<()> {
    let attrs = add_attrs(attrs, Owner::OptionalLine, parser);
    let Some(names) = cursor.eat_group(Delimiter::Parenthesis) else {
        let error = cursor.expected("`(step)` or `(step, event)`", parser);
        return Err(error.help("write `trace(step) { .. }`").into());
    };
    let mut names = Cursor::inside(&names);
    let step = names.binding("a name for the step", parser)?;
    let mut event = None;
    if names.eat_op(",") && !names.is_empty() {
        event = Some(names.binding("a name for the event", parser)?);
        names.eat_op(",");
    }
    names.expect_end("`)`", parser)?;
    refuse_arrow(cursor, Setting::Trace.word(), parser);
    let block = parse_block(cursor, Site::Trace, parser)?.0;
    parser.settings.traces.push(Trace { attrs, at: at.clone(), step, event, block });
    Ok(())
}
