//! Random goals that a handler may name.

use super::Generator;
use super::code::Scope;
use crate::chart::{Depth, Goal, Inner, Kind, Place, ROOT, StateId};

impl Generator {
    pub(super) fn goal(&mut self, source: StateId, scope: &Scope) -> Goal {
        if self.chance(12) {
            let is_composite = |&state: &StateId| self.chart.kind(state) == Kind::Composite;
            let composites: Vec<_> = self
                .chart
                .lineage(source)
                .filter(is_composite)
                .filter(|&state| self.can_name(state) || self.origin == Some(state))
                .collect();
            let state = self.pick(&composites);
            let places = if self.rng.bool() { self.places_below(state, scope) } else { Vec::new() };
            return Goal::Within(state, places);
        }
        // Near targets keep a walk inside regions for long enough to meet their rules.
        let near = self.chart.states[source].parent.filter(|_| self.chance(60)).unwrap_or(ROOT);
        let targets: Vec<_> = (1..self.chart.states.len())
            .filter(|&target| self.chart.holds(near, target) && self.can_name(target))
            .filter(|&target| self.chart.fork(source, target) != Some(Kind::Parallel))
            .collect();
        let target = self.pick(&targets);
        self.goal_towards(source, target, scope)
    }

    /// Names `target`, or the first state with parameters on the way to it.
    pub(super) fn goal_towards(&mut self, source: StateId, target: StateId, scope: &Scope) -> Goal {
        let on_the_way = self.chart.lineage(target).take_while(|&it| !self.chart.holds(it, source));
        let needs_args = on_the_way.filter(|&it| !self.chart.states[it].params.is_empty()).last();
        Goal::Place(self.place(needs_args.unwrap_or(target), scope))
    }

    fn place(&mut self, state: StateId, scope: &Scope) -> Place {
        let params = self.chart.states[state].params.clone();
        let args = params.iter().map(|param| self.value(param.ty, scope)).collect();
        let at = if self.chart.states[state].children.is_empty() {
            None
        } else if self.features.history && self.chance(45) {
            Some(self.history(state))
        } else {
            self.chance(45).then(|| Inner::Places(self.places_below(state, scope)))
        };
        Place { state, args, at }
    }

    pub(super) fn history(&mut self, state: StateId) -> Inner {
        let deep = self.chart.kind(state) == Kind::Parallel || self.rng.bool();
        Inner::History(if deep { Depth::Deep } else { Depth::Shallow })
    }

    /// One or more descendants that can be active together, in any order.
    pub(super) fn places_below(&mut self, state: StateId, scope: &Scope) -> Vec<Place> {
        let mut children = self.chart.states[state].children.clone();
        children.retain(|&child| self.can_name(child));
        self.rng.shuffle(&mut children);
        let is_parallel = self.chart.kind(state) == Kind::Parallel;
        children.truncate(if is_parallel { self.rng.usize(1..=3) } else { 1 });

        let mut places = Vec::new();
        for child in children {
            let node = &self.chart.states[child];
            if node.params.is_empty() && !node.children.is_empty() && self.chance(40) {
                places.extend(self.places_below(child, scope));
            } else {
                places.push(self.place(child, scope));
            }
        }
        places
    }
}
