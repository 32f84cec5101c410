//! The passes from the top down, and time.

use super::code::Bindings;
use super::{Activation, Clock, Interpreter, Reply, Rule, Run};
use crate::Step;
use crate::chart::{ROOT, StateId, Trigger};

const TIMER_FIRINGS: u32 = 10_000;

#[derive(Clone, Copy)]
pub enum Pass {
    Always,
    Update { dt: u32 },
}

#[derive(Clone, Copy)]
struct DueTimer {
    state: StateId,
    line: usize,
    overdue: u32,
}

impl Interpreter<'_> {
    pub(super) fn update(&mut self, dt: u32) -> Run {
        self.settle()?;
        if !self.is_running() {
            return Ok(());
        }
        self.advance_clocks(dt);
        self.visit(ROOT, Pass::Update { dt })?;
        self.update_passes += 1;
        self.settle()?;
        for _ in 0..TIMER_FIRINGS {
            let Some(timer) = self.most_overdue() else { break };
            self.fire(timer)?;
        }
        if self.most_overdue().is_some() {
            self.lagged = true;
            self.trace(Step::Lagged);
        }
        self.drop_expired_events();
        Ok(())
    }

    fn advance_clocks(&mut self, dt: u32) {
        let of_states = self.active.values_mut().flat_map(Activation::clocks);
        let of_events = self.buffers.values_mut().map(|buffered| &mut buffered.clock);
        let others = self.cooldowns.values_mut().chain(of_events).map(|clock| &mut clock.age);
        of_states.chain(others).for_each(|age| *age += dt);
        for state in Vec::from_iter(self.active.keys().copied()) {
            self.age_timers(state, |age| age + dt);
        }
    }

    pub(super) fn visit(&mut self, state: StateId, pass: Pass) -> Run {
        let mut held = Vec::new();
        for (line, handler) in self.chart.states[state].handlers.iter().enumerate() {
            let dt = match (&handler.trigger, pass) {
                (Trigger::Always, Pass::Always) => 0,
                (Trigger::Done, Pass::Always) if self.is_done(state) => 0,
                (Trigger::Update | Trigger::When(_), Pass::Update { dt }) => dt,
                _ => continue,
            };
            let bindings = Bindings { state, dt, ..Bindings::default() };
            if self.try_line(line, bindings, &mut held)? == Reply::Transitioned {
                return Ok(());
            }
        }
        self.each_child(state, |this, child| this.visit(child, pass))
    }

    fn most_overdue(&self) -> Option<DueTimer> {
        let due = if self.is_running() { self.due_timers(ROOT) } else { Vec::new() };
        due.into_iter().min_by_key(|timer| std::cmp::Reverse(timer.overdue))
    }

    /// In the order in which an event would reach them.
    fn due_timers(&self, state: StateId) -> Vec<DueTimer> {
        let own =
            self.chart.states[state].handlers.iter().enumerate().filter_map(|(line, handler)| {
                let timer = match handler.trigger {
                    Trigger::Timer(timer) => self.named_timers[&timer.id]?,
                    _ => *self.active[&state].timers.get(&line)?,
                };
                Some(DueTimer { state, line, overdue: timer.age.checked_sub(timer.duration)? })
            });
        let below = self.active_children(state).into_iter().flat_map(|it| self.due_timers(it));
        below.chain(own).collect()
    }

    fn fire(&mut self, DueTimer { state, line, overdue }: DueTimer) -> Run {
        let period = match &self.chart.states[state].handlers[line].trigger {
            every @ Trigger::Every(_) => self.duration(every),
            Trigger::Timer(timer) => {
                self.coverage.note(Rule::TimerFiresLate, overdue > 0);
                self.named_timers.insert(timer.id, None);
                None
            }
            _ => None,
        };
        let timers = &mut self.activation(state).timers;
        timers.remove(&line);
        timers.extend(period.map(|duration| (line, Clock { age: overdue, duration })));
        self.overdue = overdue;
        self.try_line(line, Bindings { state, ..Bindings::default() }, &mut Vec::new())?;
        self.settle()?;
        self.overdue = 0;
        Ok(())
    }
}
