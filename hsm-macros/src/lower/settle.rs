//! Settling: all the work that needs neither time nor an event from outside.

use hsm_chart::model::Pass;

use super::active::is_running;
use super::buffers::{ages, on_buffers, with_buffers};
use super::shorthand::*;
use super::trace::trace;

/// Settles, given whether a transition has just been taken. Gives whether any was, that one included.
pub fn settle(plan: &Plan<'_>, moved: Expr) -> Expr {
    match plan.features.settles() {
        true if plan.features.has_settle_pass => Call(Func::Settle, one(moved)),
        true => Call(Func::SettleIfDue, one(moved)),
        false => moved,
    }
}

/// The settling at the start of a call. Only conditions can have changed since the last.
pub fn settle_first(plan: &Plan<'_>) -> Option<Expr> {
    if plan.features.has_settle_pass { Some(settle(plan, Bool(false))) } else { None }
}

/// Settles after an update pass, with a turn for each buffered event. `Moved` is as for `settle`.
pub fn settle_after_polling(plan: &Plan<'_>) -> Stmt {
    let mut poll = on_buffers(plan, "Buffers::give_turns", &[]);
    poll.push(set(Local::Moved, call(Func::Settle, &[Local::Moved])));
    If(
        with_buffers("Buffers::any", &[]),
        poll,
        one(set(Local::Moved, settle(plan, Get(Local::Moved)))),
    )
}

/// Whether settling may have anything to do, given `Moved`. Without `always` and `done` lines it mostly has
/// not, and that is quick to tell.
pub fn may_be_unsettled(plan: &Plan<'_>) -> Expr {
    let (mut kept, mut due) = (Vec::new(), one(Bool(plan.features.has_settle_pass)));
    if plan.features.defers {
        kept.push(apply("Deferred::any", borrow(Stored(Storage::Deferred))));
    }
    if !plan.features.buffers.is_empty() {
        kept.push(with_buffers("Buffers::any", &[]));
    }
    if !kept.is_empty() {
        due.push(All(vec![Get(Local::Moved), Any(kept)]));
    }
    if plan.features.raises {
        due.push(apply("Raised::any", Get(Local::Raised)));
    }
    Any(due)
}

fn deliver(plan: &Plan<'_>, event: Expr, is_new: bool) -> Expr {
    let mut arguments =
        one(if plan.chart.settings.is_event_mut { borrow_mut(event) } else { borrow(event) });
    if !plan.features.buffers.is_empty() {
        arguments.push(Bool(is_new));
    }
    Call(Func::Deliver, arguments)
}

pub fn define(plan: &Plan<'_>, functions: &mut Vec<Function>) {
    if !plan.features.settles() {
        return;
    }
    let mut out = Block::new();
    let (mut is_over, mut moved) = (Block::new(), one(set(Local::Moved, Bool(true))));
    if plan.features.defers {
        let offer_all =
            || set(Local::ToOffer, apply("Deferred::all_due", borrow(Stored(Storage::Deferred))));
        out.push(Let(Local::ToOffer, Constant("Due::NONE")));
        out.push(if_then(Get(Local::Moved), one(offer_all())));
        moved.push(offer_all());
        is_over.push(Do(apply("Deferred::clear", queue())));
    }
    if !plan.features.buffers.is_empty() {
        let give_turns = || on_buffers(plan, "Buffers::give_turns", &[]);
        out.push(if_then(Get(Local::Moved), give_turns()));
        moved.append(&mut give_turns());
        is_over.append(&mut on_buffers(plan, "Buffers::clear", &[]));
    }
    is_over.push(return_value(Get(Local::Moved)));
    let mut round = vec![
        if_then(not(is_running(plan)), is_over),
        Labelled(Label::Found, one(Local::Outcome), next_step(plan)),
        if_then(is(Local::Outcome, "Outcome::Transitioned"), moved),
    ];
    // Otherwise each transition uses up a waiting event, so settling ends and needs no panic.
    if plan.features.raises || plan.features.has_settle_pass || plan.features.drops_overflow {
        out.insert(0, Let(Local::Count, Number(0)));
        round.push(increment(Local::Count));
        round.push(if_then(less(Constant("MAX_SETTLING_STEPS"), Get(Local::Count)), give_up(plan)));
    }
    out.push(Loop(round));
    let whole = function(functions, Func::Settle, &[Local::Moved], Returns::Bool, out);
    if !plan.features.has_settle_pass {
        whole.inlining = Inlining::Never;
        function(
            functions,
            Func::SettleIfDue,
            &[Local::Moved],
            Returns::Bool,
            vec![
                return_if(may_be_unsettled(plan), call(Func::Settle, &[Local::Moved])),
                return_value(Get(Local::Moved)),
            ],
        )
        .inlining = Inlining::Always;
    }
}

fn give_up(plan: &Plan<'_>) -> Block {
    if !plan.features.drops_overflow {
        return one(Do(Runtime("never_settles", vec![State(ROOT), call(Func::Leaves, &[])])));
    }
    let mut out = Block::new();
    if plan.features.raises {
        out.push(Do(apply("Raised::clear", Get(Local::Raised))));
    }
    trace(plan, Constant("Step::Lagged"), &mut out);
    out.push(return_value(Get(Local::Moved)));
    out
}

/// Takes the first step that applies, and leaves with its `Outcome`.
fn next_step(plan: &Plan<'_>) -> Block {
    let mut out = Block::new();
    if plan.features.has_settle_pass {
        let moved = has_moved(call(Func::PassIn(Pass::Settle, ROOT), &[]));
        out.push(if_then(
            moved,
            vec![Let(Local::Outcome, Constant("Outcome::Transitioned")), found()],
        ));
    }
    if plan.features.raises {
        let mut keep = Block::new();
        if plan.features.defers && !plan.features.drops_overflow {
            let details = vec![queue(), Get(Local::Outcome), machine_name(plan)];
            keep.push(Do(Runtime("Deferred::require_room_for_raised", details)));
        }
        // In a chart with buffers, delivering it has kept a clone.
        if plan.features.defers && plan.features.buffers.is_empty() {
            keep.push(Do(Runtime(
                "Deferred::keep_raised",
                vec![queue(), Get(Local::Outcome), Get(Local::Waiting)],
            )));
        }
        out.push(deliver_waiting(plan, apply("Raised::pop", Get(Local::Raised)), true, keep));
    }
    if plan.features.defers {
        let to_offer = || borrow_mut(Get(Local::ToOffer));
        let put_back =
            Do(Runtime("Deferred::put_back", vec![queue(), to_offer(), Get(Local::Waiting)]));
        let keep = one(if_then(is(Local::Outcome, "Outcome::Deferred"), one(put_back)));
        out.push(deliver_waiting(
            plan,
            Runtime("Deferred::take", vec![queue(), to_offer()]),
            false,
            keep,
        ));
    }
    if !plan.features.buffers.is_empty() {
        out.push(deliver_buffered(plan));
    }
    out.push(return_value(Get(Local::Moved)));
    out
}

fn deliver_buffered(plan: &Plan<'_>) -> Stmt {
    let taken = vec![Local::Buffer, Local::Waiting];
    let put_back = on_buffers(plan, "Buffers::put_back", &get_all(&taken));
    let body = vec![
        Let(Local::Outcome, deliver(plan, member(Get(Local::Waiting), "event"), false)),
        if_then(not(apply("is_handled", Get(Local::Outcome))), put_back),
        found(),
    ];
    IfSome(taken, with_buffers("Buffers::take", &[ages(), Get(Local::Late)]), body, Block::new())
}

fn deliver_waiting(plan: &Plan<'_>, oldest: Expr, is_new: bool, mut keep: Block) -> Stmt {
    let mut body = one(Let(Local::Outcome, deliver(plan, Get(Local::Waiting), is_new)));
    body.append(&mut keep);
    body.push(found());
    IfSome(one(Local::Waiting), oldest, body, Block::new())
}

fn found() -> Stmt {
    Leave(Label::Found, one(Local::Outcome))
}

fn queue() -> Expr {
    borrow_mut(Stored(Storage::Deferred))
}
