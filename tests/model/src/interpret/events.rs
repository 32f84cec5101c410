//! Delivering events, and settling.

use super::code::Bindings;
use super::passes::Pass;
use super::{Interpreter, Limit, Line, Reply, Rule, Run};
use crate::Step;
use crate::chart::{ROOT, Signal, StateId, Trigger};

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
    pub(super) fn room(&self) -> usize {
        self.chart.queue.unwrap_or(8)
    }

    pub(super) fn handle(&mut self, signal: Signal) -> Run<Reply> {
        self.settle()?;
        if !self.is_running() {
            return Ok(Reply::Unhandled);
        }
        let reply = self.deliver(signal, Origin::Caller)?;
        self.settle()?;
        Ok(reply)
    }

    pub(super) fn settle(&mut self) -> Run {
        for _ in 0..SETTLING_STEPS {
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
        Err(Limit::Settling)
    }

    pub(super) fn drop_waiting_events(&mut self) {
        self.raised.clear();
        self.deferred.clear();
        self.buffers.clear();
    }

    fn deliver(&mut self, signal: Signal, origin: Origin) -> Run<Reply> {
        self.delivering = Some(signal);
        let mut reply = self.offer(ROOT, signal)?;
        let keeper = self.keeper.take().filter(|_| reply == Reply::Deferred);
        let is_handled = matches!(reply, Reply::Transitioned | Reply::Handled);
        let waiting = (signal, self.transitions);
        match (origin, keeper) {
            (Origin::Buffered(line), _) if is_handled => {
                self.coverage.note(Rule::BufferedHandled, true);
                self.buffers.remove(&line);
            }
            (Origin::Buffered(_), _) => self.coverage.note(Rule::BufferedStays, true),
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
            (Origin::Raised, Some(Keeper::Queue)) => return Err(Limit::Queue),
        }
        match reply {
            Reply::Unhandled => self.trace(Step::Unhandled),
            Reply::Deferred => self.trace(Step::Deferred),
            Reply::Full => self.trace(Step::Full),
            _ => {}
        }
        self.delivering = None;
        Ok(reply)
    }

    fn offer(&mut self, state: StateId, signal: Signal) -> Run<Reply> {
        let mut reply = self.try_on_lines(state, signal, true)?;
        if reply == Reply::Unhandled {
            self.each_child(state, |this, child| {
                reply = reply.min(this.offer(child, signal)?);
                Ok(())
            })?;
        }
        if reply == Reply::Unhandled { self.try_on_lines(state, signal, false) } else { Ok(reply) }
    }

    fn try_on_lines(&mut self, state: StateId, signal: Signal, early: bool) -> Run<Reply> {
        for (line, handler) in self.chart.states[state].handlers.iter().enumerate() {
            let Trigger::On { first, pattern } = &handler.trigger else { continue };
            let bindings = Bindings { state, number: signal.payload, ..Bindings::default() };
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
