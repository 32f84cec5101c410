//! Durations, and what the spelling of a timer's tells.

use proc_macro2::{Delimiter, Literal, TokenTree};

use super::code::{Site, faulty_code, parse_expression};
use super::cursor::Cursor;
use super::facts::Code;
use super::parser::{Parsed, Parser};
use super::tree::{Duration, Expression, Timer};
use super::user_code::Piece;
use crate::tokens::{
    find, find_op, is_ident, is_path_like, is_word, list, see_through, text_of, unraw,
};
use crate::words::starts_uppercase;

pub fn parse_timer(cursor: &mut Cursor, repeats: bool, parser: &mut Parser<'_>) -> Parsed<Timer> {
    let start = cursor.position;
    let duration = parse_duration(cursor, "a timer's duration", parser)?.code;
    let is_plain = Piece::are_plain(&parser.user_code.code[duration.id]);
    Ok(timer(repeats, duration, if is_plain { cursor.since(start) } else { &[] }))
}

/// `site` says whose it is.
pub fn parse_duration(
    cursor: &mut Cursor,
    site: &'static str,
    parser: &mut Parser<'_>,
) -> Parsed<Expression> {
    let start = cursor.position;
    let code = match refuse_unit(cursor, parser) {
        Some(faulty) => faulty,
        None => parse_expression(cursor, "a duration", Site::Other(site), parser)?,
    };
    Ok(expression(code, cursor.since(start)))
}

pub fn expression(code: Code, written: &[TokenTree]) -> Expression {
    Expression {
        code,
        text: text_of(written),
        is_constant: kind_of(&see_through(written)) != Duration::Computed,
    }
}

pub fn is_positive_literal(tokens: &[TokenTree]) -> bool {
    matches!(&see_through(tokens)[..], [TokenTree::Literal(literal)] if number(literal) > Some(0.0))
}

/// `written` is the duration as plain Rust, or empty if it is not that.
pub fn timer(repeats: bool, duration: Code, written: &[TokenTree]) -> Timer {
    let tokens = see_through(written);
    Timer { repeats, duration, kind: kind_of(&tokens), value: value_of(&tokens) }
}

/// Reports `2s` or `500 ms`, and gives what stands for it.
fn refuse_unit(cursor: &mut Cursor, parser: &mut Parser<'_>) -> Option<Code> {
    let [TokenTree::Literal(literal), after @ ..] = cursor.rest() else { return None };
    let text = literal.to_string();
    let (number, suffix) = split_number(&text);
    let (unit, len) = match after {
        [TokenTree::Ident(word), ..] if suffix.is_empty() => (word.to_string(), 2),
        _ => (suffix.to_owned(), 1),
    };
    let (constructor, factor) = match unit.as_str() {
        "ms" | "millis" => ("from_millis", ""),
        "us" | "µs" => ("from_micros", ""),
        "ns" => ("from_nanos", ""),
        "m" | "min" => ("from_secs", " * 60"),
        "h" => ("from_secs", " * 3600"),
        "s" | "sec" | "secs" | "second" | "seconds" => {
            (if number.as_bytes().contains(&b'.') { "from_secs_f64" } else { "from_secs" }, "")
        }
        _ => return None,
    };
    let help = format!(
        "write a value of the machine's `time` type, in the unit that you give to `update`: `2.0` \
         for `f32`, the default, or `Duration::{constructor}({number}{factor})` with `time Duration;`"
    );
    let faulty = faulty_code(cursor.take(len), parser);
    parser.error(&faulty.at, "a duration has no unit of its own").help(&help);
    Some(faulty)
}

/// `1_000` and `ms`, for `1_000_ms`.
fn split_number(text: &str) -> (&str, &str) {
    let (mut number_end, mut suffix_start) = (0, 0);
    while let [byte @ (b'0'..=b'9' | b'.' | b'_'), ..] = text.as_bytes()[suffix_start..] {
        suffix_start += 1;
        if byte != b'_' {
            number_end = suffix_start;
        }
    }
    (&text[..number_end], &text[suffix_start..])
}

fn kind_of(tokens: &[TokenTree]) -> Duration {
    let mut rest = tokens;
    while let Some(operator) = find_op(rest, &["+", "-", "*", "/"]) {
        if kind_of_operand(&rest[..operator]) == Duration::Computed {
            return Duration::Computed;
        }
        rest = &rest[operator + 1..];
    }
    match kind_of_operand(rest) {
        Duration::Positive if rest.len() < tokens.len() => Duration::Constant,
        kind => kind,
    }
}

fn kind_of_operand(tokens: &[TokenTree]) -> Duration {
    if let Some((inner, _)) = unwrap_number(tokens) {
        return kind_of(&inner);
    }
    match tokens {
        [TokenTree::Literal(literal)] => match number(literal) {
            // The machine's time may be an `f32`, to which a tiny number is zero.
            Some(number) if number as f32 > 0.0 => Duration::Positive,
            _ => Duration::Constant,
        },
        [.., TokenTree::Ident(name)] if is_path(tokens) && is_screaming(&unraw(name)) => {
            Duration::Constant
        }
        _ => Duration::Computed,
    }
}

fn value_of(tokens: &[TokenTree]) -> Option<f64> {
    if let [TokenTree::Literal(literal)] = tokens {
        return number(literal);
    }
    let (inner, divisor) = unwrap_number(tokens)?;
    // Division rounds just once, so that equal durations in different units get equal values.
    Some(value_of(&inner)? / divisor)
}

/// The `x` of `(x)` or of `Duration::from_millis(x)`, and what to divide it by.
fn unwrap_number(tokens: &[TokenTree]) -> Option<(Vec<TokenTree>, f64)> {
    let [path @ .., TokenTree::Group(group)] = tokens else { return None };
    let divisor = match path {
        _ if group.delimiter() != Delimiter::Parenthesis || !is_path(path) => return None,
        [] => 1.0,
        [.., _, _, _, constructor] if is_word(&path[path.len() - 4..], "Duration") => {
            match constructor.to_string().as_str() {
                "from_secs" => 1.0,
                "from_millis" => 1e3,
                "from_micros" => 1e6,
                "from_nanos" => 1e9,
                _ => return None,
            }
        }
        _ => return None,
    };
    Some((see_through(&list(group.stream())), divisor))
}

fn number(literal: &Literal) -> Option<f64> {
    match &syn::Lit::new(literal.clone()) {
        syn::Lit::Int(int) => int.base10_digits(),
        syn::Lit::Float(float) => float.base10_digits(),
        _ => return None,
    }
    .parse()
    .ok()
}

/// Unlike `x as T`, a path never has two words in a row.
fn is_path(tokens: &[TokenTree]) -> bool {
    is_path_like(tokens) && find(tokens, &|rest| is_ident(rest) && is_ident(&rest[1..])).is_none()
}

fn is_screaming(name: &str) -> bool {
    starts_uppercase(name) && !name.chars().any(char::is_lowercase)
}
