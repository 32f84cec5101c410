//! Tracing.

use hsm_chart::model::{self, OWN_TEXT};

use super::program::{Failure, Scope, UserBlock};
use super::shorthand::*;

pub fn trace(plan: &Plan<'_>, step: Expr, out: &mut Block) {
    if plan.features.traces {
        out.push(Do(Call(Func::Trace, one(step))));
    }
}

/// A line may change a mutable event, so `trace` gets to see that only once the line's own code has run.
/// A `do` block is refused what borrows it with or without a `trace`, so that adding one breaks nothing.
pub fn lend_event(plan: &Plan<'_>, line: &Line, out: &mut Block) {
    if plan.chart.settings.is_event_mut && line.event_pattern().is_some() {
        out.push(Blamed(line.at.clone(), one(Let(Local::Seen, apply("seen", Get(Local::Event))))));
    }
}

/// Traces each event that the block, which has just ended, has raised in vain.
pub fn trace_drops(plan: &Plan<'_>, block: &model::Code, out: &mut Block) {
    if plan.features.drops_overflow && plan.features.traces && block.first_raise.is_some() {
        let is_last = not(apply("Raised::take_dropped", Get(Local::Raised)));
        let mut round = one(if_then(is_last, one(Leave(Label::Drops, Vec::new()))));
        trace(plan, Constant("Step::Full"), &mut round);
        out.push(Labelled(Label::Drops, Vec::new(), one(Loop(round))));
    }
}

pub fn define(plan: &Plan<'_>, functions: &mut Vec<Function>) {
    let mut out = Block::new();
    for trace in &plan.chart.settings.traces {
        let mut body = one(Alias(trace.step.clone(), Local::Step));
        if let Some(event) = &trace.event {
            body.push(Alias(event.clone(), Local::Seen));
        }
        let block =
            UserBlock::new(plan.chart, &trace.block, Vec::new(), false, Failure::Impossible);
        body.push(Run(UserBlock { can_await: false, ..block }));
        let scope = Scope {
            origin: OWN_TEXT,
            can_await: false,
            data: Vec::new(),
            unused: Vec::new(),
            blamed: None,
        };
        out.push(under(&trace.attrs, one(InScope(scope, body))));
    }
    if plan.features.traces {
        function(functions, Func::Trace, &[Local::Step], Returns::Nothing, out);
    }
}
