//! The count of a `when .. for` line.

use super::shorthand::*;
use crate::plan::CountSlots;

/// Whether it has started, and the time that is left if so.
pub fn reading(slots: CountSlots) -> (Expr, Expr) {
    (slot(Storage::Fired, slots.has_started), slot(Storage::Dues, slots.left))
}

pub fn clear_count(plan: &Plan<'_>, line: &Line) -> Block {
    plan.clocks.counts[line.id]
        .map_or(Block::new(), |slots| one(Set(reading(slots).0, Bool(false))))
}

/// For a line whose condition holds: counts, and returns unless the count is down to zero.
pub fn count_down(plan: &Plan<'_>, line: &Line) -> Block {
    let (Some(slots), Some(wait)) = (plan.clocks.counts[line.id], line.wait()) else {
        return Block::new();
    };
    let (has_started, left) = reading(slots);
    let start = vec![
        Do(Runtime("rarely", Vec::new())),
        Let(Local::Duration, Code(wait.id)),
        Set(left.clone(), apply("Clock::__duration", Get(Local::Duration))),
        Set(has_started.clone(), Bool(true)),
        return_if(apply("is_positive", left.clone()), UNHANDLED),
    ];
    let go_on = return_if(Runtime("count_down", vec![borrow_mut(left), Get(Local::Dt)]), UNHANDLED);
    one(If(has_started, one(go_on), start))
}
