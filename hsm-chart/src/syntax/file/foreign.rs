//! Charts in other formats. Their faults as chart files would hide what is really wrong.

use jsonc_parser::Scanner;
use jsonc_parser::ast::Value;
use jsonc_parser::tokens::Token;

use super::source::Source;
use crate::diagnostics::{Diagnostics, Reported};

#[derive(Clone, Copy)]
pub enum Format {
    Scxml,
    Xml,
    XState,
    Rust,
}

impl Format {
    /// For text that is not JSON.
    pub fn of_text(text: &str) -> Option<Self> {
        let text = after_comments(text);
        let (word, rest) =
            text.split_at(text.find(|letter: char| !letter.is_alphabetic()).unwrap_or(0));
        let starts_with_keyword = !word.is_empty() && rest.starts_with([' ', '(']);
        // A damaged chart file is better served by the error about its damage.
        if text.contains(r#""children""#) || text.starts_with("```") || text.starts_with("<<") {
            None
        } else if text.starts_with('<') {
            Some(if text.contains("scxml") { Self::Scxml } else { Self::Xml })
        } else if text.contains("createMachine") || text.contains("states: {") {
            Some(Self::XState)
        } else if text.starts_with(['{', '[']) {
            None
        } else {
            let is_rust = text.contains("hsm!")
                || text.starts_with("#[")
                || (starts_with_keyword && RUST_STARTS.contains(&word));
            is_rust.then_some(Self::Rust)
        }
    }

    /// XState lists states and events as the keys of an object.
    pub fn of_json(top: &Value<'_>) -> Option<Self> {
        let top = top.as_object()?;
        ["states", "on"].iter().any(|key| top.get_object(key).is_some()).then_some(Self::XState)
    }

    pub fn refuse(self, source: &Source, diagnostics: &mut Diagnostics) -> Reported {
        const REWRITE: &str = r#"write it as JSON like { "initial": "Idle", "children": [{ "name": "Idle", "transitions": [..] }] }"#;
        const IMPORT: &str = "`cargo hsm import` turns it into a Rust module";
        let (what, help) = match self {
            Self::Scxml => ("SCXML", IMPORT),
            Self::Xml => ("XML", REWRITE),
            Self::XState => ("an XState machine", IMPORT),
            Self::Rust => ("Rust", "`include` reads only JSON; write these lines in the `hsm!`"),
        };
        let message = format!("this is {what}, not a chart file");
        diagnostics.error(&source.location(0), &message).help(help).into()
    }
}

/// The words that a file of Rust, or of a chart's lines, is likely to start with.
const RUST_STARTS: &[&str] = &[
    "use", "pub", "mod", "enum", "struct", "fn", "impl", "machine", "context", "event", "time",
    "initial", "state", "parallel", "final", "enter", "exit", "update", "on", "when", "after",
    "every", "always", "done",
];

fn after_comments(text: &str) -> &str {
    let (mut scanner, mut end) = (Scanner::new(text), 0);
    while let Ok(Some(Token::CommentLine(_) | Token::CommentBlock(_))) = scanner.scan() {
        end = scanner.token_end();
    }
    text[end..].trim_start()
}
