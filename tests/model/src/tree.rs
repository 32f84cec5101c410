//! How the states of a chart stand to each other.

use std::iter::successors;

use crate::chart::{Chart, Kind, ROOT, StateId};

impl Chart {
    pub fn kind(&self, state: StateId) -> Kind {
        self.states[state].kind
    }

    /// The state, then its ancestors up to the root.
    pub fn lineage(&self, state: StateId) -> impl Iterator<Item = StateId> {
        successors(Some(state), |&state| self.states[state].parent)
    }

    /// Whether `inner` is `outer` or lies inside it.
    pub fn holds(&self, outer: StateId, inner: StateId) -> bool {
        self.lineage(inner).any(|state| state == outer)
    }

    pub fn is_above(&self, outer: StateId, inner: StateId) -> bool {
        outer != inner && self.holds(outer, inner)
    }

    /// The root counts as its own.
    pub fn parent(&self, state: StateId) -> StateId {
        self.states[state].parent.unwrap_or(ROOT)
    }

    /// The deepest state that holds both.
    pub fn meeting_point(&self, a: StateId, b: StateId) -> StateId {
        self.lineage(a).find(|&state| self.holds(state, b)).unwrap_or(ROOT)
    }

    /// The kind of the state in which the two part ways; `None` if one holds the other.
    pub fn fork(&self, a: StateId, b: StateId) -> Option<Kind> {
        let meeting_point = self.meeting_point(a, b);
        (meeting_point != a && meeting_point != b).then(|| self.kind(meeting_point))
    }

    pub fn is_region(&self, state: StateId) -> bool {
        self.states[state].parent.is_some_and(|parent| self.kind(parent) == Kind::Parallel)
    }

    /// Whether `state` is done while the states that `is_active` accepts are active.
    pub fn is_done(&self, state: StateId, is_active: &impl Fn(StateId) -> bool) -> bool {
        let mut children = self.states[state].children.iter().copied();
        match self.kind(state) {
            Kind::Parallel => children.all(|region| self.is_done(region, is_active)),
            _ => children.any(|child| self.kind(child) == Kind::Final && is_active(child)),
        }
    }
}
