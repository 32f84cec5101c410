//! The events that `buffer` lines keep.

use super::{Clock, Interpreter, Line, Rule};
use crate::chart::{Signal, Trigger};

pub struct Buffered {
    pub signal: Signal,
    pub clock: Clock,
    /// The transitions and update passes up to when it was buffered or last had its turn.
    seen: u64,
}

impl Interpreter<'_> {
    pub(super) fn buffer(&mut self, line: Line, signal: Signal, duration: u32) {
        let clock = Clock { age: self.overdue, duration };
        let seen = self.transitions + self.update_passes;
        let old = self.buffers.insert(line, Buffered { signal, clock, seen });
        self.coverage.note(Rule::BufferReplaced, old.is_some());
    }

    /// Gives the lines their turns, until one has an event to offer.
    pub(super) fn next_buffered(&mut self) -> Option<(Line, Signal)> {
        let now = self.transitions + self.update_passes;
        for (&line, buffered) in self.buffers.iter_mut().filter(|(_, it)| it.seen < now) {
            buffered.seen = now;
            if !has_expired(buffered.clock.before(self.overdue)) {
                return Some((line, buffered.signal));
            }
            self.coverage.note(Rule::BufferMissesTurn, true);
        }
        None
    }

    pub(super) fn empty_buffers_that_match(&mut self, signal: Signal) {
        self.buffers.retain(|&(state, line), _| {
            let trigger = &self.chart.states[state].handlers[line].trigger;
            let matches = matches!(trigger, Trigger::On { pattern, .. } if pattern.matches(signal));
            self.coverage.note(Rule::BufferEmptiedByNewer, matches);
            !matches
        });
    }

    pub(super) fn drop_expired_events(&mut self) {
        let before = self.buffers.len();
        self.buffers.retain(|_, buffered| !has_expired(buffered.clock));
        self.coverage.note(Rule::BufferExpires, self.buffers.len() < before);
    }
}

fn has_expired(clock: Clock) -> bool {
    clock.age > clock.duration
}
