//! A composite picks its child by its `initial` lines.

use super::attempt::{attempt_jump, run_action, while_carrying};
use super::choices::{by_arm, with_arguments};
use super::entries::{call_entering, entering, forget};
use super::route;
use super::shorthand::*;

pub fn define(plan: &Plan<'_>, functions: &mut Vec<Function>) {
    for state in &plan.chart.states {
        if state.kind != Kind::Composite {
            continue;
        }
        let (id, mut out) = (state.id, Block::new());
        if !plan.records.is_cleared_on_entry[id] {
            forget(plan, id, &mut out);
        }
        for line in plan.chart.initials(id) {
            let mut body = try_line(plan, line);
            // A line after one that always applies may be allowed, and must not look unreachable.
            body.push(return_if(Bool(true), ENTERED));
            out.push(under(&line.attrs, one(Labelled(Label::Line, Vec::new(), body))));
        }
        out.push(return_value(ENTERED));
        function(functions, Func::Default(id), &entering(plan, &[]), Returns::Entered, out)
            .marks
            .state = Some(id);
    }
}

fn entries(plan: &Plan<'_>, line: &Line) -> Block {
    let mut arms = Vec::new();
    for (arm, goal) in line.goals.iter().enumerate() {
        let mut entries = Block::new();
        route::entries(plan, goal, &[line.state], &mut entries);
        if line.choice().is_none() {
            return entries;
        }
        arms.push(with_arguments(plan, line, arm, entries));
    }
    one(by_arm(arms))
}

fn try_line(plan: &Plan<'_>, line: &Line) -> Block {
    let (state, mut out) = (line.state, Block::new());
    let next_line = || Leave(Label::Line, Vec::new());
    if let (Some(history), Some(record)) = (line.initial_history(), plan.records.slot[state]) {
        out.push(if_then(among(slot(Storage::Records, record), 0..1), one(next_line())));
        attempt_jump(plan, line, &next_line, &mut out);
        let ask = if_then(not(call(Func::CanResume(state), &[])), one(next_line()));
        while_carrying(plan, line, one(ask), &mut out);
        out.append(&mut run_action(plan, line, state));
        call_entering(plan, Func::Reenter(state), state, one(Bool(history.deep)), &mut out);
    } else {
        attempt_jump(plan, line, &next_line, &mut out);
        if plan.records.is_cleared_on_entry[state] {
            forget(plan, state, &mut out);
        }
        out.append(&mut run_action(plan, line, state));
        out.append(&mut entries(plan, line));
    }
    out
}
