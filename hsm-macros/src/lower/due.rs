//! Whether any timer is due: the test that ends most frames.

use super::named_timers;
use super::passes::deepest_member;
use super::shorthand::*;
use super::timers::{due, is_armed, only_with_timer};
use crate::plan::TimerSlots;

pub fn is_due(timer: &TimerSlots) -> Expr {
    let mut tests = one(at_least(slot(Storage::Clocks, timer.clock), due(timer)));
    tests.extend(is_armed(timer));
    All(tests)
}

/// Asks the timers of a member of the search, those in its regions, and those above it in its own region.
pub fn is_due_around(plan: &Plan<'_>, state: StateId) -> Expr {
    let own = call(Func::IsDueFrom(state), &[]);
    match plan.passes.timers.member(state).and_then(|member| member.first_region) {
        Some(region) => Any(vec![call(Func::IsDueIn(region), &[]), own]),
        None => own,
    }
}

pub fn define(plan: &Plan<'_>, functions: &mut Vec<Function>) {
    for member in &plan.passes.timers.members {
        let mut out = Block::new();
        for timer in &plan.clocks.timers[member.state] {
            out.push(only_with_timer(plan, timer, one(return_if(is_due(timer), Bool(true)))));
        }
        for line in plan.chart.handlers(member.state) {
            if let Some(field) = plan.chart.named_timer(line) {
                out.push(only_with(
                    &line.attrs,
                    one(return_if(named_timers::is_due(field.id), Bool(true))),
                ));
            }
        }
        for &region in member.later_regions() {
            out.push(return_if(call(Func::IsDueIn(region), &[]), Bool(true)));
        }
        out.push(return_value(
            member.above.map_or(Bool(false), |above| call(Func::IsDueFrom(above), &[])),
        ));
        function(functions, Func::IsDueFrom(member.state), &[], Returns::Bool, out);
    }
    for region in &plan.passes.timers.regions {
        let mut out =
            deepest_member(plan, region, &|member| return_value(is_due_around(plan, member)));
        out.push(return_value(Bool(false)));
        function(functions, Func::IsDueIn(region.state), &[], Returns::Bool, out);
    }
}
