//! `#[hsm(trace(refusals))]`: an `on` line whose pattern has matched tells why it did not take the event.

use super::shorthand::*;
use super::trace::{lend_event, trace};

pub fn tells_refusals(plan: &Plan<'_>, line: &Line) -> bool {
    let can_refuse = line.condition.is_some() || line.choice().is_some() || line.heeds_cooldown;
    plan.chart.settings.refusals.is_some() && line.event_pattern().is_some() && can_refuse
}

/// Returns from a line that its condition or its scores have refused, if the line tells so.
pub fn refuse(plan: &Plan<'_>, line: &Line) -> Option<Stmt> {
    tells_refusals(plan, line).then(|| return_value(Constant("Reply::REFUSED")))
}

/// The same for a line that cooldowns leave no goal. Its pattern has yet to be tested.
pub fn refuse_as_cooling(plan: &Plan<'_>, line: &Line) -> Option<Stmt> {
    // The `if` keeps the steps after it from looking unreachable.
    let mut refuse = return_if(Bool(true), Constant("Reply::COOLING"));
    if plan.kinds.tests_pattern[line.id] {
        refuse = Group(vec![Imports(line.origin), IfMatches(line.id, true, one(refuse))]);
    }
    tells_refusals(plan, line).then_some(refuse)
}

/// The body of such a line's function, round its `Refusable`. The line's own borrows have ended here.
pub fn traced_line(plan: &Plan<'_>, line: &Line) -> Block {
    let details =
        vec![State(line.state), Text(line.head.clone()), Number(line.id.0), Get(Local::Reply)];
    let (mut traced, mut refused) = (Block::new(), Block::new());
    lend_event(plan, line, &mut traced);
    trace(plan, Runtime("refused", details), &mut traced);
    if let Some(refusals) = &plan.chart.settings.refusals {
        refused.push(only_with(&refusals.attrs, traced));
    }
    refused.push(return_value(UNHANDLED));
    vec![
        Let(Local::Reply, call(Func::Refusable(line.id), &line_params(plan, line))),
        if_then(apply("Reply::is_refusal", Get(Local::Reply)), refused),
        return_value(Get(Local::Reply)),
    ]
}
