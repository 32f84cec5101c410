//! Cooldowns.

use super::code::Bindings;
use super::{Clock, Interpreter, Rule};
use crate::chart::StateId;

impl Interpreter<'_> {
    pub(super) fn start_cooldown(&mut self, state: StateId) {
        if let Some(duration) = &self.chart.states[state].cooldown {
            let duration = self.ticks(duration, 0, Bindings::default());
            self.cooldowns.insert(state, Clock { age: self.overdue, duration });
        }
    }

    pub(super) fn end_cooldown(&mut self, state: StateId) {
        let had_time_left = self.cooldowns.remove(&state).is_some_and(|clock| clock.left() > 0);
        self.coverage.note(Rule::EnteredWhileCooling, had_time_left);
    }

    pub(super) fn is_cooling(&mut self, state: StateId) -> bool {
        if self.is_active(state) || self.suspended.contains_key(&state) {
            return self.chart.states[state].cooldown.is_some();
        }
        let Some(clock) = self.cooldowns.get(&state) else { return false };
        let is_cooling = clock.before(self.overdue).left() > 0;
        self.coverage.note(Rule::CoolingOnlyByLateness, is_cooling && clock.left() == 0);
        is_cooling
    }
}
