//! `force`: a transition whose target is known only at run time. Switches on the target's number lead
//! down the active states to the LCA, and from there down to the target.

use hsm_chart::model;

use super::active::{in_lane_of, is_active, is_running, vacate};
use super::entries::{call_entering, enter, enter_by_default, entering, forget, go_on_by_default};
use super::exits::{exit_below, exit_whole};
use super::failures::catch;
use super::lifecycle::begin_if_new;
use super::moves::declare_handovers;
use super::settle::settle;
use super::shorthand::*;
use super::transition::{declare_to, start_transition};

pub fn define(plan: &Plan<'_>, functions: &mut Vec<Function>) {
    let target = &[Local::Target];
    function(functions, Func::Method(Method::Force), target, Returns::AsDeclared, force(plan));
    for state in &plan.chart.states {
        if !state.is_leaf() {
            function(
                functions,
                Func::FindLca(state.id),
                target,
                Returns::Nothing,
                find_lca(plan, state),
            );
            let (params, body) = (entering(plan, target), enter_towards(plan, state));
            function(functions, Func::EnterTowards(state.id), &params, Returns::Nothing, body);
        }
    }
}

fn target_number() -> Expr {
    as_number(Get(Local::Target))
}

fn refuse(error: &'static str) -> Block {
    one(return_value(apply("Err", Constant(error))))
}

fn force(plan: &Plan<'_>) -> Block {
    let (chart, mut refusals) = (plan.chart, one(arm_for(ROOT.0, refuse("ForceError::Root"))));
    for state in &chart.states {
        let Some(&holder) = state.path.iter().rfind(|&&above| chart[above].takes_arguments())
        else {
            continue;
        };
        let mut refusal = refuse("ForceError::NeedsArguments");
        if holder != state.id {
            refusal = one(if_then(not(is_active(plan, holder)), refusal));
        }
        refusals.push(arm_for(state.id.0, refusal));
    }
    let mut out = declare_shared(plan);
    out.push(begin_if_new(plan));
    out.push(if_then(not(is_running(plan)), refuse("ForceError::NotRunning")));
    out.push(Switch(target_number(), refusals, Block::new()));
    out.push(Do(call(Func::FindLca(ROOT), &[Local::Target])));
    if plan.features.can_fail {
        out.push(Do(catch(plan)));
    }
    if plan.features.settles() {
        out.push(Do(settle(plan, Bool(true))));
    }
    out.push(return_value(apply("Ok", Tuple(Vec::new()))));
    out
}

/// Makes the transition, given that `state` is active and lies above the target.
fn find_lca(plan: &Plan<'_>, state: &model::State) -> Block {
    let (mut arms, mut here) = (Vec::new(), Block::new());
    for &child in &state.children {
        if !plan.chart[child].is_leaf() {
            let deeper = vec![Do(call(Func::FindLca(child), &[Local::Target])), Return(None)];
            let inside = child.0 + 1..plan.chart[child].last.0 + 1;
            arms.push(arm(inside, one(if_then(is_active(plan, child), deeper))));
        }
        if state.kind == Kind::Parallel {
            let (mut steps, mut exits) = (Block::new(), Block::new());
            exit_whole(plan, child, &Bool(false), &mut exits);
            depart(plan, state.id, child, exits, &mut steps);
            enter_by_default(plan, child, &mut steps);
            arms.push(arm_for(child.0, steps));
        }
    }
    if state.kind == Kind::Composite {
        let mut exits = Block::new();
        exit_below(plan, state.id, &Bool(false), &mut exits);
        depart(plan, state.id, state.id, exits, &mut here);
        towards_target(plan, state.id, &mut here);
    }
    if !arms.is_empty() {
        here.insert(0, Switch(target_number(), arms, Block::new()));
    }
    here
}

fn depart(plan: &Plan<'_>, lca: StateId, emptied: StateId, exits: Block, out: &mut Block) {
    declare_handovers(plan, lca, out);
    declare_to(plan, Get(Local::Target), one(Get(Local::Target)), out);
    start_transition(plan, vec![State(ROOT), Get(Local::Target), State(lca), NONE], emptied, out);
    vacate(plan, emptied, out);
    in_lane_of(plan, emptied, exits, out);
}

fn towards_target(plan: &Plan<'_>, state: StateId, out: &mut Block) {
    if !plan.chart[state].is_leaf() {
        call_entering(plan, Func::EnterTowards(state), state, one(Get(Local::Target)), out);
    }
}

/// Goes on below a state that is active: towards the target if it lies there, or else by default.
fn enter_towards(plan: &Plan<'_>, state: &model::State) -> Block {
    let (mut out, mut arms) = (Block::new(), Vec::new());
    for &child in &state.children {
        if state.kind == Kind::Parallel {
            enter(plan, child, &mut out);
            towards_target(plan, child, &mut out);
        } else if !plan.chart[child].takes_arguments() {
            let mut steps = Block::new();
            forget(plan, state.id, &mut steps);
            enter(plan, child, &mut steps);
            towards_target(plan, child, &mut steps);
            arms.push(arm(child.0..plan.chart[child].last.0 + 1, steps));
        }
    }
    if state.kind == Kind::Composite {
        let mut default = Block::new();
        go_on_by_default(plan, state.id, &mut default);
        out.push(Switch(target_number(), arms, default));
    }
    out
}
