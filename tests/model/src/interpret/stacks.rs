//! Suspending and waking.

use super::{Interpreter, Rule, Run};
use crate::Step;
use crate::chart::{Kind, ROOT, StateId};

impl Interpreter<'_> {
    /// The composite's suspended children, oldest first.
    pub(super) fn stack(&self, composite: StateId) -> Vec<StateId> {
        self.stacked.iter().copied().filter(|&it| self.chart.parent(it) == composite).collect()
    }

    /// The state that a `pop` in `source` leaves.
    pub(super) fn popped(&self, source: StateId) -> StateId {
        let popped = self.chart.lineage(source).find(|state| self.pushed.contains(state));
        popped.expect("a `pop` stands in a state that is pushed")
    }

    /// What a `push` does in place of a transition's exits.
    pub(super) fn make_room_for(&mut self, target: StateId, to: &[StateId]) -> Run {
        let parent = self.chart.parent(target);
        let (child, stack) = (self.active_children(parent)[0], self.stack(parent));
        self.coverage.note(Rule::PushRestartsActive, child == target);
        if child == target {
            self.exit(child, false, to)
        } else if let Some(depth) = stack.iter().position(|&it| it == target) {
            self.coverage.note(Rule::PushUnwindsToSuspended, true);
            self.unwind(child, &stack[depth..], false, to)
        } else {
            self.coverage.note(Rule::PushSuspends, true);
            self.coverage.note(Rule::StackOnRoot, parent == ROOT);
            self.coverage.note(Rule::StackOfTwo, !stack.is_empty());
            self.stacked.push(child);
            self.suspend(child)
        }
    }

    /// Exits a composite's active child, and then those `below` it on the stack. Only the last
    /// to exit can leave a record.
    pub(super) fn unwind(
        &mut self,
        child: StateId,
        below: &[StateId],
        parent_records: bool,
        to: &[StateId],
    ) -> Run {
        self.exit(child, parent_records && below.is_empty(), to)?;
        let Some((&next, below)) = below.split_last() else { return Ok(()) };
        self.coverage.note(Rule::SuspendedChildExits, true);
        self.coverage.note(Rule::SuspendedChildRecorded, parent_records);
        self.wake(next)?;
        self.unwind(next, below, parent_records, to)
    }

    /// The clocks change after the hooks, and in `wake` before them, since a `timer`'s methods take
    /// no notice of lateness.
    fn suspend(&mut self, id: StateId) -> Run {
        for child in self.active_children(id).into_iter().rev() {
            self.suspend(child)?;
        }
        self.trace(Step::Suspend(id));
        self.hooks(id, &self.chart.states[id].suspend, &[])?;
        let mut activation = self.active.remove(&id).expect("only active states are suspended");
        self.coverage.note(Rule::NestedStackSuspended, !self.stack(id).is_empty());
        self.coverage.note(Rule::ParallelSuspended, self.chart.kind(id) == Kind::Parallel);
        self.coverage.note(Rule::LateSuspend, self.overdue > 0 && !activation.timers.is_empty());
        for clock in activation.clocks() {
            self.coverage.note(Rule::ClockStopsAtZero, *clock < self.overdue);
            *clock = clock.saturating_sub(self.overdue);
        }
        let late = self.overdue;
        let any_runs = self.age_timers(id, |age| age.saturating_sub(late));
        self.coverage.note(Rule::TimerSuspendedLate, any_runs && late > 0);
        self.suspended.insert(id, activation);
        Ok(())
    }

    pub(super) fn wake(&mut self, id: StateId) -> Run {
        self.stacked.retain(|&it| it != id);
        let mut activation = self.suspended.remove(&id).expect("only suspended states wake");
        self.coverage.note(Rule::LateWake, self.overdue > 0 && !activation.timers.is_empty());
        activation.clocks().for_each(|clock| *clock += self.overdue);
        let late = self.overdue;
        let any_runs = self.age_timers(id, |age| age + late);
        self.coverage.note(Rule::TimerWokenLate, any_runs && late > 0);
        activation.since_transition = self.transitions;
        self.active.insert(id, activation);
        self.trace(Step::Wake(id));
        self.hooks(id, &self.chart.states[id].wake, &[])?;
        for &child in &self.chart.states[id].children {
            if self.suspended.contains_key(&child) && !self.stacked.contains(&child) {
                self.wake(child)?;
            }
        }
        Ok(())
    }
}
