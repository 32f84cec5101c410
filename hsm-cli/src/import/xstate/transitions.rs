//! `on`, `always`, `after` and `onDone`.

use std::cmp::Reverse;

use super::json::{Entry, Json, Object};
use super::paths::Paths;
use super::reader::Reader;
use crate::import::model::{
    Action, Chart, Guard, Pattern, ROOT, Send, StateId, Target, Transition, Trigger,
};
use crate::import::note::{Span, quote};

/// The generated events of version 4, and what version 5 calls them.
const RENAMED: &[(&str, &str)] = &[
    ("done.state.", "xstate.done.state."),
    ("done.invoke.", "xstate.done.actor."),
    ("error.platform.", "xstate.error.actor."),
];

/// Each transition has a copy of its event's name.
const MAX_EVENT_BYTES: usize = 4096;

impl Reader {
    pub fn handlers(&mut self, state: StateId, object: &mut Object) {
        for entry in self.keyed_transitions(object.take("on"), "event") {
            let trigger = self.trigger(&entry.key);
            self.transitions(state, &trigger, &entry);
        }
        if let Some(entry) = object.take_entry("always") {
            self.transitions(state, &Trigger::Always, &entry);
        }
        for entry in self.keyed_transitions(object.take("after"), "delay") {
            self.after(state, &entry);
        }
        match object.take_entry("onDone") {
            Some(entry) if state == ROOT => {
                let message = "the machine's own `onDone` is left out; ask `is_done()`";
                self.warn(entry.key_at, message);
            }
            Some(entry) => {
                self.transitions(state, &Trigger::on(self.chart.done_event(state)), &entry)
            }
            None => {}
        }
        // XState tries an event's own name first, and then the longest wildcard.
        self.chart[state].transitions.sort_by_key(|line| match line.trigger.patterns() {
            [Pattern::Prefix(stem)] => (1, Reverse(stem.len())),
            [Pattern::Any] => (2, Reverse(0)),
            _ => (0, Reverse(0)),
        });
    }

    /// Those of `on` or `after`. Version 4 also has a list, in which each has its key under `name`.
    fn keyed_transitions<'t>(&mut self, json: Option<Json<'t>>, name: &str) -> Vec<Entry<'t>> {
        let Some(json) = json else { return Vec::new() };
        if !json.is_list() {
            return self.object(json).entries;
        }
        let entry = |value: Json<'t>| {
            self.is_version_4 = true;
            let key = value.object().take(name).and_then(Json::name);
            let key = self.expect(value, &format!("a transition with its `{name}`"), key)?;
            Some(Entry { key, key_at: value.at(), value })
        };
        json.items().into_iter().filter_map(entry).collect()
    }

    fn trigger(&mut self, key: &str) -> Trigger {
        if key.is_empty() {
            self.is_version_4 = true;
            return Trigger::Always;
        }
        let renamed = |(old, new): &(&str, &str)| Some(format!("{new}{}", key.strip_prefix(old)?));
        let name = RENAMED.iter().find_map(renamed).unwrap_or_else(|| key.to_owned());
        Trigger::On(vec![match name.strip_suffix(".*") {
            _ if name == "*" => Pattern::Any,
            Some(stem) => Pattern::Prefix(stem.to_owned()),
            None => Pattern::Exact(name),
        }])
    }

    /// Spells it out as XState does: an event that is sent on entry, and cancelled on exit.
    fn after(&mut self, state: StateId, entry: &Entry) {
        let event = format!("xstate.after.{}.{}", entry.key, self.chart[state].id);
        let hint = format!("{} after {}", self.chart[state].name, entry.key);
        // In a list, the transitions with one delay share its event.
        if self.chart.event_hints.insert(event.clone(), hint).is_none() {
            let (at, delay) = (entry.key_at, Some(self.delay(&entry.key, entry.key_at)));
            let send = Send { at, event: event.clone(), delay, id: Some(event.clone()) };
            self.chart[state].entry.push(Action::Send(Box::new(send)));
            self.chart[state].exit.push(Action::Cancel(event.clone()));
        }
        self.transitions(state, &Trigger::on(event), entry);
    }

    pub fn transitions(&mut self, state: StateId, trigger: &Trigger, entry: &Entry) {
        if let [Pattern::Exact(name) | Pattern::Prefix(name)] = trigger.patterns() {
            if name.len() > MAX_EVENT_BYTES {
                let message = format!("an event of over {MAX_EVENT_BYTES} bytes is left out");
                return self.warn(entry.key_at, message);
            }
        }
        // `null` is what is left of `undefined`, which hides the event from the states above.
        let items = if entry.value.is_null() { vec![entry.value] } else { entry.value.items() };
        let is_one_of_many = items.len() > 1;
        self.hand_warnings_to(state);
        for json in items {
            let at = if is_one_of_many { json.at() } else { entry.key_at };
            let transition = self.transition(state, trigger.clone(), at, json);
            self.chart[state].transitions.push(transition);
        }
    }

    fn transition(&mut self, state: StateId, trigger: Trigger, at: Span, json: Json) -> Transition {
        let mut object = json.object();
        self.warnings.append(&mut object.warnings);
        let mut line = Transition { at, trigger, ..Transition::default() };

        let target = if json.is_object() { object.take("target") } else { Some(json) };
        let target = target.filter(|target| target.string().as_deref() != Some(""));
        let mut is_relative = state == ROOT;
        if let Some(target) = target {
            line.targets = self.targets(target, |paths, chart, path| {
                is_relative |= path.starts_with('.');
                paths.target(chart, state, path)
            });
        }
        let (reenter, internal) = (object.take("reenter"), self.take_old(&mut object, "internal"));
        let stated = self.flag(reenter).map(|reenters| !reenters).or(self.flag(internal));
        line.is_internal = stated.unwrap_or(is_relative || !self.is_version_4);

        line.guard = self.take_old(&mut object, "in").map(|value| self.old_in(state, value));
        for json in [object.take("guard"), self.take_old(&mut object, "cond")] {
            line.guard = Guard::and(line.guard, json.and_then(|json| self.guard(json)));
        }
        line.actions = self.actions(object.take("actions"));
        if self.is_version_4 {
            object.take("event");
            object.take("delay");
        }
        line.docs = self.finish(object);
        line.remarks.warnings.append(&mut self.warnings);
        line
    }

    pub fn targets(
        &mut self,
        json: Json,
        mut find: impl FnMut(&Paths, &Chart, &str) -> Option<Target>,
    ) -> Vec<Target> {
        let mut targets = Vec::new();
        for json in json.items() {
            let Some(path) = self.expect(json, "a target", json.name()) else { continue };
            match find(&self.paths, &self.chart, &path) {
                Some(target) => targets.push(target),
                None => {
                    let message = format!("{} names no state, and is left out", quote(&path));
                    self.warn(json.at(), message);
                }
            }
        }
        targets
    }
}
