//! What the reader knows as it goes, and what it does with any kind of object.

use super::json::{Entry, Json, Object};
use super::paths::Paths;
use crate::import::model::{Chart, Dialect, StateId};
use crate::import::note::{Note, Span, quote};

pub struct Reader {
    pub chart: Chart,
    pub paths: Paths,
    /// Whether it has met a key that only version 4 has.
    pub is_version_4: bool,
    /// Those of the state or the transition that is being read.
    pub warnings: Vec<Note>,
}

impl Reader {
    pub fn new(is_version_4: bool) -> Self {
        let mut chart = Chart::new(Dialect::XState);
        chart.format = if is_version_4 { "XState 4" } else { "XState 5" };
        Self { chart, paths: Paths::default(), is_version_4, warnings: Vec::new() }
    }

    pub fn warn(&mut self, at: Span, message: impl Into<String>) {
        self.warnings.push(Note::new(at, message));
    }

    pub fn hand_warnings_to(&mut self, state: StateId) {
        self.chart[state].remarks.warnings.append(&mut self.warnings);
    }

    /// Passes `found` on, and warns if the value was not of the kind that is wanted.
    pub fn expect<T>(&mut self, json: Json, wanted: &str, found: Option<T>) -> Option<T> {
        if found.is_none() {
            self.warn(json.at(), format!("this is not {wanted}, and is left out"));
        }
        found
    }

    pub fn object<'t>(&mut self, json: Json<'t>) -> Object<'t> {
        self.expect(json, "an object", (json.is_object() || json.is_null()).then_some(()));
        let mut object = json.object();
        self.warnings.append(&mut object.warnings);
        object
    }

    pub fn entries<'t>(&mut self, object: &mut Object<'t>, key: &str) -> Vec<Entry<'t>> {
        object.take(key).map(|json| self.object(json).entries).unwrap_or_default()
    }

    pub fn name(&mut self, object: &mut Object, key: &str) -> Option<String> {
        let json = object.take(key)?;
        self.expect(json, "a name", json.name())
    }

    pub fn flag(&mut self, json: Option<Json>) -> Option<bool> {
        self.expect(json?, "`true` or `false`", json?.boolean())
    }

    /// Takes a key that only version 4 has.
    pub fn take_old<'t>(&mut self, object: &mut Object<'t>, key: &str) -> Option<Json<'t>> {
        object.take(key).inspect(|_| self.is_version_4 = true)
    }

    /// Takes what only describes the object, and warns of every key that is left.
    pub fn finish(&mut self, mut object: Object) -> Vec<String> {
        let description = object.take("description").map(prose);
        let meta = object.take("meta").map(prose).filter(|meta| meta != "{}");
        for Entry { key, key_at, value } in object.entries {
            if !value.is_null() {
                self.warn(key_at, format!("the key {} is not imported", quote(&key)));
            }
        }
        description.into_iter().chain(meta.map(|meta| format!("meta: {meta}"))).collect()
    }
}

/// A string as it is, and anything else as JSON.
pub fn prose(json: Json) -> String {
    json.string().unwrap_or_else(|| json.value().to_string())
}
