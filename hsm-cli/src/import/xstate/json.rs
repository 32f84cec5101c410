//! JSON values that know their place. Each is parsed one level at a time, as it is asked.

use std::collections::HashMap;
use std::fmt;

use serde::de::{Deserialize, Deserializer, MapAccess, Visitor};
use serde_json::Value;
use serde_json::value::RawValue;

use crate::import::note::{Lines, Note, Span, quote};

#[derive(Clone, Copy)]
pub struct Json<'t> {
    text: &'t str,
    start: usize,
}

/// A key and its value.
#[derive(Clone)]
pub struct Entry<'t> {
    pub key: String,
    pub key_at: Span,
    pub value: Json<'t>,
}

/// An object whose keys are taken out as they are understood, so that the rest can be reported.
#[derive(Default)]
pub struct Object<'t> {
    pub entries: Vec<Entry<'t>>,
    /// One for each key that stands twice.
    pub warnings: Vec<Note>,
}

/// Checks the whole text, and its depth, so that nothing can fail later.
pub fn parse(text: &str) -> Result<Json<'_>, Note> {
    if let Err(error) = serde_json::from_str::<Value>(text) {
        let offset = Lines::new(text).start(error.line()) + error.column().saturating_sub(1);
        let message = match error.to_string().split(" at line ").next().unwrap_or_default() {
            "recursion limit exceeded" => "this nests more than 127 levels deep".to_owned(),
            cause => format!("this is not JSON: {cause}"),
        };
        return Err(Note::new(Span::point(offset), message));
    }
    Ok(Json { text: text.trim(), start: text.len() - text.trim_start().len() })
}

impl<'t> Json<'t> {
    /// Of an object or a list, only the opening bracket.
    pub fn at(self) -> Span {
        let length = if self.is_object() || self.is_list() { 1 } else { self.text.len() };
        (self.start..self.start + length).into()
    }

    pub fn is_object(self) -> bool {
        self.text.starts_with('{')
    }

    pub fn is_list(self) -> bool {
        self.text.starts_with('[')
    }

    pub fn is_null(self) -> bool {
        self.text == "null"
    }

    pub fn string(self) -> Option<String> {
        serde_json::from_str(self.text).ok()
    }

    /// A string, or a number as it is written.
    pub fn name(self) -> Option<String> {
        self.string().or_else(|| self.text.parse::<f64>().ok().map(|_| self.text.to_owned()))
    }

    pub fn boolean(self) -> Option<bool> {
        self.text.parse().ok()
    }

    pub fn value(self) -> Value {
        serde_json::from_str(self.text).unwrap_or_default()
    }

    /// The items of a list. As in XState, any other value but `null` is a list of one.
    pub fn items(self) -> Vec<Self> {
        match serde_json::from_str::<Vec<&RawValue>>(self.text) {
            Ok(items) => items.into_iter().map(|item| self.part(item)).collect(),
            Err(_) if self.is_null() => Vec::new(),
            Err(_) => vec![self],
        }
    }

    /// The object as JavaScript sees it, which is empty for any other value.
    pub fn object(self) -> Object<'t> {
        let Ok(Pairs(pairs)) = serde_json::from_str(self.text) else { return Object::default() };
        let (mut object, mut positions) = (Object::default(), HashMap::new());
        for (key, value) in pairs {
            let (key, value) = (self.part(key), self.part(value));
            let entry = Entry { key: key.string().unwrap_or_default(), key_at: key.at(), value };
            let position = *positions.entry(entry.key.clone()).or_insert(object.entries.len());
            if let Some(earlier) = object.entries.get_mut(position) {
                let message =
                    format!("{} stands again below, which replaces this", quote(&entry.key));
                object.warnings.push(Note::new(earlier.key_at, message));
                *earlier = entry;
            } else {
                object.entries.push(entry);
            }
        }
        // JavaScript puts the keys that are indices first, and so XState orders regions.
        object.entries.sort_by_key(|Entry { key, .. }| {
            key.parse().ok().filter(|index: &u32| index.to_string() == *key).unwrap_or(u32::MAX)
        });
        object
    }

    fn part(self, part: &'t RawValue) -> Self {
        let text = part.get();
        Self { text, start: self.start + (text.as_ptr().addr() - self.text.as_ptr().addr()) }
    }
}

impl<'t> Object<'t> {
    /// A key whose value is `null` counts as missing.
    pub fn take(&mut self, key: &str) -> Option<Json<'t>> {
        self.take_entry(key).map(|entry| entry.value)
    }

    pub fn take_entry(&mut self, key: &str) -> Option<Entry<'t>> {
        let position = self.entries.iter().position(|entry| entry.key == key)?;
        Some(self.entries.remove(position)).filter(|entry| !entry.value.is_null())
    }

    pub fn take_items(&mut self, key: &str) -> Vec<Json<'t>> {
        self.take(key).map(Json::items).unwrap_or_default()
    }

    pub fn has(&self, key: &str) -> bool {
        self.entries.iter().any(|entry| entry.key == key)
    }
}

/// The entries of an object in written order, with repeats.
struct Pairs<'t>(Vec<(&'t RawValue, &'t RawValue)>);

impl<'t> Deserialize<'t> for Pairs<'t> {
    fn deserialize<D: Deserializer<'t>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_map(Self(Vec::new()))
    }
}

impl<'t> Visitor<'t> for Pairs<'t> {
    type Value = Self;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("an object")
    }

    fn visit_map<A: MapAccess<'t>>(mut self, mut map: A) -> Result<Self, A::Error> {
        while let Some(pair) = map.next_entry()? {
            self.0.push(pair);
        }
        Ok(self)
    }
}
