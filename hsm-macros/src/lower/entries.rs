//! Entering a state, and the ways to go on below it.

use std::ops::Range;

use hsm_chart::model;

use super::active::{in_lane_of, set_leaf};
use super::cooldowns::forget_cooldown;
use super::counts::clear_count;
use super::program::Source;
use super::scope::{partial_scope, run_hooks};
use super::shorthand::*;
use super::timers::start_clocks;
use super::trace::trace;

/// Beyond this many regions, the lines into a parallel state share a loop over the regions that they
/// leave out. Otherwise the code would grow as lines times regions.
const MAX_SPELT_OUT_REGIONS: usize = 16;

/// The parameters of a function that enters states.
pub fn entering(plan: &Plan<'_>, own: &[Local]) -> Vec<Local> {
    let mut params = own.to_vec();
    if plan.features.binds_from {
        params.push(Local::From);
    }
    params
}

/// Calls such a function, which works in this state's lane.
pub fn call_entering(
    plan: &Plan<'_>,
    name: Func,
    state: StateId,
    mut own: Vec<Expr>,
    out: &mut Block,
) {
    if plan.features.binds_from {
        own.push(Get(Local::From));
    }
    in_lane_of(plan, state, one(Do(Call(name, own))), out);
}

/// Enters one state, whose arguments are in their `Value` locals.
pub fn enter(plan: &Plan<'_>, state: StateId, out: &mut Block) {
    if plan.effects.on_entry[state] {
        call_entering(plan, Func::Enter(state), state, get_all(&arguments(plan, state)), out);
    }
    if plan.chart[state].is_leaf() {
        out.push(set_leaf(plan, state));
    }
}

/// Goes on below an active state by its `initial` lines, or into all its regions.
pub fn go_on_by_default(plan: &Plan<'_>, state: StateId, out: &mut Block) {
    if !plan.chart[state].is_leaf() {
        call_entering(plan, Func::Default(state), state, Vec::new(), out);
    }
}

/// Goes on below an active state by its record, or else by default.
pub fn go_on_by_history(plan: &Plan<'_>, state: StateId, deep: bool, out: &mut Block) {
    if !plan.chart[state].is_leaf() {
        call_entering(plan, Func::Resume(state), state, one(Bool(deep)), out);
    }
}

pub fn enter_by_default(plan: &Plan<'_>, state: StateId, out: &mut Block) {
    enter(plan, state, out);
    go_on_by_default(plan, state, out);
}

/// Enters by default the regions with these indices.
pub fn enter_regions(plan: &Plan<'_>, parallel: StateId, regions: Range<usize>, out: &mut Block) {
    let children = &plan.chart[parallel].children;
    if children.len() <= MAX_SPELT_OUT_REGIONS {
        for &region in &children[regions] {
            enter_by_default(plan, region, out);
        }
    } else if regions.start < regions.end {
        // Each entry guards its own lane, as the root's needs no guard.
        let range = vec![Number(regions.start), Number(regions.end)];
        call_entering(plan, Func::EnterRegions(parallel), ROOT, range, out);
    }
}

/// Drops the record of a composite that is being entered.
pub fn forget(plan: &Plan<'_>, composite: StateId, out: &mut Block) {
    clear_record(plan, composite, out);
    if !plan.data.kept[composite].is_empty() {
        out.push(DropKept(composite));
    }
}

pub fn clear_record(plan: &Plan<'_>, composite: StateId, out: &mut Block) {
    if let (Some(record), true) =
        (plan.records.slot[composite], plan.records.is_cleared_on_entry[composite])
    {
        out.push(Set(slot(Storage::Records, record), Number(0)));
    }
}

fn arguments(plan: &Plan<'_>, state: StateId) -> Vec<Local> {
    let mut locals = Vec::new();
    if plan.chart[state].takes_arguments() {
        for param in plan.chart.params(state) {
            locals.push(Local::Value(param.id));
        }
    }
    locals
}

pub fn define(plan: &Plan<'_>, functions: &mut Vec<Function>) {
    for state in &plan.chart.states {
        let id = state.id;
        if plan.effects.on_entry[id] {
            let (params, body) = (entering(plan, &arguments(plan, id)), own_entry(plan, state));
            function(functions, Func::Enter(id), &params, Returns::Entered, body).marks.state =
                Some(id);
        }
        if state.kind != Kind::Parallel {
            continue;
        }
        let mut all = Block::new();
        enter_regions(plan, id, 0..state.children.len(), &mut all);
        function(functions, Func::Default(id), &entering(plan, &[]), Returns::Nothing, all);
        if state.children.len() > MAX_SPELT_OUT_REGIONS {
            let (params, body) =
                (entering(plan, &[Local::Next, Local::End]), region_loop(plan, state));
            function(functions, Func::EnterRegions(id), &params, Returns::Nothing, body).inlining =
                Inlining::Never;
        }
    }
}

fn own_entry(plan: &Plan<'_>, state: &model::State) -> Block {
    let (id, mut out) = (state.id, Block::new());
    trace(plan, apply("Step::Enter", State(id)), &mut out);
    forget_cooldown(plan, id, &mut out);
    for line in plan.chart.handlers(id) {
        out.append(&mut clear_count(plan, line));
    }
    // Until all of a state's data is made it lies in locals, where a panic drops it.
    for field in plan.chart.lets(id) {
        let Some(code) = &field.value else { continue };
        let (value, scope) =
            (Local::Value(field.id), partial_scope(plan, id, field.index, Source::Local, &[code]));
        let evaluate =
            InScope(scope, vec![Let(value, Code(code.id)), Leave(Label::Found, one(value))]);
        out.push(Labelled(Label::Found, one(value), one(under(&field.attrs, one(evaluate)))));
    }
    if !plan.chart.fields_of(id).is_empty() || plan.data.enum_of[id].is_some() {
        out.push(Store(id));
    }
    run_hooks(plan, id, &state.enters, Local::From, &mut out);
    start_clocks(plan, id, &mut out);
    out.push(return_value(ENTERED));
    out
}

fn region_loop(plan: &Plan<'_>, parallel: &model::State) -> Block {
    let mut arms = Vec::new();
    for &region in &parallel.children {
        let mut body = Block::new();
        enter_by_default(plan, region, &mut body);
        arms.push(arm_for(arms.len(), body));
    }
    one(Loop(vec![
        if_then(not(less(Get(Local::Next), Get(Local::End))), one(Return(None))),
        Switch(Get(Local::Next), arms, Block::new()),
        increment(Local::Next),
    ]))
}
