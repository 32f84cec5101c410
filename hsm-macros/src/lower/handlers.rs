//! A function for each handler: it tries the line, and returns a `Reply`.

use hsm_chart::model::{self, Body, Goal, IsIn, Trigger, Words};

use super::active::{is_active, is_done};
use super::arguments::{arguments_of, evaluated, note_arguments};
use super::attempt::{attempt, attempt_jump};
use super::buffers::claim;
use super::choices::stay;
use super::failures::guarded_line;
use super::program::Failure;
use super::refusals::{tells_refusals, traced_line};
use super::scope::run;
use super::shorthand::*;
use super::tags::has_tag;
use super::trace::{lend_event, trace, trace_drops};
use super::transition::{transition, transition_by_arm};

/// Beyond this many in a block, `goto!`s with the same types of arguments share a local for them. With
/// one each, the optimiser's work would grow as their square.
const MAX_SEPARATE_GOTOS: usize = 16;

pub fn define(plan: &Plan<'_>, functions: &mut Vec<Function>) {
    for line in &plan.chart.lines {
        if line.is_initial() {
            continue;
        }
        let (mut name, attrs, mut body) =
            (Func::Line(line.id), line.attrs.id, read_machine(plan, line));
        if tells_refusals(plan, line) {
            function(
                functions,
                name,
                &line_params(plan, line),
                Returns::Reply,
                traced_line(plan, line),
            );
            name = Func::Refusable(line.id);
        }
        match &line.body {
            Body::Block(block) => try_block(plan, line, block, &mut body),
            Body::Jump { .. } | Body::Defer | Body::Buffer(_) => try_jump(plan, line, &mut body),
        }
        let mut marks = Marks { state: Some(line.state), attrs, using: Using::All };
        if plan.features.can_fail {
            function(
                functions,
                Func::Attempt(line.id),
                &line_params(plan, line),
                Returns::Attempt,
                body,
            )
            .marks = marks;
            (body, marks.using) = (guarded_line(plan, line), Using::Cfg);
        }
        function(functions, name, &line_params(plan, line), Returns::Reply, body).marks = marks;
        if line.attrs.is_conditional() {
            function(
                functions,
                name,
                &line_params(plan, line),
                Returns::Reply,
                one(return_value(UNHANDLED)),
            )
            .marks = Marks { state: None, attrs, using: Using::OppositeCfg };
        }
    }
}

/// What `done`, `is_in!` and `elapsed!` ask, read before the data is borrowed.
fn read_machine(plan: &Plan<'_>, line: &Line) -> Block {
    let (mut out, mut answered) = (Block::new(), Words::default());
    if let Trigger::Done = line.trigger {
        out.push(return_if(not(is_done(plan, line.state)), UNHANDLED));
    }
    let mut uses_elapsed = false;
    for code in &line.deciding_code() {
        uses_elapsed |= code.uses_elapsed;
        for IsIn { written, name, .. } in &code.is_in {
            if !answered.has(&written.text) {
                let answer = match plan.chart.find_tag(name) {
                    Some(tag) => has_tag(tag),
                    None => is_active(plan, plan.chart.find(name).unwrap_or(ROOT)),
                };
                out.push(BindIsIn(written.clone(), answer));
                answered.insert(&written.text);
            }
        }
    }
    if let (Some(age), true) = (plan.clocks.age[line.state], uses_elapsed) {
        let elapsed = Runtime("elapsed", vec![slot(Storage::Clocks, age), Get(Local::Late)]);
        out.push(Let(Local::Elapsed, elapsed));
    }
    out
}

fn try_jump(plan: &Plan<'_>, line: &Line, out: &mut Block) {
    attempt_jump(plan, line, &|| return_value(UNHANDLED), out);
    lend_event(plan, line, out);
    let mut fired = trace_fired(plan, line);
    if let Some(goal) = line.jump() {
        transition(plan, line, goal, fired, out);
    } else if line.choice().is_some() {
        stay(plan, line, trace_fired(plan, line), out);
        transition_by_arm(plan, line, fired, out);
    } else {
        claim(plan, line, out);
        out.append(&mut fired);
        out.push(return_value(Constant("Reply::DEFERRED")));
    }
}

/// The block only notes its `goto!`. The transition follows once its borrows have ended.
fn try_block(plan: &Plan<'_>, line: &Line, block: &model::Code, out: &mut Block) {
    let (gotos, mut transitions) = gotos(plan, line, out);
    if block.can_pass {
        out.push(Let(Local::Passed, Bool(false)));
    }
    let mut then = Block::new();
    if let Trigger::Update { dt: Some(name) } = &line.trigger {
        then.push(Alias(name.clone(), Local::Dt));
    }
    then.push(run(plan, block, gotos, Failure::Returned));
    out.push(attempt(plan, line, then, Vec::new(), return_value(UNHANDLED)));
    lend_event(plan, line, out);
    trace_drops(plan, block, out);
    if block.can_pass {
        out.push(return_if(Get(Local::Passed), UNHANDLED));
    }
    out.append(&mut trace_fired(plan, line));
    out.append(&mut transitions);
    out.push(return_value(HANDLED));
}

/// Declares where each `goto!` leaves its arguments. Returns what each does, and the transitions.
fn gotos(plan: &Plan<'_>, line: &Line, out: &mut Block) -> (Vec<Block>, Block) {
    let (mut gotos, mut transitions, mut arms, mut types) =
        (Vec::new(), Block::new(), Vec::new(), Vec::new());
    let shares = line.goals.len() > MAX_SEPARATE_GOTOS;
    for (index, goal) in line.goals.iter().enumerate() {
        types.push(argument_types(plan, goal));
        let owner =
            types.iter().position(|other| shares && *other == types[index]).unwrap_or(index);
        let (jump, mut take) = (Local::Jump(line.id, owner), Block::new());
        if owner == index {
            out.push(Let(jump, NONE));
        }
        let (mut note, arguments) = (note_arguments(plan, goal, jump), arguments_of(plan, goal));
        transition(plan, line, goal, Block::new(), &mut take);
        let take = IfSome(arguments, Get(jump), take, Block::new());
        if shares {
            note.push(set(Local::Next, Number(index)));
            arms.push(arm_for(index, one(take)));
        } else {
            transitions.push(take);
        }
        gotos.push(note);
    }
    if shares {
        out.push(Let(Local::Next, Number(0)));
        transitions.push(Switch(Get(Local::Next), arms, Block::new()));
    }
    (gotos, transitions)
}

fn argument_types(plan: &Plan<'_>, goal: &Goal) -> String {
    let mut types = String::new();
    for &(param, _) in &evaluated(plan, goal) {
        types = types + &plan.chart[param].ty.key() + ",";
    }
    types
}

fn trace_fired(plan: &Plan<'_>, line: &Line) -> Block {
    let mut out = Block::new();
    if plan.features.traces && !matches!(line.trigger, Trigger::Update { .. }) {
        let details = vec![State(line.state), Text(line.head.clone()), Number(line.id.0)];
        trace(plan, Runtime("fired", details), &mut out);
    }
    out
}
