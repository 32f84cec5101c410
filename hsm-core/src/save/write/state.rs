//! Writes the contents of one state.

use core::iter::successors;

use serde::ser::SerializeMap;
use serde::{Serialize, Serializer};

use super::collections::{List, Map, unless_empty};
use super::{Save, TimerReading, interrupted};
use crate::StateId;
use crate::runtime::{Clock, Exact, any_inside, is_positive};
use crate::save::format::{BUFFERED, COOLDOWN, ROOT_KEYS};
use crate::save::outline::{ROOT, children, held_fields, name, timers_of};
use crate::save::{Holding, SavedTime, TimerKind};

pub struct State<'m, O: Save> {
    pub machine: &'m O::Machine,
    pub state: usize,
}

impl<O: Save> Clone for State<'_, O> {
    fn clone(&self) -> Self {
        Self { ..*self }
    }
}

/// Writes a map with one value for each of `ROOT_KEYS`, but for those that are `None`.
macro_rules! write_some {
    ($serializer:expr, $($value:ident),*) => {{
        let mut map = $serializer.serialize_map(Some(0 $(+ usize::from($value.is_some()))*))?;
        let mut keys = ROOT_KEYS.iter();
        $(if let (Some(key), Some(value)) = (keys.next(), $value) {
            map.serialize_entry(key, &value)?;
        })*
        map.end()
    }};
}

impl<O: Save> Serialize for State<'_, O> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let Self { machine, state } = *self;
        let data = unless_empty(fields::<O>(machine, state, Holding::Active).0).map(Map);
        let age = O::age(machine, state).map(|age| age.0);
        let [after, every, named] =
            [TimerKind::After, TimerKind::Every, TimerKind::Named].map(|kind| {
                let timers = timers_of::<O>(state, kind).filter_map(move |(index, timer)| {
                    let reading = O::timer(machine, state, index)?;
                    Some(Timer { label: timer.label, kind, reading })
                });
                unless_empty(timers).map(List)
            });
        // A chart that has no use for the rest does not compile it.
        if const { O::VERSION == 1 } {
            return write_some!(serializer, data, age, after, every);
        }
        let (counts, stack) = (counts::<O>(machine, state), stack::<O>(machine, state));
        let cooldowns = (state == ROOT).then(|| cooldowns::<O>(machine)).flatten();
        let buffered = (state == ROOT).then(|| buffered::<O>(machine)).flatten();
        write_some!(serializer, data, age, after, every, counts, named, stack, cooldowns, buffered)
    }
}

/// Those that have not started are there too, since loading may pair them by position.
fn counts<O: Save>(machine: &O::Machine, state: usize) -> Option<impl Serialize> {
    let counts = timers_of::<O>(state, TimerKind::Count).map(move |(index, timer)| Timer {
        label: timer.label,
        kind: TimerKind::Count,
        reading: (Exact(O::Time::__ZERO), O::count(machine, state, index)),
    });
    counts.clone().any(|count| count.reading.1.is_some()).then_some(List(counts))
}

/// The suspended children, oldest first, and then the one on top.
fn stack<O: Save>(machine: &O::Machine, state: usize) -> Option<impl Serialize> {
    let under = move |&upper: &usize| {
        let shelf = O::shelf(machine, upper);
        shelf.as_ref().iter().flatten().next()?;
        children::<O>(state).find(|&lower| any_inside(&shelf, O::State::ALL[lower]))
    };
    let over = move |&lower: &usize| children::<O>(state).find(|upper| under(upper) == Some(lower));
    let bottom = successors(children::<O>(state).find_map(|child| under(&child)), under).last()?;
    Some(List(successors(Some(bottom), over).map(name::<O>)))
}

/// One that has run out still counts, since a step that is late reads an earlier time.
fn cooldowns<O: Save>(machine: &O::Machine) -> Option<impl Serialize> {
    let cooldowns = O::COOLDOWNS.iter().filter_map(move |outline| {
        let (clock, due) = O::cooldown(machine, outline);
        is_positive(due).then_some((name::<O>(outline.state), Cooldown { clock, due }))
    });
    unless_empty(cooldowns).map(Map)
}

fn buffered<O: Save>(machine: &O::Machine) -> Option<impl Serialize> {
    let events = O::BUFFERS.iter().enumerate().filter_map(move |(buffer, outline)| {
        let ((age, limit), event) = (O::buffered(machine, buffer)?, Event::<O>(machine, buffer));
        Some(Buffered { state: name::<O>(outline.state), label: outline.label, age, limit, event })
    });
    unless_empty(events).map(List)
}

/// JSON has no infinity.
fn if_finite<T: Clock>(duration: T) -> Option<T> {
    T::__is_finite(duration).then_some(duration)
}

struct Timer<T> {
    label: &'static str,
    kind: TimerKind,
    reading: TimerReading<T>,
}

impl<T: SavedTime> Serialize for Timer<T> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let (Self { label, kind, .. }, (Exact(clock), armed)) = (self, self.reading);
        let (layout, due) = (kind.layout(), armed.and_then(|due| if_finite(due.0)));
        match kind {
            TimerKind::After => write_struct!(serializer, layout, label, due, armed.is_none()),
            TimerKind::Every => write_struct!(serializer, layout, label, due, clock),
            TimerKind::Count => write_struct!(serializer, layout, label, due, armed.is_some()),
            TimerKind::Named => {
                write_struct!(serializer, layout, label, due, clock, armed.is_some())
            }
        }
    }
}

struct Cooldown<T> {
    clock: T,
    due: T,
}

impl<T: SavedTime> Serialize for Cooldown<T> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        write_struct!(serializer, COOLDOWN, if_finite(self.due), self.clock)
    }
}

struct Buffered<E, T> {
    state: &'static str,
    label: &'static str,
    age: T,
    limit: T,
    event: E,
}

impl<E: Serialize, T: SavedTime> Serialize for Buffered<E, T> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let Self { state, label, age, limit, event } = self;
        write_struct!(serializer, BUFFERED, state, label, age, if_finite(*limit), event)
    }
}

struct Event<'m, O: Save>(&'m O::Machine, usize);

impl<O: Save> Serialize for Event<'_, O> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        O::buffered_event(self.0, self.1, serializer).unwrap_or_else(|| Err(interrupted::<O, _>()))
    }
}

pub fn fields<O: Save>(
    machine: &O::Machine,
    state: usize,
    holding: Holding,
) -> Map<impl Iterator<Item = (&'static str, Field<'_, O>)> + Clone> {
    Map(held_fields::<O>(state, holding).filter_map(move |field| {
        let outline = &O::STATES[state].fields[field];
        (!outline.is_skipped).then_some((outline.name, Field(State { machine, state }, field)))
    }))
}

pub struct Field<'m, O: Save>(State<'m, O>, usize);

impl<O: Save> Serialize for Field<'_, O> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let Self(State { machine, state }, field) = *self;
        O::field(machine, state, field, serializer).unwrap_or_else(|| Err(interrupted::<O, _>()))
    }
}
