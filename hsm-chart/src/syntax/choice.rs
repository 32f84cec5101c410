//! `best { score => Place, .. }` and `random(roll) { .. }`

use proc_macro2::{Delimiter, TokenTree};

use super::code::{Site, scan_expression};
use super::cursor::Cursor;
use super::goal::starts_choice;
use super::parser::{Parsed, Parser};
use super::timer::{self, is_positive_literal};
use super::tree::{Choice, Expression, Goal, Score};
use crate::tokens::{
    expression_len, find_op, is_any_word, is_op, is_word, location_of, split_arguments,
};

/// Reads one goal, or a choice and a goal for each of its arms.
pub fn parse_goals(
    cursor: &mut Cursor,
    site: Site,
    parse_goal: &dyn Fn(&mut Cursor, &mut Parser<'_>) -> Parsed<Goal>,
    parser: &mut Parser<'_>,
) -> Parsed<(Option<Box<Choice>>, Vec<Goal>)> {
    if !starts_choice(cursor.rest()) {
        return Ok((None, vec![parse_goal(cursor, parser)?]));
    }
    let (start, is_random) = (cursor.position, cursor.peek_word() == "random");
    cursor.skip();
    let roll = if is_random { Some(parse_roll(cursor, site, parser)?) } else { None };
    let at = cursor.location_since(start);
    let Some(block) = cursor.eat_group(Delimiter::Brace) else {
        let error = cursor.expected("the arms of the choice", parser);
        return Err(error
            .help("write `best { score => State, .. }` or `random(roll) { weight => State, .. }`")
            .into());
    };
    let (arms, mut scores, mut goals) = (&mut Cursor::inside(&block), Vec::new(), Vec::new());
    loop {
        scores.push(parse_score(arms, site, parser)?);
        if is_any_word(arms.rest(), &["push", "pop", "within", "history", "deep"])
            || starts_choice(arms.rest())
        {
            let message =
                format!("an arm names a state, and cannot start with `{}`", arms.rest()[0]);
            let help = "let it lead to a state that has this goal in an `always` line";
            return Err(parser.error_at(arms.here(), &message).help(help).into());
        }
        goals.push(parse_goal(arms, parser)?);
        if !arms.is_empty() && !arms.eat_op(",") {
            let help = "put a `,` between arms, and a `do` block after the whole choice";
            return Err(arms.expected("`,`", parser).help(help).into());
        }
        if arms.is_empty() {
            return Ok((
                Some(Box::new(Choice { at, roll, scores, has_disabled_arm: false })),
                goals,
            ));
        }
    }
}

fn parse_roll(cursor: &mut Cursor, site: Site, parser: &mut Parser<'_>) -> Parsed<Expression> {
    match cursor.eat_group(Delimiter::Parenthesis).map(|group| Cursor::inside(&group)) {
        Some(roll) if !roll.is_empty() => expression(roll.rest(), site, parser),
        _ => {
            let error = parser.error_at(cursor.here(), "`random` needs a roll, which is any `u32`");
            Err(error.help("write `random(cx.rng.next_u32()) { .. }`").into())
        }
    }
}

/// And its `=>`.
fn parse_score(arms: &mut Cursor, site: Site, parser: &mut Parser<'_>) -> Parsed<Score> {
    let Some(len @ 1..) = find_op(arms.rest(), &["=>"]) else {
        // An editor completes in a score that has no `=>` yet. Its own faults can wait.
        let earlier = parser.diagnostics.list.len();
        let _ = scan_expression(arms.rest(), site, parser);
        parser.diagnostics.list.truncate(earlier);
        return Err(arms.expected("an arm", parser).help("write `score => State`").into());
    };
    let tokens = &arms.take(len + 2)[..len];
    refuse_non_score(tokens, parser)?;
    Ok(Score { value: expression(tokens, site, parser)?, is_positive: is_positive_literal(tokens) })
}

/// An arm looks like one of a `match`, but has no pattern, guard or attribute.
fn refuse_non_score(tokens: &[TokenTree], parser: &mut Parser<'_>) -> Parsed<()> {
    let (message, help) = if is_op(tokens, "#") {
        (
            "an arm takes no attributes",
            "to leave it out of some builds, write `if cfg!(..) { score } else { 0 }`",
        )
    } else if split_arguments(tokens).len() > 1 {
        ("this arm has no score", "write `score => State` for each")
    } else if tokens.len() == 1 && is_word(tokens, "_") {
        ("`_` is not a score", "for an arm to fall back on, give it a small number")
    } else if is_word(&tokens[expression_len(tokens)..], "if") {
        (
            "an arm takes no `if`",
            "an arm is out while its score is zero: `if condition { score } else { 0 }`",
        )
    } else {
        return Ok(());
    };
    Err(parser.error(&location_of(tokens, tokens[0].span()), message).help(help).into())
}

fn expression(tokens: &[TokenTree], site: Site, parser: &mut Parser<'_>) -> Parsed<Expression> {
    Ok(timer::expression(scan_expression(tokens, site, parser)?, tokens))
}
