//! Reads the events that wait: deferred and buffered.

use core::marker::PhantomData;

use serde::Deserializer;
use serde::de::{Error, IgnoredAny};

use super::absent::Absent;
use super::drain::{OnError, Value};
use super::pairing::is_same;
use super::parts::{Parts, read_list, read_name, read_struct};
use super::times::{read_optional_time, read_time};
use super::{Load, Loader};
use crate::runtime::Clock;
use crate::save::format::BUFFERED;
use crate::save::outline::{ROOT, find_state, name};
use crate::save::{DeserializeIf, Outline, SavedTime};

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

fn read_event<'de, L: Load<'de>, D: Deserializer<'de>>(
    waiting: &str,
    event: D,
) -> Result<L::Event, D::Error> {
    match L::Event::deserialize(event) {
        Ok(event) => Ok(event),
        Err(error) => refuse!("in a {waiting} event of `{}`: {error}", name::<L>(ROOT)),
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
        if !self.0.draft.defer(read_event::<L, _>("deferred", event)?) {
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
        let (on_error, age) = (self.0.on_error, L::Time::__ZERO);
        let mut saved =
            Buffered::<L> { on_error, state: None, label: None, age, limit: None, event: None };
        self.0.waiting = Some("buffered");
        read_struct(Value(value, on_error), &BUFFERED, &mut saved)?;
        let buffer = L::BUFFERS.iter().position(|line| {
            line.is_enabled
                && Some(line.state) == saved.state
                && saved.label.is_some_and(|label| is_same(label, line.label))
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

/// One buffered event as the save has it. Its state and label are `None` if the chart has no such.
struct Buffered<'de, L: Load<'de>> {
    on_error: OnError,
    state: Option<usize>,
    label: Option<&'static str>,
    age: L::Time,
    limit: Option<L::Time>,
    event: Option<L::Event>,
}

impl<'de, L: Load<'de>> Parts<'de> for Buffered<'de, L> {
    fn part<D: Deserializer<'de>>(&mut self, key: usize, value: D) -> Result<(), D::Error> {
        let (value, state) = (Value(value, self.on_error), name::<L>(self.state.unwrap_or(ROOT)));
        match BUFFERED.keys[key] {
            "state" => {
                self.state =
                    read_name(value, format_args!(""), |name| Some(find_state::<L>(name)))?;
            }
            "line" => {
                let mut labels = L::BUFFERS.iter().map(|line| line.label);
                let find = |label: &str| Some(labels.find(|own| is_same(own, label)));
                self.label = read_name(value, format_args!(""), find)?;
            }
            "age" => self.age = read_time(state, "age", value)?,
            "limit" => self.limit = read_optional_time(state, "limit", value)?,
            _ => self.event = Some(read_event::<L, _>("buffered", value)?),
        }
        Ok(())
    }
}
