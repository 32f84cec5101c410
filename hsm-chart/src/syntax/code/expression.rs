//! Reads the parts of a line that are Rust: expressions, conditions and blocks.

use proc_macro2::{Delimiter, Span, TokenTree};

use super::scanner::{scan, scan_expression};
use super::site::Site;
use crate::syntax::cursor::Cursor;
use crate::syntax::facts::{Code, Name};
use crate::syntax::parser::{Parsed, Parser};
use crate::syntax::pattern::condition_bindings;
use crate::syntax::tree::{Condition, Goal};
use crate::tokens::{
    expression_len, find, follows_operand, is_any_op, is_any_word, is_block, is_op, is_word,
    split_at_op,
};
use crate::words::Item;

pub fn parse_expression(
    cursor: &mut Cursor,
    what: &str,
    site: Site,
    parser: &mut Parser<'_>,
) -> Parsed<Code> {
    match expression_len(cursor.rest()) {
        0 => Err(cursor.expected(what, parser).into()),
        len => scan_expression(cursor.take(len), site, parser),
    }
}

/// Reads the condition after `keyword`.
pub fn parse_condition(
    cursor: &mut Cursor,
    keyword: Span,
    site: Site,
    parser: &mut Parser<'_>,
) -> Parsed<Condition> {
    let start = cursor.position;
    let code = parse_expression(cursor, "a condition", site, parser)?;
    // With no arrow after it, a block at its end is the handler's own.
    let ends_head = is_any_op(cursor.rest(), &["=>", ";"]) || is_word(cursor.rest(), "do");
    if ends_head && ends_in_loose_block(cursor.since(start)) {
        let error = parser.error_at(code.at.last, "a condition cannot end in this block");
        let help = "an action is written `=> State do { .. }`; a struct's value needs parentheses";
        return Err(error.help(help).into());
    }
    Ok(Condition {
        keyword: keyword.into(),
        code,
        bindings: condition_bindings(cursor.since(start)),
    })
}

/// After `if`, Rust would end the condition at such a block, and run the line whatever it says.
fn ends_in_loose_block(condition: &[TokenTree]) -> bool {
    let last = condition.len().saturating_sub(1);
    is_block(&condition[last..])
        && follows_operand(condition, last)
        && find(condition, &|rest| is_any_word(rest, &["if", "match", "while", "for"])).is_none()
}

/// Reads `if CONDITION`, if it is there.
pub fn parse_guard(
    cursor: &mut Cursor,
    site: Site,
    parser: &mut Parser<'_>,
) -> Parsed<Option<Condition>> {
    let Some(keyword) = cursor.eat_word("if") else { return Ok(None) };
    Ok(Some(parse_condition(cursor, keyword, site, parser)?))
}

pub fn parse_block(
    cursor: &mut Cursor,
    site: Site,
    parser: &mut Parser<'_>,
) -> Parsed<(Code, Vec<Goal>)> {
    let Some(block) = cursor.eat_group(Delimiter::Brace) else {
        let help = "put the code in braces, with no `=>` or `if` before them";
        return Err(cursor.expected("a block", parser).help(help).into());
    };
    cursor.eat_op(";");
    cursor.refuse_comma_after_block(parser);
    Ok(scan(&[block.into()], site, parser))
}

/// For a line whose block follows its `keyword` directly.
pub fn refuse_arrow(cursor: &mut Cursor, keyword: &str, parser: &mut Parser<'_>) {
    if !is_block(cursor.after(2)) {
        return;
    }
    if let Some(arrow) = cursor.eat_any_op(&["=>", "->"]) {
        let message = format!("`{keyword}` takes its block without an arrow");
        parser.error(&arrow, &message).help("remove the arrow");
    }
}

/// The `(name)` that `update`, `enter` or `exit` binds for its block.
pub fn parse_binding(
    cursor: &mut Cursor,
    usual: &str,
    parser: &mut Parser<'_>,
) -> Parsed<Option<Name>> {
    let Some(group) = cursor.eat_group(Delimiter::Parenthesis) else { return Ok(None) };
    let mut inner = Cursor::inside(&group);
    if inner.is_empty() {
        let error = parser.error_at(group.span(), "these parentheses need a name");
        error.help(&format!("write `({usual})`, or remove them"));
        return Ok(None);
    }
    let name = inner.binding(&format!("a name, such as `{usual}`"), parser)?;
    if !inner.is_empty() {
        let help = format!("write just `({})`", inner.since(0)[0]);
        let error = inner.expected("`)`", parser).help(&help);
        // Only a type can be left out without losing a name.
        if !is_op(inner.rest(), ":") || split_at_op(inner.rest(), ",").len() > 1 {
            return Err(error.into());
        }
    }
    Ok(Some(name))
}

/// The `;` or `do { .. }` that ends a jump or an `initial` line.
pub fn parse_action(cursor: &mut Cursor, parser: &mut Parser<'_>) -> Parsed<Option<Code>> {
    if cursor.eat_word("do").is_some() {
        return Ok(Some(parse_block(cursor, Site::Action("a `do` block"), parser)?.0));
    }
    let (message, help) = if is_word(cursor.rest(), "if") {
        ("a condition stands before the `=>`", "write `on Event if condition => State;`")
    } else if is_word(cursor.rest(), Item::Cooldown.word()) {
        (
            "expected `;` before `cooldown`",
            "a cooldown is a line of its own, in the state that is to cool",
        )
    } else if is_block(cursor.rest()) {
        (
            "a block after a goal needs `do`",
            "write `do { .. }`; a state's arguments go in parentheses, in order: `State(a, b)`",
        )
    } else {
        cursor.semicolon(parser)?;
        return Ok(None);
    };
    Err(parser.error_at(cursor.here(), message).help(help).into())
}
