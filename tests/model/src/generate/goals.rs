//! Random goals that a handler may name.

use super::Generator;
use super::code::Scope;
use crate::chart::{Depth, Goal, Inner, Kind, Place, ROOT, StateId};

impl Generator {
    pub(super) fn goal(&mut self, source: StateId, scope: &Scope) -> Goal {
        if let Some(goal) = self.stack_goal(source, scope) {
            return goal;
        }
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
        Goal::Place(self.place_in_reach(source, scope))
    }

    pub(super) fn place_in_reach(&mut self, source: StateId, scope: &Scope) -> Place {
        // Near targets keep a walk inside regions for long enough to meet their rules.
        let near = self.chart.states[source].parent.filter(|_| self.chance(60)).unwrap_or(ROOT);
        let targets: Vec<_> = (1..self.chart.states.len())
            .filter(|&target| self.chart.holds(near, target) && self.can_name(target))
            .filter(|&target| self.chart.fork(source, target) != Some(Kind::Parallel))
            .collect();
        let target = self.pick(&targets);
        self.place_towards(source, target, scope)
    }

    /// Most of the time, a place at which a line can hold or stay.
    pub(super) fn place_to_rest(&mut self, source: StateId, scope: &Scope) -> Option<Place> {
        let below: Vec<_> = (0..self.chart.states.len())
            .filter(|&it| self.chart.is_above(source, it) && self.can_name(it))
            .collect();
        (!below.is_empty() && self.chance(70)).then(|| {
            let target = self.pick(&below);
            self.place_towards(source, target, scope)
        })
    }

    /// The deepest state whose data the goal's `do` block sees.
    pub(super) fn sure_to_stay(&self, source: StateId, goal: &Goal) -> StateId {
        let stays = match goal {
            Goal::Within(stays, _) => *stays,
            Goal::Place(place) | Goal::Push(place) => self.chart.parent(place.state),
            Goal::Pop => self.chart.parent(self.popped(source).expect("something is pushed")),
        };
        self.chart.meeting_point(source, stays)
    }

    /// Names `target`, or the first state with parameters on the way to it.
    fn place_towards(&mut self, source: StateId, target: StateId, scope: &Scope) -> Place {
        let on_the_way = self.chart.lineage(target).take_while(|&it| !self.chart.holds(it, source));
        let needs_args = on_the_way.filter(|&it| !self.chart.states[it].params.is_empty()).last();
        self.place(needs_args.unwrap_or(target), scope)
    }

    pub(super) fn place(&mut self, state: StateId, scope: &Scope) -> Place {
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
