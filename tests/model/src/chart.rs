//! A chart as plain data.

/// The text that holds something: that of this host's part, or for `None` the machine's own.
pub type Origin = Option<StateId>;

/// A state's index in [`Chart::states`].
pub type StateId = usize;

pub const ROOT: StateId = 0;

#[derive(Clone, Debug)]
pub struct Chart {
    pub name: String,
    /// Root first, in written order.
    pub states: Vec<State>,
    pub has_context: bool,
    pub events: EventType,
    pub time: TimeType,
    pub queue: Option<usize>,
    pub trace: Option<Trace>,
    /// `#[hsm(trace(refusals))]`
    pub traces_refusals: bool,
    /// The error type has the same values as the event type, so they share [`Signal`] and [`Pattern`].
    pub has_errors: bool,
    pub is_async: bool,
    /// `event mut`
    pub lends_events: bool,
    /// `overflow drop`
    pub drops_overflow: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum EventType {
    /// `enum Event { E0, E1, E2, E3(u32), E4 { parcel: Token } }`
    Enum,
    Byte,
}

/// Every time is a small whole number of ticks, which all five types hold exactly.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum TimeType {
    F32,
    F64,
    U32,
    U64,
    Duration,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Trace {
    Steps,
    StepsAndEvents,
}

/// An event or an error: a variant's index and its payload, or a byte.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Signal {
    pub kind: u8,
    pub payload: u32,
}

impl Signal {
    pub const KINDS: u8 = 5;
    pub const WITH_NUMBER: u8 = 3;
    pub const WITH_PARCEL: u8 = 4;

    /// What [`Read::ChangeNumber`] changes a payload to.
    pub fn next_number(number: u32) -> u32 {
        (number + 1) % 3
    }

    /// What [`Read::ChangeKind`] changes it to.
    pub fn next_kind(self) -> Self {
        Self { kind: self.kind.wrapping_add(1) % Self::KINDS, payload: 0 }
    }
}

#[derive(Clone, Debug, Default)]
pub struct State {
    pub kind: Kind,
    pub parent: Option<StateId>,
    pub children: Vec<StateId>,
    pub params: Vec<Field>,
    pub lets: Vec<(Field, Value)>,
    /// Each is also the trigger of one of the handlers.
    pub timers: Vec<Timer>,
    pub tags: Vec<u8>,
    /// Each kind of hook is in the order of running. A host and its part may have one each.
    pub enter: Vec<Hook>,
    pub exit: Vec<Hook>,
    pub suspend: Vec<Hook>,
    pub wake: Vec<Hook>,
    pub cooldown: Option<Value>,
    pub resume_if: Option<Condition>,
    pub initials: Vec<Initial>,
    pub handlers: Vec<Handler>,
    pub part: Option<Part>,
}

/// The part that a state uses. Its data and lines are those of the host that have its [`Origin`].
#[derive(Clone, Copy, Debug)]
pub struct Part {
    /// The host's children before this one are its own.
    pub first_child: StateId,
    /// How many of the part's `let`s, from the first, are written as its parameters.
    pub params: usize,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Kind {
    #[default]
    Leaf,
    Composite,
    Parallel,
    Final,
}

/// A parameter or a `let`.
#[derive(Clone, Copy, Debug)]
pub struct Field {
    /// Unique in its chart.
    pub id: usize,
    pub ty: DataType,
    pub origin: Origin,
    pub is_public: bool,
}

/// The data that a `timer` line declares.
#[derive(Clone, Copy, Debug)]
pub struct Timer {
    /// Unique in its chart.
    pub id: usize,
    pub origin: Origin,
    pub is_public: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum DataType {
    U8,
    U32,
    U64,
    /// A value that reports being dropped.
    Token,
}

/// An `enter`, `exit`, `suspend` or `wake`.
#[derive(Clone, Debug)]
pub struct Hook {
    pub origin: Origin,
    pub binds_endpoint: bool,
    pub block: Block,
}

#[derive(Clone, Debug)]
pub struct Initial {
    pub origin: Origin,
    pub inner: Inner,
    pub condition: Option<Condition>,
    pub action: Option<Block>,
}

#[derive(Clone, Debug)]
pub struct Handler {
    pub origin: Origin,
    pub trigger: Trigger,
    pub condition: Option<Condition>,
    pub body: Body,
}

#[derive(Clone, Debug)]
pub enum Trigger {
    On {
        first: bool,
        pattern: Pattern,
    },
    Update,
    /// With the duration after `for`.
    When(Option<Value>),
    After(Value),
    Every(Value),
    Timer(Timer),
    Always,
    Done,
    Catch(Pattern),
}

#[derive(Clone, Debug)]
pub enum Pattern {
    Any,
    Kinds(Vec<u8>),
    /// An inclusive range of bytes.
    Range(u8, u8),
    /// `E3(1)`
    NumberIs(u32),
    /// `E3(number)`
    BindNumber,
    /// `whole @ (..)`
    BindWhole(Box<Pattern>),
}

#[derive(Clone, Debug)]
pub enum Body {
    Jump(Goal, Option<Block>),
    Choice(Choice, Option<Block>),
    Block(Block),
    Defer,
    Buffer(Value),
}

#[derive(Clone, Debug)]
pub struct Choice {
    /// That of a `random`; a `best` has none.
    pub roll: Option<Value>,
    pub arms: Vec<Arm>,
}

#[derive(Clone, Debug)]
pub struct Arm {
    pub score: Score,
    pub place: Place,
}

#[derive(Clone, Debug)]
pub enum Score {
    Literal(f32),
    /// An `i32`.
    Whole(Probe),
    /// An `f32`, which may be infinite or NaN.
    Real(Probe),
}

#[derive(Clone, Debug)]
pub enum Goal {
    Place(Place),
    Within(StateId, Vec<Place>),
    Push(Place),
    Pop,
}

#[derive(Clone, Debug)]
pub struct Place {
    pub state: StateId,
    pub args: Vec<Value>,
    pub at: Option<Inner>,
}

#[derive(Clone, Debug)]
pub enum Inner {
    History(Depth),
    Places(Vec<Place>),
    /// Only directly after `initial`.
    Choice(Choice),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Depth {
    Shallow,
    Deep,
}

pub type Block = Vec<Statement>;

#[derive(Clone, Debug)]
pub struct Statement {
    pub guard: Option<Condition>,
    pub effect: Effect,
}

#[derive(Clone, Debug)]
pub enum Effect {
    Note(Probe),
    Raise(Signal),
    Goto(Goal),
    Pass,
    Return,
    /// `return Err(..)`
    Fail(Signal),
}

#[derive(Clone, Debug)]
pub struct Condition {
    pub probe: Probe,
    /// How often it holds.
    pub percent: u32,
    /// Whether it is a `let Some(found) = ..`.
    pub binds: bool,
}

/// An argument, the value of a `let`, a duration or a roll.
#[derive(Clone, Debug)]
pub enum Value {
    Constant(u32),
    Computed(Probe),
    /// `move`, with a field's id. Only in a handler's arguments.
    Moved(usize),
}

/// A call of the context that logs where it stands and what it sees.
#[derive(Clone, Debug)]
pub struct Probe {
    /// Unique in its chart.
    pub site: u32,
    /// Whether it starts with a `?`.
    pub may_fail: bool,
    /// Whether an `.await` comes next, before the reads.
    pub awaits: bool,
    pub reads: Vec<Read>,
}

#[derive(Clone, Copy, Debug)]
pub enum Read {
    /// Changes the field with this id, and reads it.
    Field(usize),
    IsIn(StateId),
    HasTag(u8),
    Elapsed,
    /// What the line's pattern bound.
    Number,
    /// The kind of the error that the line's pattern bound whole.
    Kind,
    /// Changes the number that the pattern bound in a lent event, and reads it.
    ChangeNumber,
    /// Replaces the lent event that the pattern bound whole, and reads its kind.
    ChangeKind,
    /// Reads what remains of the timer with this id, and then acts on it.
    Timer(usize, TimerAction),
    /// What the line's condition bound.
    Found,
    Dt,
}

#[derive(Clone, Copy, Debug)]
pub enum TimerAction {
    Leave,
    /// In ticks.
    Start(u32),
    Stop,
}

impl Pattern {
    pub fn matches(&self, signal: Signal) -> bool {
        match self {
            Self::Any => true,
            Self::Kinds(kinds) => kinds.contains(&signal.kind),
            Self::Range(low, high) => (*low..=*high).contains(&signal.kind),
            Self::NumberIs(number) => {
                signal == Signal { kind: Signal::WITH_NUMBER, payload: *number }
            }
            Self::BindNumber => signal.kind == Signal::WITH_NUMBER,
            Self::BindWhole(pattern) => pattern.matches(signal),
        }
    }
}
