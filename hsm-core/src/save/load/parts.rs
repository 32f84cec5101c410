//! Reads names, lists, maps and structs without allocating or borrowing from the input.

use core::fmt::{self, Arguments, Formatter};

use serde::Deserializer;
use serde::de::{DeserializeSeed, Error, IgnoredAny, MapAccess, SeqAccess, Unexpected, Visitor};

use crate::save::format::Layout;

/// Is given each value of a collection, with its position in a list or the index of its key.
pub trait Parts<'de> {
    fn part<D: Deserializer<'de>>(&mut self, key: usize, value: D) -> Result<(), D::Error>;
}

pub struct Part<'p, P>(pub &'p mut P, pub usize);

impl<'de, P: Parts<'de>> DeserializeSeed<'de> for Part<'_, P> {
    type Value = ();

    fn deserialize<D: Deserializer<'de>>(self, value: D) -> Result<(), D::Error> {
        self.0.part(self.1, value)
    }
}

/// Not a type parameter, since each type of visitor costs a copy of much of the format's code.
pub type Find<'a> = &'a dyn Fn(&str) -> Option<usize>;

/// What a `Find` gives for a name that the chart is free to have lost.
pub const GONE: usize = usize::MAX;

/// A string that is looked up. If it is not found, the error is the complaint and then the string.
#[derive(Clone, Copy)]
pub struct Name<'a> {
    pub complaint: Arguments<'a>,
    pub find: Find<'a>,
}

impl Visitor<'_> for Name<'_> {
    type Value = usize;

    fn expecting(&self, f: &mut Formatter<'_>) -> fmt::Result {
        f.write_str("a name")
    }

    fn visit_str<E: Error>(self, name: &str) -> Result<usize, E> {
        (self.find)(name).ok_or_else(|| E::custom(format_args!("{} `{name}`", self.complaint)))
    }

    fn visit_bytes<E: Error>(self, name: &[u8]) -> Result<usize, E> {
        match core::str::from_utf8(name) {
            Ok(name) => self.visit_str(name),
            Err(_) => Err(E::invalid_value(Unexpected::Bytes(name), &self)),
        }
    }
}

impl<'de> DeserializeSeed<'de> for Name<'_> {
    type Value = usize;

    fn deserialize<D: Deserializer<'de>>(self, name: D) -> Result<usize, D::Error> {
        name.deserialize_str(self)
    }
}

pub fn read_name<'de, D: Deserializer<'de>>(
    name: D,
    complaint: Arguments<'_>,
    find: Find<'_>,
) -> Result<usize, D::Error> {
    Name { complaint, find }.deserialize(name)
}

pub fn read_list<'de, D: Deserializer<'de>>(
    list: D,
    parts: &mut impl Parts<'de>,
) -> Result<(), D::Error> {
    list.deserialize_seq(List(parts))
}

struct List<'p, P>(&'p mut P);

impl<'de, P: Parts<'de>> Visitor<'de> for List<'_, P> {
    type Value = ();

    fn expecting(&self, f: &mut Formatter<'_>) -> fmt::Result {
        f.write_str("a list")
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut list: A) -> Result<(), A::Error> {
        let mut position = 0;
        while list.next_element_seed(Part(self.0, position))?.is_some() {
            position += 1;
        }
        Ok(())
    }
}

/// Returns how many entries there were. Keys may repeat.
pub fn read_map<'de, D: Deserializer<'de>>(
    map: D,
    complaint: Arguments<'_>,
    find: Find<'_>,
    parts: &mut impl Parts<'de>,
) -> Result<usize, D::Error> {
    map.deserialize_map(Map { key: Name { complaint, find }, parts })
}

struct Map<'a, P> {
    key: Name<'a>,
    parts: &'a mut P,
}

impl<'de, P: Parts<'de>> Visitor<'de> for Map<'_, P> {
    type Value = usize;

    fn expecting(&self, f: &mut Formatter<'_>) -> fmt::Result {
        f.write_str("a map")
    }

    fn visit_map<A: MapAccess<'de>>(self, mut map: A) -> Result<usize, A::Error> {
        let mut count = 0;
        while let Some(key) = map.next_key_seed(self.key)? {
            map.next_value_seed(Part(self.parts, key))?;
            count += 1;
        }
        Ok(count)
    }
}

/// Reads a map that has each of the keys at most once.
pub fn read_some_of<'de, D: Deserializer<'de>>(
    map: D,
    complaint: Arguments<'_>,
    keys: &'static [&'static str],
    parts: &mut impl Parts<'de>,
) -> Result<(), D::Error> {
    let mut once = EachOnce::new(keys, parts);
    read_map(map, complaint, &|name| position(keys, name), &mut once).map(drop)
}

/// Reads a struct that has each of its keys exactly once, but may lack those that are optional.
pub fn read_struct<'de, D: Deserializer<'de>>(
    value: D,
    layout: &Layout,
    parts: &mut impl Parts<'de>,
) -> Result<(), D::Error> {
    let mut once = EachOnce::new(layout.keys, parts);
    value.deserialize_struct(layout.name, layout.keys, &mut once)?;
    once.check(layout)
}

fn position(keys: &[&str], name: &str) -> Option<usize> {
    keys.iter().position(|&key| key == name)
}

pub struct EachOnce<'p, P> {
    keys: &'static [&'static str],
    /// A bit for each key.
    seen: u32,
    pub parts: &'p mut P,
}

impl<'p, P> EachOnce<'p, P> {
    pub fn new(keys: &'static [&'static str], parts: &'p mut P) -> Self {
        Self { keys, seen: 0, parts }
    }

    pub fn has_seen(&self, key: usize) -> bool {
        self.seen & 1 << key != 0
    }

    /// Checks that no required key is missing.
    pub fn check<E: Error>(&self, layout: &Layout) -> Result<(), E> {
        let is_required = |key: usize| !layout.optional.contains(&layout.keys[key]);
        let missing = (0..layout.keys.len()).find(|&key| !self.has_seen(key) && is_required(key));
        missing.map_or(Ok(()), |key| Err(E::missing_field(layout.keys[key])))
    }
}

impl<'de, P: Parts<'de>> Parts<'de> for EachOnce<'_, P> {
    fn part<D: Deserializer<'de>>(&mut self, key: usize, value: D) -> Result<(), D::Error> {
        if self.has_seen(key) {
            // The header may lie beyond the value.
            let _ = value.deserialize_ignored_any(IgnoredAny);
            return Err(D::Error::duplicate_field(self.keys[key]));
        }
        self.seen |= 1 << key;
        self.parts.part(key, value)
    }
}

impl<'de, P: Parts<'de>> Visitor<'de> for &mut EachOnce<'_, P> {
    type Value = ();

    fn expecting(&self, f: &mut Formatter<'_>) -> fmt::Result {
        write!(f, "a struct with the keys {:?}", self.keys)
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut values: A) -> Result<(), A::Error> {
        for key in 0..self.keys.len() {
            if values.next_element_seed(Part(self, key))?.is_none() {
                break;
            }
        }
        Ok(())
    }

    fn visit_map<A: MapAccess<'de>>(self, mut map: A) -> Result<(), A::Error> {
        while let Some(key) = map.next_key_seed(StructKey(self.keys))? {
            map.next_value_seed(Part(self, key))?;
        }
        Ok(())
    }
}

/// The key of a struct: its name or, as in packed CBOR, its position.
pub struct StructKey(pub &'static [&'static str]);

impl StructKey {
    fn with_name<T>(self, read: impl FnOnce(Name<'_>) -> T) -> T {
        let find = |name: &str| position(self.0, name);
        read(Name { complaint: format_args!("a save has no key"), find: &find })
    }
}

impl<'de> DeserializeSeed<'de> for StructKey {
    type Value = usize;

    fn deserialize<D: Deserializer<'de>>(self, key: D) -> Result<usize, D::Error> {
        // RON writes the keys of a struct as identifiers, and those of a map as strings.
        key.deserialize_identifier(self)
    }
}

impl Visitor<'_> for StructKey {
    type Value = usize;

    fn expecting(&self, f: &mut Formatter<'_>) -> fmt::Result {
        f.write_str("the name or position of a key")
    }

    fn visit_str<E: Error>(self, key: &str) -> Result<usize, E> {
        self.with_name(|name| name.visit_str(key))
    }

    fn visit_bytes<E: Error>(self, key: &[u8]) -> Result<usize, E> {
        self.with_name(|name| name.visit_bytes(key))
    }

    fn visit_u64<E: Error>(self, key: u64) -> Result<usize, E> {
        match usize::try_from(key) {
            Ok(key) if key < self.0.len() => Ok(key),
            _ => refuse!("a save has no key `{key}`"),
        }
    }

    fn visit_i64<E: Error>(self, key: i64) -> Result<usize, E> {
        let Ok(key) = u64::try_from(key) else { refuse!("a save has no key `{key}`") };
        self.visit_u64(key)
    }
}
