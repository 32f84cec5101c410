//! A statechart as SCXML and XState see it, with the place of everything in its file.

use std::collections::HashMap;
use std::ops::{Index, IndexMut};

use hsm_chart::syntax::tree::{MAX_LEVELS, MAX_STATES};

use super::note::{Note, Span};

pub type StateId = usize;
pub type MethodId = usize;
pub type HistoryId = usize;
pub type TimerId = usize;

pub const ROOT: StateId = 0;

/// An id becomes a part of the names of its state's events, so a long one would multiply the input.
const MAX_ID_BYTES: usize = 2048;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Dialect {
    Scxml,
    XState,
}

impl Dialect {
    pub fn name(self) -> &'static str {
        match self {
            Self::Scxml => "SCXML",
            Self::XState => "XState",
        }
    }
}

pub struct Chart {
    pub dialect: Dialect,
    /// The dialect's name, with the version by whose rules the file was read, if they differ.
    pub format: &'static str,
    pub states: Vec<State>,
    pub histories: Vec<History>,
    pub methods: Vec<Method>,
    method_ids: HashMap<Method, MethodId>,
    /// The file's declarations of data, which is the user's to keep.
    pub data: Vec<String>,
    /// The words for naming an event whose own name is generated.
    pub event_hints: HashMap<String, String>,
    /// The names of all events. The translation fills this in.
    pub events: Vec<String>,
    /// The event that each of the root's `timer`s raises. The translation fills this in.
    pub timers: Vec<String>,
}

#[derive(Default)]
pub struct State {
    pub name: String,
    /// Unique in the chart. It is empty for a state that the translation has added.
    pub id: String,
    pub at: Span,
    pub kind: Kind,
    pub parent: Option<StateId>,
    pub children: Vec<StateId>,
    pub docs: Vec<String>,
    pub tags: Vec<String>,
    /// Every composite has one, once it is read.
    pub initial: Vec<Transition>,
    pub entry: Vec<Action>,
    pub exit: Vec<Action>,
    /// In the order in which they are tried.
    pub transitions: Vec<Transition>,
    /// Whether a variable of the root says that this state has been left.
    pub notes_leaving: bool,
    /// Whether a variable of this state counts its regions that are done.
    pub counts_regions: bool,
    pub remarks: Remarks,
}

#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub enum Kind {
    #[default]
    Plain,
    Parallel,
    Final,
}

/// What the output says above a state or a line.
#[derive(Clone, Default)]
pub struct Remarks {
    pub warnings: Vec<Note>,
    /// The analyses that are turned off.
    pub allowed: Vec<&'static str>,
}

pub struct History {
    pub parent: StateId,
    pub depth: Depth,
    pub default: Option<Transition>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Depth {
    Shallow,
    Deep,
}

#[derive(Clone, Default)]
pub struct Transition {
    pub at: Span,
    pub trigger: Trigger,
    pub guard: Option<Guard>,
    pub targets: Vec<Target>,
    /// Whether its state stays active when the targets lie inside it.
    pub is_internal: bool,
    pub actions: Vec<Action>,
    pub docs: Vec<String>,
    /// The translation works this out from the targets.
    pub goal: Option<Goal>,
    pub remarks: Remarks,
}

/// A file has only the first two. To it, being done and a timeout are events.
#[derive(Clone, Default, PartialEq)]
pub enum Trigger {
    #[default]
    Always,
    On(Vec<Pattern>),
    Done,
    After(Delay),
}

#[derive(Clone, PartialEq)]
pub enum Pattern {
    Exact(String),
    /// This name, and all that go on from it with a dot.
    Prefix(String),
    Any,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Delay {
    Milliseconds(u64),
    Ask(MethodId),
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Target {
    pub state: StateId,
    /// One of that state's histories, if that is what the file names.
    pub history: Option<HistoryId>,
}

impl From<StateId> for Target {
    fn from(state: StateId) -> Self {
        Self { state, history: None }
    }
}

/// What follows `=>`: `within Top at Below`.
#[derive(Clone)]
pub struct Goal {
    pub within: bool,
    pub top: Target,
    pub below: Vec<Target>,
    /// The deepest state that stays active.
    pub stays: StateId,
}

#[derive(Clone)]
pub enum Guard {
    Ask(MethodId),
    IsIn(StateId),
    Constant(bool),
    Not(Box<Guard>),
    All(Vec<Guard>),
    Any(Vec<Guard>),
    /// Only the translation writes this.
    WasLeft(StateId),
}

#[derive(Clone)]
pub enum Action {
    Call(MethodId),
    Raise(String),
    /// The branches in order. That of `else` has no guard.
    If(Vec<(Option<Guard>, Vec<Action>)>),

    // The translation replaces these.
    Send(Box<Send>),
    Cancel(String),

    // Only the translation writes these.
    StartTimer(TimerId, Delay),
    StopTimer(TimerId),
    NoteLeft(StateId),
    CountRegion {
        parallel: StateId,
        regions: usize,
    },
    UncountRegion(StateId),
}

/// An event that the machine sends itself, to arrive after the current step.
#[derive(Clone)]
pub struct Send {
    pub at: Span,
    pub event: String,
    pub delay: Option<Delay>,
    /// By which it can be cancelled.
    pub id: Option<String>,
}

/// Something that the user's code has to do or to say.
#[derive(Clone, PartialEq, Eq, Hash)]
pub struct Method {
    pub role: Role,
    /// The words for naming it.
    pub hint: String,
    /// What the file says: a name, prose or a script.
    pub text: String,
    /// Its parameters, if it has any.
    pub detail: String,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Role {
    Action,
    Guard,
    Delay,
}

impl Method {
    pub fn new(role: Role, hint: &str, text: &str) -> Self {
        Self { role, hint: hint.to_owned(), text: text.to_owned(), detail: String::new() }
    }
}

impl Chart {
    pub fn new(dialect: Dialect) -> Self {
        Self {
            dialect,
            format: dialect.name(),
            states: Vec::new(),
            histories: Vec::new(),
            methods: Vec::new(),
            method_ids: HashMap::new(),
            data: Vec::new(),
            event_hints: HashMap::new(),
            events: Vec::new(),
            timers: Vec::new(),
        }
    }

    /// Makes it the last child of its parent, or fails at a limit.
    pub fn add_state(&mut self, state: State) -> Result<StateId, Note> {
        let id = self.states.len();
        if id > MAX_STATES {
            return Err(Note::new(state.at, format!("a machine has at most {MAX_STATES} states")));
        }
        if state.id.len().max(state.name.len()) > MAX_ID_BYTES {
            let message = format!("this state's id or path is longer than {MAX_ID_BYTES} bytes");
            return Err(Note::new(state.at, message));
        }
        if let Some(parent) = state.parent {
            if self.upwards(parent).count() > MAX_LEVELS {
                let message = format!("states nest at most {MAX_LEVELS} levels deep");
                return Err(Note::new(state.at, message));
            }
            self[parent].children.push(id);
        }
        self.states.push(state);
        Ok(id)
    }

    pub fn add_history(&mut self, parent: StateId, depth: Depth) -> Target {
        self.histories.push(History { parent, depth, default: None });
        Target { state: parent, history: Some(self.histories.len() - 1) }
    }

    pub fn add_method(&mut self, method: Method) -> MethodId {
        self.methods.push(method);
        self.methods.len() - 1
    }

    /// Adds it only if there is none like it.
    pub fn method(&mut self, method: Method) -> MethodId {
        let id = *self.method_ids.entry(method.clone()).or_insert(self.methods.len());
        if id == self.methods.len() { self.add_method(method) } else { id }
    }

    pub fn warn(&mut self, state: StateId, at: Span, message: impl Into<String>) {
        self[state].remarks.warnings.push(Note::new(at, message));
    }

    /// The event that announces that the state is done.
    pub fn done_event(&self, state: StateId) -> String {
        match self.dialect {
            Dialect::Scxml => format!("done.state.{}", self[state].id),
            Dialect::XState => format!("xstate.done.state.{}", self[state].id),
        }
    }

    pub fn ids(&self) -> std::ops::Range<StateId> {
        0..self.states.len()
    }

    /// The state, its parent, and so on to the root.
    pub fn upwards(&self, state: StateId) -> impl Iterator<Item = StateId> {
        std::iter::successors(Some(state), |&state| self[state].parent)
    }

    /// Whether `inner` is `outer`, or lies inside it.
    pub fn holds(&self, outer: StateId, inner: StateId) -> bool {
        self.upwards(inner).any(|state| state == outer)
    }

    pub fn is_above(&self, outer: StateId, inner: StateId) -> bool {
        outer != inner && self.holds(outer, inner)
    }

    /// The deepest state that holds both.
    pub fn common(&self, a: StateId, b: StateId) -> StateId {
        let (a_level, b_level) = (self.upwards(a).count(), self.upwards(b).count());
        let from_a = self.upwards(a).skip(a_level.saturating_sub(b_level));
        let from_b = self.upwards(b).skip(b_level.saturating_sub(a_level));
        from_a.zip(from_b).find(|(a, b)| a == b).map_or(ROOT, |(common, _)| common)
    }

    /// The child of `outer` that holds `inner`, which lies inside it.
    pub fn child_towards(&self, outer: StateId, inner: StateId) -> StateId {
        self.upwards(inner).find(|&state| self[state].parent == Some(outer)).unwrap_or(inner)
    }

    /// Whether the two are in different regions of one parallel state.
    pub fn lie_side_by_side(&self, a: StateId, b: StateId) -> bool {
        let common = self.common(a, b);
        self[common].kind == Kind::Parallel && common != a && common != b
    }

    pub fn is_region(&self, state: StateId) -> bool {
        self[state].parent.is_some_and(|parent| self[parent].kind == Kind::Parallel)
    }
}

impl Index<StateId> for Chart {
    type Output = State;

    fn index(&self, state: StateId) -> &State {
        &self.states[state]
    }
}

impl IndexMut<StateId> for Chart {
    fn index_mut(&mut self, state: StateId) -> &mut State {
        &mut self.states[state]
    }
}

impl State {
    /// Whether exactly one of its children is active at a time.
    pub fn is_composite(&self) -> bool {
        self.kind != Kind::Parallel && !self.children.is_empty()
    }

    pub fn lines(&self) -> impl Iterator<Item = &Transition> {
        self.initial.iter().chain(&self.transitions)
    }

    /// Visits each of its actions, also those inside an `if`.
    pub fn each_action<'s>(&'s self, visit: &mut impl FnMut(&'s Action)) {
        fn walk<'s>(actions: &'s [Action], visit: &mut impl FnMut(&'s Action)) {
            for action in actions {
                visit(action);
                if let Action::If(branches) = action {
                    branches.iter().for_each(|(_, actions)| walk(actions, visit));
                }
            }
        }
        walk(&self.entry, visit);
        walk(&self.exit, visit);
        self.lines().for_each(|line| walk(&line.actions, visit));
    }

    pub fn has_action(&self, test: impl Fn(&Action) -> bool) -> bool {
        let mut found = false;
        self.each_action(&mut |action| found |= test(action));
        found
    }

    pub fn has_trigger(&self, test: impl Fn(&Trigger) -> bool) -> bool {
        self.transitions.iter().any(|transition| test(&transition.trigger))
    }
}

impl Transition {
    pub fn to(target: StateId, at: Span) -> Self {
        Self { at, targets: vec![target.into()], ..Self::default() }
    }

    pub fn warn(&mut self, message: impl Into<String>) {
        self.remarks.warnings.push(Note::new(self.at, message));
    }
}

impl Trigger {
    pub fn on(event: String) -> Self {
        Self::On(vec![Pattern::Exact(event)])
    }

    pub fn patterns(&self) -> &[Pattern] {
        match self {
            Self::On(patterns) => patterns,
            _ => &[],
        }
    }

    pub fn is_always(&self) -> bool {
        *self == Self::Always
    }

    pub fn is_after(&self) -> bool {
        matches!(self, Self::After(_))
    }

    pub fn is_wildcard(&self) -> bool {
        self.patterns().contains(&Pattern::Any)
    }
}

impl Pattern {
    pub fn name(&self) -> Option<&str> {
        match self {
            Self::Exact(name) | Self::Prefix(name) => Some(name),
            Self::Any => None,
        }
    }
}

impl Guard {
    /// Both of these, or the one that there is.
    pub fn and(first: Option<Self>, second: Option<Self>) -> Option<Self> {
        match (first, second) {
            (Some(first), Some(second)) => Some(Self::All(vec![first, second])),
            (first, second) => first.or(second),
        }
    }

    pub fn negated(self) -> Self {
        Self::Not(Box::new(self))
    }

    /// Whether it, or any part of it, passes the test.
    pub fn has(&self, test: fn(&Self) -> bool) -> bool {
        match self {
            Self::Not(inner) => inner.has(test),
            Self::All(parts) | Self::Any(parts) => parts.iter().any(|part| part.has(test)),
            _ => test(self),
        }
    }
}

impl Delay {
    /// Rounds to whole milliseconds, and gives a warning if that changes it.
    pub fn of(milliseconds: f64, at: Span) -> (Self, Option<Note>) {
        let whole = milliseconds.round() as u64;
        let is_exact = (whole as f64 - milliseconds).abs() < 1e-6;
        let message = || format!("time is in whole milliseconds, so this delay becomes {whole}");
        (Self::Milliseconds(whole), (!is_exact).then(|| Note::new(at, message())))
    }
}
