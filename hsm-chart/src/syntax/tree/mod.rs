//! A chart as it was written. Its Rust lies in the side table.

mod line;

use proc_macro2::TokenTree;

use super::facts::{Attrs, Code, Name, Type};
use crate::diagnostics::Location;
use crate::ids::{OWN_TEXT, OriginId};
pub use line::*;

/// Neither limit counts the root.
pub const MAX_STATES: usize = 4096;
pub const MAX_LEVELS: usize = 32;

/// What stands in the macro.
pub enum Input {
    Machine(State),
    Part(Part),
}

pub struct Machine {
    pub settings: Settings,
    /// Holds the machine's name, attributes and parameters.
    pub root: State,
    /// The most that was lost anywhere in the chart, if that is a declaration or more.
    pub lost: Lost,
    pub origins: Vec<Origin>,
    /// The root is a part on its own, which is only checked.
    pub is_part: bool,
}

pub struct Part {
    /// Holds the part's name, attributes and parameters.
    pub body: State,
    pub settings: PartSettings,
}

#[derive(Default)]
pub struct PartSettings {
    /// The level of its host.
    pub level: usize,
    /// Its name for the machine's context.
    pub context: Option<Name>,
    /// What stands between each `use` and its `;`.
    pub imports: Vec<Vec<TokenTree>>,
    pub files: Vec<FileText>,
}

/// A part carries its chart files with it, since it may be used in another crate.
#[derive(Clone)]
pub struct FileText {
    pub path: String,
    pub text: String,
}

/// The `= Attack(900, 40)` of a host.
pub struct PartCall {
    pub path: Vec<TokenTree>,
    /// The path and the arguments.
    pub at: Location,
    pub arguments: Vec<Code>,
}

pub struct Origin {
    /// The name by which its code sees the context.
    pub context: Option<Name>,
    /// It has `use` lines.
    pub has_imports: bool,
}

/// The most that could not be read, and has been reported. What seems to be missing may be in it, so
/// the checks keep quiet about that.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Default, Debug)]
pub enum Lost {
    #[default]
    Nothing,
    /// A handler or other code. A state's children, parameters and `initial` lines are all there.
    Code,
    /// In a state, perhaps a child, a parameter or an `initial` line. In the machine, a state, a field
    /// or a setting.
    Declaration,
    /// States, accessors or generics, which the code round the chart can name.
    Interface,
}

/// What holds for the whole machine.
#[derive(Default)]
pub struct Settings {
    pub context: Option<Context>,
    pub event: Option<Type>,
    /// It says `event mut`.
    pub is_event_mut: bool,
    pub error: Option<Type>,
    pub is_async: bool,
    /// Where it says `overflow drop`.
    pub overflow: Option<Location>,
    /// Each `?` and `.await` that applies to the chart's own code.
    pub escapes: Vec<Escape>,
    pub time: Option<Type>,
    pub queue: Option<Queue>,
    pub module: Option<Name>,
    pub traces: Vec<Trace>,
    pub refusals: Option<Refusals>,
    pub derives: Vec<Derive>,
    /// From `#[hsm(state_derive(..))]`.
    pub state_derives: Vec<Derive>,
    /// The chart files that it includes, relative to the crate's manifest.
    pub files: Vec<String>,
}

impl Settings {
    /// What a pattern is matched against.
    pub fn subject(&self, is_for_error: bool) -> Option<&Type> {
        if is_for_error { &self.error } else { &self.event }.as_ref()
    }
}

/// `#[hsm(trace(refusals))]`
pub struct Refusals {
    pub at: Location,
    /// Has the predicates of any `cfg_attr` around it.
    pub attrs: Attrs,
}

pub struct Escape {
    pub is_await: bool,
    pub at: Location,
    /// What kind of code it stands in.
    pub site: &'static str,
}

pub struct Context {
    pub name: Name,
    pub ty: Type,
}

pub struct Queue {
    pub room: Code,
    /// False if it is a literal, but not a `usize` above zero.
    pub may_have_room: bool,
}

pub struct Trace {
    pub attrs: Attrs,
    pub at: Location,
    pub step: Name,
    pub event: Option<Name>,
    pub block: Code,
}

pub struct Derive {
    /// The last name of its path.
    pub name: String,
    pub path: String,
    pub at: Location,
    /// It stands in a `cfg_attr`.
    pub is_conditional: bool,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Keyword {
    State,
    Parallel,
    Final,
}

pub struct State {
    pub attrs: Attrs,
    pub keyword: Keyword,
    pub name: Name,
    pub params: Vec<Field>,
    pub lets: Vec<Field>,
    pub tags: Vec<Tagging>,
    pub initials: Vec<Line>,
    pub enters: Vec<Hook>,
    pub exits: Vec<Hook>,
    pub suspends: Vec<Hook>,
    pub wakes: Vec<Hook>,
    pub resumes: Vec<Resume>,
    pub cooldowns: Vec<Cooldown>,
    pub handlers: Vec<Line>,
    pub children: Vec<State>,
    /// The part that it uses, until that has been put in.
    pub call: Option<PartCall>,
    /// From then on, the part's name.
    pub part: Option<String>,
    /// A chart file disables it, or a state above it.
    pub is_disabled: bool,
    /// Of the files that it includes.
    pub disabled_targets: Vec<DisabledTarget>,
    /// A `push` of it has been taken out.
    pub has_disabled_push: bool,
    pub lost: Lost,
    pub lost_lines: Vec<LostLine>,
    /// The text that declares it.
    pub origin: OriginId,
}

impl State {
    pub fn new(attrs: Attrs, keyword: Keyword, name: Name) -> Self {
        Self {
            attrs,
            keyword,
            name,
            params: Vec::new(),
            lets: Vec::new(),
            tags: Vec::new(),
            initials: Vec::new(),
            enters: Vec::new(),
            exits: Vec::new(),
            suspends: Vec::new(),
            wakes: Vec::new(),
            resumes: Vec::new(),
            cooldowns: Vec::new(),
            handlers: Vec::new(),
            children: Vec::new(),
            call: None,
            part: None,
            is_disabled: false,
            disabled_targets: Vec::new(),
            has_disabled_push: false,
            lost: Lost::Nothing,
            lost_lines: Vec::new(),
            origin: OWN_TEXT,
        }
    }
}

/// Where a transition or an arm would lead if it were not disabled. There may be no such state.
pub struct DisabledTarget {
    pub name: String,
    pub is_pushed: bool,
}

/// A parameter, or with `value` a `let`.
pub struct Field {
    pub attrs: Attrs,
    /// It asks for an accessor.
    pub is_public: bool,
    pub serde: Vec<SerdeOption>,
    pub name: Name,
    pub ty: Type,
    pub value: Option<Code>,
}

/// One name of a `tag` line.
pub struct Tagging {
    pub attrs: Attrs,
    pub name: Name,
}

/// One option of a `#[serde(..)]`.
pub struct SerdeOption {
    /// Its first token.
    pub name: String,
    pub at: Location,
    /// False if it is unknown or malformed.
    pub is_known: bool,
    /// It stands in a `cfg_attr`.
    pub is_conditional: bool,
}

/// An `enter`, `exit`, `suspend` or `wake`.
pub struct Hook {
    pub attrs: Attrs,
    pub at: Location,
    /// Its `from` or `to`.
    pub endpoint: Option<Name>,
    pub block: Code,
}

pub struct Cooldown {
    pub attrs: Attrs,
    pub at: Location,
    pub duration: Expression,
}

pub struct Resume {
    pub attrs: Attrs,
    pub at: Location,
    pub condition: Condition,
}
