//! Runs a chart by the rules of the language, as plainly as they can be put.

mod buffers;
mod choices;
mod code;
mod cooldowns;
mod coverage;
mod errors;
mod events;
mod lines;
mod moves;
mod overflow;
mod passes;
mod snapshot;
mod stacks;
mod timers;
mod transitions;

use std::collections::{BTreeMap, BTreeSet, VecDeque};

use crate::chart::{Chart, DataType, Field, ROOT, Signal, StateId, Trace};
use crate::history::record_keepers;
use crate::{Call, Datum, Entry, Step, World};
use buffers::Buffered;
pub use coverage::{Coverage, Rule};
use errors::Failure;
use events::Keeper;
pub use snapshot::{Extras, Snapshot};
use transitions::{Plan, Record};

/// What a call returns. Where regions answer differently, the least wins.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Reply {
    Transitioned,
    Handled,
    Deferred,
    Full,
    Unhandled,
    Nothing,
    Updated {
        moved: bool,
    },
    Forced,
    RefusedRoot,
    RefusedNotRunning,
    RefusedNeedsArguments,
    /// With the first uncaught error.
    Failed(Signal),
}

/// A limit past which the machine panics. The interpreter cannot go on after one.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Limit {
    Queue,
    Settling,
    /// Not the machine's: under `overflow drop`, a call that lags again and again is too slow to follow.
    Patience,
}

/// Why code did not run to its end.
enum Halt {
    Limit(Limit),
    /// It goes no further than the block or the line that failed.
    Error(Signal),
}

type Run<T = ()> = Result<T, Halt>;

/// A state, and a line's index among its handlers or its `initial`s.
type Line = (StateId, usize);

/// What an active or suspended state has besides its data.
struct Activation {
    /// Tells a state that stayed from one that was left and entered or woken again.
    since_transition: u64,
    age: u32,
    /// The armed timers, by their index among the handlers.
    timers: BTreeMap<usize, Clock>,
    /// What is left of each `for` that is counting, by the same index.
    counts: BTreeMap<usize, u32>,
}

impl Activation {
    fn clocks(&mut self) -> impl Iterator<Item = &mut u32> {
        self.timers.values_mut().map(|timer| &mut timer.age).chain([&mut self.age])
    }
}

/// That of a timer, a cooldown or a buffered event.
#[derive(Clone, Copy)]
struct Clock {
    age: u32,
    duration: u32,
}

impl Clock {
    fn left(&self) -> u32 {
        self.duration.saturating_sub(self.age)
    }

    /// As it stood at the instant of a step that is so late.
    fn before(self, lateness: u32) -> Self {
        Self { age: self.age.saturating_sub(lateness), ..self }
    }
}

pub struct Interpreter<'c> {
    pub world: World,
    pub coverage: Coverage,
    /// Tokens dropped from history records, or as the arguments of a line that failed. The language
    /// does not fix where in a call that happens, so they are not in the log.
    pub forgotten: BTreeSet<u32>,
    /// Whether an `update` left timers to fire later, or a settling was cut short.
    pub lagged: bool,
    chart: &'c Chart,
    keeps_record: BTreeSet<StateId>,
    pushed: Vec<StateId>,
    /// Each is slow to write, and a circle traces it thousands of times.
    fired_steps: BTreeMap<Line, Step>,
    is_new: bool,
    active: BTreeMap<StateId, Activation>,
    suspended: BTreeMap<StateId, Activation>,
    /// The children that a `push` suspended, oldest first. A composite's stack is its share of them.
    stacked: Vec<StateId>,
    /// Only of states that have exited, and not been entered since.
    cooldowns: BTreeMap<StateId, Clock>,
    data: BTreeMap<usize, (DataType, Datum)>,
    /// The `timer`s of active and suspended states, by their ids; `None` while stopped.
    named_timers: BTreeMap<usize, Option<Clock>>,
    /// The fields that this transition moves, each with its value once its owner has exited.
    moving: BTreeMap<usize, Option<Datum>>,
    records: BTreeMap<StateId, Record>,
    raised: VecDeque<Signal>,
    /// Each with the count of transitions when it was last offered.
    deferred: Vec<(Signal, u64)>,
    buffers: BTreeMap<Line, Buffered>,
    delivering: Option<Signal>,
    /// The first line that deferred or buffered the event being delivered.
    keeper: Option<Keeper>,
    transitions: u64,
    update_passes: u64,
    /// How late the timer is that is firing; otherwise zero.
    overdue: u32,
    /// The first since `catch` lines were last offered one.
    failure: Option<Failure>,
    /// The first in this call.
    uncaught: Option<Signal>,
    /// How many events the running block has raised in vain.
    lost_events: usize,
    /// How many settlings have been cut short in this call.
    lags: u32,
}

impl<'c> Interpreter<'c> {
    /// A new machine. The root's arguments are made by [`World::make`] with site 0.
    pub fn new(chart: &'c Chart, mut world: World) -> Self {
        let argument = |param: &Field| (param.id, (param.ty, world.make(0, &[])));
        let data = chart.states[ROOT].params.iter().map(argument).collect();
        Self {
            world,
            coverage: Coverage::default(),
            forgotten: BTreeSet::new(),
            lagged: false,
            chart,
            keeps_record: record_keepers(chart),
            pushed: chart.pushed(),
            fired_steps: BTreeMap::new(),
            is_new: true,
            active: BTreeMap::new(),
            suspended: BTreeMap::new(),
            stacked: Vec::new(),
            cooldowns: BTreeMap::new(),
            data,
            named_timers: BTreeMap::new(),
            moving: BTreeMap::new(),
            records: BTreeMap::new(),
            raised: VecDeque::new(),
            deferred: Vec::new(),
            buffers: BTreeMap::new(),
            delivering: None,
            keeper: None,
            transitions: 0,
            update_passes: 0,
            overdue: 0,
            failure: None,
            uncaught: None,
            lost_events: 0,
            lags: 0,
        }
    }

    pub fn chart(&self) -> &'c Chart {
        self.chart
    }

    /// Makes the call. Afterwards the world's log holds what it did.
    pub fn call(&mut self, call: Call) -> Result<Reply, Limit> {
        self.world.begin_call();
        self.lags = 0;
        match self.perform(call) {
            Ok(reply) => Ok(self.uncaught.take().map_or(reply, Reply::Failed)),
            Err(Halt::Limit(limit)) => Err(limit),
            Err(Halt::Error(_)) => unreachable!("only blocks and handlers fail"),
        }
    }

    fn perform(&mut self, call: Call) -> Run<Reply> {
        let transitions_before = self.transitions;
        let starts = if call == Call::Start { self.active.is_empty() } else { self.is_new };
        self.is_new = false;
        if starts && call != Call::Stop {
            self.enter(ROOT, None, &Plan::default(), &[])?;
            self.coverage.note(Rule::StartFails, self.failure.is_some());
            self.catch()?;
            self.settle()?;
        }
        match call {
            Call::Start => Ok(Reply::Nothing),
            Call::Handle(signal) => self.handle(signal),
            Call::Update(dt) => {
                self.update(dt)?;
                Ok(Reply::Updated { moved: self.transitions > transitions_before })
            }
            Call::Force(target) => self.force(target),
            Call::Stop => self.stop().map(|()| Reply::Nothing),
        }
    }

    fn force(&mut self, target: StateId) -> Run<Reply> {
        let mut entered =
            self.chart.lineage(target).filter(|&state| state == target || !self.is_active(state));
        if !self.is_running() {
            return Ok(Reply::RefusedNotRunning);
        } else if target == ROOT {
            return Ok(Reply::RefusedRoot);
        } else if entered.any(|state| !self.chart.states[state].params.is_empty()) {
            return Ok(Reply::RefusedNeedsArguments);
        }
        drop(entered);
        self.force_transition(target)?;
        self.coverage.note(Rule::ForceFails, self.failure.is_some());
        self.catch()?;
        self.settle()?;
        Ok(Reply::Forced)
    }

    fn stop(&mut self) -> Run {
        if self.is_active(ROOT) {
            self.exit(ROOT, false, &[])?;
            self.coverage.note(Rule::StopFails, self.failure.is_some());
            self.give_up();
        }
        for record in std::mem::take(&mut self.records).into_values() {
            self.forget(Some(record));
        }
        self.drop_waiting_events();
        self.cooldowns.clear();
        Ok(())
    }

    fn activation(&mut self, state: StateId) -> &mut Activation {
        self.active.get_mut(&state).expect("only the lines of active states are tried")
    }

    fn is_active(&self, state: StateId) -> bool {
        self.active.contains_key(&state)
    }

    pub(crate) fn is_done(&self, state: StateId) -> bool {
        self.chart.is_done(state, &|state| self.is_active(state))
    }

    pub(crate) fn is_running(&self) -> bool {
        self.is_active(ROOT) && !self.is_done(ROOT)
    }

    fn active_children(&self, state: StateId) -> Vec<StateId> {
        let children = self.chart.states[state].children.iter().copied();
        children.filter(|&child| self.is_active(child)).collect()
    }

    fn active_leaves(&self, state: StateId) -> Vec<StateId> {
        let inside = self.active.keys().copied().filter(|&it| self.chart.holds(state, it));
        inside.filter(|&it| self.chart.states[it].children.is_empty()).collect()
    }

    /// Visits the active children in order, until a visit exits `state`.
    fn each_child(
        &mut self,
        state: StateId,
        mut visit: impl FnMut(&mut Self, StateId) -> Run,
    ) -> Run {
        let since = |this: &Self| this.active.get(&state).map(|it| it.since_transition);
        let at_first = since(self);
        for child in self.active_children(state) {
            if since(self) == at_first {
                visit(self, child)?;
            }
        }
        Ok(())
    }

    fn trace(&mut self, step: Step) {
        if let Some(trace) = self.chart.trace {
            let event = self.delivering.filter(|_| trace == Trace::StepsAndEvents);
            self.world.log.push(Entry::Step(step, event));
        }
    }
}
