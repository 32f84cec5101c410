//! Loads a save into a draft of the machine, piece by piece as it arrives, and checks it.
//!
//! The keys of a map or struct may come in any order, and nothing is buffered. So whatever relates
//! two keys is noted in the [`Mark`]s, and checked at the end.

/// Returns an error with this message.
macro_rules! refuse {
    ($($message:tt)*) => { return Err(serde::de::Error::custom(format_args!($($message)*))) };
}

mod absent;
mod contents;
mod cooldowns;
mod drain;
mod duration;
mod events;
mod fields;
mod header;
mod history;
mod pairing;
mod parts;
mod stacks;
mod states;
mod timers;
mod times;

use core::num::NonZeroU16;

use serde::de::Error;
pub use serde::de::IgnoredAny;
use serde::{Deserialize, Deserializer};

pub(super) use duration::read_duration;
pub use events::room;
pub use fields::{Fields, ReadField, require};
pub use pairing::TimerMark;
pub use timers::Clocks;

use super::format::{LATEST_VERSION, SAVE};
use super::outline::{ROOT, find_state, name};
use super::{DeserializeIf, MapAccess, Outline, Phase, SavedTime};
use crate::StateTimer;
use drain::{OnError, Value};
use parts::{Parts, read_name};

/// A machine's storage while it is being filled.
pub trait Load<'de>: Outline + Sized {
    /// [`IgnoredAny`] if the chart keeps no events.
    type Event: DeserializeIf<'de, true>;

    /// The room for deferred events, if the chart defers.
    const QUEUE: Option<usize> = None;

    fn empty() -> Self;
    /// Reads a state's fields and stores them. Unless they are kept, its ancestors are stored already.
    /// The root's come in several calls, and wait for `finish`.
    fn fields<A: MapAccess<'de>>(
        &mut self,
        state: usize,
        fields: &mut Fields<A>,
    ) -> Result<(), A::Error>;
    /// Makes a leaf active, and ignores any other state.
    fn rest_in(&mut self, state: usize);
    /// Makes the state its parent's record, if that keeps one.
    fn record(&mut self, child: usize);
    fn clocks(&mut self) -> Clocks<'_, Self::Time>;
    /// Starts a `timer` of a state whose fields are stored.
    fn start_timer(&mut self, _state: usize, _timer: usize, _: StateTimer<Self::Time>) {}
    /// Where one of a state's clocks waits while that is suspended.
    fn paused(&mut self, _state: usize, _clock: usize) -> Option<&mut Self::Time> {
        None
    }
    /// Exchanges a pushed state's shelf with the lanes that it has a copy of.
    fn swap_shelf(&mut self, _state: usize) {}
    /// Returns false if there is no room.
    fn defer(&mut self, _: Self::Event) -> bool {
        false
    }
    /// Returns false if that buffer had an event already.
    fn buffer(
        &mut self,
        _buffer: usize,
        _: Self::Event,
        _age: Self::Time,
        _limit: Self::Time,
    ) -> bool {
        false
    }
    /// Stores the root's fields, which fails if one is lacking.
    fn finish<E: Error>(self, phase: Phase) -> Result<Self::Machine, E>;
}

/// What the save has said of one state.
#[derive(Clone, Copy)]
pub struct Mark {
    /// It is active or suspended.
    is_held: bool,
    /// A `stack` names it.
    is_stacked: bool,
    has_cooldown: bool,
    /// The sibling that has suspended it.
    cover: Link,
    recorded_child: Link,
}

impl Mark {
    pub const NONE: Self = Self {
        is_held: false,
        is_stacked: false,
        has_cooldown: false,
        cover: Link(None),
        recorded_child: Link(None),
    };
}

/// A state other than the root, or none. It is small, since the marks lie on the call stack.
#[derive(Clone, Copy)]
struct Link(Option<NonZeroU16>);

impl Link {
    fn to(state: usize) -> Self {
        Self(u16::try_from(state).ok().and_then(NonZeroU16::new))
    }

    fn get(self) -> Option<usize> {
        self.0.map(|state| state.get().into())
    }
}

struct Loader<'a, L: Outline> {
    draft: &'a mut L,
    marks: &'a mut [Mark],
    timers: &'a mut [TimerMark<L::Time>],
    version: u32,
    /// A key that the save has, and that version 1 does not.
    newer_key: Option<&'static str>,
    phase: Phase,
    /// `deferred` or `buffered`, if the save has such an event.
    waiting: Option<&'static str>,
    /// `Drain` while some of the header is yet to come.
    on_error: OnError,
    /// One of the root's `let`s that the save has among its `params`.
    former_param: Option<&'static str>,
}

/// Takes a mark for each state, and one for each timer of the state that has most.
pub fn load<'de, L: Load<'de>, D: Deserializer<'de>>(
    deserializer: D,
    marks: &mut [Mark],
    timers: &mut [TimerMark<L::Time>],
) -> Result<L::Machine, D::Error> {
    let mut draft = L::empty();
    let mut loader = Loader {
        draft: &mut draft,
        marks,
        timers,
        phase: Phase::New,
        version: 0,
        newer_key: None,
        waiting: None,
        on_error: OnError::Stop,
        former_param: None,
    };
    header::read_save(deserializer, &mut loader)?;
    let phase = loader.phase;
    if let Some(key) = loader.newer_key.filter(|_| loader.version == 1) {
        refuse!("the save has version 1, and yet has the key `{key}`")
    }
    loader.check_stacks()?;
    loader.check_states()?;
    loader.check_cooldowns()?;
    loader.store_records()?;
    if let Some(waiting) = loader.waiting.filter(|_| phase != Phase::Running) {
        refuse!("the save is `{}`, and yet has {waiting} events", phase.name())
    }
    if let Some(field) = loader.former_param.filter(|_| !loader.marks[ROOT].is_held) {
        let (machine, phase) = (name::<L>(ROOT), phase.name());
        refuse!("`{machine}` has no parameter `{field}`, and holds no `let`s while it is `{phase}`")
    }
    fields::finish_root(&mut draft)?;
    draft.finish(phase)
}

impl<'de, L: Load<'de>> Parts<'de> for Loader<'_, L> {
    fn part<D: Deserializer<'de>>(&mut self, key: usize, value: D) -> Result<(), D::Error> {
        let (machine, time) = (name::<L>(ROOT), L::Time::NAME);
        let value = Value(value, self.on_error);
        match SAVE.keys[key] {
            "version" => match <u32 as Deserialize>::deserialize(value)? {
                known @ 1..=LATEST_VERSION => {
                    self.version = known;
                    Ok(())
                }
                other => refuse!(
                    "the save has version {other}, and only 1 to {LATEST_VERSION} are known"
                ),
            },
            "machine" => read_name(
                value,
                format_args!("expected a save of `{machine}`, found one of"),
                &|found| find_state::<L>(found).filter(|&state| state == ROOT),
            )
            .map(drop),
            "time" => read_name(
                value,
                format_args!("the time of `{machine}` is `{time}`, and that of the save is"),
                &|found| (found == time).then_some(0),
            )
            .map(drop),
            "phase" => {
                let find = |found: &str| Phase::ALL.iter().position(|phase| phase.name() == found);
                let phase = read_name(value, format_args!("there is no phase named"), &find)?;
                self.phase = Phase::ALL[phase];
                Ok(())
            }
            "params" => {
                self.former_param = fields::read_params(self.draft, value, self.on_error)?;
                Ok(())
            }
            "states" => self.read_states(value),
            "history" => self.read_history(value),
            _ => self.read_deferred(value),
        }
    }
}
