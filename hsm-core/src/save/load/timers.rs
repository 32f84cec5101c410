//! Reads the timers and the counts of one state.

use serde::de::Error;
use serde::{Deserialize, Deserializer};

use super::drain::{OnError, Value};
use super::pairing::{Likeness, Pairing, Saved, TimerMark};
use super::parts::{Parts, read_list, read_name, read_struct};
use super::times::{read_optional_time, read_time};
use super::{Load, Loader};
use crate::runtime::Clock;
use crate::save::outline::name;
use crate::save::{Outline, SavedTime, TimerKind, TimerOutline};

/// A machine's storage for ages and timers.
pub struct Clocks<'a, T> {
    pub clocks: &'a mut [T],
    pub dues: &'a mut [T],
    pub fired: &'a mut [bool],
}

/// Reads a state's list of one kind into the marks.
pub(super) fn read<'de, O: Outline, D: Deserializer<'de>>(
    marks: &mut [TimerMark<O::Time>],
    state: usize,
    kind: TimerKind,
    list: D,
    on_error: OnError,
) -> Result<(), D::Error> {
    let pairing = Pairing::new(marks, O::STATES[state].timers, kind);
    let mut timers = Timers::<O> { pairing, state, kind, on_error };
    read_list(list, &mut timers)?;
    timers.pairing.finish();
    Ok(())
}

struct Timers<'a, O: Outline> {
    pairing: Pairing<'a, O::Time>,
    state: usize,
    kind: TimerKind,
    on_error: OnError,
}

impl<'de, O: Outline> Parts<'de> for Timers<'_, O> {
    fn part<D: Deserializer<'de>>(&mut self, _: usize, value: D) -> Result<(), D::Error> {
        let Self { state, kind, on_error, .. } = *self;
        let (likeness, clock, due) = (Likeness::default(), O::Time::__ZERO, None);
        let mut timer = Timer::<O> { state, kind, on_error, likeness, clock, due, is_idle: false };
        read_struct(Value(value, on_error), kind.layout(), &mut timer)?;
        self.pairing.add(timer.saved()?, timer.likeness, name::<O>(state))
    }
}

/// One timer as the save has it.
struct Timer<O: Outline> {
    state: usize,
    kind: TimerKind,
    on_error: OnError,
    likeness: Likeness,
    clock: O::Time,
    due: Option<O::Time>,
    /// It has fired, or for a count it has not started.
    is_idle: bool,
}

impl<O: Outline> Timer<O> {
    fn saved<E: Error>(&self) -> Result<Saved<O::Time>, E> {
        let (state, clock) = (name::<O>(self.state), self.clock);
        let (what, idle, running, key) = match self.kind {
            TimerKind::Count => ("count", "not started", "started", "left"),
            _ => ("timer", "fired", "not fired", "due"),
        };
        match (self.is_idle, self.due.or(O::Time::NEVER)) {
            (true, _) if self.due.is_some() => {
                refuse!("a {what} in `{state}` has {idle}, and yet has a `{key}`")
            }
            (true, _) => Ok(Saved { clock, due: None }),
            (false, None) => refuse!("a {what} in `{state}` has {running}, and yet has no `{key}`"),
            (false, due) => Ok(Saved { clock, due }),
        }
    }
}

impl<'de, O: Outline> Parts<'de> for Timer<O> {
    fn part<D: Deserializer<'de>>(&mut self, key: usize, value: D) -> Result<(), D::Error> {
        let (value, state) = (Value(value, self.on_error), name::<O>(self.state));
        match self.kind.layout().keys[key] {
            "line" => {
                let find = |label: &str| Some(Likeness::of(label, O::STATES[self.state].timers));
                self.likeness = read_name(value, format_args!(""), find)?;
            }
            key @ ("due" | "left") => self.due = read_optional_time(state, key, value)?,
            "clock" => self.clock = read_time(state, "clock", value)?,
            "started" => self.is_idle = !bool::deserialize(value)?,
            _ => self.is_idle = bool::deserialize(value)?,
        }
        Ok(())
    }
}

impl<'de, L: Load<'de>> Loader<'_, L> {
    /// Stores a state's age, and the timers that are in the marks.
    pub(super) fn store_timers<E: Error>(&mut self, state: usize, age: L::Time) -> Result<(), E> {
        let outline = &L::STATES[state];
        if let Some(clock) = outline.age {
            self.set_clock(state, clock, age);
        }
        for (index, timer) in outline.timers.iter().enumerate().filter(|(_, it)| it.is_enabled) {
            let Some(saved) = self.timers[index].saved.or(gained(timer)) else {
                refuse!(
                    "the save lacks `{}` of `{}`, whose duration only the chart's code can work out",
                    timer.label,
                    name::<L>(state)
                )
            };
            if timer.kind == TimerKind::Every {
                self.set_clock(state, timer.clock, saved.clock);
            }
            let storage = self.draft.clocks();
            if let Some(slot) = timer.due {
                // One that had fired is due now, if it has become a jump that leaves its state.
                storage.dues[slot] = saved.due.unwrap_or(age);
            }
            if let Some(slot) = timer.fired {
                storage.fired[slot] = saved.due.is_some() == (timer.kind == TimerKind::Count);
            }
        }
        Ok(())
    }

    fn set_clock(&mut self, state: usize, clock: usize, time: L::Time) {
        if self.shelf_of(state).is_none() {
            self.draft.clocks().clocks[clock] = time;
        } else if let Some(paused) = self.draft.paused(state, clock) {
            *paused = time;
        }
    }
}

/// What a line that the save lacks goes on from, unless only the chart's code can tell.
fn gained<T: Clock>(timer: &TimerOutline) -> Option<Saved<T>> {
    let due = match timer.kind {
        TimerKind::After if !timer.is_constant => return None,
        TimerKind::After | TimerKind::Every => Some(T::__TICK),
        TimerKind::Count => None,
    };
    Some(Saved { clock: T::__ZERO, due })
}
