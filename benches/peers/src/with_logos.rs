//! logos on bytes, with its default features. What needs no action is skipped inside the lexer, and no
//! token makes it backtrack. It does less than a state machine, since it needs whole tokens.

use logos::Logos;
use world::{Tally, entered};

use crate::Stateless;

#[derive(Logos)]
#[logos(source = [u8])]
#[logos(skip br#"[^a-z0-9_"/]+"#)]
#[logos(skip br"[0-9]+(\.[0-9]*)?")]
#[logos(skip br#""([^"\\]|\\[\x00-\xff])*""#)]
#[logos(skip br"/(/[^\n]*)?")]
enum OnlyWords {
    #[regex(br"[a-z_][a-z0-9_]*")]
    Word,
}

pub fn words(_: &mut Stateless, cx: &mut Tally, bytes: &[u8]) {
    for token in OnlyWords::lexer(bytes) {
        if let Ok(OnlyWords::Word) = token {
            entered!(cx, Word);
        }
    }
}

#[derive(Logos)]
#[logos(source = [u8])]
#[logos(skip br"[ \n]+")]
enum Token {
    #[regex(br"[a-z_][a-z0-9_]*")]
    Word,
    #[regex(br"[0-9]+(\.[0-9]*)?")]
    Number,
    #[regex(br#""([^"\\]|\\[\x00-\xff])*""#)]
    Text,
    #[regex(br"/(/[^\n]*)?")]
    SlashOrComment,
    #[regex(br#"[^a-z0-9_"/ \n]"#)]
    Symbol,
}

pub fn tokens(_: &mut Stateless, cx: &mut Tally, bytes: &[u8]) {
    for token in Token::lexer(bytes) {
        match token {
            Ok(Token::Word) => entered!(cx, Word),
            Ok(Token::Number) => entered!(cx, Integer),
            Ok(Token::Text) => entered!(cx, Text),
            Ok(Token::SlashOrComment) => entered!(cx, Slash),
            Ok(Token::Symbol) => entered!(cx, Symbol),
            Err(()) => {}
        }
    }
}
