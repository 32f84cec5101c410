//! Writes iterators as lists and maps.

use serde::ser::{SerializeMap, SerializeSeq};
use serde::{Serialize, Serializer};

/// Counted before it is written, as postcard needs.
pub struct List<I>(pub I);

impl<I: Iterator<Item: Serialize> + Clone> Serialize for List<I> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut list = serializer.serialize_seq(Some(self.0.clone().count()))?;
        self.0.clone().try_for_each(|item| list.serialize_element(&item))?;
        list.end()
    }
}

#[derive(Clone)]
pub struct Map<I>(pub I);

impl<V: Serialize, I: Iterator<Item = (&'static str, V)> + Clone> Serialize for Map<I> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut map = serializer.serialize_map(Some(self.0.clone().count()))?;
        self.0.clone().try_for_each(|(key, value)| map.serialize_entry(key, &value))?;
        map.end()
    }
}

pub fn unless_empty<I: Iterator + Clone>(items: I) -> Option<I> {
    items.clone().next().map(|_| items)
}
