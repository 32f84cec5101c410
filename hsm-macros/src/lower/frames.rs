//! What `update` does once it knows the leaf. The way on which nothing happens is a straight line, and each
//! other way ends in a call, so that a frame needs to save no registers.

use std::ops::Range;

use hsm_chart::model::Pass;

use super::buffers::end_update;
use super::due::{is_due, is_due_around};
use super::passes::{later_regions, pass_around};
use super::settle::{settle, settle_after_polling};
use super::shorthand::*;
use super::timers::{fire_timers, go_on, lone_timer};
use crate::plan::Frame;

/// More clocks than this are advanced in a loop.
const MAX_SPELT_OUT_CLOCKS: usize = 4;

pub fn define(plan: &Plan<'_>, functions: &mut Vec<Function>) {
    for (index, frame) in plan.frames.iter().enumerate() {
        function(
            functions,
            Func::Frame(index),
            &[Local::Dt],
            Returns::Bool,
            frame_body(plan, frame),
        )
        .inlining = Inlining::Always;
    }
    if !plan.passes.update.members.is_empty() || plan.features.has_timers {
        rest_of_update(
            plan,
            Func::GoOn,
            &[Local::Excess, Local::Moved, Local::Count],
            go_on_body(plan),
            functions,
        );
    }
    for member in &plan.passes.update.members {
        let is_outermost =
            plan.chart.parallel_nesting(member.state) == 1 && member.first_region.is_some();
        if let (Some(later), true) = (later_regions(Pass::Update, member), is_outermost) {
            let body = vec![Do(later), moved()];
            rest_of_update(
                plan,
                Func::AfterRegion(member.state),
                &[Local::Dt, Local::Excess],
                body,
                functions,
            );
        }
    }
}

fn rest_of_update(
    plan: &Plan<'_>,
    name: Func,
    params: &[Local],
    body: Block,
    functions: &mut Vec<Function>,
) {
    let rest = function(functions, name, params, Returns::Bool, body);
    if plan.features.has_timers {
        rest.inlining = Inlining::Cold;
    }
}

fn moved() -> Stmt {
    return_value(go_on(Bool(true), 0))
}

fn go_on_body(plan: &Plan<'_>) -> Block {
    let mut out = one(set(Local::Moved, settle(plan, Get(Local::Moved))));
    if plan.features.has_timers {
        let fire = binary(
            call(Func::FireTimers, &[Local::Excess, Local::Count]),
            Operator::Or,
            Get(Local::Moved),
        );
        out.push(return_if(call(Func::IsDueIn(ROOT), &[]), fire));
    }
    out.append(&mut end_update(plan, Get(Local::Moved)));
    out
}

/// Adds `dt` to these clocks, and to those of `timer` lines. Declares `Excess`.
pub fn advance(plan: &Plan<'_>, clocks: &[Range<usize>], out: &mut Block) {
    let (excess, dt) = (|| borrow_mut(Get(Local::Excess)), || Get(Local::Dt));
    out.push(Let(Local::Excess, Constant("NoExcess::NONE")));
    for range in clocks {
        if range.len() > MAX_SPELT_OUT_CLOCKS {
            let all = borrow_mut(Stored(Storage::Clocks));
            out.push(Do(Runtime(
                "Excess::advance_all",
                vec![excess(), all, Number(range.start), Number(range.end), dt()],
            )));
            continue;
        }
        for index in range.clone() {
            let clock = borrow_mut(slot(Storage::Clocks, index));
            out.push(Do(Runtime("Excess::advance", vec![excess(), clock, Number(index), dt()])));
        }
    }
    if !plan.features.named_timers.is_empty() {
        out.push(Do(call(Func::AdvanceTimers, &[Local::Dt])));
    }
}

/// Adds `dt`, makes the update pass, and fires the timers. Returns whether any transition was taken.
fn frame_body(plan: &Plan<'_>, frame: &Frame) -> Block {
    let mut out = Block::new();
    advance(plan, &frame.clocks, &mut out);
    update_pass(plan, frame, &mut out);
    if plan.features.settles() {
        out.push(Let(Local::Moved, Bool(false)));
        out.push(if frame.polls_buffers {
            settle_after_polling(plan)
        } else {
            set(Local::Moved, settle(plan, Bool(false)))
        });
        let mut rest = Block::new();
        if plan.features.has_timers {
            rest = vec![Do(fire_timers(0)), return_value(Bool(true))];
        } else {
            rest.append(&mut end_update(plan, Bool(true)));
        }
        out.push(if_then(Get(Local::Moved), rest));
    }
    fire_if_due(plan, frame, &mut out);
    out.append(&mut end_update(plan, Bool(false)));
    out
}

/// Returns if any timer is due.
fn fire_if_due(plan: &Plan<'_>, frame: &Frame, out: &mut Block) {
    let (timers, lone, mut others) = (&plan.passes.timers, lone_timer(plan, frame), Vec::new());
    let is_due_from = |member| call(Func::IsDueFrom(member), &[]);
    match frame.timers_from.and_then(|member| timers.member(member)) {
        Some(member) if lone.is_some() => others.extend(member.above.map(is_due_from)),
        Some(member) => others.push(is_due_around(plan, member.state)),
        None => {}
    }
    others.extend(frame.parallel.and_then(|parallel| timers.nearest[parallel]).map(is_due_from));
    if !others.is_empty() {
        out.push(return_if(Any(others), fire_timers(0)));
    }
    if let Some(timer) = lone {
        out.push(return_if(is_due(timer), call(Func::FireAlone(timer.line), &[Local::Excess])));
    }
}

/// Returns if it makes a transition.
fn update_pass(plan: &Plan<'_>, frame: &Frame, out: &mut Block) {
    let pass = &plan.passes.update;
    let own = frame.update_from.map(|member| pass_around(plan, Pass::Update, member));
    let Some(parallel) = frame.parallel else {
        return out.extend(own.map(|own| if_then(has_moved(own), one(moved()))));
    };
    if let Some(member) = pass.nearest[parallel] {
        out.push(if_then(
            has_moved(call(Func::PassTo(Pass::Update, member), &[Local::Dt])),
            one(moved()),
        ));
    }
    let later = pass.member(parallel).and_then(|member| later_regions(Pass::Update, member));
    if let Some(own) = own {
        let mut rest = Block::new();
        if later.is_some() {
            let exited = Runtime("Reply::exited", vec![Get(Local::Reply), Number(1)]);
            rest.push(return_if(
                not(exited),
                call(Func::AfterRegion(parallel), &[Local::Dt, Local::Excess]),
            ));
        }
        rest.push(moved());
        out.push(Let(Local::Reply, own));
        out.push(if_then(has_moved(Get(Local::Reply)), rest));
    }
    out.extend(later.map(|later| if_then(has_moved(later), one(moved()))));
}
