//! Finds the states that `#id.a`, `.child` and `sibling.a` name.

use std::collections::HashMap;

use crate::import::model::{Chart, ROOT, StateId, Target};

#[derive(Default)]
pub struct Paths {
    by_id: HashMap<String, Target>,
    by_key: HashMap<(StateId, String), Target>,
}

impl Paths {
    /// Returns whether the id is new. If it is not, it now names this target.
    pub fn add(&mut self, parent: Option<StateId>, key: &str, id: &str, target: Target) -> bool {
        self.by_key.extend(parent.map(|parent| ((parent, key.to_owned()), target)));
        self.by_id.insert(id.to_owned(), target).is_none()
    }

    /// The target of a transition in `source`.
    pub fn target(&self, chart: &Chart, source: StateId, path: &str) -> Option<Target> {
        match path.strip_prefix('.') {
            Some(below) => self.below(chart, source, below),
            None => self.below(chart, chart[source].parent.unwrap_or(ROOT), path),
        }
    }

    /// What a path names that starts among the children of `parent`, or at an id.
    pub fn below(&self, chart: &Chart, parent: StateId, path: &str) -> Option<Target> {
        let by_id = || self.by_id(chart, path.strip_prefix('#')?);
        // Stately's editor does not escape the dots in a key.
        by_id()
            .or_else(|| self.walk(parent.into(), &keys(path)))
            .or_else(|| self.child(parent, path))
    }

    pub fn child(&self, parent: StateId, key: &str) -> Option<Target> {
        self.by_key.get(&(parent, key.to_owned())).copied()
    }

    fn by_id(&self, chart: &Chart, path: &str) -> Option<Target> {
        let steps = keys(path);
        let from_id = || self.walk(*self.by_id.get(&steps[0])?, &steps[1..]);
        let from_root = || {
            let rest = path.strip_prefix(&chart[ROOT].id)?.strip_prefix('.')?;
            self.walk(ROOT.into(), &keys(rest))
        };
        from_id().or_else(|| self.by_id.get(path).copied()).or_else(from_root)
    }

    fn walk(&self, start: Target, keys: &[String]) -> Option<Target> {
        let mut keys = keys.iter().take_while(|key| !key.is_empty());
        keys.try_fold(start, |at, key| self.child(at.state, key).filter(|_| at.history.is_none()))
    }
}

/// Splits a path at each dot that has no backslash before it.
fn keys(path: &str) -> Vec<String> {
    let (mut keys, mut key, mut letters) = (Vec::new(), String::new(), path.chars());
    while let Some(letter) = letters.next() {
        match letter {
            '\\' => key.extend(letters.next()),
            '.' => keys.push(std::mem::take(&mut key)),
            _ => key.push(letter),
        }
    }
    keys.push(key);
    keys
}
