//! Random uses of `push` and `pop`.

use super::Generator;
use super::code::Scope;
use crate::chart::{Goal, Handler, Kind, Pattern, Signal, StateId, Trigger};

impl Generator {
    pub(super) fn choose_pushed(&mut self) {
        for state in 1..self.chart.states.len() {
            let may_be = !self.chart.is_region(state) && self.chart.kind(state) != Kind::Final;
            if self.features.stacks && may_be && self.chance(40) {
                self.pushed.push(state);
            }
        }
    }

    /// The state that a `pop` in `source` would leave.
    pub(super) fn popped(&self, source: StateId) -> Option<StateId> {
        self.chart.lineage(source).find(|state| self.pushed.contains(state))
    }

    /// Some of the time, a `push` or a `pop`.
    pub(super) fn stack_goal(&mut self, source: StateId, scope: &Scope) -> Option<Goal> {
        if self.popped(source).is_some() && self.chance(20) {
            return Some(Goal::Pop);
        }
        let mut targets = self.pushed.clone();
        targets.retain(|&it| self.chart.holds(self.chart.parent(it), source) && self.can_name(it));
        (!targets.is_empty() && self.chance(30)).then(|| {
            let target = self.pick(&targets);
            Goal::Push(self.place(target, scope))
        })
    }

    /// A `push` for each child that must have one, and mostly a way back for a pushed state.
    pub(super) fn stack_handlers(&mut self, state: StateId) -> Vec<Handler> {
        let scope = Scope { handler: Some(state), ..self.data_scope(state) };
        let mut goals = Vec::new();
        for child in self.chart.states[state].children.clone() {
            if self.pushed.contains(&child) && self.chart.origin(child) == self.origin {
                goals.push(Goal::Push(self.place(child, &scope)));
            }
        }
        if self.pushed.contains(&state) && self.chance(60) {
            goals.push(Goal::Pop);
        }
        let handler = |goal| {
            let trigger = match self.rng.u32(..5) {
                0 if self.features.timers => Trigger::Every(self.duration(&scope, false)),
                1 if self.features.timers => Trigger::After(self.duration(&scope, false)),
                _ => {
                    let pattern = Pattern::Kinds(vec![self.rng.u8(..Signal::KINDS)]);
                    Trigger::On { first: self.features.first && self.chance(30), pattern }
                }
            };
            let body = self.jump(state, goal, &scope);
            Handler { origin: self.origin, trigger, condition: None, body }
        };
        goals.into_iter().map(handler).collect()
    }
}
