//! `push` and `pop`. A composite's stack is a chain: each pushed child has on its shelf the lanes of the
//! sibling that it suspended, which may have a shelf in turn.

use hsm_chart::model;

use super::active::{
    arm_inside, has_empty_shelf, in_lane_of, is_active_or_suspended, position, set_idle, vacate,
};
use super::entries::go_on_by_default;
use super::exits::{exit_child, unwind, unwind_params};
use super::names::View;
use super::shorthand::*;
use super::suspension::{Pause, pause_below};
use crate::plan::EMPTY_SHELF;

/// Makes room for a target that is pushed. `exits` are those of the active child alone.
pub fn make_room(
    plan: &Plan<'_>,
    target: StateId,
    lca: StateId,
    mut exits: Block,
    out: &mut Block,
) {
    let lanes = plan.lanes.shelf[target].clone();
    let mut suspend = pause_below(plan, Pause::Suspend, lca);
    for lane in lanes.start + 1..lanes.end {
        suspend.push(Set(Shelf(target, lane), Lane(lane)));
        suspend.push(set_idle(plan, lane, Idle::Vacant));
    }
    if plan.chart[target].can_be_suspended {
        exits.push(unwind(plan, lca, &Bool(false), target));
    }
    out.push(Let(Local::IsHeld, is_active_or_suspended(plan, target)));
    out.push(if_then(
        not(Get(Local::IsHeld)),
        one(Set(Shelf(target, lanes.start), Lane(lanes.start))),
    ));
    vacate(plan, lca, out);
    in_lane_of(plan, lca, one(If(Get(Local::IsHeld), exits, suspend)), out);
}

/// Goes on below the LCA of a `pop`, once the state that it leaves has exited.
pub fn go_on_after_pop(plan: &Plan<'_>, source: StateId, lca: StateId, out: &mut Block) {
    let (popped, mut default, mut wake) =
        (plan.chart.way_down(lca, source)[0], Block::new(), Block::new());
    go_on_by_default(plan, lca, &mut default);
    in_lane_of(plan, lca, one(Do(call(Func::WakeUnder(popped), &[]))), &mut wake);
    out.push(If(has_empty_shelf(plan, popped), default, wake));
}

pub fn define(plan: &Plan<'_>, functions: &mut Vec<Function>) {
    let mut shelves = Vec::new();
    for state in &plan.chart.states {
        let id = state.id;
        if state.has_stack {
            function(
                functions,
                Func::Unwind(id),
                &unwind_params(plan, id),
                Returns::Nothing,
                unwinding(plan, state),
            );
        }
        if let (Some(parent), true) = (state.parent, state.is_pushed) {
            function(
                functions,
                Func::WakeUnder(id),
                &[],
                Returns::Nothing,
                wake_under(plan, id, parent),
            );
            let leaves = call(Func::View(View::Shelf(id)), &[]);
            shelves.push(Runtime("is_on_shelf", vec![leaves, State(parent), Get(Local::Target)]));
        }
    }
    if plan.features.pushes {
        let body = one(return_value(Any(shelves)));
        function(
            functions,
            Func::Method(Method::IsSuspended),
            &[Local::Target],
            Returns::AsDeclared,
            body,
        );
    }
}

/// The composite's own lane stays vacant until the last `wake` block has run.
fn wake_under(plan: &Plan<'_>, pushed: StateId, composite: StateId) -> Block {
    let (lanes, mut out) = (plan.lanes.shelf[pushed].clone(), Block::new());
    let restore = |lane: usize, out: &mut Block| {
        out.push(Set(Lane(lane), Shelf(pushed, lane)));
        out.push(Set(Shelf(pushed, lane), LaneAt(lane, EMPTY_SHELF)));
    };
    for lane in lanes.start + 1..lanes.end {
        restore(lane, &mut out);
    }
    out.push(Let(Local::Position, as_number(Shelf(pushed, lanes.start))));
    out.append(&mut pause_below(plan, Pause::Wake, composite));
    restore(lanes.start, &mut out);
    out
}

/// `Position` tells the child that has just exited.
fn unwinding(plan: &Plan<'_>, composite: &model::State) -> Block {
    let mut arms = Vec::new();
    for &child in &composite.children {
        if plan.chart[child].is_pushed {
            let is_last = Any(vec![
                has_empty_shelf(plan, child),
                among(Get(Local::Until), child.0..child.0 + 1),
            ]);
            let steps =
                vec![if_then(is_last, one(Return(None))), Do(call(Func::WakeUnder(child), &[]))];
            arms.push(arm_inside(plan, child, steps));
        }
    }
    let mut round = vec![
        Switch(Get(Local::Position), arms, one(Return(None))),
        set(Local::Position, position(plan, composite.id)),
        set_idle(plan, plan.lanes.lane[composite.id], Idle::Vacant),
    ];
    exit_child(plan, composite.id, &Get(Local::ParentExits), &mut round);
    one(Loop(round))
}
