//! The side table of the user's Rust. The tree and the model refer to it by id, and only `emit`
//! reads it.

use proc_macro2::{Delimiter, Ident, Span, TokenStream, TokenTree};

use super::facts::Name;
use crate::diagnostics::Location;

pub struct UserCode {
    pub vis: TokenStream,
    pub generics: syn::Generics,
    /// From `#[hsm(crate = path)]`.
    pub crate_path: Option<TokenStream>,
    /// From `#[hsm(state_derive(..))]`, each holding just its path.
    pub state_derives: Vec<Attr>,
    /// Plain Rust that stands in the macro beside the machine, and has been reported.
    pub stray_items: TokenStream,
    /// Further machines, likewise.
    pub stray_machines: Option<TokenStream>,
    /// By `OriginId`: what stands between each `use` and its `;`.
    pub imports: Vec<Vec<Vec<TokenTree>>>,
    /// By `CodeId`.
    pub code: Vec<Vec<Piece>>,
    /// By `TypeId`. Empty for a type that could not be read.
    pub types: Vec<Vec<TokenTree>>,
    /// By `PatternId`.
    pub patterns: Vec<PatternCode>,
    /// By `AttrsId`.
    pub attrs: Vec<AttrsCode>,
    /// For editors: each name that the chart's own text has in a goal, or with `true` in an `is_in!`, also
    /// on a line that could not be read to its end.
    pub mentions: Vec<(Name, bool)>,
    /// For editors: the states whose declarations were skipped with such a line.
    pub lost_states: Vec<String>,
}

impl Default for UserCode {
    fn default() -> Self {
        Self {
            vis: TokenStream::new(),
            generics: syn::Generics::default(),
            crate_path: None,
            state_derives: Vec::new(),
            stray_items: TokenStream::new(),
            stray_machines: None,
            imports: vec![Vec::new()],
            code: Vec::new(),
            types: Vec::new(),
            patterns: Vec::new(),
            attrs: vec![AttrsCode::default()],
            mentions: Vec::new(),
            lost_states: Vec::new(),
        }
    }
}

/// User code is kept as it was written, but for the places where the compiler has to write something.
pub enum Piece {
    /// With no such place anywhere inside it.
    Token(TokenTree),
    Group {
        delimiter: Delimiter,
        span: Span,
        pieces: Vec<Piece>,
    },
    /// Indexes the handler's goals.
    Goto {
        goal: usize,
        span: Span,
    },
    Pass(Span),
    Raise {
        event: Vec<Piece>,
        span: Span,
    },
    IsIn {
        name: String,
        span: Span,
    },
    Elapsed(Span),
    /// A `return` without a value.
    Return(Span),
    /// The tokens of a `?` or an `.await`, which only some machines allow.
    Try(TokenTree),
    Await(Vec<TokenTree>),
    /// In a pattern, the path of the event or error type, which goes before the variant at this span.
    EventType(Span),
    /// An expression that ends in an operator. It has been reported, but an editor completes there.
    Unfinished(Vec<Piece>),
    /// A form that has been reported.
    Faulty,
}

impl Piece {
    /// Whether the compiler has nothing to write among them.
    pub fn are_plain(pieces: &[Self]) -> bool {
        pieces.iter().all(|piece| matches!(piece, Self::Token(_)))
    }
}

#[derive(Default)]
pub struct PatternCode {
    pub written: Vec<TokenTree>,
    /// It is that of a `catch` line.
    pub is_for_error: bool,
    /// For a line of a chart file, the name of a macro to write the pattern with. rustc names that
    /// macro in any error about the event, and has no other way to point into the file.
    pub tracer: Option<Ident>,
    /// As plain Rust. This and `variants` are filled in once the event type is known.
    pub rust: Vec<Piece>,
    /// For each alternative, a pattern for all events of the variant that it names, if it names one.
    pub variants: Vec<Vec<Piece>>,
}

#[derive(Clone, Default)]
pub struct AttrsCode {
    /// Of a field's accessor.
    pub vis: TokenStream,
    /// The predicates of its `#[cfg]`s.
    pub cfg: Vec<TokenStream>,
    /// One for each derived trait, holding just its path.
    pub derives: Vec<Attr>,
    pub serde: Vec<SerdeCode>,
    /// For the item that is generated.
    pub forwarded: Vec<Attr>,
}

/// One attribute. A `cfg_attr` gives one for each that it holds.
#[derive(Clone)]
pub struct Attr {
    /// `doc`, `allow` and so on, but empty if it starts with a longer path. For a derived trait, the
    /// last name of its path.
    pub name: String,
    /// What stands between the brackets.
    pub tokens: Vec<TokenTree>,
    /// The predicates of the `cfg_attr`s around it.
    pub only_if: Vec<TokenStream>,
    pub at: Location,
}

impl Attr {
    pub fn is_lint_level(&self) -> bool {
        matches!(self.name.as_str(), "allow" | "warn" | "deny" | "forbid" | "expect")
    }
}

/// One option of a `#[serde(..)]`.
#[derive(Clone)]
pub struct SerdeCode {
    /// `None` if it is unknown or malformed.
    pub key: Option<SerdeKey>,
    /// The predicates of the `cfg_attr`s around it.
    pub only_if: Vec<TokenStream>,
}

#[derive(Clone)]
pub enum SerdeKey {
    Skip,
    /// With the path of a function, or else by the `Default` trait.
    Default(Option<TokenStream>),
    /// The path of a module.
    With(TokenStream),
}
