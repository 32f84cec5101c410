//! Reads the events that wait: deferred and buffered.

use core::marker::PhantomData;

use serde::Deserializer;
use serde::de::{Error, IgnoredAny};

use super::absent::Absent;
use super::drain::{OnError, Value};
use super::pairing::is_same;
use super::parts::{GONE, Parts, read_list, read_name, read_struct};
use super::times::{read_optional_time, read_time};
use super::{Load, Loader};
use crate::runtime::Clock;
use crate::save::format::BUFFERED;
use crate::save::outline::{ROOT, find_state, name};
use crate::save::{BufferOutline, DeserializeIf, Outline, SavedTime};

/// For [`Load::QUEUE`]. As an argument of this, a faulty room is the same error as in the machine's type.
pub const fn room<const N: usize>() -> Option<usize> {
    Some(N)
}

impl<'de, L: Load<'de>> Loader<'_, L> {
    pub(super) fn read_deferred<D: Deserializer<'de>>(&mut self, list: D) -> Result<(), D::Error> {
        read_list(list, &mut Queue(self))
    }

    pub(super) fn read_buffered<D: Deserializer<'de>>(&mut self, list: D) -> Result<(), D::Error> {
        read_list(list, &mut Buffers(self))
    }
}

fn read_event<'de, E: DeserializeIf<'de, true>, D: Deserializer<'de>>(
    waiting: &str,
    machine: &str,
    event: D,
) -> Result<E, D::Error> {
    match E::deserialize(event) {
        Ok(event) => Ok(event),
        Err(error) => refuse!("in a {waiting} event of `{machine}`: {error}"),
    }
}

struct Queue<'l, 'a, L: Outline>(&'l mut Loader<'a, L>);

impl<'de, L: Load<'de>> Parts<'de> for Queue<'_, '_, L> {
    fn part<D: Deserializer<'de>>(&mut self, _: usize, event: D) -> Result<(), D::Error> {
        let (machine, event) = (name::<L>(ROOT), Value(event, self.0.on_error));
        self.0.waiting = Some("deferred");
        let Some(room) = L::QUEUE else {
            // The header may lie beyond the event. If the format cannot pass over it, it does not.
            let _ = event.deserialize_ignored_any(IgnoredAny);
            refuse!("the save has deferred events, and `{machine}` defers none")
        };
        if !self.0.draft.defer(read_event("deferred", machine, event)?) {
            refuse!(
                "the save has more deferred events than the `queue {room};` of `{machine}` can hold"
            )
        }
        Ok(())
    }
}

struct Buffers<'l, 'a, L: Outline>(&'l mut Loader<'a, L>);

impl<'de, L: Load<'de>> Parts<'de> for Buffers<'_, '_, L> {
    fn part<D: Deserializer<'de>>(&mut self, _: usize, value: D) -> Result<(), D::Error> {
        let mut saved = Buffered {
            on_error: self.0.on_error,
            lines: L::BUFFERS,
            find_state: find_state::<L>,
            name: name::<L>,
            state: GONE,
            namesake: GONE,
            age: L::Time::__ZERO,
            limit: None,
            event: None,
        };
        self.0.waiting = Some("buffered");
        read_struct(Value(value, saved.on_error), &BUFFERED, &mut saved)?;
        let buffer = L::BUFFERS.get(saved.namesake).and_then(|namesake| {
            let mut lines = L::BUFFERS.iter();
            lines.position(|line| {
                line.is_enabled && line.state == saved.state && is_same(line.label, namesake.label)
            })
        });
        // The event is dropped with its line. Another line's pattern may not match it.
        let Some(buffer) = buffer else { return Ok(()) };
        let (state, label) = (name::<L>(L::BUFFERS[buffer].state), L::BUFFERS[buffer].label);
        let Some(limit) = saved.limit.or(L::Time::NEVER) else {
            refuse!("the event that `{label}` of `{state}` has buffered has no `limit`")
        };
        let event =
            saved.event.or_else(|| L::Event::deserialize(Absent::<D::Error>(PhantomData)).ok());
        let event = event.ok_or_else(|| D::Error::missing_field("event"))?;
        if !self.0.draft.buffer(buffer, event, saved.age, limit) {
            refuse!("the save has two events for `{label}` of `{state}`")
        }
        Ok(())
    }
}

/// One buffered event as the save has it. Charts with the same types share the code that reads it.
struct Buffered<E, T> {
    on_error: OnError,
    lines: &'static [BufferOutline],
    find_state: fn(&str) -> Option<usize>,
    name: fn(usize) -> &'static str,
    state: usize,
    /// The first line that has its label, in any state.
    namesake: usize,
    age: T,
    limit: Option<T>,
    event: Option<E>,
}

impl<'de, E: DeserializeIf<'de, true>, T: SavedTime> Parts<'de> for Buffered<E, T> {
    fn part<D: Deserializer<'de>>(&mut self, key: usize, value: D) -> Result<(), D::Error> {
        let value = Value(value, self.on_error);
        let state = (self.name)(if self.state == GONE { ROOT } else { self.state });
        match BUFFERED.keys[key] {
            "state" => {
                let find = |name: &str| (self.find_state)(name).or(Some(GONE));
                self.state = read_name(value, format_args!(""), &find)?;
            }
            "line" => {
                let find = |label: &str| {
                    self.lines.iter().position(|line| is_same(line.label, label)).or(Some(GONE))
                };
                self.namesake = read_name(value, format_args!(""), &find)?;
            }
            "age" => self.age = read_time(state, "age", value)?,
            "limit" => self.limit = read_optional_time(state, "limit", value)?,
            _ => self.event = Some(read_event("buffered", (self.name)(ROOT), value)?),
        }
        Ok(())
    }
}
