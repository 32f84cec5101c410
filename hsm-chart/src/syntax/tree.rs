//! A chart as it was written. Its Rust lies in the side table.

use proc_macro2::TokenTree;

use super::facts::{Attrs, Binding, Code, Name, Type};
use crate::diagnostics::Location;
use crate::ids::{OriginId, PatternId};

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
    pub time: Option<Type>,
    pub queue: Option<Queue>,
    pub module: Option<Name>,
    pub traces: Vec<Trace>,
    pub derives: Vec<Derive>,
    /// From `#[hsm(state_derive(..))]`.
    pub state_derives: Vec<Derive>,
    /// The chart files that it includes, relative to the crate's manifest.
    pub files: Vec<String>,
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
    pub resumes: Vec<Resume>,
    pub handlers: Vec<Line>,
    pub children: Vec<State>,
    /// The part that it uses, until that has been put in.
    pub call: Option<PartCall>,
    /// From then on, the part's name.
    pub part: Option<String>,
    pub lost: Lost,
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
            resumes: Vec::new(),
            handlers: Vec::new(),
            children: Vec::new(),
            call: None,
            part: None,
            lost: Lost::Nothing,
        }
    }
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

/// An `enter` or an `exit`.
pub struct Hook {
    pub attrs: Attrs,
    pub at: Location,
    /// Its `from` or `to`.
    pub endpoint: Option<Name>,
    pub block: Code,
}

pub struct Resume {
    pub attrs: Attrs,
    pub at: Location,
    pub condition: Condition,
}

pub struct Condition {
    /// The user's `if` or `when`, whose edition decides whether `let` chains compile.
    pub keyword: Location,
    pub code: Code,
    /// What its `let`s may bind, in written order.
    pub bindings: Vec<Binding>,
}

/// A handler or an `initial` line.
pub struct Line {
    pub origin: OriginId,
    pub attrs: Attrs,
    /// The line up to its `=>`, or `initial` and its places.
    pub at: Location,
    /// The line up to its `=>`, or `initial` and its condition.
    pub head: String,
    pub trigger: Trigger,
    pub condition: Option<Condition>,
    pub body: Body,
    /// One for a jump, and one for each `goto!` of a block.
    pub goals: Vec<Goal>,
}

pub enum Trigger {
    /// Its goal is `within` its own state.
    Initial,
    On {
        first: bool,
        pattern: PatternId,
    },
    Update {
        dt: Option<Name>,
    },
    When,
    Timer(Timer),
    Always,
    Done,
}

/// An `after`, or if it `repeats` an `every`.
pub struct Timer {
    pub repeats: bool,
    pub duration: Code,
    pub kind: Duration,
    /// The duration, if it is a literal; in seconds if it is a `Duration` made of one.
    pub value: Option<f64>,
}

/// Durations that are the same each time need no storage.
#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub enum Duration {
    /// A literal above zero.
    Positive,
    /// Arithmetic on literals and constants.
    Constant,
    Computed,
}

pub enum Body {
    Jump { action: Option<Code> },
    Block(Code),
    Defer,
}

pub struct Goal {
    pub text: String,
    pub within: bool,
    /// Left to right, so the target is first.
    pub places: Vec<Place>,
}

impl Goal {
    /// Its text by the names that its places have now.
    pub fn spelt(&self, is_initial: bool) -> String {
        match (is_initial, self.within) {
            (true, _) => self.spelt_below(0),
            (false, true) => format!("within {}", self.spelt_place(0)),
            (false, false) => self.spelt_place(0),
        }
    }

    fn spelt_place(&self, index: usize) -> String {
        let (Place { name, arguments_text, .. }, below) =
            (&self.places[index], self.spelt_below(index));
        format!("{name}{arguments_text}{}{below}", if below.is_empty() { "" } else { " at " })
    }

    fn spelt_below(&self, owner: usize) -> String {
        let mut list = Vec::new();
        for index in owner + 1..self.places.len() {
            if self.places[index].under == Some(owner) {
                list.push(self.spelt_place(index));
            }
        }
        match &self.places[owner].history {
            Some(history) => format!("{}history", if history.deep { "deep " } else { "" }),
            None if list.len() > 1 => format!("({})", list.join(", ")),
            None => list.concat(),
        }
    }
}

pub struct Place {
    pub name: Name,
    /// The name and its arguments.
    pub at: Location,
    pub arguments: Vec<Code>,
    /// With their parentheses.
    pub arguments_text: String,
    /// The index of the place whose `at` names this one.
    pub under: Option<usize>,
    pub history: Option<History>,
}

impl Place {
    /// Just a name, as a goal's target.
    pub fn bare(name: Name) -> Self {
        Self {
            at: name.at.clone(),
            name,
            arguments: Vec::new(),
            arguments_text: String::new(),
            under: None,
            history: None,
        }
    }
}

pub struct History {
    pub deep: bool,
    /// From `deep`, if it is there, to `history`.
    pub at: Location,
}
