//! The lexer as compilers have it, with a loop for each kind of token and `memchr` for comments.
//! It does less than a state machine, since it cannot stop inside a token and go on later.

use world::{Tally, entered};

use crate::Stateless;

pub fn scan_words(_: &mut Stateless, cx: &mut Tally, bytes: &[u8]) {
    scan::<false>(cx, bytes);
}

pub fn scan_tokens(_: &mut Stateless, cx: &mut Tally, bytes: &[u8]) {
    scan::<true>(cx, bytes);
}

#[inline(always)]
fn scan<const NOTES_ALL: bool>(cx: &mut Tally, mut rest: &[u8]) {
    macro_rules! note {
        ($kind:ident) => {
            if NOTES_ALL {
                entered!(cx, $kind);
            }
        };
    }
    macro_rules! skip {
        ($bytes:pat) => {
            while let [$bytes, after @ ..] = rest {
                rest = after;
            }
        };
    }

    while let [first, after @ ..] = rest {
        rest = after;
        match first {
            b' ' | b'\n' => {}
            b'a'..=b'z' | b'_' => {
                entered!(cx, Word);
                skip!(b'a'..=b'z' | b'0'..=b'9' | b'_');
            }
            b'0'..=b'9' => {
                note!(Integer);
                skip!(b'0'..=b'9');
                if let [b'.', after @ ..] = rest {
                    rest = after;
                    skip!(b'0'..=b'9');
                }
            }
            b'"' => {
                note!(Text);
                rest = after_text(rest);
            }
            b'/' => {
                note!(Slash);
                if let [b'/', ..] = rest {
                    rest = &rest[memchr::memchr(b'\n', rest).unwrap_or(rest.len())..];
                }
            }
            _ => note!(Symbol),
        }
    }
}

#[inline(always)]
fn after_text(mut rest: &[u8]) -> &[u8] {
    loop {
        match rest {
            [] => return rest,
            [b'"', after @ ..] => return after,
            [b'\\', _, after @ ..] | [_, after @ ..] => rest = after,
        }
    }
}
