//! Failures, and the search for a `catch` line.

use super::code::Bindings;
use super::{Halt, Interpreter, Line, Reply, Rule, Run};
use crate::Step;
use crate::chart::{EventType, Probe, Signal, StateId, Trigger};

#[derive(Clone, Copy)]
pub struct Failure {
    /// The state that holds the code.
    state: StateId,
    error: Signal,
}

impl Interpreter<'_> {
    /// The probe's `?`, if it has one.
    pub(super) fn risk(&mut self, probe: &Probe) -> Run {
        match probe.may_fail.then(|| self.world.risk(probe.site)).flatten() {
            None => Ok(()),
            Some(error) if self.chart.events == EventType::Enum => Err(Halt::Error(error)),
            Some(error) => Err(Halt::Error(Signal { payload: 0, ..error })),
        }
    }

    /// Takes the result of some code in `state`. `None` means that it failed.
    pub(super) fn contain<T>(&mut self, state: StateId, result: Run<T>) -> Run<Option<T>> {
        self.trace_lost_events();
        let Err(Halt::Error(error)) = result else { return result.map(Some) };
        self.trace(Step::Failed(state));
        self.coverage.note(Rule::LaterErrorDropped, self.failure.is_some());
        self.failure.get_or_insert(Failure { state, error });
        Ok(None)
    }

    /// Leaves the failure, if there is one, for the call to return.
    pub(super) fn give_up(&mut self) {
        let Some(Failure { error, .. }) = self.failure.take() else { return };
        self.coverage.note(Rule::SecondUncaught, self.uncaught.is_some());
        self.uncaught.get_or_insert(error);
    }

    /// Offers the failure, if there is one, and those that follow from it. Returns whether a
    /// `catch` line made a transition.
    pub(super) fn catch(&mut self) -> Run<bool> {
        let mut taken = Vec::new();
        while let Some(failure) = self.failure.take() {
            self.coverage.note(Rule::FailsWhenOver, !self.is_running());
            match self.offer_error(failure, &taken)? {
                Some((line, Reply::Transitioned)) => {
                    self.coverage.note(Rule::CatchChain, !taken.is_empty());
                    taken.push(line);
                }
                Some(_) => {
                    self.coverage.note(Rule::CatchStays, self.failure.is_none());
                    self.give_up();
                }
                None => {
                    self.failure = Some(failure);
                    self.give_up();
                }
            }
        }
        Ok(!taken.is_empty())
    }

    /// Returns the line that took the error, and its reply.
    fn offer_error(&mut self, failure: Failure, taken: &[Line]) -> Run<Option<(Line, Reply)>> {
        let (chart, error) = (self.chart, failure.error);
        let mut states: Vec<_> = chart.lineage(failure.state).collect();
        states.retain(|&state| self.is_running() && self.is_active(state));
        for state in states {
            for (index, handler) in chart.states[state].handlers.iter().enumerate() {
                if !matches!(&handler.trigger, Trigger::Catch(pattern) if pattern.matches(error)) {
                    continue;
                }
                if taken.contains(&(state, index)) {
                    self.coverage.note(Rule::CatchSkipsTakenLine, true);
                    continue;
                }
                let has_left = !self.is_active(failure.state);
                let bindings = Bindings { state, matched: Some(error), ..Bindings::default() };
                let reply = self.attempt(index, bindings, &mut Vec::new())?;
                self.coverage.note(Rule::CatchDeclines, reply == Reply::Unhandled);
                if reply != Reply::Unhandled {
                    self.coverage.note(Rule::CaughtAboveInactiveState, has_left);
                    return Ok(Some(((state, index), reply)));
                }
            }
        }
        Ok(None)
    }
}
