//! What happens at a limit, with and without `overflow drop`.

use super::{Halt, Interpreter, Limit, Rule, Run};
use crate::Step;
use crate::chart::Signal;

/// How many settlings in one call are followed to their limit.
const PATIENCE: u32 = 3;

impl Interpreter<'_> {
    pub(super) fn room(&self) -> usize {
        self.chart.queue.unwrap_or(8)
    }

    /// Halts, unless the chart goes on past its limits.
    pub(super) fn overflow(&self, limit: Limit) -> Run {
        if self.chart.drops_overflow { Ok(()) } else { Err(Halt::Limit(limit)) }
    }

    pub(super) fn raise(&mut self, signal: Signal) -> Run {
        if self.raised.len() < self.room() {
            self.raised.push_back(signal);
        } else {
            self.overflow(Limit::Queue)?;
            self.lost_events += 1;
        }
        Ok(())
    }

    pub(super) fn trace_lost_events(&mut self) {
        self.coverage.note(Rule::RaisedEventLost, self.lost_events > 0);
        self.coverage.note(Rule::BlockLosesTwoEvents, self.lost_events > 1);
        for _ in 0..std::mem::take(&mut self.lost_events) {
            self.trace(Step::Full);
        }
    }

    pub(super) fn cut_settling_short(&mut self) -> Run {
        self.overflow(Limit::Settling)?;
        self.coverage.note(Rule::SettlingCutShort, true);
        self.raised.clear();
        self.trace(Step::Lagged);
        (self.lagged, self.lags) = (true, self.lags + 1);
        if self.lags > PATIENCE { Err(Halt::Limit(Limit::Patience)) } else { Ok(()) }
    }
}
