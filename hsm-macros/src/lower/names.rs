//! Everything that a program names: its functions and their locals.

use hsm_chart::model::{Chart, FieldId, LineId, Pass, StateId, TagId};

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Func {
    /// The body of a method that users call.
    Method(Method),
    /// Enters the root of a machine that is new or stopped.
    Begin,
    /// The same, within a call that has declared the shared locals.
    EnterRoot,
    BeginAndHandle,
    BeginAndUpdate,
    /// Offers an event, and sees to what follows from its outcome.
    Deliver,
    DeliverInline,
    /// Leads from the event's kind and the active leaf to the lines that may take it.
    Offer,
    /// Tries several lines for an event.
    Search(usize),
    /// Tries one handler.
    Line(LineId),
    /// In a machine that can fail, the same without what follows from an error.
    Attempt(LineId),
    /// In a machine that traces refusals, the same without doing that.
    Refusable(LineId),
    /// Offers the errors that have come up to `catch` lines.
    Catch,
    CatchChain,
    /// Finds the line for one of them.
    FindCatch,
    /// Adds `dt` to the `timer`s of the active states.
    AdvanceTimers,
    Exit(StateId),
    ExitBelow(StateId),
    /// Exits the active child of a composite that has a stack, and leaves the stack.
    ExitChild(StateId),
    /// Wakes and exits the children on that stack.
    Unwind(StateId),
    Suspend(StateId),
    SuspendBelow(StateId),
    Wake(StateId),
    WakeBelow(StateId),
    /// Wakes what lies on the shelf of this state.
    WakeUnder(StateId),
    IsCooling(StateId),
    Cooldown(StateId),
    Enter(StateId),
    /// Goes on below an active state by its `initial` lines, or into all its regions.
    Default(StateId),
    /// Enters some regions of a parallel state that has very many.
    EnterRegions(StateId),
    /// Goes on below an active state by its record, or else by default.
    Resume(StateId),
    CanResume(StateId),
    Reenter(StateId),
    /// Holds a `resume if` that history never asks, so that rustc still checks it.
    UnusedResume(StateId),
    /// `update`, once the leaf is known.
    Frame(usize),
    /// Makes a pass from the top of a region down to this state.
    PassTo(Pass, StateId),
    /// The same, and then through its regions.
    PassThrough(Pass, StateId),
    /// Just through its regions after the first.
    PassLater(Pass, StateId),
    PassIn(Pass, StateId),
    ConstantDuration(LineId),
    Duration(LineId),
    /// Shows a search the timers of a state's regions, its own, and those above it in its region.
    TimersFrom(StateId),
    TimersIn(StateId),
    /// The same, asking only whether any is due. The first leaves out the state's first region.
    IsDueFrom(StateId),
    IsDueIn(StateId),
    FireTimers,
    /// Fires the only timer of a frame, and then any that follow.
    FireAlone(LineId),
    /// The rest of an `update`, after a transition in its pass or a firing.
    GoOn,
    /// The same, where the later regions of this state have yet to be visited.
    AfterRegion(StateId),
    /// Brings the timers of a machine that was just loaded in line with their constant durations.
    Retune,
    Settle,
    /// Settles if any event waits.
    SettleIfDue,
    /// `handle`, for a machine that is not running.
    HandleIdle,
    /// The two halves of `force`: down the active states to the LCA, and from there to the target.
    FindLca(StateId),
    EnterTowards(StateId),
    HasTag(TagId),
    Trace,
    Leaves,
    /// The leaf at a position of this lane.
    LeafAt(usize),
    View(View),
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Method {
    Start,
    Handle,
    Update,
    Force,
    Stop,
    NextTimer,
    IsDone,
    IsRunning,
    Has,
    IsSuspended,
    CooldownLeft,
    /// For `Crowd`: the frame for a position, and `update` given the frame.
    FrameOf,
    RunFrame,
    /// For `HandleAll`: `handle` as a part of its loop, the forecast, an event's column in that, and taking
    /// a step that has no code.
    Consume,
    Forecast,
    Column,
    SetPosition,
}

/// Something that a machine may hold. Its function gives `None` while it does not.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum View {
    /// `&T`
    Field(FieldId),
    /// `&T`, for a parameter of a state that its parent has recorded.
    Kept(FieldId),
    /// The `State` that a composite has recorded.
    Record(StateId),
    /// An `Exact` time.
    Age(StateId),
    /// A timer's `Exact` clock and, unless it has fired, when it falls due.
    Timer(LineId),
    /// The `Exact` time that a `for` has left.
    Count(LineId),
    /// The `Exact` age of the event in the buffer with this number.
    Buffered(usize),
    /// Its `Exact` clock and duration, once it has started. A late step may still find one
    /// cooling that has run out.
    Cooldown(StateId),
    /// The leaves that a pushed state has suspended. These are never `None` as a whole.
    Shelf(StateId),
}

/// What a function is given before its own parameters.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Receives {
    /// The machine, to read.
    Reader,
    Machine,
    MachineAndContext,
    /// Those, and the program's shared locals.
    Everything,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Local {
    /// The queue of raised events.
    Raised,
    /// The event being delivered, for `trace`.
    Seen,
    /// By how much the timer that is firing was overdue; otherwise zero.
    Late,
    Errors,
    Error,
    /// The state whose code has failed.
    Source,
    /// The `catch` lines that this chain of errors has taken.
    SpentLines,
    /// A borrow of that.
    Spent,
    Caught,
    /// Takes a field that is moved from its exit to the next entry.
    Handover(FieldId),
    Event,
    /// Which line has put it off.
    Keeper,
    /// The event is given or raised, and not one that has waited.
    IsNew,
    /// The number of a `buffer` line among those.
    Buffer,
    /// Which arms of this line's choice are not left out.
    Open(LineId),
    Scores,
    Roll,
    Arm,
    /// Where a choice that holds tells its pass the arm.
    HeldArm,
    /// The target of a `push` is active or suspended.
    IsHeld,
    /// The number of the state at which unwinding a stack ends.
    Until,
    Kind,
    /// An event that has been taken from a queue.
    Waiting,
    /// The deferred events that are still to be offered.
    ToOffer,
    Dt,
    From,
    To,
    Target,
    Tag,
    Step,
    /// A field's value on its way into the machine.
    Value(FieldId),
    /// Where `goto!` leaves the arguments of the line's goal with this index.
    Jump(LineId, usize),
    /// Holds a line's binding through the exits, for its `do` block.
    Carried(usize),
    Passed,
    Elapsed,
    /// What a lane held before it was vacated.
    Position,
    FirstLane,
    LcaDepth,
    ParentExits,
    Deep,
    Child,
    Next,
    End,
    Reply,
    RegionReply,
    Outcome,
    Moved,
    /// A `when` or `always` line holds a target below this composite.
    HoldsBelow(StateId),
    Count,
    Duration,
    /// What the clocks could not hold of this `update`.
    Excess,
    /// A search for a timer that the caller makes, and one that this function does.
    TimerSearch,
    OwnTimerSearch,
    Timer,
    /// A const parameter.
    Frame,
}

impl Func {
    pub fn receives(self) -> Receives {
        match self {
            Self::Method(
                Method::NextTimer
                | Method::IsDone
                | Method::IsRunning
                | Method::Has
                | Method::IsSuspended
                | Method::CooldownLeft
                | Method::FrameOf,
            )
            | Self::ConstantDuration(_)
            | Self::TimersFrom(_)
            | Self::TimersIn(_)
            | Self::IsDueFrom(_)
            | Self::IsDueIn(_)
            | Self::HasTag(_)
            | Self::Leaves
            | Self::LeafAt(_)
            | Self::View(_) => Receives::Reader,
            Self::Retune => Receives::Machine,
            Self::Method(_)
            | Self::Begin
            | Self::BeginAndHandle
            | Self::BeginAndUpdate
            | Self::HandleIdle => Receives::MachineAndContext,
            _ => Receives::Everything,
        }
    }

    /// No two functions have the same, since no state's name starts with a lowercase letter.
    pub fn name(self, chart: &Chart) -> String {
        let of_state = |job: &str, state: StateId| format!("{job}_{}", chart[state].name);
        let of_pass = |pass, way: &str, state| {
            of_state(
                &format!("{}_{way}", if pass == Pass::Update { "update" } else { "settle" }),
                state,
            )
        };
        let numbered = |job: &str, number: usize| format!("{job}{number}");
        match self {
            Self::Method(method) => method.name().to_owned(),
            Self::Begin => "begin".to_owned(),
            Self::EnterRoot => "enter_root".to_owned(),
            Self::Attempt(line) => numbered("attempt", line.0),
            Self::Refusable(line) => numbered("refusable", line.0),
            Self::Catch => "catch".to_owned(),
            Self::CatchChain => "catch_chain".to_owned(),
            Self::FindCatch => "find_catch".to_owned(),
            Self::AdvanceTimers => "advance_timers".to_owned(),
            Self::BeginAndHandle => "begin_and_handle".to_owned(),
            Self::BeginAndUpdate => "begin_and_update".to_owned(),
            Self::Deliver => "deliver".to_owned(),
            Self::DeliverInline => "deliver_inline".to_owned(),
            Self::Offer => "offer".to_owned(),
            Self::Search(index) => numbered("search", index),
            Self::Line(line) => numbered("line", line.0),
            Self::Exit(state) => of_state("exit", state),
            Self::ExitBelow(state) => of_state("exit_below", state),
            Self::ExitChild(state) => of_state("exit_child", state),
            Self::Unwind(state) => of_state("unwind", state),
            Self::Suspend(state) => of_state("suspend", state),
            Self::SuspendBelow(state) => of_state("suspend_below", state),
            Self::Wake(state) => of_state("wake", state),
            Self::WakeBelow(state) => of_state("wake_below", state),
            Self::WakeUnder(state) => of_state("wake_under", state),
            Self::IsCooling(state) => of_state("is_cooling", state),
            Self::Cooldown(state) => of_state("start_cooldown", state),
            Self::Enter(state) => of_state("enter", state),
            Self::Default(state) => of_state("default", state),
            Self::EnterRegions(state) => of_state("enter_regions", state),
            Self::Resume(state) => of_state("resume", state),
            Self::CanResume(state) => of_state("can_resume", state),
            Self::Reenter(state) => of_state("reenter", state),
            Self::UnusedResume(state) => of_state("unused_resume", state),
            Self::Frame(index) => numbered("frame", index),
            Self::PassTo(pass, state) => of_pass(pass, "to", state),
            Self::PassThrough(pass, state) => of_pass(pass, "through", state),
            Self::PassLater(pass, state) => of_pass(pass, "later", state),
            Self::PassIn(pass, state) => of_pass(pass, "in", state),
            Self::ConstantDuration(line) | Self::Duration(line) => numbered("duration", line.0),
            Self::TimersFrom(state) => of_state("timers_from", state),
            Self::TimersIn(state) => of_state("timers_in", state),
            Self::FireTimers => "fire_timers".to_owned(),
            Self::IsDueFrom(state) => of_state("is_due_from", state),
            Self::IsDueIn(state) => of_state("is_due_in", state),
            Self::FireAlone(line) => numbered("fire_alone", line.0),
            Self::AfterRegion(state) => of_state("after_region", state),
            Self::GoOn => "go_on".to_owned(),
            Self::Retune => "retune".to_owned(),
            Self::Settle => "settle".to_owned(),
            Self::SettleIfDue => "settle_if_due".to_owned(),
            Self::HandleIdle => "handle_idle".to_owned(),
            Self::FindLca(state) => of_state("find_lca", state),
            Self::EnterTowards(state) => of_state("enter_towards", state),
            Self::HasTag(tag) => format!("has_{}", chart.tags[tag].name),
            Self::Trace => "trace".to_owned(),
            Self::Leaves => "leaves".to_owned(),
            Self::LeafAt(lane) => numbered("leaf_at", lane),
            Self::View(View::Count(line)) => numbered("count", line.0),
            Self::View(View::Buffered(buffer)) => numbered("buffered", buffer),
            Self::View(View::Cooldown(state)) => of_state("cooldown", state),
            Self::View(View::Shelf(state)) => of_state("shelf", state),
            Self::View(View::Field(field)) => numbered("field", field.0),
            Self::View(View::Kept(field)) => numbered("kept", field.0),
            Self::View(View::Record(state)) => of_state("record", state),
            Self::View(View::Age(state)) => of_state("age", state),
            Self::View(View::Timer(line)) => numbered("timer", line.0),
        }
    }
}

impl Method {
    /// Whether it runs the chart's code, and so may fail or await.
    pub fn drives(self) -> bool {
        matches!(self, Self::Start | Self::Handle | Self::Update | Self::Force | Self::Stop)
    }

    pub fn name(self) -> &'static str {
        match self {
            Self::Start => "start",
            Self::Handle => "handle",
            Self::Update => "update",
            Self::Force => "force",
            Self::Stop => "stop",
            Self::NextTimer => "next_timer",
            Self::IsDone => "is_done",
            Self::IsRunning => "is_running",
            Self::Has => "has",
            Self::IsSuspended => "is_suspended",
            Self::CooldownLeft => "cooldown_left",
            Self::FrameOf => "frame_of",
            Self::RunFrame => "run_frame",
            Self::Consume => "consume",
            Self::Forecast => "forecast",
            Self::Column => "column",
            Self::SetPosition => "set_position",
        }
    }
}

impl Local {
    pub fn name(self) -> String {
        let name = match self {
            Self::Value(field) => return format!("value{}", field.0),
            Self::Jump(_, goal) => return format!("jump{goal}"),
            Self::Carried(index) => return format!("carried{index}"),
            Self::HoldsBelow(state) => return format!("holds_below{}", state.0),
            Self::Handover(field) => return format!("handover{}", field.0),
            Self::Errors => "errors",
            Self::Error => "error",
            Self::Source => "source",
            Self::Spent => "spent",
            Self::SpentLines => "spent_lines",
            Self::Caught => "caught",
            Self::Raised => "raised",
            Self::Seen => "seen",
            Self::Late => "late",
            Self::Event => "event",
            Self::Keeper => "keeper",
            Self::IsNew => "is_new",
            Self::Buffer => "buffer",
            Self::Open(_) => "open",
            Self::Scores => "scores",
            Self::Roll => "roll",
            Self::Arm => "arm",
            Self::HeldArm => "held_arm",
            Self::IsHeld => "is_held",
            Self::Until => "until",
            Self::Kind => "kind",
            Self::Waiting => "waiting",
            Self::ToOffer => "to_offer",
            Self::Dt => "dt",
            Self::From => "from",
            Self::To => "to",
            Self::Target => "target",
            Self::Tag => "tag",
            Self::Step => "step",
            Self::Passed => "passed",
            Self::Elapsed => "elapsed",
            Self::Position => "position",
            Self::FirstLane => "first_lane",
            Self::LcaDepth => "lca_depth",
            Self::ParentExits => "parent_exits",
            Self::Deep => "deep",
            Self::Child => "child",
            Self::Next => "next",
            Self::End => "end",
            Self::Reply => "reply",
            Self::RegionReply => "region_reply",
            Self::Outcome => "outcome",
            Self::Moved => "moved",

            Self::Count => "count",
            Self::Duration => "duration",
            Self::Excess => "excess",
            Self::TimerSearch => "timer_search",
            Self::OwnTimerSearch => "own_timer_search",
            Self::Timer => "timer",
            Self::Frame => "FRAME",
        };
        name.to_owned()
    }
}
