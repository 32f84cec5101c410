//! What the later stages know of the user's Rust: an id into the side table, and a few facts.

use std::fmt;

use crate::diagnostics::Location;
use crate::ids::{AttrsId, CodeId, OriginId, TypeId};
use crate::words::starts_uppercase;

/// Its `at` also carries its hygiene.
#[derive(Clone)]
pub struct Name {
    /// Without any `r#`.
    pub text: String,
    pub at: Location,
}

impl fmt::Display for Name {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.text)
    }
}

/// A set of words, kept sorted.
#[derive(Clone, Default)]
pub struct Words(Vec<String>);

impl From<Vec<String>> for Words {
    /// Unlike an `insert` for each, this is fast however many there are.
    fn from(mut words: Vec<String>) -> Self {
        words.sort_unstable();
        words.dedup();
        Self(words)
    }
}

impl Words {
    pub fn insert(&mut self, word: &str) {
        if let Err(index) = self.search(word) {
            self.0.insert(index, word.to_owned());
        }
    }

    pub fn has(&self, word: &str) -> bool {
        self.search(word).is_ok()
    }

    pub fn all(&self) -> &[String] {
        &self.0
    }

    fn search(&self, word: &str) -> Result<usize, usize> {
        self.0.binary_search_by(|known| known.as_str().cmp(word))
    }
}

/// A block or an expression. What it uses includes the arguments of its `goto!`s.
pub struct Code {
    pub id: CodeId,
    pub origin: OriginId,
    pub at: Location,
    /// Every word that could be a variable.
    pub words: Words,
    /// Those that it may change: they stand after `mut`, or before `.`, `[`, `(` or an assignment.
    pub changed_words: Words,
    /// Those that stand after a unary `*`, as hardly any constant does.
    pub dereferenced_words: Words,
    /// Those that a format string captures.
    pub captured_words: Words,
    /// It calls a macro, which may return.
    pub calls_macro: bool,
    /// It calls a macro that is not the standard library's, and so may use names that are not among
    /// its `words`.
    pub calls_unknown_macro: bool,
    /// It has `return`, or a `?` that may be its own.
    pub may_return: bool,
    /// It has an `.await` that may be its own.
    pub may_await: bool,
    /// For the argument `move NAME`, which has no Rust.
    pub moved: Option<Name>,
    pub is_in: Vec<IsIn>,
    pub uses_elapsed: bool,
    pub first_raise: Option<Location>,
    pub can_pass: bool,
    pub token_count: usize,
    pub is_empty_block: bool,
    pub has_inner_attribute: bool,
    /// Some of it has been reported.
    pub is_faulty: bool,
}

impl Code {
    /// Whether a `return` or a `?` may leave it, if only through a macro.
    pub fn can_return(&self) -> bool {
        self.may_return || self.calls_macro
    }

    pub fn can_await(&self) -> bool {
        self.may_await || self.calls_unknown_macro
    }
}

/// What one `is_in!` asks about.
#[derive(Clone)]
pub struct IsIn {
    pub written: Name,
    /// The same, but for a state of a part with its host's name in front.
    pub name: String,
    /// It stands in a part that has no such state.
    pub must_be_tag: bool,
}

#[derive(Clone)]
pub struct Type {
    pub id: TypeId,
    pub origin: OriginId,
    pub at: Location,
    /// As rustfmt would print it. Empty if it could not be read.
    pub text: String,
    /// Every name in it, at any depth, other than those of lifetimes.
    pub words: Words,
    /// The last name of its path, if it is a plain path with or without generic arguments.
    pub name: Option<String>,
    /// Its size, if it is a number, `bool` or `char`.
    pub primitive_size: Option<usize>,
    /// False if it is plainly unsized or leaves out a lifetime.
    pub can_be_stored: bool,
    /// False if it is plainly unsized.
    pub is_sized: bool,
    /// It is the `StateTimer` of a `timer` line, and has no tokens.
    pub is_timer: bool,
    /// False if it plainly cannot be a machine's time. Any other name may be an alias.
    pub may_be_time: bool,
}

impl Type {
    pub fn is_unknown(&self) -> bool {
        self.text.is_empty()
    }

    /// Types with the same key are the same. One text may mean another type in each part.
    pub fn key(&self) -> String {
        format!("{} {}", self.origin.0, self.text)
    }
}

/// A name in a pattern that may be a binding. Only rustc knows which names are constants.
#[derive(Clone)]
pub struct Binding {
    pub name: Name,
    /// Only a binding can be written so: with `ref`, `mut` or `@`, as a field's shorthand, or
    /// starting with `_`.
    pub is_certain: bool,
    /// It is declared `mut`.
    pub is_mut: bool,
}

impl Binding {
    /// Whether it is certain, or a variable by Rust's naming convention.
    pub fn is_variable(&self) -> bool {
        self.is_certain || !starts_uppercase(&self.name.text)
    }
}

#[derive(Clone, Default)]
pub struct Attrs {
    pub id: AttrsId,
    /// The text of the predicate of each `#[cfg]`.
    pub cfg: Vec<String>,
    pub allowed: Vec<Lint>,
    pub aliases: Vec<Alias>,
}

/// A name that the machine, a state or a field has in older saves.
#[derive(Clone)]
pub struct Alias {
    pub name: Name,
    /// It counts in the builds that the `cfg` of each of these allows.
    pub only_if: Vec<AttrsId>,
    /// It was made by putting a host's name in front of another.
    pub is_derived: bool,
}

impl Attrs {
    /// Whether some builds may leave the item out.
    pub fn is_conditional(&self) -> bool {
        !self.cfg.is_empty()
    }
}

/// A check that `#[hsm(allow(..))]` turns off.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Lint {
    Unreachable,
    Shadowed,
    Endless,
    SelfHistory,
    DeadTimer,
    Cooling,
}

impl Lint {
    pub const ALL: [Self; 6] = [
        Self::Unreachable,
        Self::Shadowed,
        Self::Endless,
        Self::SelfHistory,
        Self::DeadTimer,
        Self::Cooling,
    ];

    pub const fn name(self) -> &'static str {
        match self {
            Self::Unreachable => "unreachable",
            Self::Shadowed => "shadowed",
            Self::Endless => "endless",
            Self::SelfHistory => "self_history",
            Self::DeadTimer => "dead_timer",
            Self::Cooling => "cooling",
        }
    }
}
