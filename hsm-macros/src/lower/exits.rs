//! Exiting a state, and exiting whatever is active below it.

use hsm_chart::model;

use super::active::{arm_inside, has_empty_shelf, vacate};
use super::moves::handovers;
use super::scope::run_hooks;
use super::shorthand::*;
use super::trace::trace;

/// Exits a state whose descendants have exited. If its parent exits next, that records it.
pub fn exit_state(plan: &Plan<'_>, state: StateId, parent_exits: &Expr, out: &mut Block) {
    let mut is_recorded = parent_exits.clone();
    if plan.chart[state].is_pushed {
        // History takes the last child to exit.
        is_recorded = All(vec![is_recorded, has_empty_shelf(plan, state)]);
    }
    if plan.effects.on_exit[state] {
        out.push(call_with(Func::Exit(state), &exit_params(plan, state), &is_recorded));
    }
}

/// Exits the descendants of a state, going by `Position`.
pub fn exit_below(plan: &Plan<'_>, state: StateId, state_exits: &Expr, out: &mut Block) {
    if plan.effects.on_exit_below[state] {
        out.push(call_with(Func::ExitBelow(state), &below_params(plan, state), state_exits));
    }
}

/// Exits the active child of a composite that has a stack, but none of those that are suspended.
pub fn exit_child(plan: &Plan<'_>, composite: StateId, it_exits: &Expr, out: &mut Block) {
    out.push(call_with(Func::ExitChild(composite), &below_params(plan, composite), it_exits));
}

/// Exits the children on a composite's stack, down to and including `until`, or else all. `Position`
/// tells the child that was above them.
pub fn unwind(plan: &Plan<'_>, composite: StateId, it_exits: &Expr, until: StateId) -> Stmt {
    let unwind = call_with(Func::Unwind(composite), &unwind_params(plan, composite), it_exits);
    Group(vec![Let(Local::Until, Number(until.0)), unwind])
}

pub fn unwind_params(plan: &Plan<'_>, composite: StateId) -> Vec<Local> {
    let mut params = below_params(plan, composite);
    params.push(Local::Until);
    params
}

pub fn exit_whole(plan: &Plan<'_>, state: StateId, parent_exits: &Expr, out: &mut Block) {
    exit_below(plan, state, &Bool(true), out);
    exit_state(plan, state, parent_exits, out);
}

fn call_with(name: Func, params: &[Local], parent_exits: &Expr) -> Stmt {
    let mut arguments = Vec::new();
    for &param in params {
        arguments.push(if param == Local::ParentExits { parent_exits.clone() } else { Get(param) });
    }
    Do(Call(name, arguments))
}

fn exit_params(plan: &Plan<'_>, state: StateId) -> Vec<Local> {
    let mut params = params(plan, plan.records.value[state].is_some());
    params.append(&mut handovers(plan, state.0, state.0));
    params
}

fn below_params(plan: &Plan<'_>, state: StateId) -> Vec<Local> {
    let mut params = params(plan, plan.records.slot[state].is_some());
    params.push(Local::Position);
    params.append(&mut handovers(plan, state.0 + 1, plan.chart[state].last.0));
    params
}

fn params(plan: &Plan<'_>, is_recorded: bool) -> Vec<Local> {
    let mut params = Vec::new();
    if plan.features.binds_to {
        params.push(Local::To);
    }
    if is_recorded {
        params.push(Local::ParentExits);
    }
    params
}

pub fn define(plan: &Plan<'_>, functions: &mut Vec<Function>) {
    for state in &plan.chart.states {
        let id = state.id;
        if plan.effects.on_exit[id] {
            let (params, body) = (exit_params(plan, id), own_exit(plan, state));
            function(functions, Func::Exit(id), &params, Returns::Nothing, body).marks.state =
                Some(id);
        }
        if plan.effects.on_exit_below[id] {
            let is_parallel = state.kind == Kind::Parallel;
            let mut body =
                if is_parallel { all_regions(plan, state) } else { active_child(plan, state) };
            if state.has_stack {
                let alone = std::mem::take(&mut body);
                function(
                    functions,
                    Func::ExitChild(id),
                    &below_params(plan, id),
                    Returns::Nothing,
                    alone,
                );
                exit_child(plan, id, &Get(Local::ParentExits), &mut body);
                body.push(unwind(plan, id, &Get(Local::ParentExits), ROOT));
            }
            function(
                functions,
                Func::ExitBelow(id),
                &below_params(plan, id),
                Returns::Nothing,
                body,
            );
        }
    }
}

fn own_exit(plan: &Plan<'_>, state: &model::State) -> Block {
    let (id, mut out) = (state.id, Block::new());
    trace(plan, apply("Step::Exit", State(id)), &mut out);
    run_hooks(plan, id, &state.exits, Local::To, &mut out);
    if !state.cooldowns.is_empty() {
        out.push(Do(call(Func::Cooldown(id), &[])));
    }
    if plan.data.is_kept[id] {
        out.push(ReleaseOrKeep(id, Get(Local::ParentExits)));
    } else if plan.data.enum_of[id].is_some() || !handovers(plan, id.0, id.0).is_empty() {
        out.push(Release(id));
    }
    let record = plan.records.slot[state.parent.unwrap_or(ROOT)];
    if let (Some(record), Some(value)) = (record, plan.records.value[id]) {
        let write = Set(slot(Storage::Records, record), Number(value));
        out.push(if_then(Get(Local::ParentExits), one(write)));
    }
    out
}

fn active_child(plan: &Plan<'_>, composite: &model::State) -> Block {
    let mut arms = Vec::new();
    for &child in &composite.children {
        let mut exits = Block::new();
        exit_whole(plan, child, &Get(Local::ParentExits), &mut exits);
        if !exits.is_empty() {
            arms.push(arm_inside(plan, child, exits));
        }
    }
    one(Switch(Get(Local::Position), arms, Block::new()))
}

fn all_regions(plan: &Plan<'_>, parallel: &model::State) -> Block {
    let mut out = Block::new();
    for &region in parallel.children.iter().rev() {
        let mut exits = Block::new();
        // The first region's lane is its parent's, which is vacant already.
        if region != parallel.children[0] {
            vacate(plan, region, &mut exits);
        }
        exit_whole(plan, region, &Bool(true), &mut exits);
        out.push(Group(exits));
    }
    out
}
