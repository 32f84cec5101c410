//! Random choices.

use super::Generator;
use super::code::Scope;
use crate::chart::{Arm, Body, Choice, Initial, Inner, Place, Score, StateId, Trigger, Value};

impl Generator {
    /// `None` if the line is an `after` or a `timer`, and no arm can be made sure.
    pub(super) fn choice_body(
        &mut self,
        state: StateId,
        trigger: &Trigger,
        scope: &Scope,
    ) -> Option<Body> {
        let mut choice = self.choice(scope, |this| {
            this.place_to_rest(state, scope).unwrap_or_else(|| this.place_in_reach(state, scope))
        });
        if matches!(trigger, Trigger::After(_) | Trigger::Timer(_)) {
            let never_cools =
                |arm: &&mut Arm| self.chart.states[arm.place.state].cooldown.is_none();
            choice.arms.iter_mut().rfind(never_cools)?.score = Score::Literal(0.5);
        }
        let parents = choice.places().map(|place| self.chart.parent(place.state));
        let data = self.data_scope(parents.fold(state, |a, b| self.chart.meeting_point(a, b)));
        Some(Body::Choice(choice, self.action(&scope.after_exits(data))))
    }

    pub(super) fn initial_choice(&mut self, state: StateId) -> Initial {
        let mut scope = self.data_scope(state);
        let is_conditional = self.features.conditions && self.chance(30);
        let condition = is_conditional.then(|| self.line_condition(&mut scope, 70));
        let choice = self.choice(&scope, |this| this.places_below(state, &scope).swap_remove(0));
        let (inner, action) = (Inner::Choice(choice), self.action(&scope));
        Initial { origin: self.origin, inner, condition, action }
    }

    fn choice(&mut self, scope: &Scope, place: impl Fn(&mut Self) -> Place) -> Choice {
        let roll = match self.rng.bool() {
            false => None,
            true if self.features.context => Some(Value::Computed(self.probe(scope))),
            true => Some(Value::Constant(self.rng.u32(..))),
        };
        let arms = (0..self.rng.usize(1..=3))
            .map(|_| Arm { score: self.score(scope), place: place(self) });
        Choice { roll, arms: arms.collect() }
    }

    fn score(&mut self, scope: &Scope) -> Score {
        match self.rng.u32(..3) {
            0 if self.features.context => Score::Whole(self.probe(scope)),
            1 if self.features.context => Score::Real(self.probe(scope)),
            _ => Score::Literal(self.pick(&[0.0, 0.5, 1.0, 1.0, 2.0, 3.0])),
        }
    }
}
