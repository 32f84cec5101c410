//! What a machine holds, as the chart means it. Shared slots keep stale values, so accessors, derives
//! and saves read through these functions, each of which gives `None` for what is not there.

use super::active::{is_active, is_held};
use super::buffers::ages;
use super::names::View;
use super::program::Source;
use super::shorthand::*;
use super::timers::{due, is_armed, only_with_timer};
use super::{cooldowns, counts};
use crate::plan::{Home, TimerSlots};

/// With the lanes and the waiting events, these are the whole machine.
pub fn all_views(plan: &Plan<'_>) -> Vec<View> {
    let (chart, mut views) = (plan.chart, Vec::new());
    for state in &chart.states {
        let id = state.id;
        for field in chart.fields_of(id) {
            views.push(View::Field(field.id));
        }
        if plan.clocks.age[id].is_some() {
            views.push(View::Age(id));
        }
        for timer in &plan.clocks.timers[id] {
            views.push(View::Timer(timer.line));
        }
        for line in chart.handlers(id) {
            if plan.clocks.counts[line.id].is_some() {
                views.push(View::Count(line.id));
            }
        }
        if plan.clocks.cooldowns[id].is_some() {
            views.push(View::Cooldown(id));
        }
        if state.is_pushed {
            views.push(View::Shelf(id));
        }
        if plan.records.slot[id].is_some() {
            views.push(View::Record(id));
        }
        if plan.records.keeps_params(chart, id) {
            for param in chart.params(id) {
                views.push(View::Kept(param.id));
            }
        }
    }
    for buffer in 0..plan.features.buffers.len() {
        views.push(View::Buffered(buffer));
    }
    views
}

pub(super) fn define(plan: &Plan<'_>, functions: &mut Vec<Function>) {
    function(functions, Func::Leaves, &[], Returns::Leaves, leaves(plan));
    for lane in 0..if plan.features.pushes { plan.lanes.leaves.len() } else { 0 } {
        let body = one(return_value(leaf_at(plan, lane, Get(Local::Position))));
        function(functions, Func::LeafAt(lane), &[Local::Position], Returns::Leaf, body);
    }
    for &view in &all_views(plan) {
        let is_accessor = matches!(view, View::Field(field) if plan.chart[field].is_public || plan.chart[field].ty.is_timer);
        if is_accessor || matches!(view, View::Shelf(_)) || !plan.chart.settings.derives.is_empty()
        {
            function(functions, Func::View(view), &[], Returns::View(view), read(plan, view));
        }
    }
}

/// The leaf of each lane, if it has one.
fn leaves(plan: &Plan<'_>) -> Block {
    let mut lanes = Vec::new();
    for lane in 0..plan.lanes.leaves.len() {
        lanes.push(leaf_at(plan, lane, as_number(Lane(lane))));
    }
    one(return_value(Array(lanes)))
}

fn leaf_at(plan: &Plan<'_>, lane: usize, at: Expr) -> Expr {
    let mut table = Vec::new();
    for position in 0..plan.lanes.position_count(lane) {
        table.push(plan.lanes.leaf_at(lane, position).map_or(NONE, |leaf| some(State(leaf))));
    }
    index(borrow(Array(table)), at)
}

/// Returns what `read` makes of one of the state's clocks, wherever that is now, if it is held.
fn read_clock(
    plan: &Plan<'_>,
    state: StateId,
    clock: usize,
    read: &dyn Fn(Expr) -> Block,
) -> Block {
    let mut out = one(if_then(is_active(plan, state), read(slot(Storage::Clocks, clock))));
    if plan.chart[state].can_be_suspended {
        let paused = slot(Storage::Paused, plan.clocks.paused_slot(state, clock));
        out.push(if_then(is_held(plan, state), read(paused)));
    }
    out
}

fn exact(time: Expr) -> Expr {
    apply("Exact", time)
}

fn some(value: Expr) -> Expr {
    apply("Some", value)
}

fn only_if(condition: Expr, then: Stmt) -> Block {
    vec![return_if(not(condition), NONE), then]
}

fn read(plan: &Plan<'_>, view: View) -> Block {
    let chart = plan.chart;
    match view {
        View::Field(field) => match plan.data.home[field] {
            Home::Slot(_) => {
                only_if(is_held(plan, chart[field].state), Lend(field, Source::Machine))
            }
            Home::Permanent | Home::Enum => one(Lend(field, Source::Machine)),
        },
        View::Buffered(buffer) => one(return_value(Runtime(
            "Buffers::age",
            vec![borrow(Stored(Storage::Buffers)), ages(), Number(buffer)],
        ))),
        View::Kept(field) => {
            only_if(is_recorded(plan, chart[field].state), Lend(field, Source::Record))
        }
        View::Record(state) => {
            let mut arms = Vec::new();
            for &child in &chart[state].children {
                if let Some(value) = plan.records.resumed_by(child) {
                    arms.push(arm_for(value, one(return_value(some(State(child))))));
                }
            }
            let record = slot(Storage::Records, plan.records.slot[state].unwrap_or(0));
            only_if(record_is_current(plan, state), Switch(record, arms, one(return_value(NONE))))
        }
        View::Age(state) => {
            let age = plan.clocks.age[state].unwrap_or(0);
            let mut out = read_clock(plan, state, age, &|age| one(return_value(some(exact(age)))));
            out.push(return_value(NONE));
            out
        }
        View::Timer(line) => {
            let (state, timers) = (chart[line].state, &plan.clocks.timers[chart[line].state]);
            let timer = &timers[timers.partition_point(|timer| timer.line < line)];
            let read = read_clock(plan, state, timer.clock, &|clock| read_timer(timer, &clock));
            vec![only_with_timer(plan, timer, read), return_value(NONE)]
        }
        View::Count(line) => {
            let Some((has_started, left)) = plan.clocks.counts[line].map(counts::reading) else {
                return Block::new();
            };
            only_if(
                All(vec![is_held(plan, chart[line].state), has_started]),
                return_value(some(exact(left))),
            )
        }
        View::Cooldown(state) => {
            let Some((clock, due)) = plan.clocks.cooldowns[state].map(cooldowns::reading) else {
                return Block::new();
            };
            only_if(
                apply("is_positive", due.clone()),
                return_value(some(Tuple(vec![exact(clock), exact(due)]))),
            )
        }
        View::Shelf(state) => {
            let mut leaves = vec![NONE; plan.lanes.leaves.len()];
            for lane in plan.lanes.shelf[state].clone() {
                leaves[lane] = Call(Func::LeafAt(lane), one(as_number(Shelf(state, lane))));
            }
            one(return_value(Array(leaves)))
        }
    }
}

fn read_timer(timer: &TimerSlots, clock: &Expr) -> Block {
    let reading = |due| some(Tuple(vec![exact(clock.clone()), due]));
    let armed = return_value(reading(some(exact(due(timer)))));
    match is_armed(timer) {
        Some(is_armed) => vec![if_then(is_armed, one(armed)), return_value(reading(NONE))],
        None => one(armed),
    }
}

fn is_recorded(plan: &Plan<'_>, child: StateId) -> Expr {
    let record = call(Func::View(View::Record(plan.chart[child].parent.unwrap_or(ROOT))), &[]);
    Runtime("is_state", vec![record, State(child)])
}

/// Whether some line could still resume the state as it was last left.
fn record_is_current(plan: &Plan<'_>, state: StateId) -> Expr {
    match plan.chart.parent(state) {
        Some(parent) if !plan.records.is_named[state] => match parent.kind {
            Kind::Parallel => record_is_current(plan, parent.id),
            _ => is_recorded(plan, state),
        },
        _ => not(is_held(plan, state)),
    }
}
