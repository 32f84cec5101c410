//! Starting and stopping.

use super::active::{arm_idle, arm_inside, is_done, is_running, position, set_idle, vacate};
use super::buffers::on_buffers;
use super::cooldowns::forget_cooldown;
use super::entries::enter_by_default;
use super::exits::exit_whole;
use super::failures::catch;
use super::moves::declare_handovers;
use super::settle::settle;
use super::shorthand::*;

/// Starts a machine that is new, and refuses one that a panic left between states.
pub fn begin_if_new(plan: &Plan<'_>) -> Stmt {
    if_new(plan, one(Do(begin(plan))))
}

/// The same, but it runs these steps to start it.
pub fn if_new(plan: &Plan<'_>, steps: Block) -> Stmt {
    let mut refuse = interrupted(plan);
    if !plan.chart.settings.is_async {
        refuse = one(if_then(Constant("CAN_UNWIND"), refuse));
    }
    let arms = vec![arm_idle(plan, Idle::New, steps), arm_idle(plan, Idle::Vacant, refuse)];
    Switch(position(plan, ROOT), arms, Block::new())
}

/// Gives whether any transition followed.
pub fn begin(plan: &Plan<'_>) -> Expr {
    call(if plan.features.starts_inline { Func::EnterRoot } else { Func::Begin }, &[])
}

/// Defines a function that starts the machine and then calls a method again, off the hot path.
pub fn begin_first(name: Func, method: Method, param: Local, functions: &mut Vec<Function>) {
    let again = call(Func::Method(method), &[param]);
    let (returns, body) = if method == Method::Update {
        (Returns::Bool, one(return_value(binary(call(Func::Begin, &[]), Operator::Or, again))))
    } else {
        (Returns::Outcome, vec![Do(call(Func::Begin, &[])), return_value(again)])
    };
    function(functions, name, &[param], returns, body).inlining = Inlining::Cold;
}

pub fn define(plan: &Plan<'_>, functions: &mut Vec<Function>) {
    let (name, mut body) = if plan.features.starts_inline {
        (Func::EnterRoot, Block::new())
    } else {
        (Func::Begin, declare_shared(plan))
    };
    enter_root(plan, &mut body);
    function(functions, name, &[], Returns::Bool, body).inlining = Inlining::Cold;
    let mut method =
        |name, body| _ = function(functions, Func::Method(name), &[], Returns::AsDeclared, body);
    method(Method::Start, start(plan));
    method(Method::Stop, stop(plan));
    method(Method::IsDone, one(return_value(is_done(plan, ROOT))));
    method(Method::IsRunning, one(return_value(is_running(plan))));
}

/// Returns whether any transition followed.
fn enter_root(plan: &Plan<'_>, out: &mut Block) {
    if plan.features.binds_from {
        out.push(Let(Local::From, Runtime("nowhere", Vec::new())));
    }
    out.push(set_idle(plan, 0, Idle::Vacant));
    enter_by_default(plan, ROOT, out);
    let mut moved = Bool(false);
    if plan.features.can_fail {
        out.push(Let(Local::Moved, has_moved(catch(plan))));
        moved = Get(Local::Moved);
    }
    out.push(return_value(settle(plan, moved)));
}

fn start(plan: &Plan<'_>) -> Block {
    let (new, stopped) =
        (plan.lanes.idle_position(0, Idle::New), plan.lanes.idle_position(0, Idle::Stopped));
    let idle = Arm { values: vec![new..new + 1, stopped..stopped + 1], body: one(Do(begin(plan))) };
    let mut out = if plan.features.starts_inline { declare_shared(plan) } else { Block::new() };
    out.push(Switch(
        position(plan, ROOT),
        vec![idle, arm_idle(plan, Idle::Vacant, interrupted(plan))],
        Block::new(),
    ));
    out
}

fn stop(plan: &Plan<'_>) -> Block {
    let (mut out, mut exits) = (declare_shared(plan), Block::new());
    if plan.features.binds_to {
        out.push(Let(Local::To, Runtime("nowhere", Vec::new())));
    }
    declare_handovers(plan, ROOT, &mut out);
    vacate(plan, ROOT, &mut out);
    exit_whole(plan, ROOT, &Bool(false), &mut exits);
    // A future may be dropped at any await, so that is no fault.
    let between_states = if plan.chart.settings.is_async { one(Reset) } else { interrupted(plan) };
    let arms = vec![arm_inside(plan, ROOT, exits), arm_idle(plan, Idle::Vacant, between_states)];
    out.push(Switch(Get(Local::Position), arms, Block::new()));
    if plan.records.slot_count > 0 {
        out.push(Set(Stored(Storage::Records), Zeros(plan.records.slot_count)));
    }
    for state in &plan.chart.states {
        forget_cooldown(plan, state.id, &mut out);
        if !plan.data.kept[state.id].is_empty() {
            out.push(DropKept(state.id));
        }
    }
    if plan.features.defers {
        out.push(Do(apply("Deferred::clear", borrow_mut(Stored(Storage::Deferred)))));
    }
    out.append(&mut on_buffers(plan, "Buffers::clear", &[]));
    out.push(set_idle(plan, 0, Idle::Stopped));
    out
}
