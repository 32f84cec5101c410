//! Suspending and waking states: in the order of exits, and in that of entries.

use hsm_chart::model;

use super::active::{arm_inside, position};
use super::named_timers::on_timer;
use super::scope::run_hooks;
use super::shorthand::*;
use super::trace::trace;

#[derive(Clone, Copy, PartialEq)]
pub enum Pause {
    Suspend,
    Wake,
}

impl Pause {
    fn own(self, state: StateId) -> Func {
        if self == Self::Suspend { Func::Suspend(state) } else { Func::Wake(state) }
    }

    fn below(self, state: StateId) -> Func {
        if self == Self::Suspend { Func::SuspendBelow(state) } else { Func::WakeBelow(state) }
    }
}

/// Suspends or wakes the descendants of a state, going by `Position`. It changes no lane.
pub fn pause_below(plan: &Plan<'_>, pause: Pause, state: StateId) -> Block {
    if plan.effects.on_pause_below[state] {
        one(Do(call(pause.below(state), &[Local::Position])))
    } else {
        Block::new()
    }
}

pub fn define(plan: &Plan<'_>, functions: &mut Vec<Function>) {
    for state in &plan.chart.states {
        let id = state.id;
        for (pause, hooks) in [(Pause::Suspend, &state.suspends), (Pause::Wake, &state.wakes)] {
            // rustc is to check a block even if nothing suspends its state.
            if plan.effects.on_pause[id] || !hooks.is_empty() {
                let body = own(plan, pause, state, hooks);
                function(functions, pause.own(id), &[], Returns::Nothing, body).marks.state =
                    Some(id);
            }
            if plan.effects.on_pause_below[id] {
                let body = children(plan, pause, state);
                function(functions, pause.below(id), &[Local::Position], Returns::Nothing, body);
            }
        }
    }
}

/// A late step takes its lateness off the clocks that stop, and adds it to those that go on.
fn own(plan: &Plan<'_>, pause: Pause, state: &model::State, hooks: &[model::Hook]) -> Block {
    let (id, mut out, mut clocks) = (state.id, Block::new(), Block::new());
    for clock in if state.can_be_suspended { plan.clocks.own[id].clone() } else { 0..0 } {
        let (running, paused) = (
            slot(Storage::Clocks, clock),
            slot(Storage::Paused, plan.clocks.paused_slot(id, clock)),
        );
        clocks.push(match pause {
            Pause::Suspend => {
                Set(paused, Runtime("Clock::__minus", vec![running, Get(Local::Late)]))
            }
            Pause::Wake => Set(running, Runtime("Clock::__plus", vec![paused, Get(Local::Late)])),
        });
    }
    for field in plan.chart.lets(id) {
        if field.ty.is_timer {
            let shift = if pause == Pause::Wake { "timing::advance" } else { "timing::rewind" };
            clocks.push(on_timer(field.id, shift, Some(Local::Late)));
        }
    }
    if pause == Pause::Wake {
        out.append(&mut clocks);
    }
    trace(
        plan,
        apply(if pause == Pause::Wake { "Step::Wake" } else { "Step::Suspend" }, State(id)),
        &mut out,
    );
    run_hooks(plan, id, hooks, Local::To, &mut out);
    out.append(&mut clocks);
    out
}

fn children(plan: &Plan<'_>, pause: Pause, state: &model::State) -> Block {
    let (mut regions, mut arms) = (Block::new(), Vec::new());
    for &child in &state.children {
        let mut steps = pause_below(plan, pause, child);
        if plan.effects.on_pause[child] {
            steps.insert(
                if pause == Pause::Wake { 0 } else { steps.len() },
                Do(call(pause.own(child), &[])),
            );
        }
        if steps.is_empty() || !plan.chart[child].can_be_suspended {
            continue;
        }
        if state.kind == Kind::Composite {
            arms.push(arm_inside(plan, child, steps));
            continue;
        }
        // The first region's lane is its parent's, which is vacant meanwhile.
        if child != state.children[0] {
            steps.insert(0, Let(Local::Position, position(plan, child)));
        }
        regions.push(Group(steps));
    }
    if pause == Pause::Suspend {
        regions.reverse();
    }
    if arms.is_empty() { regions } else { one(Switch(Get(Local::Position), arms, Block::new())) }
}
