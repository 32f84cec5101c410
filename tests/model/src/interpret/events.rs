//! Delivering events, and settling.

use super::code::Bindings;
use super::passes::Pass;
use super::{Interpreter, Limit, Line, Reply, Rule, Run};
use crate::chart::{ROOT, Signal, StateId, Trigger};
use crate::{Entry, Step};

const SETTLING_STEPS: u32 = 10_000;

#[derive(Clone, Copy)]
enum Origin {
    Caller,
    Raised,
    /// With its place in the queue.
    Deferred(usize),
    Buffered(Line),
}

/// Where an event that is put off will wait.
#[derive(Clone, Copy)]
pub enum Keeper {
    Queue,
    Buffer { line: Line, duration: u32 },
}

impl Interpreter<'_> {
    pub(super) fn handle(&mut self, mut signal: Signal) -> Run<Reply> {
        self.settle()?;
        let mut reply = Reply::Unhandled;
        if self.is_running() {
            (reply, signal) = self.deliver(signal, Origin::Caller)?;
            self.settle()?;
        }
        self.world.log.extend(self.chart.lends_events.then_some(Entry::Returned(signal)));
        Ok(reply)
    }

    pub(super) fn settle(&mut self) -> Run {
        // Only a further step shows that a settling is beyond the limit.
        for _ in 0..=SETTLING_STEPS {
            if !self.is_running() {
                self.drop_waiting_events();
                return Ok(());
            }
            let transitions = self.transitions;
            self.visit(ROOT, Pass::Always)?;
            if self.transitions > transitions {
                continue;
            }
            if let Some(signal) = self.raised.pop_front() {
                self.deliver(signal, Origin::Raised)?;
            } else if let Some(place) = self.deferred.iter().position(|it| it.1 < transitions) {
                let (signal, _) = self.deferred.remove(place);
                self.deliver(signal, Origin::Deferred(place))?;
            } else if let Some((line, signal)) = self.next_buffered() {
                self.deliver(signal, Origin::Buffered(line))?;
            } else {
                return Ok(());
            }
        }
        self.cut_settling_short()
    }

    pub(super) fn drop_waiting_events(&mut self) {
        self.raised.clear();
        self.deferred.clear();
        self.buffers.clear();
    }

    /// The event being delivered, as the lines so far have left it.
    fn event(&self) -> Signal {
        self.delivering.expect("an event is being delivered")
    }

    /// Also returns the event as it is afterwards.
    fn deliver(&mut self, given: Signal, origin: Origin) -> Run<(Reply, Signal)> {
        self.delivering = Some(given);
        let mut reply = self.offer(ROOT)?;
        let signal = self.event();
        self.coverage.note(Rule::ChangedEventKept, signal != given && reply == Reply::Deferred);
        self.coverage
            .note(Rule::ChangedEventUnhandled, signal != given && reply == Reply::Unhandled);
        let keeper = self.keeper.take().filter(|_| reply == Reply::Deferred);
        let is_handled = matches!(reply, Reply::Transitioned | Reply::Handled);
        let waiting = (signal, self.transitions);
        match (origin, keeper) {
            (Origin::Buffered(line), _) if is_handled => {
                self.coverage.note(Rule::BufferedHandled, true);
                self.buffers.remove(&line);
            }
            (Origin::Buffered(line), _) => {
                self.coverage.note(Rule::BufferedStays, true);
                self.buffers.entry(line).and_modify(|buffered| buffered.signal = signal);
            }
            (Origin::Deferred(place), Some(keeper)) => {
                self.coverage.note(Rule::DeferredMeetsBuffer, !matches!(keeper, Keeper::Queue));
                self.deferred.insert(place, waiting);
            }
            (Origin::Caller | Origin::Raised, None) if is_handled => {
                self.empty_buffers_that_match(signal)
            }
            (_, None) => {}
            (_, Some(Keeper::Buffer { line, duration })) => self.buffer(line, signal, duration),
            (_, Some(Keeper::Queue)) if self.deferred.len() < self.room() => {
                self.deferred.push(waiting)
            }
            (Origin::Caller, Some(Keeper::Queue)) => reply = Reply::Full,
            (Origin::Raised, Some(Keeper::Queue)) => {
                self.overflow(Limit::Queue)?;
                self.coverage.note(Rule::RaisedEventNotDeferred, true);
                reply = Reply::Full;
            }
        }
        match reply {
            Reply::Unhandled => self.trace(Step::Unhandled),
            Reply::Deferred => self.trace(Step::Deferred),
            Reply::Full => self.trace(Step::Full),
            _ => {}
        }
        self.delivering = None;
        Ok((reply, signal))
    }

    fn offer(&mut self, state: StateId) -> Run<Reply> {
        let mut reply = self.try_on_lines(state, true)?;
        if reply == Reply::Unhandled {
            self.each_child(state, |this, child| {
                reply = reply.min(this.offer(child)?);
                Ok(())
            })?;
        }
        if reply == Reply::Unhandled { self.try_on_lines(state, false) } else { Ok(reply) }
    }

    fn try_on_lines(&mut self, state: StateId, early: bool) -> Run<Reply> {
        for (line, handler) in self.chart.states[state].handlers.iter().enumerate() {
            let Trigger::On { first, pattern } = &handler.trigger else { continue };
            let signal = self.event();
            let bindings = Bindings { state, matched: Some(signal), ..Bindings::default() };
            if *first == early && pattern.matches(signal) {
                match self.try_line(line, bindings, &mut Vec::new())? {
                    Reply::Unhandled => {}
                    reply => return Ok(reply),
                }
            }
        }
        Ok(Reply::Unhandled)
    }
}
