//! Reads the timers and the counts of one state.

use core::cell::Cell;

use serde::de::Error;
use serde::{Deserialize, Deserializer};

use super::drain::{OnError, Value};
use super::pairing::{Likeness, Pairing, Saved, TimerMark};
use super::parts::{Parts, read_list, read_name, read_struct};
use super::times::{read_optional_time, read_time};
use super::{Load, Loader};
use crate::runtime::Clock;
use crate::save::outline::name;
use crate::save::{SavedTime, TimerKind, TimerOutline};
use crate::state_timer::timing;

/// A machine's storage for ages and timers.
pub struct Clocks<'a, T> {
    pub clocks: &'a mut [T],
    pub dues: &'a mut [T],
    pub fired: &'a mut [bool],
}

/// Reads a state's list of one kind into the marks. Charts with one type of time share this code.
pub(super) fn read<'de, T: SavedTime, D: Deserializer<'de>>(
    marks: &mut [TimerMark<T>],
    lines: Lines,
    list: D,
) -> Result<(), D::Error> {
    let mut timers = Timers { pairing: Pairing::new(marks, lines.timers, lines.kind), lines };
    read_list(list, &mut timers)?;
    timers.pairing.finish();
    Ok(())
}

/// What a saved list is read against.
#[derive(Clone, Copy)]
pub(super) struct Lines {
    pub state: &'static str,
    pub timers: &'static [TimerOutline],
    pub kind: TimerKind,
    pub on_error: OnError,
}

struct Timers<'a, T> {
    pairing: Pairing<'a, T>,
    lines: Lines,
}

impl<'de, T: SavedTime> Parts<'de> for Timers<'_, T> {
    fn part<D: Deserializer<'de>>(&mut self, _: usize, value: D) -> Result<(), D::Error> {
        let (lines, likeness) = (self.lines, Cell::default());
        let mut timer = Timer { lines, likeness, clock: T::__ZERO, due: None, is_idle: false };
        read_struct(Value(value, lines.on_error), lines.kind.layout(), &mut timer)?;
        self.pairing.add(timer.saved()?, timer.likeness.get(), lines.state)
    }
}

/// One timer as the save has it.
struct Timer<T> {
    lines: Lines,
    likeness: Cell<Likeness>,
    clock: T,
    due: Option<T>,
    /// It has fired, or for a count or a `timer` it has not started.
    is_idle: bool,
}

impl<T: SavedTime> Timer<T> {
    fn saved<E: Error>(&self) -> Result<Saved<T>, E> {
        let (state, clock) = (self.lines.state, self.clock);
        let (what, idle, running, key) = match self.lines.kind {
            TimerKind::Count => ("count", "not started", "started", "left"),
            TimerKind::Named => ("timer", "not started", "started", "due"),
            _ => ("timer", "fired", "not fired", "due"),
        };
        match (self.is_idle, self.due.or(T::NEVER)) {
            (true, _) if self.due.is_some() => {
                refuse!("a {what} in `{state}` has {idle}, and yet has a `{key}`")
            }
            (true, _) => Ok(Saved { clock, due: None }),
            (false, None) => refuse!("a {what} in `{state}` has {running}, and yet has no `{key}`"),
            (false, due) => Ok(Saved { clock, due }),
        }
    }
}

impl<'de, T: SavedTime> Parts<'de> for Timer<T> {
    fn part<D: Deserializer<'de>>(&mut self, key: usize, value: D) -> Result<(), D::Error> {
        let (value, state) = (Value(value, self.lines.on_error), self.lines.state);
        match self.lines.kind.layout().keys[key] {
            "line" => {
                let note = |label: &str| {
                    self.likeness.set(Likeness::of(label, self.lines.timers));
                    Some(0)
                };
                read_name(value, format_args!(""), &note)?;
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
            if let (TimerKind::Named, Some(due)) = (timer.kind, saved.due) {
                self.draft.start_timer(state, index, timing::running(saved.clock, due));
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
        TimerKind::Count | TimerKind::Named => None,
    };
    Some(Saved { clock: T::__ZERO, due })
}
