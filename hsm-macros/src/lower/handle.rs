//! `handle`.

use super::active::is_running;
use super::buffers::{after_new_event, if_for_queue};
use super::dispatch::{self, handles_directly};
use super::lifecycle::{begin_first, begin_if_new};
use super::look_up::look_up;
use super::search::Searches;
use super::settle::{deliver, settle, settle_first};
use super::shorthand::*;
use super::trace::trace;

pub fn define(plan: &Plan<'_>, functions: &mut Vec<Function>) {
    if plan.chart.settings.event.is_none() {
        return;
    }
    let (searches, event) = (Searches::new(plan), &[Local::Event][..]);
    let body = if let Some(body) = look_up(plan, &searches.columns) {
        body
    } else if handles_directly(plan) {
        dispatch::define(plan, &searches, functions);
        begin_first(Func::BeginAndHandle, Method::Handle, Local::Event, functions);
        let mut body = declare_shared(plan);
        body.push(return_value(member(call(Func::Offer, event), "outcome")));
        body
    } else {
        dispatch::define(plan, &searches, functions);
        let params = if plan.features.buffers.is_empty() {
            event
        } else {
            &[Local::Event, Local::IsNew][..]
        };
        function(functions, Func::Deliver, params, Returns::Outcome, delivery(plan));
        deliver_and_settle(plan)
    };
    function(functions, Func::Method(Method::Handle), event, Returns::AsDeclared, body);
}

fn deliver_and_settle(plan: &Plan<'_>) -> Block {
    let mut out = declare_shared(plan);
    out.push(begin_if_new(plan));
    if let Some(settle) = settle_first(plan) {
        out.push(Do(settle));
    }
    out.push(return_if(not(is_running(plan)), Constant("Outcome::Unhandled")));
    out.push(Let(Local::Outcome, deliver(plan, Get(Local::Event), true)));
    if let Some(line) = plan.chart.first_defer() {
        out.push(if_then(
            is(Local::Outcome, "Outcome::Deferred"),
            if_for_queue(plan, one(Defer(line.id))),
        ));
    }
    if plan.features.settles() {
        out.push(Do(settle(plan, is(Local::Outcome, "Outcome::Transitioned"))));
    }
    out.push(return_value(Get(Local::Outcome)));
    out
}

fn delivery(plan: &Plan<'_>) -> Block {
    let (mut out, mut traced) = (Block::new(), Block::new());
    if plan.features.traces_events {
        out.push(Let(Local::Seen, apply("Some", Get(Local::Event))));
    }
    let has_buffers = !plan.features.buffers.is_empty();
    if has_buffers {
        out.push(Do(apply("Keeper::reset", Get(Local::Keeper))));
    }
    out.push(Let(Local::Outcome, member(call(Func::Offer, &[Local::Event]), "outcome")));
    let mut keep = if has_buffers { after_new_event(plan) } else { Block::new() };
    if plan.features.defers {
        let admit = vec![borrow(Stored(Storage::Deferred)), Get(Local::Outcome)];
        keep.append(&mut if_for_queue(
            plan,
            one(set(Local::Outcome, Runtime("Deferred::admit", admit))),
        ));
    }
    // An event that has waited keeps the place that it had.
    out.append(&mut if has_buffers { one(if_then(Get(Local::IsNew), keep)) } else { keep });
    trace(plan, Get(Local::Step), &mut traced);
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
