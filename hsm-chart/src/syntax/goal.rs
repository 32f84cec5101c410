//! Goals and places.

use proc_macro2::{Delimiter, TokenTree};

use super::cursor::Cursor;
use super::facts::{Code, Name};
use super::parser::{Parsed, Parser};
use super::tree::{Goal, History, MAX_LEVELS, Place, Stacking};
use crate::tokens::{is_any_op, is_any_word, is_group, is_word, split_arguments, text_of};
use crate::words::starts_uppercase;

const NO_PATHS: &str = "a state is not named by a path";

/// Goals hold code and code holds goals, so the caller says how to read an argument.
pub type ReadArgument = fn(&[TokenTree], &mut Parser<'_>) -> Parsed<Code>;

pub fn parse_goal(
    cursor: &mut Cursor,
    read_argument: ReadArgument,
    parser: &mut Parser<'_>,
) -> Parsed<Goal> {
    let start = cursor.position;
    if let Some(word) = cursor.eat_word("pop") {
        if starts_uppercase(&cursor.peek_word()) {
            let error = parser.error_at(cursor.here(), "`pop` names no state");
            return Err(error
                .help("it leaves the nearest pushed state, and wakes what that suspended")
                .into());
        }
        let places = vec![Place::bare(Name { text: "pop".to_owned(), at: word.into() })];
        return Ok(Goal { text: "pop".to_owned(), within: true, stacking: Stacking::Pop, places });
    }
    if starts_choice(cursor.rest()) {
        let error = parser.error_at(cursor.here(), "a choice cannot stand here");
        return Err(error.help("it follows the `=>` of a handler, or `initial`").into());
    }
    let stacking = if cursor.eat_word("push").is_some() { Stacking::Push } else { Stacking::Clear };
    if stacking == Stacking::Push && is_group(cursor.rest(), Delimiter::Parenthesis) {
        return Err(cursor
            .expected("the name of a state", parser)
            .help("write `push State`")
            .into());
    }
    let within = stacking == Stacking::Clear && cursor.eat_word("within").is_some();
    let mut reader = PlaceReader { places: Vec::new(), read_argument };
    reader.place(cursor, None, 0, parser)?;
    let Place { name, at, arguments, history, .. } = &reader.places[0];
    if within && !arguments.is_empty() {
        let message = format!("`within` keeps `{name}` active, so it takes no arguments");
        return Err(parser.error(at, &message).help(&format!("write `within {name}`")).into());
    }
    if let (true, Some(history)) = (within, history) {
        let message = format!("`within` keeps `{name}` active, so it has no history to resume");
        let help = "remove `within`, or name a child";
        return Err(parser.error(&history.at, &message).help(help).into());
    }
    Ok(Goal { text: text_of(cursor.since(start)), within, stacking, places: reader.places })
}

pub fn starts_choice(tokens: &[TokenTree]) -> bool {
    is_any_word(tokens, &["best", "random"]) && matches!(tokens, [_, TokenTree::Group(_), ..])
}

/// What follows `initial` is what could follow `within State at`.
pub fn parse_initial_goal(
    cursor: &mut Cursor,
    state: &Name,
    read_argument: ReadArgument,
    parser: &mut Parser<'_>,
) -> Parsed<Goal> {
    let start = cursor.position;
    let mut reader = PlaceReader { places: vec![Place::bare(state.clone())], read_argument };
    reader.after_at(cursor, 0, 1, parser)?;
    Ok(Goal {
        text: text_of(cursor.since(start)),
        within: true,
        stacking: Stacking::Clear,
        places: reader.places,
    })
}

pub fn parse_state_name(cursor: &mut Cursor, parser: &mut Parser<'_>) -> Parsed<Name> {
    let start = cursor.position;
    let mut name = cursor.name("the name of a state", parser)?;
    while cursor.eat_op("::") || cursor.eat_op(".") {
        name = cursor.name("the name of a state", parser)?;
    }
    if cursor.position > start + 1 {
        let help = match name.text.as_str() {
            "history" => format!("write `{} at history`", cursor.since(start)[0]),
            _ => format!("names are unique in a machine, so write just `{name}`"),
        };
        return Err(parser.error(&cursor.location_since(start), NO_PATHS).help(&help).into());
    }
    Ok(name)
}

/// `(a, b)`, if it is there.
pub fn parse_arguments(
    cursor: &mut Cursor,
    read_argument: ReadArgument,
    parser: &mut Parser<'_>,
) -> Parsed<Vec<Code>> {
    let mut arguments = Vec::new();
    if let Some(list) = cursor.eat_group(Delimiter::Parenthesis) {
        for argument in split_arguments(Cursor::inside(&list).rest()) {
            if argument.is_empty() {
                return Err(parser.error_at(list.span(), "expected an argument before `,`").into());
            }
            arguments.push(read_argument(argument, parser)?);
        }
    }
    Ok(arguments)
}

struct PlaceReader {
    places: Vec<Place>,
    read_argument: ReadArgument,
}

impl PlaceReader {
    fn place(
        &mut self,
        cursor: &mut Cursor,
        under: Option<usize>,
        level: usize,
        parser: &mut Parser<'_>,
    ) -> Parsed<()> {
        let start = cursor.position;
        if is_any_word(cursor.rest(), &["history", "deep"]) {
            let message = "history must follow the state that it belongs to";
            let help = "write `State at history` or `State at deep history`";
            return Err(parser.error_at(cursor.here(), message).help(help).into());
        }
        if is_any_word(cursor.rest(), &["push", "pop", "within"]) {
            let message = format!("`{}` cannot stand here", cursor.rest()[0]);
            let help = "it starts the goal of a handler or a `goto!`; name a state";
            return Err(parser.error_at(cursor.here(), &message).help(help).into());
        }
        let name = parse_state_name(cursor, parser)?;
        parser.mention(&name, false);
        if level > MAX_LEVELS {
            let message = format!("this goal goes down more than {MAX_LEVELS} levels");
            return Err(parser.error(&name.at, &message).into());
        }
        let after_name = cursor.position;
        let arguments = parse_arguments(cursor, self.read_argument, parser)?;
        let arguments_text = text_of(cursor.since(after_name));
        if is_any_op(cursor.rest(), &["::", "."]) {
            let help = format!("write `{} at Child`", text_of(cursor.since(start)));
            return Err(parser.error_at(cursor.here(), NO_PATHS).help(&help).into());
        }
        let at = cursor.location_since(start);
        self.places.push(Place { name, at, arguments, arguments_text, under, history: None });
        if cursor.eat_word("at").is_some() {
            self.after_at(cursor, self.places.len() - 1, level + 1, parser)?;
        }
        Ok(())
    }

    /// What follows the `at` of the place with the index `owner`.
    fn after_at(
        &mut self,
        cursor: &mut Cursor,
        owner: usize,
        level: usize,
        parser: &mut Parser<'_>,
    ) -> Parsed<()> {
        let start = cursor.position;
        let deep = cursor.eat_word("deep").is_some();
        if cursor.eat_word("history").is_some() {
            self.places[owner].history = Some(History { deep, at: cursor.location_since(start) });
            return Ok(());
        }
        if deep {
            return Err(cursor.expected("`history` after `deep`", parser).into());
        }
        if is_word(cursor.rest(), "shallow") {
            let error = parser.error_at(cursor.here(), "history is shallow unless it says `deep`");
            return Err(error.help("write just `history`").into());
        }
        let Some(list) = cursor.eat_group(Delimiter::Parenthesis) else {
            return self.place(cursor, Some(owner), level, parser);
        };
        let list = &mut Cursor::inside(&list);
        loop {
            self.place(list, Some(owner), level, parser)?;
            if !list.is_empty() && !list.eat_op(",") {
                return Err(list.expected("`,`", parser).into());
            }
            if list.is_empty() {
                return Ok(());
            }
        }
    }
}
