//! Random `timer`s, and what code does to them.

use super::Generator;
use crate::chart::{Kind, Read, StateId, Timer, TimerAction};

impl Generator {
    /// Follows the state's `let`s, which are not sure to see its timers.
    pub(super) fn declare_timers(&mut self, state: StateId) {
        let of_part = self.chart.states[state].part.map(|_| Some(state));
        let may_have = self.features.named_timers && self.chart.kind(state) != Kind::Final;
        for origin in [self.chart.origin(state)].into_iter().chain(of_part) {
            while may_have && self.chance(25) {
                self.fields += 1;
                let timer = Timer { id: self.fields, origin, is_public: self.chance(40) };
                self.chart.states[state].timers.push(timer);
            }
        }
    }

    /// Those of the state that stand in the text that is being written.
    pub(super) fn own_timers(&self, state: StateId) -> impl Iterator<Item = Timer> {
        self.chart.states[state].timers.iter().copied().filter(|it| it.origin == self.origin)
    }

    pub(super) fn use_timer(&mut self, id: usize) -> Read {
        let action = match self.rng.u32(..50) {
            0 => TimerAction::Start(0),
            1..30 => TimerAction::Start(self.rng.u32(1..=6)),
            30..37 => TimerAction::Stop,
            _ => TimerAction::Leave,
        };
        Read::Timer(id, action)
    }
}
