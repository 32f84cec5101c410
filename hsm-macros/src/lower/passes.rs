//! The passes from the root down: of `update` and `when` lines, and of `always` and `done` lines.

use hsm_chart::model::{self, Pass};

use super::active::position;
use super::priorities::Priorities;
use super::shorthand::*;
use crate::plan::Region;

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

pub fn define(plan: &Plan<'_>, functions: &mut Vec<Function>) {
    for &(pass, members) in
        &[(Pass::Update, &plan.passes.update), (Pass::Settle, &plan.passes.settle)]
    {
        let params = params(pass);
        for member in &members.members {
            let (mut out, mut asks) = (Block::new(), Vec::new());
            if let Some(above) = member.above {
                out.push(Group(until_moved(call(Func::PassTo(pass, above), params))));
            }
            own_lines(plan, pass, &plan.chart[member.state], &mut out);
            for &region in &member.regions {
                asks.push(call(Func::PassIn(pass, region), params));
            }
            each_region(plan, member.state, &asks, &mut out);
            function(functions, Func::PassTo(pass, member.state), params, Returns::Reply, out);
        }
        for region in &members.regions {
            let mut out = deepest_member(plan, region, &|member| {
                return_value(call(Func::PassTo(pass, member), params))
            });
            out.push(return_value(UNHANDLED));
            function(functions, Func::PassIn(pass, region.state), params, Returns::Reply, out);
        }
    }
}

/// A transition ends the pass.
fn until_moved(ask: Expr) -> Block {
    vec![
        Let(Local::Reply, ask),
        return_if(apply("Reply::moved", Get(Local::Reply)), Get(Local::Reply)),
    ]
}

fn own_lines(plan: &Plan<'_>, pass: Pass, state: &model::State, out: &mut Block) {
    let mut priorities = Priorities::new(plan, state);
    for line in plan.chart.handlers(state.id) {
        if line.pass() == Some(pass) {
            priorities.try_line(line, &until_moved, out);
        }
    }
}
