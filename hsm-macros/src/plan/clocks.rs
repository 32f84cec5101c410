//! Where ages, timers, counts and cooldowns live: in arrays whose slots exclusive states share.

use std::ops::Range;

use hsm_chart::model::{
    Body, Chart, Duration, Goal, Line, LineId, ROOT, Stacking, State, StateId, Timer,
};

use super::slots::{share, share_while_active};

pub struct Clocks {
    /// For each state with an `after` or `elapsed!()`, the clock that is its age.
    pub age: Vec<Option<usize>>,
    /// For each state, in written order.
    pub timers: Vec<Vec<TimerSlots>>,
    /// For each line that has `for`.
    pub counts: Vec<Option<CountSlots>>,
    /// For each state that has one. They outlast their states, so their slots are the root's.
    pub cooldowns: Vec<Option<CooldownSlots>>,
    /// For each state, its age and the clocks of its timers.
    pub own: Vec<Range<usize>>,
    /// For each state, the first of the slots in which those wait while it is suspended. So `update`
    /// need not know which clocks run.
    pub paused: Vec<usize>,
    /// For each state, how many clocks it, its ancestors and its descendants can use.
    pub in_use: Vec<usize>,
    pub clock_count: usize,
    pub due_count: usize,
    pub flag_count: usize,
    pub paused_count: usize,
}

#[derive(Clone, Copy)]
pub struct CountSlots {
    /// Among the dues: the time that is left.
    pub left: usize,
    /// Among the flags.
    pub has_started: usize,
}

#[derive(Clone, Copy)]
pub struct CooldownSlots {
    /// The time since the state's exit.
    pub clock: usize,
    /// Zero while the state is active, and before its first exit.
    pub due: usize,
}

#[derive(Clone)]
pub struct TimerSlots {
    pub line: LineId,
    pub repeats: bool,
    /// Its duration reads nothing of the machine or the context.
    pub is_constant: bool,
    /// Its state's age, or for an `every` the time since it last fell due.
    pub clock: usize,
    /// Where its duration is kept, unless that is a constant.
    pub due: Option<usize>,
    /// Whether it has fired, for an `after` whose state can outlast the firing.
    pub fired: Option<usize>,
}

/// How many slots of each array one state has taken.
#[derive(Default)]
struct Taken {
    clocks: usize,
    dues: usize,
    flags: usize,
}

impl Clocks {
    pub fn new(chart: &Chart) -> Self {
        let mut plan = Self {
            age: Vec::new(),
            timers: Vec::new(),
            counts: vec![None; chart.lines.len()],
            cooldowns: vec![None; chart.states.len()],
            own: Vec::new(),
            paused: Vec::new(),
            in_use: Vec::new(),
            clock_count: 0,
            due_count: 0,
            flag_count: 0,
            paused_count: 0,
        };
        // Each state first counts its slots from zero, and then learns where they start.
        let (mut clocks, mut dues, mut flags, mut paused) =
            (Vec::new(), Vec::new(), Vec::new(), Vec::new());
        for state in &chart.states {
            let taken = plan.add_state(chart, state);
            clocks.push(taken.clocks);
            dues.push(taken.dues);
            flags.push(taken.flags);
            paused.push(if state.can_be_suspended { taken.clocks } else { 0 });
        }
        let clocks = share_while_active(chart, &clocks);
        let (dues, flags, paused) =
            (share(chart, &dues), share(chart, &flags), share(chart, &paused));
        for state in &chart.states {
            let id = state.id;
            let first =
                Taken { clocks: clocks[id].start, dues: dues[id].start, flags: flags[id].start };
            plan.move_slots(chart, state, &first);
            plan.paused.push(paused[id].start);
            plan.in_use.push(clocks[id].end);
        }
        Self {
            clock_count: clocks[ROOT].end,
            due_count: dues[ROOT].end,
            flag_count: flags[ROOT].end,
            paused_count: paused[ROOT].end,
            ..plan
        }
    }

    fn add_state(&mut self, chart: &Chart, state: &State) -> Taken {
        let (mut taken, mut timers) = (Taken::default(), Vec::new());
        // The ages of buffered events come first of all.
        for line in if state.id == ROOT { &chart.lines[..] } else { &[] } {
            taken.clocks += usize::from(matches!(line.body, Body::Buffer(_)));
        }
        let age = take(&mut taken.clocks, keeps_age(chart, state));
        self.age.push(age);
        for line in chart.handlers(state.id) {
            if line.wait().is_some() {
                self.counts[line.id] = Some(CountSlots {
                    left: next(&mut taken.dues),
                    has_started: next(&mut taken.flags),
                });
            }
            let Some(timer) = line.timer() else { continue };
            timers.push(TimerSlots {
                line: line.id,
                repeats: timer.repeats,
                is_constant: timer.kind != Duration::Computed,
                clock: take(&mut taken.clocks, timer.repeats).or(age).unwrap_or(0),
                due: take(&mut taken.dues, stores_due(timer)),
                fired: take(&mut taken.flags, !timer.repeats && may_stay(chart, line)),
            });
        }
        self.timers.push(timers);
        self.own.push(0..taken.clocks);
        for cooling in if state.id == ROOT { &chart.states[..] } else { &[] } {
            if !cooling.cooldowns.is_empty() {
                self.cooldowns[cooling.id] = Some(CooldownSlots {
                    clock: next(&mut taken.clocks),
                    due: next(&mut taken.dues),
                });
            }
        }
        taken
    }

    fn move_slots(&mut self, chart: &Chart, state: &State, by: &Taken) {
        self.own[state.id] = by.clocks..by.clocks + self.own[state.id].end;
        shift(&mut self.age[state.id], by.clocks);
        for timer in &mut self.timers[state.id] {
            timer.clock += by.clocks;
            shift(&mut timer.due, by.dues);
            shift(&mut timer.fired, by.flags);
        }
        for line in chart.handlers(state.id) {
            if let Some(count) = &mut self.counts[line.id] {
                count.left += by.dues;
                count.has_started += by.flags;
            }
        }
    }

    /// Where one of a state's own clocks waits while it is suspended.
    pub fn paused_slot(&self, state: StateId, clock: usize) -> usize {
        self.paused[state] + clock - self.own[state].start
    }
}

fn next(taken: &mut usize) -> usize {
    *taken += 1;
    *taken - 1
}

fn take(taken: &mut usize, is_wanted: bool) -> Option<usize> {
    if is_wanted { Some(next(taken)) } else { None }
}

fn shift(slot: &mut Option<usize>, by: usize) {
    if let Some(slot) = slot {
        *slot += by;
    }
}

fn keeps_age(chart: &Chart, state: &State) -> bool {
    chart.handlers(state.id).iter().any(|line| {
        matches!(line.timer(), Some(timer) if !timer.repeats)
            || line.deciding_code().iter().any(|code| code.uses_elapsed)
    })
}

fn stores_due(timer: &Timer) -> bool {
    match timer.kind {
        Duration::Positive => false,
        // After a period of zero, an `every` falls due at another time than its duration says.
        Duration::Constant => timer.repeats,
        Duration::Computed => true,
    }
}

/// Whether the line's state can still be active, or be woken, once the line has run.
fn may_stay(chart: &Chart, line: &Line) -> bool {
    // The choice of an `after` is sure to take one of its arms, unless a chart file disables one.
    let stays = |goal: &Goal| {
        goal.stacking == Stacking::Push || chart.scope(line.state, goal) == line.state
    };
    let may_miss = line.can_fail || line.choice().is_some_and(|choice| choice.has_disabled_arm);
    may_miss || matches!(line.body, Body::Block(_)) || line.goals.iter().any(stays)
}

#[cfg(test)]
mod tests {
    use super::Clocks;
    use crate::tests::valid_chart;

    #[test]
    fn a_timer_stores_only_what_it_must() {
        let counts = |lines| {
            let body = format!("initial A; state A {{ {lines} }} state B {{ {lines} }}");
            let clocks = Clocks::new(&valid_chart(&body));
            (clocks.clock_count, clocks.due_count, clocks.flag_count)
        };
        assert_eq!(counts("update {}"), (0, 0, 0));
        assert_eq!(counts("after 1.0 => B; after LONG => A;"), (1, 0, 0));
        assert_eq!(counts("after roll() => {}"), (1, 1, 1));
        assert_eq!(counts("every 1.0 => {}"), (1, 0, 0));
        assert_eq!(counts("every PERIOD => { elapsed!(); }"), (2, 1, 0));
    }
}
