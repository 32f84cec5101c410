//! Conditions. Each is a method, except that `In('state')` is picked out from among `!`, `&&` and `||`.

use super::reader::Reader;
use crate::import::model::{Guard, Method, Role};
use crate::import::note::{Span, quote};

const MAX_NESTING: usize = 16;

impl Reader {
    pub fn condition(&mut self, text: &str, at: Span) -> Guard {
        self.part(text.trim(), at, MAX_NESTING)
    }

    /// The condition as a whole, for where `is_in!` cannot stand.
    pub fn opaque_condition(&mut self, text: &str, at: Span) -> Guard {
        if mentions_in(text) {
            self.warn(at, "this `In()` is left to a method of yours, which cannot see the states");
        }
        match text.parse() {
            Ok(constant) => Guard::Constant(constant),
            Err(_) => Guard::Ask(self.chart.method(Method::new(Role::Guard, text, text))),
        }
    }

    fn part(&mut self, text: &str, at: Span, levels: usize) -> Guard {
        let Some(levels) = levels.checked_sub(1).filter(|_| mentions_in(text)) else {
            return self.opaque_condition(text, at);
        };
        // These bind more loosely than `||`.
        if split(text, "?").len() > 1 || split(text, ",").len() > 1 {
            return self.opaque_condition(text, at);
        }
        for (operator, join) in [("||", Guard::Any as fn(_) -> _), ("&&", Guard::All)] {
            let parts = split(text, operator);
            if parts.len() > 1 {
                return join(parts.iter().map(|part| self.part(part, at, levels)).collect());
            }
        }
        let operand = text.trim_start_matches(['!', ' ']);
        let guard = if let Some(inner) = in_brackets(operand) {
            self.part(inner, at, levels)
        } else if let Some(id) = operand.strip_prefix("In").and_then(in_brackets).and_then(literal)
        {
            self.is_in(id, at)
        } else {
            return self.opaque_condition(text, at);
        };
        let negations = text[..text.len() - operand.len()].matches('!').count();
        if negations % 2 == 1 { guard.negated() } else { guard }
    }

    fn is_in(&mut self, id: &str, at: Span) -> Guard {
        match self.ids.get(id).filter(|target| target.history.is_none()) {
            Some(target) => Guard::IsIn(target.state),
            None => {
                self.warn(at, format!("{} names no state, so `In()` never holds", quote(id)));
                Guard::Constant(false)
            }
        }
    }
}

fn mentions_in(text: &str) -> bool {
    text.match_indices("In").any(|(start, _)| {
        !text[..start].ends_with(|letter: char| letter.is_alphanumeric() || "_.$".contains(letter))
            && text[start + 2..].trim_start().starts_with('(')
    })
}

/// An id in quotes, or without them as the null data model has it.
fn literal(text: &str) -> Option<&str> {
    let quoted = ['\'', '"'].iter().find_map(|&mark| text.strip_prefix(mark)?.strip_suffix(mark));
    Some(quoted.unwrap_or(text)).filter(|id| !id.contains(['\'', '"', '(', '+', '[']))
}

/// What lies inside, if one pair of brackets encloses it all.
fn in_brackets(text: &str) -> Option<&str> {
    let text = text.trim();
    let inner = text.strip_prefix('(')?.strip_suffix(')')?;
    (outermost(text).count() == 1).then_some(inner.trim())
}

fn split<'t>(text: &'t str, operator: &str) -> Vec<&'t str> {
    let (mut parts, mut start) = (Vec::new(), 0);
    for offset in outermost(text) {
        if offset >= start && text[offset..].starts_with(operator) {
            parts.push(text[start..offset].trim());
            start = offset + operator.len();
        }
    }
    parts.push(text[start..].trim());
    parts
}

/// The offsets of the characters before which no bracket or string is open.
fn outermost(text: &str) -> impl Iterator<Item = usize> {
    let (mut depth, mut string, mut is_escaped) = (0_isize, None, false);
    text.char_indices().filter_map(move |(offset, letter)| {
        let is_outside = depth == 0 && string.is_none();
        match (string, letter) {
            (Some(mark), _) if mark == letter && !is_escaped => string = None,
            (None, '\'' | '"' | '`') => string = Some(letter),
            (None, '(' | '[' | '{') => depth += 1,
            (None, ')' | ']' | '}') => depth -= 1,
            _ => {}
        }
        is_escaped = letter == '\\' && !is_escaped;
        is_outside.then_some(offset)
    })
}
