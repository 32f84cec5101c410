//! Runs user code.

use std::iter::repeat_n;

use super::{Halt, Interpreter, Rule, Run};
use crate::chart::{Block, Condition, Effect, Goal, Probe, Read, Signal, StateId, Trigger, Value};
use crate::{Datum, Entry};

/// What a line has bound, and the state that it stands in.
#[derive(Clone, Copy, Default)]
pub struct Bindings {
    pub state: StateId,
    /// The event or the error, as the pattern found it.
    pub matched: Option<Signal>,
    pub found: u32,
    pub dt: u32,
}

/// How a block ended.
pub enum Ending<'c> {
    Stay,
    Pass,
    Goto(&'c Goal),
}

impl<'c> Interpreter<'c> {
    pub(super) fn reads(&mut self, probe: &Probe, bindings: Bindings) -> Vec<u32> {
        if probe.awaits {
            let delay = self.world.delay();
            self.world.log.extend(repeat_n(Entry::Pending, delay));
            self.coverage.note(Rule::PendingInDelivery, delay > 0 && self.delivering.is_some());
            self.coverage.note(Rule::PendingInLateStep, delay > 0 && self.overdue > 0);
            self.coverage.note(Rule::PendingAfterFailure, delay > 0 && self.failure.is_some());
        }
        let read = |read: &Read| match *read {
            Read::Field(id) => {
                let (_, datum) = self.data.get_mut(&id).expect("code sees only data that exists");
                datum.value = Datum::next_value(datum.value);
                datum.value
            }
            Read::IsIn(state) => u32::from(self.is_active(state)),
            Read::HasTag(tag) => {
                u32::from(self.active.keys().any(|&id| self.chart.states[id].tags.contains(&tag)))
            }
            Read::Elapsed => self.active[&bindings.state].age.saturating_sub(self.overdue),
            Read::Number => bindings.matched.map_or(0, |it| it.payload),
            Read::Kind => bindings.matched.map_or(0, |it| it.kind.into()),
            Read::ChangeNumber => self.delivering.as_mut().map_or(0, |event| {
                event.payload = Signal::next_number(event.payload);
                event.payload
            }),
            Read::ChangeKind => self.delivering.as_mut().map_or(0, |event| {
                *event = event.next_kind();
                event.kind.into()
            }),
            Read::Timer(id, action) => self.use_timer(id, action),
            Read::Found => bindings.found,
            Read::Dt => bindings.dt,
        };
        probe.reads.iter().map(read).collect()
    }

    pub(super) fn test(
        &mut self,
        condition: Option<&Condition>,
        bindings: &mut Bindings,
    ) -> Run<bool> {
        let Some(condition) = condition else { return Ok(true) };
        self.risk(&condition.probe)?;
        let reads = self.reads(&condition.probe, *bindings);
        let found = self.world.find(condition.probe.site, &reads, condition.percent);
        bindings.found = found.filter(|_| condition.binds).unwrap_or(bindings.found);
        Ok(found.is_some())
    }

    pub(super) fn value(&mut self, value: &Value, bindings: Bindings) -> Run<Datum> {
        match value {
            Value::Constant(value) => Ok(Datum { serial: 0, value: *value }),
            Value::Computed(probe) => {
                self.risk(probe)?;
                let reads = self.reads(probe, bindings);
                Ok(self.world.make(probe.site, &reads))
            }
            Value::Moved(_) => unreachable!("a move evaluates nothing"),
        }
    }

    /// Evaluates the duration of a timer; `None` for any other trigger.
    pub(super) fn duration(&mut self, trigger: &Trigger) -> Option<u32> {
        let (Trigger::After(duration) | Trigger::Every(duration)) = trigger else { return None };
        let least = u32::from(matches!(trigger, Trigger::Every(_)));
        Some(self.ticks(duration, least, Bindings::default()))
    }

    pub(super) fn ticks(&mut self, duration: &Value, least: u32, bindings: Bindings) -> u32 {
        match duration {
            Value::Constant(ticks) => *ticks,
            Value::Computed(probe) => {
                let reads = self.reads(probe, bindings);
                self.world.duration(probe.site, &reads, least)
            }
            Value::Moved(_) => unreachable!("only arguments move"),
        }
    }

    /// Runs a block in a transition, which goes on even if the block fails.
    pub(super) fn run_in_transition(&mut self, block: &'c Block, bindings: Bindings) -> Run {
        let result = self.run(block, bindings);
        let has_failed = self.contain(bindings.state, result)?.is_none();
        self.coverage.note(Rule::TransitionOutlastsFailure, has_failed);
        Ok(())
    }

    pub(super) fn run(&mut self, block: &'c Block, mut bindings: Bindings) -> Run<Ending<'c>> {
        for statement in block {
            if !self.test(statement.guard.as_ref(), &mut bindings)? {
                continue;
            }
            match &statement.effect {
                Effect::Note(probe) => {
                    self.risk(probe)?;
                    let reads = self.reads(probe, bindings);
                    self.world.note(probe.site, &reads);
                }
                Effect::Raise(signal) => self.raise(*signal)?,
                Effect::Goto(goal) => return Ok(Ending::Goto(goal)),
                Effect::Pass => return Ok(Ending::Pass),
                Effect::Return => break,
                Effect::Fail(error) => return Err(Halt::Error(*error)),
            }
        }
        Ok(Ending::Stay)
    }
}
