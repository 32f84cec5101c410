//! The small language that a chart is lowered to.

use hsm_chart::diagnostics::Location;
use hsm_chart::model::{
    AttrsId, Binding, Chart, Code, CodeId, FieldId, LineId, Name, OriginId, StateId, Words,
};

use super::names::{Func, Local, View};
use crate::plan::Positions;

pub struct Program {
    /// The locals that most functions hand on to each other, besides the machine and the context.
    pub shared: Vec<Local>,
    pub functions: Vec<Function>,
    /// The names of those that are `async`.
    pub awaiting: Words,
}

pub struct Function {
    pub name: Func,
    pub params: Vec<Local>,
    pub returns: Returns,
    pub inlining: Inlining,
    /// Even a debug build is to inline it.
    pub is_hot: bool,
    pub marks: Marks,
    pub body: Block,
}

#[derive(Clone, Copy)]
pub enum Returns {
    Nothing,
    Bool,
    /// Whether a line took its trigger, and what its transition exited.
    Reply,
    /// The same, or an error. Its `Return`s give just the former.
    Attempt,
    Outcome,
    /// Nothing, but of a type that keeps a stray `return;` in an expression from compiling.
    Entered,
    Time,
    Leaves,
    /// A state, if there is one.
    Leaf,
    View(View),
    /// What the method's signature says.
    AsDeclared,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Inlining {
    Always,
    Offered,
    Never,
    Cold,
}

/// The user's attributes that apply to some code.
#[derive(Clone, Copy, Default)]
pub struct Marks {
    /// The lint levels of this state and those above it.
    pub state: Option<StateId>,
    pub attrs: AttrsId,
    pub using: Using,
}

/// Which of an item's own attributes apply.
#[derive(Clone, Copy, Default)]
pub enum Using {
    /// Its `#[cfg]`s and lint levels.
    #[default]
    All,
    /// Each copy of an `#[expect]` would have to be met, so only one piece of its code gets that.
    AllButExpect,
    Cfg,
    /// The code is for the builds that leave the item out.
    OppositeCfg,
}

pub type Block = Vec<Stmt>;

pub enum Stmt {
    Let(Local, Expr),
    Set(Expr, Expr),
    /// As in `count += 1`.
    Combine(Local, Operator, Expr),
    Do(Expr),
    If(Expr, Block, Block),
    /// Binds what an `Option` holds: one value, or else a tuple of them.
    IfSome(Vec<Local>, Expr, Block, Block),
    /// The block after the arms is for all other values.
    Switch(Expr, Vec<Arm>, Block),
    Loop(Block),
    Return(Option<Expr>),
    /// Ends the locals that it declares.
    Group(Block),
    /// A block that `Leave` ends, giving values to these locals.
    Labelled(Label, Vec<Local>, Block),
    Leave(Label, Vec<Local>),
    Marked(Marks, Block),
    /// If these statements clash with a borrow, rustc is to point here.
    Blamed(Location, Block),

    /// Gives the user's code in the block its context and data.
    InScope(Scope, Block),
    /// Applies the `use` lines of a part to this block, as `InScope` does too.
    Imports(OriginId),
    /// Gives a local to the user's code under this name.
    Alias(Name, Local),
    /// What `is_in!` of this name says.
    BindIsIn(Name, Expr),
    /// Runs a block of the user's, which `return`, `goto!` and `pass!` end.
    Run(UserBlock),
    /// If the event matches the line's pattern. With `true`, a `Rematch` uses its bindings later.
    IfMatches(LineId, bool, Block),
    /// If a condition holds, with the location of its keyword and its own.
    IfHolds(CodeId, Location, Location, Block),
    /// Moves one of the user's bindings into a local; with `true`, also hides it from then on.
    Carry(Local, Binding, bool),
    /// Gives that back to the user's code; with `true`, as `mut`.
    Uncarry(Local, Name, bool),
    /// Gives the user's code the bindings of the line's pattern again.
    Rematch(LineId),

    /// Moves a state's data from its `Value` locals into the machine.
    Store(StateId),
    /// Drops a state's data, or offers it to its `Handover`.
    Release(StateId),
    /// The same, but if the condition holds its parameters go to its parent's record.
    ReleaseOrKeep(StateId, Expr),
    /// Moves a state's parameters from its parent's record into their `Value` locals.
    TakeKept(StateId),
    /// Drops the parameters in a composite's record.
    DropKept(StateId),
    /// Returns a reference to a field, or `None` if its enum does not hold it.
    Lend(FieldId, Source),
    /// Borrows a field of a state that has its data, as `Timer`.
    BorrowTimer(FieldId),
    /// Drops all that the machine holds but the root's parameters, and runs no other code.
    Reset,
    /// Queues a clone of the event. This is a line that defers.
    Defer(LineId),
}

pub struct Arm {
    pub values: Positions,
    pub body: Block,
}

#[derive(Clone, Copy)]
pub enum Label {
    /// Left with a value.
    Found,
    /// The same, for an arm of a choice, which may hold such a block.
    Arm,
    /// Left when no more dropped events are to be traced.
    Drops,
    /// Left to go on to the next `initial` line.
    Line,
}

pub struct Scope {
    pub origin: OriginId,
    pub can_await: bool,
    pub data: Vec<(FieldId, Source)>,
    /// Data that the code does not name. Declaring it costs nothing, and lets editors suggest it.
    pub unused: Vec<FieldId>,
    /// As in `Stmt::Blamed`.
    pub blamed: Option<Location>,
}

/// Where a field is at the moment.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Source {
    Machine,
    /// In its `Value` local.
    Local,
    /// In the record of its state's parent.
    Record,
    /// The code never runs.
    Nowhere,
}

pub struct UserBlock {
    pub code: CodeId,
    /// What each of its `goto!`s does before it ends the block.
    pub gotos: Vec<Block>,
    /// It has a `goto!` or a `pass!`.
    pub can_leave: bool,
    /// It may hold a `return`, if only through a macro.
    pub can_return: bool,
    pub has_inner_attribute: bool,
    pub can_await: bool,
    pub failure: Failure,
}

/// What becomes of a block's error.
#[derive(Clone, Copy)]
pub enum Failure {
    Impossible,
    /// The function returns it.
    Returned,
    /// It joins the `Errors`, as this state's.
    Noted(StateId),
}

#[derive(Clone)]
pub enum Expr {
    Bool(bool),
    Number(usize),
    Text(String),
    State(StateId),
    Get(Local),
    /// An expression of the user's.
    Code(CodeId),
    Call(Func, Vec<Expr>),
    /// A function of `hsm-core`'s runtime, by its path.
    Runtime(&'static str, Vec<Expr>),
    /// A constant or a variant of the same.
    Constant(&'static str),

    Lane(usize),
    /// The value of a lane at a position.
    LaneAt(usize, usize),
    /// The copy of a lane on the shelf of a pushed state.
    Shelf(StateId, usize),
    Stored(Storage),
    /// The column of the dispatch table for the event.
    EventKind,

    /// A clone of the event, which this line keeps.
    EventClone(LineId),
    Not(Box<Expr>),
    All(Vec<Expr>),
    Any(Vec<Expr>),
    /// Evaluates both sides, and applies one of Rust's operators.
    Binary(Box<Expr>, Operator, Box<Expr>),
    Among(Box<Expr>, Positions),
    /// Whether it is this variant.
    Is(Box<Expr>, &'static str),
    /// The number of a state, or the position of a lane.
    AsNumber(Box<Expr>),
    Borrow(Box<Expr>),
    BorrowMut(Box<Expr>),
    Deref(Box<Expr>),
    Member(Box<Expr>, &'static str),
    Index(Box<Expr>, Box<Expr>),
    /// One value stands for itself.
    Tuple(Vec<Expr>),
    Array(Vec<Expr>),
    /// An array of the narrowest type that holds them.
    Numbers(Vec<usize>),
    /// An array of `u64`s.
    Rows(Vec<u64>),
    Zeros(usize),
    Falses(usize),
}

/// The machine's arrays of slots, and its waiting events.
#[derive(Clone, Copy)]
pub enum Storage {
    Clocks,
    Dues,
    Fired,
    Paused,
    Records,
    Deferred,
    Buffers,
}

#[derive(Clone, Copy)]
pub enum Operator {
    Or,
    Plus,
    Times,
    Less,
    AtLeast,
    Equal,
}

impl UserBlock {
    /// `failure` is for a block that can fail, in a machine that can.
    pub fn new(
        chart: &Chart,
        block: &Code,
        gotos: Vec<Block>,
        has_goto: bool,
        failure: Failure,
    ) -> Self {
        let can_fail = chart.settings.error.is_some() && block.can_return();
        Self {
            code: block.id,
            gotos,
            can_leave: has_goto || block.can_pass,
            can_return: block.can_return(),
            can_await: chart.settings.is_async && block.can_await(),
            failure: if can_fail { failure } else { Failure::Impossible },
            has_inner_attribute: block.has_inner_attribute,
        }
    }
}

impl Storage {
    pub fn name(self) -> &'static str {
        match self {
            Self::Clocks => "clocks",
            Self::Dues => "dues",
            Self::Fired => "fired",
            Self::Paused => "paused",
            Self::Buffers => "buffers",
            Self::Records => "records",
            Self::Deferred => "deferred",
        }
    }
}

impl Operator {
    pub fn symbol(self) -> &'static str {
        match self {
            Self::Or => "|",
            Self::Plus => "+",
            Self::Times => "*",
            Self::Less => "<",
            Self::AtLeast => ">=",
            Self::Equal => "==",
        }
    }
}
