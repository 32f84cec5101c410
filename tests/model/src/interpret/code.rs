//! Runs user code.

use super::{Interpreter, Limit, Run};
use crate::Datum;
use crate::chart::{Block, Condition, Effect, Goal, Probe, Read, StateId, Trigger, Value};

/// What a line has bound, and the state that it stands in.
#[derive(Clone, Copy, Default)]
pub struct Bindings {
    pub state: StateId,
    pub number: u32,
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
            Read::Number => bindings.number,
            Read::Found => bindings.found,
            Read::Dt => bindings.dt,
        };
        probe.reads.iter().map(read).collect()
    }

    pub(super) fn test(&mut self, condition: Option<&Condition>, bindings: &mut Bindings) -> bool {
        let Some(condition) = condition else { return true };
        let reads = self.reads(&condition.probe, *bindings);
        let found = self.world.find(condition.probe.site, &reads, condition.percent);
        bindings.found = found.filter(|_| condition.binds).unwrap_or(bindings.found);
        found.is_some()
    }

    pub(super) fn value(&mut self, value: &Value, bindings: Bindings) -> Datum {
        match value {
            Value::Constant(value) => Datum { serial: 0, value: *value },
            Value::Computed(probe) => {
                let reads = self.reads(probe, bindings);
                self.world.make(probe.site, &reads)
            }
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
        }
    }

    pub(super) fn run(&mut self, block: &'c Block, mut bindings: Bindings) -> Run<Ending<'c>> {
        for statement in block {
            if !self.test(statement.guard.as_ref(), &mut bindings) {
                continue;
            }
            match &statement.effect {
                Effect::Note(probe) => {
                    let reads = self.reads(probe, bindings);
                    self.world.note(probe.site, &reads);
                }
                Effect::Raise(_) if self.raised.len() == self.room() => return Err(Limit::Queue),
                Effect::Raise(signal) => self.raised.push_back(*signal),
                Effect::Goto(goal) => return Ok(Ending::Goto(goal)),
                Effect::Pass => return Ok(Ending::Pass),
                Effect::Return => break,
            }
        }
        Ok(Ending::Stay)
    }
}
