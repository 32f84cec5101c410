//! Errors: what follows when code fails, and the search for a `catch` line.

use super::active::{is_active, is_running};
use super::shorthand::*;
use super::trace::{lend_event, trace, trace_drops};

fn errors(method: &'static str, arguments: &[Expr]) -> Expr {
    Runtime(method, [&[Get(Local::Errors)], arguments].concat())
}

/// Traces the failure of a block that has just run, if it has failed.
pub fn trace_failure(plan: &Plan<'_>, state: StateId, out: &mut Block) {
    if plan.features.can_fail && plan.features.traces {
        let mut failed = Block::new();
        trace(plan, apply("Step::Failed", State(state)), &mut failed);
        out.push(if_then(errors("Errors::take_untraced", &[]), failed));
    }
}

/// The body of a line's function, round its `Attempt`.
pub fn guarded_line(plan: &Plan<'_>, line: &Line) -> Block {
    let attempt = call(Func::Attempt(line.id), &line_params(plan, line));
    let noted = errors("Errors::note", &[State(line.state), Get(Local::Caught)]);
    let mut out = vec![Let(Local::Caught, attempt), Let(Local::Caught, noted)];
    lend_event(plan, line, &mut out);
    if let Some(block) = line.block() {
        trace_drops(plan, block, &mut out);
    }
    trace_failure(plan, line.state, &mut out);
    let reply = Runtime("Option::unwrap_or", vec![Get(Local::Caught), Constant("Reply::FAILED")]);
    // The chain of errors is in the hands of the search that has tried a `catch` line.
    if line.is_catch() {
        out.push(return_value(reply));
        return out;
    }
    if plan.features.catches {
        out.push(Do(errors("Errors::answer_for", &[Number(line.state.0)])));
    }
    out.push(return_value(Runtime("Reply::with_catch", vec![reply, catch(plan)])));
    out
}

/// A line's own `Reply` is exact only for the parallel states above it. The handler that failed may
/// stand in others, below the `catch` line.
pub fn note_transition(plan: &Plan<'_>, lca: StateId, emptied: StateId) -> Stmt {
    let (last, kept) = (plan.chart[emptied].last, plan.chart.parallel_nesting(lca));
    Do(errors("Errors::note_transition", &[Number(emptied.0), Number(last.0), Number(kept)]))
}

/// Offers the first error that has come up, if there is one. Gives the `Reply` of any transition.
pub fn catch(plan: &Plan<'_>) -> Expr {
    if plan.features.can_fail { call(Func::Catch, &[]) } else { UNHANDLED }
}

pub fn define(plan: &Plan<'_>, functions: &mut Vec<Function>) {
    if plan.features.catches {
        let mut body = one(return_if(not(errors("Errors::any_pending", &[])), UNHANDLED));
        body.push(return_value(call(Func::CatchChain, &[])));
        function(functions, Func::Catch, &[], Returns::Reply, body);
        function(functions, Func::CatchChain, &[], Returns::Reply, chain(plan)).inlining =
            Inlining::Cold;
        let params = &[Local::Source, Local::Error, Local::Spent];
        function(functions, Func::FindCatch, params, Returns::Reply, search(plan));
    } else if plan.features.can_fail {
        let body = vec![Do(errors("Errors::give_up_pending", &[])), return_value(UNHANDLED)];
        function(functions, Func::Catch, &[], Returns::Reply, body);
    }
}

/// The first error in a `catch` line's transition is offered in turn.
fn chain(plan: &Plan<'_>) -> Block {
    let arguments =
        vec![Get(Local::Source), borrow(Get(Local::Waiting)), borrow_mut(Get(Local::SpentLines))];
    let offer = vec![
        Let(Local::Caught, Call(Func::FindCatch, arguments)),
        if_then(
            not(apply("Reply::is_taken", Get(Local::Caught))),
            one(Do(errors("Errors::give_up", &[Get(Local::Waiting)]))),
        ),
        if_then(
            not(has_moved(Get(Local::Caught))),
            one(Do(errors("Errors::give_up_pending", &[]))),
        ),
    ];
    let next = errors("Errors::take_pending", &[]);
    vec![
        Let(
            Local::SpentLines,
            Falses(plan.chart.lines.iter().filter(|line| line.is_catch()).count()),
        ),
        Loop(one(IfSome(
            vec![Local::Source, Local::Waiting],
            next,
            offer,
            one(return_value(errors("Errors::caught", &[]))),
        ))),
    ]
}

/// From the state whose code failed, or its nearest active ancestor, up to the root.
fn search(plan: &Plan<'_>) -> Block {
    let (mut out, mut count) = (one(return_if(not(is_running(plan)), UNHANDLED)), 0);
    for state in plan.chart.states.iter().rev() {
        let mut tries = Block::new();
        for line in plan.chart.handlers(state.id) {
            if !line.is_catch() {
                continue;
            }
            let spent = || index(Get(Local::Spent), Number(count));
            let taken = vec![Set(spent(), Bool(true)), return_value(Get(Local::Reply))];
            let attempt = vec![
                Let(Local::Reply, call(Func::Line(line.id), &[Local::Error])),
                if_then(apply("Reply::is_taken", Get(Local::Reply)), taken),
            ];
            tries.push(if_then(not(spent()), attempt));
            count += 1;
        }
        if !tries.is_empty() {
            let holds_source = among(as_number(Get(Local::Source)), state.id.0..state.last.0 + 1);
            out.push(if_then(All(vec![holds_source, is_active(plan, state.id)]), tries));
        }
    }
    out.push(return_value(UNHANDLED));
    out
}
