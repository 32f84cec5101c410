//! The lines that hold for a whole part: `context` and `use`.

use proc_macro2::TokenTree;

use super::attrs::{Owner, Sorted};
use super::cursor::Cursor;
use super::parser::{Parsed, Parser};
use super::user_code::Attr;
use crate::diagnostics::{Location, Reported};
use crate::tokens::{find_op, imported, is_op, location_of};
use crate::words::Setting;

pub fn parse_part_setting(
    cursor: &mut Cursor,
    setting: Setting,
    attrs: &[Attr],
    level: usize,
    parser: &mut Parser<'_>,
) -> Parsed<()> {
    let (word, at) = (setting.word(), &Location::from(cursor.skip()));
    if setting != Setting::Context {
        let error = parser.error(at, &format!("a part has no `{word}` of its own"));
        return Err(error.help("remove this line; a part goes by the machine that uses it").into());
    }
    if refuse_misplaced(word, at, attrs, level, parser) {
        return Err(Reported);
    }
    let name = cursor.name("a name for the context", parser)?;
    let earlier = parser.part.as_mut().and_then(|part| part.context.replace(name.clone()));
    if let Some(earlier) = earlier {
        let error = parser.error(at, "`context` is set twice");
        error.note(&earlier.at, "it is first set here").help("remove one of them");
    }
    if is_op(cursor.rest(), ":") {
        let error =
            parser.error_at(cursor.here(), "a part's context has the type of the machine's");
        return Err(error.help(&format!("write just `context {name};`")).into());
    }
    cursor.semicolon(parser)
}

pub fn parse_import(
    cursor: &mut Cursor,
    attrs: &[Attr],
    vis: &[TokenTree],
    level: usize,
    parser: &mut Parser<'_>,
) -> Parsed<()> {
    let at = &Location::from(cursor.skip());
    refuse_misplaced("use", at, attrs, level, parser);
    if !vis.is_empty() {
        parser
            .error(&location_of(vis, at.first), "a part's `use` cannot be `pub`")
            .help("remove it");
    }
    let len = find_op(cursor.rest(), &[";"]).unwrap_or(cursor.rest().len());
    if imported(&cursor.rest()[..len]).is_none() {
        let error = parser.error(at, "this `use` cannot be read");
        return Err(error.help("write `use crate::module::Name;`").into());
    }
    if let Some(part) = &mut parser.part {
        part.imports.push(cursor.take(len).to_vec());
    }
    cursor.semicolon(parser)
}

/// Returns whether it stands in a state.
fn refuse_misplaced(
    word: &str,
    at: &Location,
    attrs: &[Attr],
    level: usize,
    parser: &mut Parser<'_>,
) -> bool {
    // Only to report them: no attribute has an effect here.
    Sorted::new(attrs, Owner::Setting, parser);
    let is_misplaced = matches!(&parser.part, Some(part) if level > part.level);
    if is_misplaced {
        let error = parser.error(at, &format!("`{word}` holds for the whole part"));
        error.help("move it out of this state, into the part's body");
    }
    is_misplaced
}
