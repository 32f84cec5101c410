//! What is kept while one file is read.

use proc_macro2::Span;

use super::source::Source;
use crate::diagnostics::{Location, Reported};
use crate::syntax::facts::{Attrs, Lint};
use crate::syntax::parser::{FileSettings, Parser};
use crate::syntax::tree::{DisabledTarget, MAX_STATES};

/// A file with more faults is hardly a chart, and the rest would only bury these.
const MAX_ERRORS: usize = 100;

pub struct Reader<'r, 'a> {
    pub parser: &'r mut Parser<'a>,
    pub source: &'r Source,
    pub settings: FileSettings,
    /// Whether a missing context needs no further error.
    pub context_reported: bool,
    pub disabled_targets: Vec<DisabledTarget>,
    /// On the `include`.
    allowed: &'r [Lint],
    /// How many errors there were before this file.
    earlier_errors: usize,
}

impl<'r, 'a> Reader<'r, 'a> {
    pub fn new(
        source: &'r Source,
        settings: FileSettings,
        allowed: &'r [Lint],
        parser: &'r mut Parser<'a>,
    ) -> Self {
        let earlier_errors = parser.diagnostics.list.len();
        let context_reported = !settings.are_complete;
        let disabled_targets = Vec::new();
        Self {
            parser,
            source,
            settings,
            context_reported,
            disabled_targets,
            allowed,
            earlier_errors,
        }
    }

    pub fn at(&self, offset: usize) -> Location {
        self.source.location(offset)
    }

    pub fn fault(&mut self, offset: usize, message: String, help: impl AsRef<str>) -> Reported {
        if self.gave_up() {
            return Reported;
        }
        self.parser.error(&self.source.location(offset), &message).help(help.as_ref()).into()
    }

    pub fn gave_up(&self) -> bool {
        self.parser.diagnostics.list.len() - self.earlier_errors >= MAX_ERRORS
            || self.parser.state_count > MAX_STATES
    }

    /// For each state and line of the file.
    pub fn attrs(&self) -> Attrs {
        Attrs { allowed: self.allowed.to_vec(), ..Attrs::default() }
    }

    /// For tokens that the file did not name. They cannot meet the user's variables, or lints.
    pub fn hidden_span(&self) -> Span {
        Span::mixed_site().located_at(self.source.span)
    }
}
