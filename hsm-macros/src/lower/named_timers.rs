//! `timer` lines. Each has its clock in a field of its state.

use hsm_chart::model::FieldId;

use super::active::is_active;
use super::names::View;
use super::shorthand::*;

/// Calls a function of the runtime on the timer, whose state has its data.
pub fn on_timer(field: FieldId, function: &'static str, time: Option<Local>) -> Stmt {
    let mut arguments = one(Get(Local::Timer));
    arguments.extend(time.map(Get));
    Group(vec![BorrowTimer(field), Do(Runtime(function, arguments))])
}

pub fn is_due(field: FieldId) -> Expr {
    apply("timing::is_due", call(Func::View(View::Field(field)), &[]))
}

/// Shows the timer to the `TimerSearch`, if it is running.
pub fn show(line: &Line, field: FieldId) -> Stmt {
    let timer = call(Func::View(View::Field(field)), &[]);
    only_with(
        &line.attrs,
        one(Do(Runtime("timing::show", vec![timer, Number(line.id.0), Get(Local::TimerSearch)]))),
    )
}

pub fn define(plan: &Plan<'_>, functions: &mut Vec<Function>) {
    let mut body = Block::new();
    for &field in &plan.features.named_timers {
        let advance = on_timer(field, "timing::advance", Some(Local::Dt));
        body.push(if_then(is_active(plan, plan.chart[field].state), one(advance)));
    }
    if !body.is_empty() {
        function(functions, Func::AdvanceTimers, &[Local::Dt], Returns::Nothing, body);
    }
}
