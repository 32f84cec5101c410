//! `handle`.

use super::active::is_running;
use super::buffers::after_new_event;
use super::dispatch::{self, handles_directly};
use super::forecast;
use super::lifecycle::{begin_first, begin_if_new};
use super::look_up::look_up;
use super::search::Searches;
use super::settle::{settle, settle_first};
use super::shorthand::*;
use super::trace::trace;

const MAX_COPIED_LINES: usize = 100;

pub fn define(plan: &Plan<'_>, functions: &mut Vec<Function>) {
    if plan.chart.settings.event.is_none() {
        return;
    }
    let (searches, event) = (Searches::new(plan), &[Local::Event][..]);
    let (body, inlined) = if let Some(body) = look_up(plan, &searches.columns) {
        (body, one(Do(call(Func::Method(Method::Handle), event))))
    } else if handles_directly(plan) {
        dispatch::define(plan, &searches, functions);
        begin_first(Func::BeginAndHandle, Method::Handle, Local::Event, functions);
        let (mut body, mut inlined) = (declare_shared(plan), declare_shared(plan));
        body.push(return_value(member(call(Func::Offer, event), "outcome")));
        inlined.push(Do(call(Func::Offer, event)));
        (body, inlined)
    } else {
        dispatch::define(plan, &searches, functions);
        define_delivery(plan, functions);
        (deliver_and_settle(plan, functions), Block::new())
    };
    function(functions, Func::Method(Method::Handle), event, Returns::AsDeclared, body);
    if plan.features.has_drive && !plan.chart.settings.is_event_mut {
        forecast::define(plan, &searches.columns, functions);
        define_consume(inlined, functions);
    }
}

/// For the loop of `handle_all`, given `handle` as a few statements, if it is so short. It is never `Full` then.
fn define_consume(mut inlined: Block, functions: &mut Vec<Function>) {
    if !inlined.is_empty() {
        inlined.push(return_value(Bool(true)));
        function(
            functions,
            Func::Method(Method::Consume),
            &[Local::Event],
            Returns::AsDeclared,
            inlined,
        );
    }
}

fn deliver_and_settle(plan: &Plan<'_>, functions: &mut Vec<Function>) -> Block {
    let (mut out, mut start) = (declare_shared(plan), one(begin_if_new(plan)));
    start.extend(settle_first(plan).map(Do));
    start.push(return_if(not(is_running(plan)), Constant("Outcome::Unhandled")));
    if plan.features.has_settle_pass || plan.features.starts_inline {
        out.append(&mut start);
    } else {
        start.push(return_value(call(Func::Method(Method::Handle), &[Local::Event])));
        function(functions, Func::HandleIdle, &[Local::Event], Returns::Outcome, start).inlining =
            Inlining::Cold;
        out.push(return_if(not(is_running(plan)), call(Func::HandleIdle, &[Local::Event])));
    }
    if plan.features.buffers.is_empty() {
        out.push(Let(Local::Outcome, call(Func::Deliver, &[Local::Event])));
        out.extend(defer_clone(plan));
    } else {
        out.push(Let(
            Local::Outcome,
            Call(Func::DeliverInline, vec![Get(Local::Event), Bool(true)]),
        ));
    }
    if plan.features.settles() {
        out.push(Do(settle(plan, is(Local::Outcome, "Outcome::Transitioned"))));
    }
    out.push(return_value(Get(Local::Outcome)));
    out
}

fn defer_clone(plan: &Plan<'_>) -> Option<Stmt> {
    Some(if_then(is(Local::Outcome, "Outcome::Deferred"), one(Defer(plan.chart.first_defer()?.id))))
}

fn define_delivery(plan: &Plan<'_>, functions: &mut Vec<Function>) {
    if plan.features.buffers.is_empty() {
        function(functions, Func::Deliver, &[Local::Event], Returns::Outcome, delivery(plan));
        return;
    }
    // A small chart has a copy for `handle`, which knows that its event is new and on time.
    let params = &[Local::Event, Local::IsNew];
    let inline = function(functions, Func::DeliverInline, params, Returns::Outcome, delivery(plan));
    if plan.chart.lines.len() <= MAX_COPIED_LINES {
        inline.inlining = Inlining::Always;
    }
    function(
        functions,
        Func::Deliver,
        params,
        Returns::Outcome,
        one(return_value(call(Func::DeliverInline, params))),
    );
}

fn delivery(plan: &Plan<'_>) -> Block {
    let (mut out, mut traced, mut keep) = (Block::new(), Block::new(), Block::new());
    let has_buffers = !plan.features.buffers.is_empty();
    let (see, is_mut) =
        (|| Let(Local::Seen, apply("seen", Get(Local::Event))), plan.chart.settings.is_event_mut);
    if plan.features.traces_events && !is_mut {
        out.push(see());
    }
    if has_buffers {
        out.push(Let(Local::Keeper, borrow_mut(Runtime("Keeper::nobody", Vec::new()))));
    }
    out.push(Let(Local::Outcome, member(call(Func::Offer, search_params(plan)), "outcome")));
    if plan.features.defers {
        let admit = vec![borrow(Stored(Storage::Deferred)), Get(Local::Outcome)];
        keep.push(set(Local::Outcome, Runtime("Deferred::admit", admit)));
    }
    if has_buffers {
        keep.extend(defer_clone(plan));
        let mut steps = after_new_event(plan);
        steps.push(if_then(apply("Keeper::is_queue", Get(Local::Keeper)), keep));
        // An event that has waited keeps the place that it had.
        keep = one(if_then(Get(Local::IsNew), steps));
    }
    out.append(&mut keep);
    trace(plan, Get(Local::Step), &mut traced);
    if plan.features.traces_events && is_mut {
        out.push(see());
    }
    if !traced.is_empty() {
        out.push(IfSome(
            one(Local::Step),
            apply("delivered", Get(Local::Outcome)),
            traced,
            Block::new(),
        ));
    }
    out.push(return_value(Get(Local::Outcome)));
    out
}
