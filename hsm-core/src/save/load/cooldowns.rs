//! Reads the cooldowns. One that the chart no longer has is dropped, also if its state is gone.

use serde::Deserializer;
use serde::de::Error;

use super::drain::{OnError, Value};
use super::parts::{GONE, Parts, read_map, read_struct};
use super::times::{read_optional_time, read_time};
use super::{Load, Loader};
use crate::runtime::Clock;
use crate::save::format::COOLDOWN;
use crate::save::outline::{ROOT, find_state, name};
use crate::save::{Outline, SavedTime};

impl<'de, L: Load<'de>> Loader<'_, L> {
    pub(super) fn read_cooldowns<D: Deserializer<'de>>(&mut self, map: D) -> Result<(), D::Error> {
        let find = |name: &str| find_state::<L>(name).or(Some(GONE));
        read_map(map, format_args!(""), &find, &mut Cooldowns(self)).map(drop)
    }

    pub(super) fn check_cooldowns<E: Error>(&self) -> Result<(), E> {
        let held = self.marks.iter().position(|mark| mark.has_cooldown && mark.is_held);
        let Some(state) = held else { return Ok(()) };
        let (own, standing) = (name::<L>(state), self.standing(state));
        refuse!("`{own}` is {standing} in the save, and so can have no cooldown")
    }
}

struct Cooldowns<'l, 'a, L: Outline>(&'l mut Loader<'a, L>);

impl<'de, L: Load<'de>> Parts<'de> for Cooldowns<'_, '_, L> {
    fn part<D: Deserializer<'de>>(&mut self, state: usize, value: D) -> Result<(), D::Error> {
        let (own, on_error) =
            (name::<L>(if state == GONE { ROOT } else { state }), self.0.on_error);
        let mut cooldown = Cooldown { state: own, on_error, due: None, clock: L::Time::__ZERO };
        read_struct(Value(value, on_error), &COOLDOWN, &mut cooldown)?;
        let Some(mark) = self.0.marks.get_mut(state) else { return Ok(()) };
        if core::mem::replace(&mut mark.has_cooldown, true) {
            refuse!("the save has the cooldown of `{own}` twice")
        }
        let Some(due) = cooldown.due.or(L::Time::NEVER) else {
            refuse!("the cooldown of `{own}` has no `due`")
        };
        if let Some(slots) = L::COOLDOWNS.iter().find(|slots| slots.state == state) {
            let storage = self.0.draft.clocks();
            (storage.clocks[slots.clock], storage.dues[slots.due]) = (cooldown.clock, due);
        }
        Ok(())
    }
}

/// One cooldown as the save has it.
struct Cooldown<T> {
    state: &'static str,
    on_error: OnError,
    due: Option<T>,
    clock: T,
}

impl<'de, T: SavedTime> Parts<'de> for Cooldown<T> {
    fn part<D: Deserializer<'de>>(&mut self, key: usize, value: D) -> Result<(), D::Error> {
        let value = Value(value, self.on_error);
        match COOLDOWN.keys[key] {
            "due" => self.due = read_optional_time(self.state, "due", value)?,
            _ => self.clock = read_time(self.state, "clock", value)?,
        }
        Ok(())
    }
}
