//! `update`, for one machine and for a crowd.

use hsm_chart::model::Pass;

use super::active::{arm_idle, is_running, switch_on_lane};
use super::frames::advance;
use super::lifecycle::{begin, begin_first, if_new};
use super::settle::{settle, settle_first};
use super::shorthand::*;
use super::timers::fire_timers;

/// As many as `Crowd` has loops for.
const MAX_CROWD_FRAMES: usize = 32;

pub fn define(plan: &Plan<'_>, functions: &mut Vec<Function>) {
    function(
        functions,
        Func::Method(Method::Update),
        &[Local::Dt],
        Returns::AsDeclared,
        update(plan),
    );
    if !plan.features.starts_inline {
        begin_first(Func::BeginAndUpdate, Method::Update, Local::Dt, functions);
    }
    // Where `update` first settles, the position does not tell the frame.
    if plan.features.has_drive
        && settle_first(plan).is_none()
        && plan.frames.len() <= MAX_CROWD_FRAMES
    {
        define_for_crowd(plan, functions);
    }
}

fn run_frame(index: usize) -> Expr {
    Call(Func::Frame(index), one(apply("Clock::__frame", Get(Local::Dt))))
}

fn update(plan: &Plan<'_>) -> Block {
    let (mut out, mut arms) = (declare_shared(plan), Vec::new());
    let may_have_moved = plan.features.has_settle_pass || plan.features.starts_inline;
    if may_have_moved {
        out.push(Let(Local::Moved, Bool(false)));
    }
    if plan.features.starts_inline {
        out.push(if_new(plan, one(set(Local::Moved, begin(plan)))));
    }
    out.extend(settle_first(plan).map(|settled| Combine(Local::Moved, Operator::Or, settled)));
    let finish = |moved: Expr| {
        one(return_value(if may_have_moved {
            binary(Get(Local::Moved), Operator::Or, moved)
        } else {
            moved
        }))
    };
    // Frames that poll buffers differ by more than their timers.
    if plan.features.has_timers && plan.features.buffers.is_empty() && plan.frames.len() > 1 {
        out.push(if_then(IS_COMPACT, compact_update(plan, may_have_moved)));
    }
    for frame in &plan.frames {
        arms.push(Arm { values: frame.positions.clone(), body: finish(run_frame(arms.len())) });
    }
    if !plan.features.starts_inline {
        arms.push(arm_idle(plan, Idle::New, finish(call(Func::BeginAndUpdate, &[Local::Dt]))));
        arms.push(arm_idle(plan, Idle::Vacant, interrupted(plan)));
    }
    out.push(switch_on_lane(plan, arms, finish(Bool(false))));
    out
}

/// The rest of `update`, with one frame for all leaves.
fn compact_update(plan: &Plan<'_>, has_declared_moved: bool) -> Block {
    let mut out = Block::new();
    if !has_declared_moved {
        out.push(Let(Local::Moved, Bool(false)));
    }
    if !plan.features.starts_inline {
        out.push(if_new(plan, one(set(Local::Moved, begin(plan)))));
    }
    out.push(return_if(not(is_running(plan)), Get(Local::Moved)));
    out.push(Let(Local::Dt, apply("Clock::__frame", Get(Local::Dt))));
    // No active state reads the clocks that only other leaves use.
    advance(plan, &one(0..plan.clocks.clock_count), &mut out);
    let mut pass = Bool(false);
    if !plan.passes.update.members.is_empty() {
        out.push(Let(Local::Reply, call(Func::PassIn(Pass::Update, ROOT), &[Local::Dt])));
        pass = has_moved(Get(Local::Reply));
    }
    out.push(Combine(Local::Moved, Operator::Or, settle(plan, pass)));
    out.push(Combine(Local::Moved, Operator::Or, fire_timers(0)));
    out.push(return_value(Get(Local::Moved)));
    out
}

/// Lets a crowd run each frame in a loop of its own.
fn define_for_crowd(plan: &Plan<'_>, functions: &mut Vec<Function>) {
    let (mut numbers, mut runs) = (Vec::new(), Vec::new());
    for (index, frame) in plan.frames.iter().enumerate() {
        numbers
            .push(Arm { values: frame.positions.clone(), body: one(return_value(Number(index))) });
        runs.push(arm_for(index, one(return_value(run_frame(index)))));
    }
    let frame_of =
        one(Switch(Get(Local::Position), numbers, one(return_value(Number(runs.len())))));
    function(
        functions,
        Func::Method(Method::FrameOf),
        &[Local::Position],
        Returns::AsDeclared,
        frame_of,
    );
    let mut run = declare_shared(plan);
    run.push(Switch(Get(Local::Frame), runs, one(return_value(Bool(false)))));
    function(functions, Func::Method(Method::RunFrame), &[Local::Dt], Returns::AsDeclared, run);
}
