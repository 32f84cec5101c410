//! What is gathered for the whole machine while its lines are read.

use std::cell::LazyCell;
use std::path::Path;

use proc_macro2::{Span, TokenTree};

use super::facts::Name;
use super::tree::{Lost, MAX_LEVELS, MAX_STATES, PartSettings, Settings};
use super::user_code::{PatternCode, Piece, UserCode};
use crate::diagnostics::{Diagnostic, Diagnostics, Location, Reported};
use crate::ids::{CodeId, OWN_TEXT, OriginId, PatternId};

pub type Parsed<T> = Result<T, Reported>;

pub struct Parser<'a> {
    pub user_code: &'a mut UserCode,
    pub diagnostics: &'a mut Diagnostics,
    /// Those that have been read so far.
    pub settings: Settings,
    /// Likewise, while a part is being read.
    pub part: Option<PartSettings>,
    pub origin: OriginId,
    /// `None` while they are being looked for.
    pub file_settings: Option<LazyCell<FileSettings, Box<dyn FnOnce() -> FileSettings>>>,
    /// Where the paths of chart files start, if cargo does not say.
    pub folder: Option<&'a Path>,
    pub lost: Lost,
    pub state_count: usize,
    past_limit: bool,
}

/// The settings that a chart file depends on. They may stand after its `include`.
#[derive(Clone)]
#[cfg_attr(not(feature = "json"), allow(dead_code))]
pub struct FileSettings {
    pub context: Option<Name>,
    pub time: Option<Vec<TokenTree>>,
    /// False if one of them may have been lost.
    pub are_complete: bool,
}

impl<'a> Parser<'a> {
    pub fn new(user_code: &'a mut UserCode, diagnostics: &'a mut Diagnostics) -> Self {
        Self {
            user_code,
            diagnostics,
            settings: Settings::default(),
            part: None,
            origin: OWN_TEXT,
            file_settings: None,
            folder: None,
            lost: Lost::Nothing,
            state_count: 0,
            past_limit: false,
        }
    }

    pub fn error(&mut self, at: &Location, message: &str) -> &mut Diagnostic {
        self.diagnostics.error(at, message)
    }

    pub fn error_at(&mut self, token: Span, message: &str) -> &mut Diagnostic {
        self.error(&token.into(), message)
    }

    pub fn lose(&mut self, lost: Lost) {
        self.lost = self.lost.max(lost);
    }

    pub fn add_code(&mut self, pieces: Vec<Piece>) -> CodeId {
        self.user_code.code.push(pieces);
        CodeId(self.user_code.code.len() - 1)
    }

    pub fn add_pattern(&mut self, written: &[TokenTree], is_for_error: bool) -> PatternId {
        let mut pattern = PatternCode { is_for_error, ..PatternCode::default() };
        pattern.written.extend_from_slice(written);
        self.user_code.patterns.push(pattern);
        PatternId(self.user_code.patterns.len() - 1)
    }

    pub fn mention(&mut self, name: &Name, may_be_tag: bool) {
        if self.origin == OWN_TEXT {
            self.user_code.mentions.push((name.clone(), may_be_tag));
        }
    }

    /// Refuses a state that is past the limits.
    pub fn count_state(&mut self, name: &Name, level: usize) -> Parsed<()> {
        self.state_count += 1;
        let message = if self.state_count > MAX_STATES {
            format!("a machine has at most {MAX_STATES} states, and `{name}` is one more")
        } else if level > MAX_LEVELS {
            format!("states nest at most {MAX_LEVELS} levels deep, and `{name}` lies deeper")
        } else {
            return Ok(());
        };
        self.lose(Lost::Interface);
        if !self.past_limit {
            self.error(&name.at, &message).help("move some states into a machine of their own");
        }
        self.past_limit = true;
        Err(Reported)
    }
}
