//! The clocks of `timer` lines.

use super::{Clock, Interpreter, Rule};
use crate::chart::{StateId, TimerAction};
use crate::timer_reading;

impl Interpreter<'_> {
    /// `None` unless the timer's state is active or suspended.
    pub(super) fn read_timer(&self, id: usize) -> Option<u32> {
        self.named_timers.get(&id).map(|clock| timer_reading(clock.as_ref().map(Clock::left)))
    }

    /// Returns the reading from before the action.
    pub(super) fn use_timer(&mut self, id: usize, action: TimerAction) -> u32 {
        let reading = self.read_timer(id).expect("code sees only timers that exist");
        let clock = self.named_timers.entry(id).or_default();
        let is_due = clock.is_some_and(|clock| clock.left() == 0);
        self.coverage.note(Rule::DueTimerRead, is_due);
        match action {
            TimerAction::Leave => {}
            TimerAction::Start(duration) => {
                self.coverage.note(Rule::TimerRestarted, clock.is_some());
                self.coverage.note(Rule::TimerStartedLate, self.overdue > 0);
                *clock = Some(Clock { age: 0, duration });
            }
            TimerAction::Stop => self.coverage.note(Rule::TimerStopped, clock.take().is_some()),
        }
        reading
    }

    /// Changes the age of each of the state's timers that is running. Returns whether any is.
    pub(super) fn age_timers(&mut self, state: StateId, change: impl Fn(u32) -> u32) -> bool {
        let mut any_runs = false;
        for timer in &self.chart.states[state].timers {
            if let Some(Some(clock)) = self.named_timers.get_mut(&timer.id) {
                (clock.age, any_runs) = (change(clock.age), true);
            }
        }
        any_runs
    }
}
