//! The passes from the root down: of `update` and `when` lines, and of `always` and `done` lines.

use hsm_chart::model::{self, Pass};

use super::active::position;
use super::priorities::Priorities;
use super::shorthand::*;
use crate::plan::{Member, Region};

pub fn params(pass: Pass) -> &'static [Local] {
    if pass == Pass::Update { &[Local::Dt] } else { &[] }
}

/// Asks each region in turn, until one exits the parallel state, and returns their joint `Reply`.
pub fn each_region(plan: &Plan<'_>, parallel: StateId, asks: &[Expr], out: &mut Block) {
    let nesting = plan.chart.parallel_nesting(parallel);
    out.push(Let(Local::Reply, UNHANDLED));
    for ask in asks {
        out.push(Group(vec![
            Let(Local::RegionReply, ask.clone()),
            return_if(
                Runtime("Reply::exited", vec![Get(Local::RegionReply), Number(nesting)]),
                Get(Local::RegionReply),
            ),
            set(Local::Reply, Runtime("Reply::and", get_all(&[Local::Reply, Local::RegionReply]))),
        ]));
    }
    out.push(return_value(Get(Local::Reply)));
}

/// Runs `visit` for the deepest member of a pass that is active in a region.
pub fn deepest_member(plan: &Plan<'_>, region: &Region, visit: &dyn Fn(StateId) -> Stmt) -> Block {
    let mut arms = Vec::new();
    for (member, positions) in &region.deepest {
        arms.push(Arm { values: positions.clone(), body: one(visit(*member)) });
    }
    one(Switch(position(plan, region.state), arms, Block::new()))
}

/// Makes a pass from the top of a region down to a member, and then through that one's regions.
pub fn pass_around(plan: &Plan<'_>, pass: Pass, state: StateId) -> Expr {
    let has_regions =
        plan.passes.of(pass).member(state).is_some_and(|member| !member.regions.is_empty());
    call(
        if has_regions { Func::PassThrough(pass, state) } else { Func::PassTo(pass, state) },
        params(pass),
    )
}

/// Goes on through the member's regions after its first child, if any takes part.
pub fn later_regions(pass: Pass, member: &Member) -> Option<Expr> {
    match member.later_regions() {
        [] => None,
        [only] => Some(call(Func::PassIn(pass, *only), params(pass))),
        _ => Some(call(Func::PassLater(pass, member.state), params(pass))),
    }
}

pub fn define(plan: &Plan<'_>, functions: &mut Vec<Function>) {
    for &pass in &[Pass::Update, Pass::Settle] {
        for member in &plan.passes.of(pass).members {
            define_member(plan, pass, member, functions);
        }
        for region in &plan.passes.of(pass).regions {
            let mut out = deepest_member(plan, region, &|member| {
                return_value(pass_around(plan, pass, member))
            });
            out.push(return_value(UNHANDLED));
            function(
                functions,
                Func::PassIn(pass, region.state),
                params(pass),
                Returns::Reply,
                out,
            );
        }
    }
}

fn define_member(plan: &Plan<'_>, pass: Pass, member: &Member, functions: &mut Vec<Function>) {
    let (state, params, mut out) = (member.state, params(pass), Block::new());
    let mut add = |name, body| _ = function(functions, name, params, Returns::Reply, body);
    if let Some(above) = member.above {
        out.push(Group(until_moved(call(Func::PassTo(pass, above), params))));
    }
    own_lines(plan, pass, &plan.chart[state], &mut out);
    add(Func::PassTo(pass, state), out);

    let pass_in = |region| call(Func::PassIn(pass, region), params);
    if member.later_regions().len() > 1 {
        let (mut out, mut asks) = (Block::new(), Vec::new());
        for &region in member.later_regions() {
            asks.push(pass_in(region));
        }
        each_region(plan, state, &asks, &mut out);
        add(Func::PassLater(pass, state), out);
    }
    if !member.regions.is_empty() {
        let (mut out, mut asks) =
            (one(Group(until_moved(call(Func::PassTo(pass, state), params)))), Vec::new());
        asks.extend(member.first_region.map(pass_in));
        asks.extend(later_regions(pass, member));
        each_region(plan, state, &asks, &mut out);
        add(Func::PassThrough(pass, state), out);
    }
}

/// A transition ends the pass.
fn until_moved(ask: Expr) -> Block {
    vec![Let(Local::Reply, ask), return_if(has_moved(Get(Local::Reply)), Get(Local::Reply))]
}

/// Returns a `Reply` that tells of a transition if a line has made one.
fn own_lines(plan: &Plan<'_>, pass: Pass, state: &model::State, out: &mut Block) {
    let (mut priorities, mut lines) = (Priorities::new(plan, state), Vec::new());
    for line in plan.chart.handlers(state.id) {
        if line.pass() == Some(pass) {
            lines.push(line);
        }
    }
    // The last line's answer serves as the state's, unless another line can hold it back.
    let is_free = |line: &Line| line.choice().is_none() && plan.chart.held_target(line).is_none();
    let last = lines.last().copied().filter(|&line| is_free(line));
    for line in &lines[..lines.len() - usize::from(last.is_some())] {
        priorities.try_line(line, &until_moved, out);
    }
    out.push(return_value(
        last.map_or(UNHANDLED, |line| call(Func::Line(line.id), &line_params(plan, line))),
    ));
}
