//! Reads one time, and checks that a machine can hold it.

use serde::de::Error;
use serde::{Deserialize, Deserializer};

use crate::save::SavedTime;

/// `state` and `key` say where it stands.
pub fn read_time<'de, T: SavedTime, D: Deserializer<'de>>(
    state: &str,
    key: &str,
    value: D,
) -> Result<T, D::Error> {
    checked(state, key, T::read_time(value))
}

pub fn read_optional_time<'de, T: SavedTime, D: Deserializer<'de>>(
    state: &str,
    key: &str,
    value: D,
) -> Result<Option<T>, D::Error> {
    let time = Option::deserialize(value).map(|time| time.map(|Inner(time)| time)).transpose();
    time.map(|time| checked(state, key, time)).transpose()
}

/// Lets an `Option` read its time as [`SavedTime`] does.
struct Inner<T>(T);

impl<'de, T: SavedTime> Deserialize<'de> for Inner<T> {
    fn deserialize<D: Deserializer<'de>>(value: D) -> Result<Self, D::Error> {
        T::read_time(value).map(Self)
    }
}

fn checked<T: SavedTime, E: Error>(state: &str, key: &str, time: Result<T, E>) -> Result<T, E> {
    match time {
        Ok(time) if T::__bits(T::__frame(time)) == T::__bits(time) => Ok(time),
        Ok(time) => refuse!("the `{key}` in `{state}` is {time:?}: negative or not finite"),
        Err(error) => refuse!("the `{key}` in `{state}` is no `{}`: {error}", T::NAME),
    }
}
