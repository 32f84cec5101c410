//! Writes a save.

/// Writes one value for each key of a `Layout`.
macro_rules! write_struct {
    ($serializer:expr, $layout:expr, $($value:expr),* $(,)?) => {{
        use serde::ser::SerializeStruct;
        let mut fields = $serializer.serialize_struct($layout.name, $layout.keys.len())?;
        let mut keys = $layout.keys.iter().copied();
        $(fields.serialize_field(keys.next().unwrap_or_default(), &$value)?;)*
        fields.end()
    }};
}

mod collections;
mod state;

use core::iter::once;

use serde::ser::Error;
use serde::{Serialize, Serializer};

use super::format::SAVE;
use super::outline::{ROOT, index, missing_child, name};
use super::{CooldownOutline, Holding, Outline, Phase, SavedTime};
use crate::StateId;
use crate::runtime::{Clock, Exact, Shape, active, any_inside};
use collections::{List, Map};
use state::{State, fields};

/// A timer's clock and, unless it has fired, what that will read when it falls due.
pub type TimerReading<T> = (Exact<T>, Option<Exact<T>>);

/// Reads a machine. The methods give `None` for what is not there.
pub trait Save: Outline {
    fn phase(machine: &Self::Machine) -> Option<Phase>;
    fn leaves(machine: &Self::Machine) -> <Self::State as Shape>::__Leaves;
    fn age(machine: &Self::Machine, state: usize) -> Option<Exact<Self::Time>>;
    fn timer(
        machine: &Self::Machine,
        state: usize,
        timer: usize,
    ) -> Option<TimerReading<Self::Time>>;
    fn record(machine: &Self::Machine, composite: usize) -> Option<Self::State>;
    /// Writes a field of a state that is active, suspended or recorded.
    fn field<S: Serializer>(
        machine: &Self::Machine,
        state: usize,
        field: usize,
        serializer: S,
    ) -> Option<Result<S::Ok, S::Error>>;
    /// Calls [`write_events`].
    fn deferred<S: Serializer>(machine: &Self::Machine, serializer: S) -> Result<S::Ok, S::Error>;

    fn is_suspended(_: &Self::Machine, _: Self::State) -> bool {
        false
    }
    /// The leaves of the sibling that a state has suspended.
    fn shelf(_: &Self::Machine, _state: usize) -> <Self::State as Shape>::__Leaves {
        Self::State::__NO_LEAVES
    }
    /// The time that is left of a count that has started.
    fn count(_: &Self::Machine, _state: usize, _timer: usize) -> Option<Exact<Self::Time>> {
        None
    }
    /// Its clock and its duration, also when it has run out.
    fn cooldown(_: &Self::Machine, _: &CooldownOutline) -> (Self::Time, Self::Time) {
        (Self::Time::__ZERO, Self::Time::__ZERO)
    }
    /// The age of a buffered event, and its line's duration.
    fn buffered(_: &Self::Machine, _buffer: usize) -> Option<(Self::Time, Self::Time)> {
        None
    }
    fn buffered_event<S: Serializer>(
        _: &Self::Machine,
        _buffer: usize,
        _: S,
    ) -> Option<Result<S::Ok, S::Error>> {
        None
    }
}

pub fn write_events<'m, E: Serialize + 'm, S: Serializer>(
    events: impl Iterator<Item = &'m E> + Clone,
    serializer: S,
) -> Result<S::Ok, S::Error> {
    List(events).serialize(serializer)
}

pub fn save<O: Save, S: Serializer>(
    machine: &O::Machine,
    serializer: S,
) -> Result<S::Ok, S::Error> {
    let leaves = O::leaves(machine);
    let is_active = |state: usize| any_inside(&leaves, O::State::ALL[state]);
    let is_whole = active::<O::State>(leaves)
        .map(index)
        .all(|state| missing_child::<O>(state, is_active).is_none());
    let phase = O::phase(machine).filter(|_| is_whole).ok_or_else(interrupted::<O, _>)?;

    let states = (0..O::STATES.len())
        .filter(|&state| is_active(state) || O::is_suspended(machine, O::State::ALL[state]));
    let states = states.map(|state| Map(once((name::<O>(state), State::<O> { machine, state }))));
    let records = (0..O::STATES.len()).filter_map(|composite| {
        let child = O::record(machine, composite)?;
        let params = fields::<O>(machine, index(child), Holding::Kept);
        Some((name::<O>(composite), Map(once((child.name(), params)))))
    });
    write_struct!(
        serializer,
        SAVE,
        O::VERSION,
        name::<O>(ROOT),
        O::Time::NAME,
        phase.name(),
        fields::<O>(machine, ROOT, Holding::Kept),
        List(states),
        Map(records),
        Events::<O>(machine),
    )
}

fn interrupted<O: Outline, E: Error>() -> E {
    let machine = name::<O>(ROOT);
    E::custom(format_args!("`{machine}` was left between states by a panic, and cannot be saved"))
}

struct Events<'m, O: Save>(&'m O::Machine);

impl<O: Save> Serialize for Events<'_, O> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        O::deferred(self.0, serializer)
    }
}
