//! Tracing.

use hsm_chart::model::OWN_TEXT;

use super::program::Scope;
use super::scope::run;
use super::shorthand::*;

pub fn trace(plan: &Plan<'_>, step: Expr, out: &mut Block) {
    if plan.features.traces {
        out.push(Do(Call(Func::Trace, one(step))));
    }
}

pub fn define(plan: &Plan<'_>, functions: &mut Vec<Function>) {
    let mut out = Block::new();
    for trace in &plan.chart.settings.traces {
        let mut body = one(Alias(trace.step.clone(), Local::Step));
        if let Some(event) = &trace.event {
            body.push(Alias(event.clone(), Local::Seen));
        }
        body.push(run(&trace.block, Vec::new()));
        let scope = Scope { origin: OWN_TEXT, data: Vec::new(), unused: Vec::new(), blamed: None };
        out.push(under(&trace.attrs, one(InScope(scope, body))));
    }
    if plan.features.traces {
        function(functions, Func::Trace, &[Local::Step], Returns::Nothing, out);
    }
}
