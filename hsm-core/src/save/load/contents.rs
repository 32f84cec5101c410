//! Reads the map of one state that is active or suspended.

use serde::Deserializer;
use serde::de::Error;

use super::drain::Value;
use super::parts::{Parts, read_some_of};
use super::timers::Lines;
use super::times::read_time;
use super::{Load, Loader, TimerMark, fields, timers};
use crate::runtime::Clock;
use crate::save::format::{KEYS_IN_VERSION_1, ROOT_KEYS, STATE_KEYS};
use crate::save::outline::{ROOT, name};
use crate::save::{Holding, Outline, TimerKind};

impl<'de, L: Load<'de>> Loader<'_, L> {
    pub(super) fn read_contents<D: Deserializer<'de>>(
        &mut self,
        state: usize,
        map: D,
    ) -> Result<(), D::Error> {
        let (own, keys) = (name::<L>(state), if state == ROOT { ROOT_KEYS } else { STATE_KEYS });
        let mut contents = Contents::new(self, state);
        read_some_of(map, format_args!("a saved `{own}` has no key"), keys, &mut contents)?;
        contents.store()
    }

    pub(super) fn store_without_contents<E: Error>(&mut self, state: usize) -> Result<(), E> {
        Contents::new(self, state).store()
    }
}

/// What has been read of the state.
struct Contents<'l, 'a, L: Outline> {
    loader: &'l mut Loader<'a, L>,
    state: usize,
    has_data: bool,
    age: L::Time,
}

impl<'l, 'a, 'de, L: Load<'de>> Contents<'l, 'a, L> {
    fn new(loader: &'l mut Loader<'a, L>, state: usize) -> Self {
        loader.timers.fill(TimerMark::NONE);
        Self { loader, state, has_data: false, age: L::Time::__ZERO }
    }

    fn store<E: Error>(self) -> Result<(), E> {
        if !self.has_data {
            fields::read_none(self.loader.draft, self.state)?;
        }
        self.loader.store_timers(self.state, self.age)
    }
}

impl<'de, L: Load<'de>> Parts<'de> for Contents<'_, '_, L> {
    fn part<D: Deserializer<'de>>(&mut self, key: usize, value: D) -> Result<(), D::Error> {
        let (state, on_error) = (self.state, self.loader.on_error);
        let (loader, value) = (&mut *self.loader, Value(value, on_error));
        if key >= KEYS_IN_VERSION_1 {
            loader.newer_key = Some(ROOT_KEYS[key]);
        }
        let kind = match ROOT_KEYS[key] {
            "data" => {
                self.has_data = true;
                return fields::read(loader.draft, state, Holding::Active, value, on_error);
            }
            "age" => return read_time(name::<L>(state), "age", value).map(|age| self.age = age),
            "stack" => return loader.read_stack(state, value),
            "cooldowns" => return loader.read_cooldowns(value),
            "buffered" => return loader.read_buffered(value),
            "after" => TimerKind::After,
            "every" => TimerKind::Every,
            "timers" => TimerKind::Named,
            _ => TimerKind::Count,
        };
        let lines =
            Lines { state: name::<L>(state), timers: L::STATES[state].timers, kind, on_error };
        timers::read(loader.timers, lines, value)
    }
}
