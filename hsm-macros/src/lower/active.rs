//! Asking which states are active, and changing that.

use super::shorthand::*;
use crate::plan::EMPTY_SHELF;

/// Beyond this, the code would grow as the square of a stack's states.
const MAX_SPELT_OUT_SHELVES: usize = 8;

/// Beyond this, ranges are quicker to compile.
const MAX_LISTED_POSITIONS: usize = 256;

/// The position of the state's lane.
pub fn position(plan: &Plan<'_>, state: StateId) -> Expr {
    as_number(Lane(plan.lanes.lane[state]))
}

/// An arm for the positions that lie inside the state.
pub fn arm_inside(plan: &Plan<'_>, state: StateId, body: Block) -> Arm {
    arm(plan.lanes.range[state].clone(), body)
}

/// An arm for an idle position of the first lane.
pub fn arm_idle(plan: &Plan<'_>, idle: Idle, body: Block) -> Arm {
    arm_for(plan.lanes.idle_position(0, idle), body)
}

/// A `Switch` on the first lane. With every position listed the optimiser checks no bound.
pub fn switch_on_lane(plan: &Plan<'_>, mut arms: Vec<Arm>, otherwise: Block) -> Stmt {
    let count = plan.lanes.position_count(0);
    if count > MAX_LISTED_POSITIONS {
        return Switch(position(plan, ROOT), arms, otherwise);
    }
    let mut is_listed = vec![false; count];
    arms.push(arm(0..count, otherwise));
    for arm in &mut arms {
        // One by one, since rustc turns a range into comparisons.
        for range in std::mem::take(&mut arm.values) {
            for position in range {
                if !std::mem::replace(&mut is_listed[position], true) {
                    arm.values.push(position..position + 1);
                }
            }
        }
    }
    Switch(position(plan, ROOT), arms, one(return_value(Runtime("impossible", Vec::new()))))
}

pub fn is_active(plan: &Plan<'_>, state: StateId) -> Expr {
    among(position(plan, state), plan.lanes.range[state].clone())
}

/// Whether the state lies on the shelf of a pushed state beside it, or beside one above it.
pub fn is_suspended(plan: &Plan<'_>, state: StateId) -> Expr {
    let (chart, lane, mut tests) = (plan.chart, plan.lanes.lane[state], Vec::new());
    for &holder in &chart[state].path {
        let (Some(parent), true) = (chart.parent(holder), chart[holder].can_be_suspended) else {
            continue;
        };
        for &pushed in if parent.has_stack { &parent.children[..] } else { &[] } {
            if pushed != holder && plan.lanes.shelf[pushed].contains(&lane) {
                tests.push(among(as_number(Shelf(pushed, lane)), plan.lanes.range[state].clone()));
            }
        }
    }
    match tests.len() {
        0 => Bool(false),
        1..=MAX_SPELT_OUT_SHELVES => Any(tests),
        _ => Call(Func::Method(Method::IsSuspended), one(State(state))),
    }
}

pub fn is_active_or_suspended(plan: &Plan<'_>, state: StateId) -> Expr {
    Any(vec![is_active(plan, state), is_suspended(plan, state)])
}

/// Whether the state has its data and its clocks.
pub fn is_held(plan: &Plan<'_>, state: StateId) -> Expr {
    if !plan.chart[state].can_be_suspended {
        return is_active(plan, state);
    }
    Any(vec![is_active(plan, state), Call(Func::Method(Method::IsSuspended), one(State(state)))])
}

/// Whether a pushed state has suspended nothing.
pub fn has_empty_shelf(plan: &Plan<'_>, pushed: StateId) -> Expr {
    let lane = plan.lanes.lane[pushed];
    among(as_number(Shelf(pushed, lane)), EMPTY_SHELF..EMPTY_SHELF + 1)
}

/// Whether an active state is done.
pub fn is_done(plan: &Plan<'_>, state: StateId) -> Expr {
    let (mut regions, mut finals) = (Vec::new(), Vec::new());
    let is_parallel = plan.chart[state].kind == Kind::Parallel;
    for &child in &plan.chart[state].children {
        if is_parallel {
            regions.push(is_done(plan, child));
        } else if plan.chart[child].kind == Kind::Final {
            finals.push(plan.lanes.range[child].clone());
        }
    }
    if is_parallel {
        All(regions)
    } else if finals.is_empty() {
        Bool(false)
    } else {
        Among(Box::new(position(plan, state)), finals)
    }
}

pub fn is_running(plan: &Plan<'_>) -> Expr {
    All(vec![is_active(plan, ROOT), not(is_done(plan, ROOT))])
}

pub fn set_leaf(plan: &Plan<'_>, leaf: StateId) -> Stmt {
    let lane = plan.lanes.lane[leaf];
    Set(Lane(lane), LaneAt(lane, plan.lanes.range[leaf].start))
}

pub fn set_idle(plan: &Plan<'_>, lane: usize, idle: Idle) -> Stmt {
    Set(Lane(lane), LaneAt(lane, plan.lanes.idle_position(lane, idle)))
}

/// Leaves the state's lane vacant, and what it held in `Position`.
pub fn vacate(plan: &Plan<'_>, state: StateId, out: &mut Block) {
    out.push(Let(Local::Position, position(plan, state)));
    out.push(set_idle(plan, plan.lanes.lane[state], Idle::Vacant));
}

/// Runs statements that exit or enter states in this one's lane. The first lane is vacant meanwhile,
/// so that it alone tells whether a panic cut a transition short.
pub fn in_lane_of(plan: &Plan<'_>, state: StateId, mut statements: Block, out: &mut Block) {
    if plan.lanes.lane[state] == 0 || statements.is_empty() {
        return out.append(&mut statements);
    }
    let mut guarded = vec![Let(Local::FirstLane, Lane(0)), set_idle(plan, 0, Idle::Vacant)];
    guarded.append(&mut statements);
    guarded.push(Set(Lane(0), Get(Local::FirstLane)));
    out.push(Group(guarded));
}
