//! Which transitions wait for an event.

use std::collections::HashMap;

use super::marks::Marks;
use crate::import::model::{Chart, Pattern, StateId, Trigger};

pub struct Listeners {
    exact: HashMap<String, Heard>,
    by_prefix: HashMap<String, Heard>,
    pub wildcards: Marks,
}

#[derive(Clone, Copy)]
enum Heard {
    /// By the transition of this state with this index.
    Once(StateId, usize),
    Often,
}

impl Listeners {
    pub fn new(chart: &Chart) -> Self {
        let (mut exact, mut by_prefix) = (HashMap::new(), HashMap::new());
        for state in chart.ids() {
            for (index, line) in chart[state].transitions.iter().enumerate() {
                for pattern in line.trigger.patterns() {
                    let entry = match pattern {
                        Pattern::Exact(name) => exact.entry(name.clone()),
                        Pattern::Prefix(stem) => by_prefix.entry(stem.clone()),
                        Pattern::Any => continue,
                    };
                    entry.and_modify(|it| *it = Heard::Often).or_insert(Heard::Once(state, index));
                }
            }
        }
        let wildcards = Marks::new(chart, |state| state.has_trigger(Trigger::is_wildcard));
        Self { exact, by_prefix, wildcards }
    }

    /// Whether a transition other than a wildcard waits for it.
    pub fn is_named(&self, event: &str) -> bool {
        self.all(event).next().is_some()
    }

    /// The transition of `state` that takes the event whenever that state is active, and is alone
    /// in doing so. Only it may wait for the event's cause instead.
    pub fn sole(&self, chart: &Chart, state: StateId, event: &str) -> Option<usize> {
        let mut all = self.all(event);
        let (Some(Heard::Once(owner, index)), None) = (all.next(), all.next()) else { return None };
        let (line, wildcards) = (&chart[owner].transitions[index], self.wildcards.at(state));
        let is_sure = line.guard.is_none() && line.trigger.patterns().len() == 1;
        (owner == state && is_sure && !wildcards.inside() && !wildcards.beside).then_some(index)
    }

    fn all<'l>(&'l self, event: &'l str) -> impl Iterator<Item = Heard> {
        let by_prefix = stems(event).filter_map(|stem| self.by_prefix.get(stem));
        self.exact.get(event).into_iter().chain(by_prefix).copied()
    }
}

/// `a`, `a.b` and `a.b.c`, for the last of these.
pub fn stems(event: &str) -> impl Iterator<Item = &str> {
    // Each stem is hashed whole, so a name of nothing but dots would take quadratic time.
    const MAX_DOTS: usize = 64;
    event.match_indices('.').take(MAX_DOTS).map(|(end, _)| &event[..end]).chain([event])
}
