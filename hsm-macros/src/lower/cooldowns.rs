//! Cooldowns. Their clocks are among the root's, so `update` advances them with no code of ours.

use hsm_chart::model::Goal;

use super::active::{is_active, is_active_or_suspended};
use super::scope::scope_of;
use super::shorthand::*;
use crate::plan::CooldownSlots;

/// Its clock, and what that will read when it ends.
pub fn reading(slots: CooldownSlots) -> (Expr, Expr) {
    (slot(Storage::Clocks, slots.clock), slot(Storage::Dues, slots.due))
}

/// Whether the goal may be taken, unless no cooldown has a say in that.
pub fn allows(plan: &Plan<'_>, line: &Line, goal: &Goal) -> Option<Expr> {
    let target = plan.chart.cooled_target(line, goal).filter(|_| line.heeds_cooldown)?;
    let is_ready = not(call(Func::IsCooling(target), &[]));
    Some(match plan.chart.kept_target(line, goal) {
        Some(kept) => Any(vec![is_active(plan, kept), is_ready]),
        None => is_ready,
    })
}

/// Ends the state's cooldown, if it has one.
pub fn forget_cooldown(plan: &Plan<'_>, state: StateId, out: &mut Block) {
    if let Some(slots) = plan.clocks.cooldowns[state] {
        out.push(Set(reading(slots).1, ZERO_TIME));
    }
}

pub fn define(plan: &Plan<'_>, functions: &mut Vec<Function>) {
    let mut arms = Vec::new();
    for state in &plan.chart.states {
        let (id, Some(slots)) = (state.id, plan.clocks.cooldowns[state.id]) else { continue };
        let ((clock, due), cooldown) = (reading(slots), &state.cooldowns[0]);
        let at_step = Runtime("Clock::__minus", vec![clock.clone(), Get(Local::Late)]);
        let is_cooling = Any(vec![less(at_step, due.clone()), is_active_or_suspended(plan, id)]);
        function(functions, Func::IsCooling(id), &[], Returns::Bool, one(return_value(is_cooling)));
        let left = Runtime("Clock::__minus", vec![due.clone(), clock.clone()]);
        arms.push(arm_for(id.0, one(return_value(left))));
        let code = &cooldown.duration.code;
        let start = vec![
            Let(Local::Duration, Code(code.id)),
            Set(due, apply("Clock::__duration", Get(Local::Duration))),
            Set(clock, Get(Local::Late)),
        ];
        let start = vec![InScope(scope_of(plan, id, &[code]), start), return_value(ENTERED)];
        function(functions, Func::Cooldown(id), &[], Returns::Entered, start).marks =
            Marks { state: Some(id), attrs: cooldown.attrs.id, using: Using::All };
    }
    if !arms.is_empty() {
        let body = one(Switch(as_number(Get(Local::Target)), arms, one(return_value(ZERO_TIME))));
        function(
            functions,
            Func::Method(Method::CooldownLeft),
            &[Local::Target],
            Returns::AsDeclared,
            body,
        );
    }
}
