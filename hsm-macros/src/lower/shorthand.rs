//! Short ways to write a program. The files of `lower` import all of it.

use std::ops::Range;

use hsm_chart::model::Trigger;
pub use hsm_chart::model::{Attrs, Kind, Line, LineId, ROOT, StateId};

pub use super::names::{Func, Local, Method};
pub use super::program::Expr::*;
pub use super::program::Stmt::*;
pub use super::program::{
    Arm, Block, Expr, Function, Inlining, Label, Marks, Operator, Returns, Stmt, Storage, Using,
};
pub use crate::plan::{Idle, Plan};

pub const UNHANDLED: Expr = Constant("Reply::UNHANDLED");
pub const HANDLED: Expr = Constant("Reply::HANDLED");
pub const ENTERED: Expr = Constant("Entered");
pub const ZERO_TIME: Expr = Constant("Clock::__ZERO");
pub const IS_COMPACT: Expr = Constant("IS_COMPACT");
pub const NONE: Expr = Constant("None");

/// Adds a function, whose `inlining` and `marks` can then be set.
pub fn function<'f>(
    functions: &'f mut Vec<Function>,
    name: Func,
    params: &[Local],
    returns: Returns,
    body: Block,
) -> &'f mut Function {
    let (params, inlining, marks) = (params.to_vec(), Inlining::Offered, Marks::default());
    let index = functions.len();
    functions.push(Function { name, params, returns, inlining, is_hot: false, marks, body });
    &mut functions[index]
}

pub fn shared_locals(plan: &Plan<'_>) -> Vec<Local> {
    let mut shared = Vec::new();
    if plan.features.raises {
        shared.push(Local::Raised);
    }
    if plan.features.traces_events {
        shared.push(Local::Seen);
    }
    if plan.clocks.clock_count > 0 || plan.features.has_timers {
        shared.push(Local::Late);
    }
    if plan.features.can_fail {
        shared.push(Local::Errors);
    }
    shared
}

/// Declares the shared locals, as each call from outside does first.
pub fn declare_shared(plan: &Plan<'_>) -> Block {
    let mut out = Block::new();
    for &local in &shared_locals(plan) {
        let value = match local {
            Local::Raised => borrow_mut(Runtime("Raised::empty", Vec::new())),
            Local::Seen => NONE,
            Local::Errors => borrow_mut(Runtime("Errors::none", Vec::new())),
            _ => ZERO_TIME,
        };
        out.push(Let(local, value));
    }
    out
}

/// The parameters of the functions that look for a line to take an event.
pub fn search_params(plan: &Plan<'_>) -> &'static [Local] {
    if plan.features.buffers.is_empty() { &[Local::Event] } else { &[Local::Event, Local::Keeper] }
}

pub fn line_params(plan: &Plan<'_>, line: &Line) -> Vec<Local> {
    let mut params = match line.trigger {
        Trigger::On { .. } => search_params(plan).to_vec(),
        Trigger::Update { .. } | Trigger::When(Some(_)) => one(Local::Dt),
        Trigger::Catch(_) => one(Local::Error),
        _ => Vec::new(),
    };
    if has_ranked_choice(line) {
        params.extend_from_slice(&[Local::Open(line.id), Local::HeldArm]);
    }
    params
}

/// Whether the line's pass may leave arms of its choice out, and must learn which one holds.
pub fn has_ranked_choice(line: &Line) -> bool {
    line.has_priority() && line.choice().is_some()
}

pub fn get_all(locals: &[Local]) -> Vec<Expr> {
    let mut values = Vec::new();
    for &local in locals {
        values.push(Get(local));
    }
    values
}

/// Calls a function with these locals.
pub fn call(name: Func, locals: &[Local]) -> Expr {
    Call(name, get_all(locals))
}

/// Calls a function of the runtime with one argument.
pub fn apply(path: &'static str, argument: Expr) -> Expr {
    Runtime(path, one(argument))
}

pub fn one<T>(item: T) -> Vec<T> {
    vec![item]
}

pub fn if_then(condition: Expr, then: Block) -> Stmt {
    If(condition, then, Block::new())
}

pub fn return_value(value: Expr) -> Stmt {
    Return(Some(value))
}

pub fn return_if(condition: Expr, value: Expr) -> Stmt {
    if_then(condition, one(return_value(value)))
}

pub fn set(local: Local, value: Expr) -> Stmt {
    Set(Get(local), value)
}

pub fn increment(local: Local) -> Stmt {
    Combine(local, Operator::Plus, Number(1))
}

pub fn arm(values: Range<usize>, body: Block) -> Arm {
    Arm { values: one(values), body }
}

pub fn arm_for(value: usize, body: Block) -> Arm {
    arm(value..value + 1, body)
}

/// Code that only the builds with this item have.
pub fn only_with(attrs: &Attrs, body: Block) -> Stmt {
    Marked(Marks { state: None, attrs: attrs.id, using: Using::Cfg }, body)
}

/// The item's own code, under its `#[cfg]`s and lint levels.
pub fn under(attrs: &Attrs, body: Block) -> Stmt {
    Marked(Marks { state: None, attrs: attrs.id, using: Using::All }, body)
}

pub fn not(value: Expr) -> Expr {
    Not(Box::new(value))
}

pub fn binary(left: Expr, operator: Operator, right: Expr) -> Expr {
    Binary(Box::new(left), operator, Box::new(right))
}

pub fn less(left: Expr, right: Expr) -> Expr {
    binary(left, Operator::Less, right)
}

pub fn at_least(left: Expr, right: Expr) -> Expr {
    binary(left, Operator::AtLeast, right)
}

pub fn among(value: Expr, range: Range<usize>) -> Expr {
    Among(Box::new(value), one(range))
}

pub fn is(local: Local, variant: &'static str) -> Expr {
    Is(Box::new(Get(local)), variant)
}

/// Whether a `Reply` tells of a transition. A call would cost a debug build three times as much.
pub fn has_moved(reply: Expr) -> Expr {
    binary(as_number(member(reply, "outcome")), Operator::Equal, Constant("Reply::MOVED"))
}

pub fn as_number(value: Expr) -> Expr {
    AsNumber(Box::new(value))
}

pub fn borrow(value: Expr) -> Expr {
    Borrow(Box::new(value))
}

pub fn borrow_mut(value: Expr) -> Expr {
    BorrowMut(Box::new(value))
}

pub fn member(value: Expr, name: &'static str) -> Expr {
    Member(Box::new(value), name)
}

pub fn index(array: Expr, at: Expr) -> Expr {
    Index(Box::new(array), Box::new(at))
}

pub fn slot(storage: Storage, at: usize) -> Expr {
    index(Stored(storage), Number(at))
}

pub fn machine_name(plan: &Plan<'_>) -> Expr {
    Text(plan.chart[ROOT].name.text.clone())
}

/// Panics, because an earlier panic left the machine between states.
pub fn interrupted(plan: &Plan<'_>) -> Block {
    one(Do(apply(
        if plan.chart.settings.is_async { "cancelled" } else { "interrupted" },
        machine_name(plan),
    )))
}
