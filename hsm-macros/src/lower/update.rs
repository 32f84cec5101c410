//! `update`, for one machine and for a crowd.

use hsm_chart::model::Pass;

use super::active::{arm_idle, is_running, position};
use super::buffers::{end_update, on_buffers};
use super::lifecycle::{begin, begin_first, if_new};
use super::settle::{settle, settle_after_polling, settle_first};
use super::shorthand::*;
use super::timers::search;
use crate::plan::Frame;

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
    for (index, frame) in plan.passes.frames.iter().enumerate() {
        function(
            functions,
            Func::Frame(index),
            &[Local::Dt],
            Returns::Bool,
            frame_body(plan, frame),
        );
    }
    if plan.features.has_timers && !plan.passes.update.members.is_empty() {
        function(functions, Func::AfterMove, &[Local::Excess], Returns::Bool, after_move(plan))
            .inlining = Inlining::Cold;
    }
    // Where `update` first settles, the position does not tell the frame.
    if plan.features.has_drive
        && settle_first(plan).is_none()
        && plan.passes.frames.len() <= MAX_CROWD_FRAMES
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
    if plan.features.has_timers && plan.features.buffers.is_empty() && plan.passes.frames.len() > 1
    {
        out.push(if_then(IS_COMPACT, compact_update(plan, may_have_moved)));
    }
    for frame in &plan.passes.frames {
        arms.push(Arm { values: frame.positions.clone(), body: finish(run_frame(arms.len())) });
    }
    if !plan.features.starts_inline {
        arms.push(arm_idle(plan, Idle::New, finish(call(Func::BeginAndUpdate, &[Local::Dt]))));
        arms.push(arm_idle(plan, Idle::Vacant, interrupted(plan)));
    }
    out.push(Switch(position(plan, ROOT), arms, finish(Bool(false))));
    out
}

/// The rest of `update`, with one frame for all leaves.
fn compact_update(plan: &Plan<'_>, has_declared_moved: bool) -> Block {
    let (mut out, mut clocks) = (Block::new(), 0);
    if !has_declared_moved {
        out.push(Let(Local::Moved, Bool(false)));
    }
    if !plan.features.starts_inline {
        out.push(if_new(plan, one(set(Local::Moved, begin(plan)))));
    }
    out.push(return_if(not(is_running(plan)), Get(Local::Moved)));
    // No active state reads the clocks that only other leaves use.
    for frame in &plan.passes.frames {
        clocks = frame.clocks.max(clocks);
    }
    out.push(Let(Local::Dt, apply("Clock::__frame", Get(Local::Dt))));
    out.push(Let(Local::Excess, advance(plan, clocks)));
    if !plan.features.named_timers.is_empty() {
        out.push(Do(call(Func::AdvanceTimers, &[Local::Dt])));
    }
    let mut pass = Bool(false);
    if !plan.passes.update.members.is_empty() {
        out.push(Let(Local::Reply, call(Func::PassIn(Pass::Update, ROOT), &[Local::Dt])));
        pass = apply("Reply::moved", Get(Local::Reply));
    }
    out.push(Combine(Local::Moved, Operator::Or, settle(plan, pass)));
    out.push(Combine(Local::Moved, Operator::Or, call(Func::FireTimers, &[Local::Excess])));
    out.push(return_value(Get(Local::Moved)));
    out
}

fn advance(plan: &Plan<'_>, count: usize) -> Expr {
    let clocks =
        if plan.clocks.clock_count > 0 { Stored(Storage::Clocks) } else { Array(Vec::new()) };
    Runtime("Clock::__advance", vec![borrow_mut(clocks), Number(count), Get(Local::Dt)])
}

/// The rest of an `update` whose pass has made a transition.
fn after_move(plan: &Plan<'_>) -> Block {
    vec![
        Do(settle(plan, Bool(true))),
        Do(call(Func::FireTimers, &[Local::Excess])),
        return_value(Bool(true)),
    ]
}

/// Adds `dt`, makes the update pass, and fires the timers. Returns whether any transition was taken.
fn frame_body(plan: &Plan<'_>, frame: &Frame) -> Block {
    let mut out = Block::new();
    // With no clock to advance, there is an excess to declare only if a timer comes to fire.
    let mut fire = Block::new();
    (if frame.clocks > 0 { &mut out } else { &mut fire })
        .push(Let(Local::Excess, advance(plan, frame.clocks)));

    out.append(&mut on_buffers(plan, "Buffers::advance", &[Get(Local::Dt)]));
    if !plan.features.named_timers.is_empty() {
        out.push(Do(call(Func::AdvanceTimers, &[Local::Dt])));
    }
    let pass = match frame.update_from {
        Some(member) => {
            apply("Reply::moved", call(Func::PassTo(Pass::Update, member), &[Local::Dt]))
        }
        None => Bool(false),
    };
    out.push(Let(Local::Moved, pass));
    if plan.features.has_timers && frame.update_from.is_some() {
        // The frame ends in this call, and so needs to save no registers for it.
        let mut rest = if frame.clocks > 0 {
            Block::new()
        } else {
            one(Let(Local::Excess, advance(plan, frame.clocks)))
        };
        rest.push(return_value(call(Func::AfterMove, &[Local::Excess])));
        out.push(if_then(Get(Local::Moved), rest));
    }
    if frame.polls_buffers {
        out.push(settle_after_polling(plan));
    } else if plan.features.settles() {
        out.push(set(Local::Moved, settle(plan, Get(Local::Moved))));
    }
    if !plan.features.has_timers {
        out.append(&mut end_update(plan, Get(Local::Moved)));
        return out;
    }

    // After a transition other timers are armed, and only the full search knows them.
    let mut stayed = Block::new();
    match frame.timers_from {
        Some(member) => {
            let any_due = search(Constant("AnyDue::START"), Func::TimersFrom(member), &mut stayed);
            stayed.push(if_then(not(any_due), end_update(plan, Bool(false))));
        }
        None => stayed = end_update(plan, Bool(false)),
    }
    out.push(if_then(not(Get(Local::Moved)), stayed));
    out.append(&mut fire);
    out.push(return_value(binary(
        call(Func::FireTimers, &[Local::Excess]),
        Operator::Or,
        Get(Local::Moved),
    )));
    out
}

/// Lets a crowd run each frame in a loop of its own.
fn define_for_crowd(plan: &Plan<'_>, functions: &mut Vec<Function>) {
    let (mut numbers, mut runs) = (Vec::new(), Vec::new());
    for (index, frame) in plan.passes.frames.iter().enumerate() {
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
