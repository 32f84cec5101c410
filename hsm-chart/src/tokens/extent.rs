//! Finds where a piece of Rust ends, without parsing it.

use proc_macro2::TokenTree;

use super::slices::{
    find, find_op, follows_op, follows_word, is_any_op, is_any_word, is_block, is_ident, is_op,
    is_path_like, is_word, see_through,
};
use crate::words::{Item, Setting, is_keyword, precedes_operand, starts_item};

/// What starts the type of a function.
pub const FUNCTION_WORDS: &[&str] = &["fn", "Fn", "FnMut", "FnOnce"];

/// Whether `tokens[index]` can be the last token of an operand.
pub fn ends_operand(tokens: &[TokenTree], index: usize) -> bool {
    match &tokens[index] {
        TokenTree::Ident(ident) => {
            !follows_op(tokens, index, "'") && !precedes_operand(&ident.to_string())
        }
        TokenTree::Punct(punct) => punct.as_char() == '?',
        TokenTree::Group(_) | TokenTree::Literal(_) => true,
    }
}

pub fn follows_operand(tokens: &[TokenTree], index: usize) -> bool {
    index > 0 && ends_operand(tokens, index - 1)
}

/// Whether the tokens start with a word of the language, followed by what could be its line.
pub fn begins_item(tokens: &[TokenTree]) -> bool {
    let [TokenTree::Ident(word), rest @ ..] = tokens else { return is_op(tokens, "#") };
    let is_variable = rest.is_empty()
        || is_any_op(rest, &[";", ",", "::", ">"])
        || (is_op(rest, ".") && !is_op(rest, ".."));
    if word == Item::Tag.word() || word == Item::Timer.word() || word == Setting::Error.word() {
        // Common names for variables, but in Rust no other name follows one.
        return matches!(rest, [TokenTree::Ident(next), ..] if !is_keyword(&next.to_string()));
    }
    !is_variable && starts_item(&word.to_string())
}

/// The length of the expression or pattern that the tokens start with.
pub fn expression_len(tokens: &[TokenTree]) -> usize {
    let mut len = 0;
    while len < tokens.len() && !ends_expression(tokens, len) {
        len += 1;
    }
    // A `,` may have been written for the line's `;`.
    match split_arguments(&tokens[..len])[..] {
        [first, ..] if first.len() < len => {
            let after = &tokens[first.len() + 1..];
            if after.is_empty() || begins_item(after) { first.len() } else { len }
        }
        _ => len,
    }
}

fn ends_expression(tokens: &[TokenTree], index: usize) -> bool {
    let rest = &tokens[index..];
    if is_op(rest, "->") {
        // It may give the type of a closure, or of a function as in `None::<fn() -> u8>`.
        let in_type = index > 0 && follows_word(tokens, index - 1, FUNCTION_WORDS);
        return !in_type && !follows_op(tokens, index, "|");
    }
    is_any_op(rest, &[";", "=>"])
        || is_word(rest, "do")
        || (follows_operand(tokens, index)
            && (is_any_word(rest, &["if", "for"]) || begins_item(rest)))
        || begins_item_after_dot(tokens, index)
}

/// As in `cx. after 1.0` or `f32:: after 1.0`, where a name has yet to be typed: no operand follows one in Rust.
pub fn begins_item_after_dot(tokens: &[TokenTree], index: usize) -> bool {
    let rest = &tokens[index..];
    let has_operand = || match rest {
        [_, TokenTree::Ident(next), ..] => {
            !is_keyword(&next.to_string()) && !begins_item(&rest[1..])
        }
        [_, TokenTree::Literal(_), ..] => true,
        _ => false,
    };
    (follows_op(tokens, index, ".") || follows_op(tokens, index, "::"))
        && (is_word(rest, "pub") || has_operand())
        && begins_item(rest)
}

/// The length of the pattern that the tokens start with. An open range may come just before `if`.
pub fn pattern_len(tokens: &[TokenTree]) -> usize {
    let len = expression_len(tokens);
    find(&tokens[..len], &|rest| is_word(rest, "if")).unwrap_or(len)
}

/// The length of the type that the tokens start with.
pub fn type_len(tokens: &[TokenTree]) -> usize {
    let (mut len, mut after_operand) = (0, false);
    while len < tokens.len() {
        let rest = &tokens[len..];
        if is_any_op(rest, &[",", ";", "="]) || (is_block(rest) && !follows_bang(tokens, len)) {
            break;
        }
        let next_field = is_ident(rest) && is_single_colon(&rest[1..]);
        if after_operand && (begins_item(rest) || next_field) {
            break;
        }
        after_operand = is_op(rest, "<") || ends_operand(tokens, len);
        len += if is_op(rest, "<") { angles_len(rest) } else { 1 };
    }
    len
}

/// The number of tokens before an item's block or `;`, which lies outside any `<..>`.
pub fn header_len(tokens: &[TokenTree]) -> usize {
    let mut len = 0;
    while len < tokens.len() && !is_block(&tokens[len..]) && !is_op(&tokens[len..], ";") {
        let rest = &tokens[len..];
        let angles = if is_op(rest, "<") { angles_len(rest) } else { 1 };
        let is_closed = is_op(&rest[angles - 1..], ">");
        let calls_macro = is_op(rest, "!") && rest.len() > 2;
        len += if is_closed { angles } else { 1 + usize::from(calls_macro) };
    }
    len
}

/// Whether `tokens[index]`, in a type, follows the name of a macro.
pub fn follows_bang(tokens: &[TokenTree], index: usize) -> bool {
    index > 1 && follows_op(tokens, index, "!")
}

pub fn is_single_colon(tokens: &[TokenTree]) -> bool {
    is_op(tokens, ":") && !is_op(tokens, "::")
}

/// The number of tokens before the next `;` or `,`.
pub fn operand_len(tokens: &[TokenTree]) -> usize {
    find_op(tokens, &[";", ","]).unwrap_or(tokens.len())
}

/// The length of the `<..>` that the tokens start with, or up to a `;` if it never closes.
pub fn angles_len(tokens: &[TokenTree]) -> usize {
    let (mut depth, mut index) = (0_usize, 0);
    while index < tokens.len() && !is_op(&tokens[index..], ";") {
        let rest = &tokens[index..];
        index += if is_op(rest, "->") { 2 } else { 1 };
        depth += usize::from(is_op(rest, "<"));
        depth = depth.saturating_sub(usize::from(is_op(rest, ">")));
        if depth == 0 {
            break;
        }
    }
    index
}

/// Splits expressions at their commas, but not at those of `f::<A, B>()` or `|a, b| a`.
pub fn split_arguments(tokens: &[TokenTree]) -> Vec<&[TokenTree]> {
    let (mut arguments, mut start, mut index) = (Vec::new(), 0, 0);
    let (mut after_operand, mut in_type) = (false, false);
    while index < tokens.len() {
        let rest = &tokens[index..];
        let mut len = 1;
        let mut is_operand = ends_operand(tokens, index);
        if is_op(rest, ",") {
            arguments.push(&tokens[start..index]);
            start = index + 1;
        } else if is_op(rest, "<") && !is_op(rest, "<=") && (in_type || !after_operand) {
            (len, is_operand) = (angles_len(rest), true);
        } else if is_op(rest, "|") && !after_operand {
            len = find_op(&rest[1..], &["|"]).map_or(1, |params| params + 2);
        } else if is_any_op(rest, &["<<", "||", "->"]) {
            len = 2;
        }
        let continues_type = is_ident(rest)
            || is_op(rest, ":")
            || (!after_operand && matches!(rest[0], TokenTree::Punct(_)));
        in_type = is_word(rest, "as") || is_op(rest, "->") || (in_type && continues_type);
        after_operand = is_operand;
        index += len;
    }
    if start < tokens.len() {
        arguments.push(&tokens[start..]);
    }
    arguments
}

/// Splits a pattern or a list at a one-symbol separator, but not inside `::<..>`.
pub fn split_at_op<'t>(tokens: &'t [TokenTree], op: &str) -> Vec<&'t [TokenTree]> {
    let (mut parts, mut start, mut index) = (Vec::new(), 0, 0);
    while index < tokens.len() {
        let rest = &tokens[index..];
        if is_op(rest, op) {
            parts.push(&tokens[start..index]);
            start = index + 1;
        }
        index += if is_op(rest, "<") { angles_len(rest) } else { 1 };
    }
    if start < tokens.len() {
        parts.push(&tokens[start..]);
    }
    parts
}

/// The tokens of a plain path type, without generic arguments: `a::Event` for `a::Event<'_, T>`.
pub fn bare_path(ty: &[TokenTree]) -> Option<Vec<TokenTree>> {
    let mut tokens = see_through(ty);
    if let Some(start) = find_op(&tokens, &["<"]) {
        if start + angles_len(&tokens[start..]) < tokens.len() {
            return None;
        }
        tokens.truncate(if follows_op(&tokens, start, "::") { start - 2 } else { start });
    }
    let is_path = !tokens.is_empty() && !is_word(&tokens, "dyn") && is_path_like(&tokens);
    if is_path { Some(tokens) } else { None }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn tokens(source: &str) -> Vec<TokenTree> {
        crate::tokens::list(source.parse().unwrap())
    }

    #[test]
    fn arguments_split_only_at_their_own_commas() {
        for (source, count) in [
            ("a, b,", 2),
            ("a < b, c > d", 2),
            ("a << b, c >> d", 2),
            ("f::<A, B>(), c", 2),
            ("<A as T<B, C>>::f(), c", 2),
            ("|a, b| a | b, c || d, || e", 3),
            ("a as u8 <= b, c as *const P<A, B>, d", 3),
            ("a as u8, b < c, d > e", 3),
            ("a as u8 + b < c, d > e", 2),
        ] {
            assert_eq!(split_arguments(&tokens(source)).len(), count, "{source}");
        }
    }

    #[test]
    fn an_expression_ends_at_the_charts_next_word() {
        for (source, len) in [
            ("cx.state == first => A;", 6),
            ("0 on A => B;", 1),
            ("if a { 1 } else if b { 2 } else { 3 } if c => A;", 9),
            ("None::<fn() -> u8>;", 10),
        ] {
            assert_eq!(expression_len(&tokens(source)), len, "{source}");
        }
    }
}
