//! A Rust file as tokens.

use std::path::{Path, PathBuf};

use hsm_chart::tokens::list;
use proc_macro2::{Span, TokenStream, TokenTree};

use super::items::{self, Call, Item};
use crate::report::{Place, Report};
use crate::source::Source;

/// It bounds all recursion over a file's tokens, and is twice what a chart may have.
const MAX_NESTING: usize = 512;

pub struct RustFile {
    pub source: Source,
    pub tokens: Vec<TokenTree>,
    pub(super) items: Vec<Item>,
}

impl RustFile {
    pub fn new(source: Source) -> Result<Self, Report> {
        let stream = source.text.parse::<TokenStream>().map_err(|error| {
            Report::error("this cannot be read as Rust")
                .at(source.place(error.span().byte_range()))
                .help("look for a stray character, or a bracket, string or comment without its end")
        })?;
        if let Some(bracket) = first_too_deep(stream.clone(), 0) {
            let error = Report::error(format!("brackets nest more than {MAX_NESTING} deep here"));
            return Err(error.at(source.place(bracket.byte_range())));
        }
        let tokens = list(stream);
        let items = items::find_in_file(&tokens);
        Ok(Self { source, tokens, items })
    }

    /// Each `hsm!`, in written order.
    pub fn calls(&self) -> Vec<&Call> {
        self.items.iter().flat_map(Item::calls).collect()
    }

    pub fn holds(&self, span: Span) -> bool {
        self.tokens.first().is_some_and(|token| token.span().file() == span.file())
    }

    pub fn place(&self, span: Span) -> Place {
        self.source.place(span.byte_range())
    }
}

fn first_too_deep(tokens: TokenStream, depth: usize) -> Option<Span> {
    tokens.into_iter().find_map(|token| match token {
        TokenTree::Group(group) if depth == MAX_NESTING => Some(group.span_open()),
        TokenTree::Group(group) => first_too_deep(group.stream(), depth + 1),
        _ => None,
    })
}

/// The one path of a file, whatever links lead to it.
pub fn canonical(path: &Path) -> Result<PathBuf, Report> {
    dunce::canonicalize(path)
        .map_err(|error| Report::error(format!("cannot read `{}`: {error}", path.display())))
}

/// For messages: from the current folder, if it lies in that.
pub fn shown(path: &Path) -> &Path {
    dunce::canonicalize(".").ok().and_then(|here| path.strip_prefix(here).ok()).unwrap_or(path)
}
