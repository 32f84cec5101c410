//! Handlers and `initial` lines, as they were written.

use std::ops::Range;

use crate::diagnostics::Location;
use crate::ids::{OWN_TEXT, OriginId, PatternId};
use crate::syntax::facts::{Attrs, Binding, Code, Name};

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
    /// One for a jump, one for each arm of a choice, and one for each `goto!` of a block.
    pub goals: Vec<Goal>,
}

impl Line {
    /// An `initial` line of that state, which has one place, or one for each arm of its choice.
    pub fn initial(
        state: &Name,
        at: Location,
        choice: Option<Box<Choice>>,
        places: Vec<Place>,
    ) -> Self {
        let mut goals = Vec::new();
        for place in places {
            let own = Place { at: at.clone(), ..Place::bare(state.clone()) };
            let places = vec![own, Place { under: Some(0), ..place }];
            let goal =
                Goal { text: String::new(), within: true, stacking: Stacking::Clear, places };
            goals.push(Goal { text: goal.spelt(true), ..goal });
        }
        Self {
            origin: OWN_TEXT,
            attrs: Attrs::default(),
            at,
            head: "initial".to_owned(),
            trigger: Trigger::Initial,
            condition: None,
            body: Body::Jump { action: None, choice },
            goals,
        }
    }
}

/// For editors: what was read of a line that broke off.
pub struct LostLine {
    pub pattern: Option<PatternId>,
    /// The numbers of its `CodeId`s.
    pub code: Range<usize>,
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
    /// With the duration after its `for`.
    When(Option<Box<Code>>),
    Timer(Box<Timer>),
    /// A `timer` line, with the name of its field.
    Named(Name),
    Always,
    Done,
    Catch(PatternId),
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
    Jump { action: Option<Code>, choice: Option<Box<Choice>> },
    Block(Code),
    Defer,
    Buffer(Expression),
}

/// An expression that diagrams show.
pub struct Expression {
    pub code: Code,
    pub text: String,
    /// It is spelt like arithmetic on literals and constants.
    pub is_constant: bool,
}

/// `best { .. }` or `random(..) { .. }`. Each arm is one of its line's goals.
pub struct Choice {
    pub at: Location,
    /// `None` for `best`.
    pub roll: Option<Expression>,
    pub scores: Vec<Score>,
    /// A chart file has taken an arm out.
    pub has_disabled_arm: bool,
}

pub struct Score {
    pub value: Expression,
    /// It is a literal above zero.
    pub is_positive: bool,
}

/// What a goal does to the stack of its LCA.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Stacking {
    /// All that is on it exits.
    Clear,
    Push,
    /// Such a goal is `within` the LCA, which only the model can find.
    Pop,
}

pub struct Goal {
    pub text: String,
    pub within: bool,
    pub stacking: Stacking,
    /// Left to right, so the target is first.
    pub places: Vec<Place>,
}

impl Goal {
    /// Its text by the names that its places have now.
    pub fn spelt(&self, is_initial: bool) -> String {
        match (is_initial, self.within) {
            (true, _) => self.spelt_below(0),
            _ if self.stacking == Stacking::Pop => "pop".to_owned(),
            _ if self.stacking == Stacking::Push => format!("push {}", self.spelt_place(0)),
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
