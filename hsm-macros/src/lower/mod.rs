//! Every rule of the language's behaviour, as a [`Program`] of plain data.
//!
//! Each file writes the functions for one rule. They call each other by [`Func`] names, so the files
//! need not know of each other.

mod active;
pub mod arguments;
mod attempt;
mod awaits;
mod buffers;
mod choices;
mod cooldowns;
mod counts;
mod dispatch;
mod due;
mod entries;
mod exits;
mod failures;
mod force;
mod forecast;
mod frames;
mod handle;
mod handlers;
mod history;
mod initial;
mod inlining;
mod lifecycle;
mod look_up;
mod moves;
mod named_timers;
pub mod names;
mod passes;
#[cfg(test)]
pub mod print;
mod priorities;
pub mod program;
mod refusals;
mod route;
mod scope;
mod search;
mod settle;
mod shorthand;
mod stacks;
mod steps;
mod suspension;
mod tags;
#[cfg(test)]
mod tests;
mod timers;
mod trace;
mod transition;
mod update;
pub mod views;

use crate::plan::Plan;
#[cfg(doc)]
use names::Func;
use program::{Function, Program};

const RULES: &[fn(&Plan<'_>, &mut Vec<Function>)] = &[
    lifecycle::define,
    handlers::define,
    handle::define,
    exits::define,
    entries::define,
    initial::define,
    history::define,
    stacks::define,
    suspension::define,
    cooldowns::define,
    failures::define,
    named_timers::define,
    update::define,
    frames::define,
    passes::define,
    due::define,
    timers::define,
    settle::define,
    force::define,
    tags::define,
    trace::define,
    views::define,
];

pub fn lower(plan: &Plan<'_>) -> Program {
    let mut functions = Vec::new();
    for define in RULES {
        define(plan, &mut functions);
    }
    inlining::limit(plan.chart, &mut functions);
    inlining::flatten_frames(plan, &mut functions);
    Program {
        shared: shorthand::shared_locals(plan),
        awaiting: awaits::awaiting(plan.chart, &functions),
        functions,
    }
}
