//! A piece of a chart, disguised as Rust for rustfmt.

use std::ops::RangeInclusive;

use hsm_chart::tokens::{follows_word, is_ident, is_op, is_word, list, split_arguments};
use proc_macro2::{Delimiter, TokenTree};

use super::sheet::Sheet;

#[derive(Clone, Copy, PartialEq)]
pub enum Kind {
    /// What stands between a block's braces, or a `use` line.
    Statements,
    Expression,
    /// An expression but for its `at`s and the like.
    Goal,
    Condition,
    Pattern,
    Type,
    /// What follows `let`.
    Let,
    /// From the name to the parameters.
    Signature,
    /// One of a `where` clause.
    Bound,
    Attribute,
}

pub struct Fragment {
    pub cells: RangeInclusive<usize>,
    /// Of the row that it starts on, if it takes several.
    pub indent: usize,
    /// The Rust that makes a statement of it. `before` is as wide as what the chart has there.
    pub before: String,
    pub after: &'static str,
    /// What rustfmt gets in place of a cell. For an empty one it gets nothing.
    pub stand_ins: Vec<(usize, &'static str)>,
}

impl Fragment {
    /// `lead` is the number of columns between the indent and the first token.
    pub fn new(
        kind: Kind,
        tokens: &[TokenTree],
        cells: RangeInclusive<usize>,
        (indent, lead): (usize, usize),
        sheet: &Sheet<'_>,
    ) -> Self {
        let pad = |symbol: &str, taken: usize| symbol.repeat(lead.saturating_sub(taken));
        let has_params = tokens.last().and_then(in_parentheses).is_some();
        let (before, after) = match kind {
            Kind::Statements => (String::new(), ""),
            // A `!` keeps an `if` from being read as a statement, but cannot stand before `..`.
            Kind::Expression if is_op(tokens, "..") => ("_ = ".to_owned(), ";"),
            Kind::Expression | Kind::Goal => ("!".repeat(lead.max(1)), ";"),
            Kind::Condition if lead <= "if ".len() => ("if ".to_owned(), " {}"),
            Kind::Condition => ("while ".to_owned(), " {}"),
            Kind::Pattern => ("for ".to_owned(), " in x {}"),
            Kind::Type => (format!("let {}_: ", pad("&", 7)), ";"),
            Kind::Let => (format!("let {}", pad("&", 4)), ";"),
            Kind::Signature => {
                (format!("fn {}", pad("_", 3)), if has_params { " {}" } else { "() {}" })
            }
            Kind::Bound => ("fn f() where ".to_owned(), " {}"),
            Kind::Attribute => (String::new(), " struct S;"),
        };
        let mut disguise = Disguise { sheet, stand_ins: Vec::new() };
        match kind {
            Kind::Goal => disguise.goal(tokens),
            Kind::Signature => disguise.signature(tokens),
            _ => {}
        }
        disguise.gotos(tokens);
        disguise.stand_ins.sort_unstable();
        Self { cells, indent, before, after, stand_ins: disguise.stand_ins }
    }
}

/// Replaces the words that Rust lacks with Rust of the same width.
struct Disguise<'a> {
    sheet: &'a Sheet<'a>,
    stand_ins: Vec<(usize, &'static str)>,
}

impl Disguise<'_> {
    fn replace(&mut self, token: &TokenTree, rust: &'static str) {
        let cells = self.sheet.first(token.span())..=self.sheet.last(token.span());
        self.stand_ins.extend(cells.map(|cell| (cell, rust)));
    }

    fn gotos(&mut self, tokens: &[TokenTree]) {
        for (index, token) in tokens.iter().enumerate() {
            let TokenTree::Group(group) = token else { continue };
            let (inside, head) = (list(group.stream()), &tokens[index.saturating_sub(2)..]);
            if is_word(head, "goto") && is_op(&head[1..], "!") {
                self.goal(&inside);
            }
            self.gotos(&inside);
        }
    }

    fn goal(&mut self, tokens: &[TokenTree]) {
        for (index, token) in tokens.iter().enumerate() {
            let follows_name = index > 0
                && is_ident(&tokens[index - 1..])
                && !follows_word(tokens, index, &["at"]);
            match (token, in_parentheses(token)) {
                (_, Some(arguments)) if follows_name => {
                    for argument in split_arguments(&arguments) {
                        if argument.len() == 2 && is_word(argument, "move") {
                            self.replace(&argument[0], "&mut");
                        }
                    }
                }
                (_, Some(places)) => self.goal(&places),
                (TokenTree::Ident(word), _) => match word.to_string().as_str() {
                    "at" => self.replace(token, "&&"),
                    "push" | "deep" => self.replace(token, "&mut"),
                    "within" => self.replace(token, "return"),
                    _ => {}
                },
                _ => {}
            }
        }
    }

    fn signature(&mut self, tokens: &[TokenTree]) {
        // The name may be raw, which the padding before it would spoil.
        if tokens[0].to_string().starts_with("r#") {
            self.replace(&tokens[0], "raw");
        }
        let params = tokens.last().and_then(in_parentheses).unwrap_or_default();
        for (index, token) in params.iter().enumerate() {
            if is_word(&params[index..], "pub") {
                self.replace(token, "mut");
            } else if follows_word(&params, index, &["pub"]) && in_parentheses(token).is_some() {
                self.replace(token, "");
            }
        }
    }
}

fn in_parentheses(token: &TokenTree) -> Option<Vec<TokenTree>> {
    match token {
        TokenTree::Group(it) if it.delimiter() == Delimiter::Parenthesis => Some(list(it.stream())),
        _ => None,
    }
}
