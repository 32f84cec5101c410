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

/// An event: a variant's index and its payload, or a byte.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Signal {
    pub kind: u8,
    pub payload: u32,
}

impl Signal {
    pub const KINDS: u8 = 5;
    pub const WITH_NUMBER: u8 = 3;
    pub const WITH_PARCEL: u8 = 4;
}

#[derive(Clone, Debug, Default)]
pub struct State {
    pub kind: Kind,
    pub parent: Option<StateId>,
    pub children: Vec<StateId>,
    pub params: Vec<Field>,
    pub lets: Vec<(Field, Value)>,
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
    Always,
    Done,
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
}

/// A call of the context that logs where it stands and what it sees.
#[derive(Clone, Debug)]
pub struct Probe {
    /// Unique in its chart.
    pub site: u32,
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
    /// What the line's condition bound.
    Found,
    Dt,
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
        }
    }
}
