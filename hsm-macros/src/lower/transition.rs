//! A transition, from its first exit to its last entry.

use hsm_chart::model::{Goal, Stacking};

use super::active::{in_lane_of, is_active, vacate};
use super::attempt::{run_action, while_carrying};
use super::choices::{by_arm, with_arguments};
use super::failures::note_transition;
use super::moves::{declare_handovers, take_moved, want_moved};
use super::route;
use super::shorthand::*;
use super::stacks::{go_on_after_pop, make_room};
use super::trace::trace;

/// Takes a goal whose arguments are in their locals, and returns the `Reply`. `before` is what runs
/// between the choice of the line and its transition.
pub fn transition(plan: &Plan<'_>, line: &Line, goal: &Goal, mut before: Block, out: &mut Block) {
    let chart = plan.chart;
    let lcas = route::lcas(chart, line.state, goal);
    declare_handovers(plan, lcas[lcas.len() - 1], out);
    departure(plan, line, goal, &lcas, &mut before);
    while_carrying(plan, line, before, out);
    let action = run_action(plan, line, chart.scope(line.state, goal));
    in_lane_of(plan, route::emptied(chart, lcas[0], goal.target()), action, out);
    arrival(plan, line, goal, &lcas, out);
}

/// The same for the arm that a choice has picked. All arms share the one `do` block.
pub fn transition_by_arm(plan: &Plan<'_>, line: &Line, mut before: Block, out: &mut Block) {
    let (chart, gives) = (plan.chart, departure_locals(plan));
    let (mut departures, mut arrivals) = (Vec::new(), Vec::new());
    let (mut scope, mut in_last_lane) = (line.state, ROOT);
    for (arm, goal) in line.goals.iter().enumerate() {
        let (lcas, mut arrive) = (route::lcas(chart, line.state, goal), Block::new());
        let mut depart = one(Let(Local::LcaDepth, Number(chart[lcas[0]].depth())));
        departure(plan, line, goal, &lcas, &mut depart);
        depart.push(Leave(Label::Arm, gives.clone()));
        departures.push(depart);
        arrival(plan, line, goal, &lcas, &mut arrive);
        arrivals.push(with_arguments(plan, line, arm, arrive));
        scope = scope.min(chart.scope(line.state, goal));
        let emptied = route::emptied(chart, lcas[0], goal.target());
        if plan.lanes.lane[emptied] > plan.lanes.lane[in_last_lane] {
            in_last_lane = emptied;
        }
    }
    declare_handovers(plan, scope, out);
    before.push(Labelled(Label::Arm, gives, one(by_arm(departures))));
    while_carrying(plan, line, before, out);
    in_lane_of(plan, in_last_lane, run_action(plan, line, scope), out);
    out.push(by_arm(arrivals));
    out.push(return_value(HANDLED));
}

/// All that comes before the `do` block.
fn departure(plan: &Plan<'_>, line: &Line, goal: &Goal, lcas: &[StateId], out: &mut Block) {
    want_moved(plan, line, goal, out);
    declare_to(plan, State(goal.target()), deepest_places(goal), out);
    if let [lca] = *lcas {
        depart(plan, line, goal, lca, out);
    } else {
        out.push(depart_by_active_lca(plan, line, goal, lcas));
    }
}

/// All that comes after it.
fn arrival(plan: &Plan<'_>, line: &Line, goal: &Goal, lcas: &[StateId], out: &mut Block) {
    if goal.stacking == Stacking::Pop {
        go_on_after_pop(plan, line.state, lcas[0], out);
    } else {
        take_moved(plan, line, goal, out);
        route::entries(plan, goal, lcas, out);
    }
    let parallels_kept = plan.chart.parallel_nesting(lcas[lcas.len() - 1]);
    out.push(return_value(apply("Reply::transitioned", Number(parallels_kept))));
}

/// What the entries need to know of the exits.
fn departure_locals(plan: &Plan<'_>) -> Vec<Local> {
    let mut locals = one(Local::LcaDepth);
    if plan.features.binds_from {
        locals.push(Local::From);
    }
    locals
}

fn deepest_places(goal: &Goal) -> Vec<Expr> {
    let mut deepest = Vec::new();
    for (index, place) in goal.places.iter().enumerate() {
        if !matches!(goal.places.get(index + 1), Some(next) if next.under == Some(index)) {
            deepest.push(State(place.state));
        }
    }
    deepest
}

fn depart(plan: &Plan<'_>, line: &Line, goal: &Goal, lca: StateId, out: &mut Block) {
    let (target, id) = (goal.target(), apply("Some", Number(line.id.0)));
    let emptied = route::emptied(plan.chart, lca, target);
    start_transition(plan, vec![State(line.state), State(target), State(lca), id], emptied, out);
    if line.is_catch() {
        out.push(note_transition(plan, lca, emptied));
    }
    let exits = route::exits(plan, line.state, goal, lca);
    if goal.stacking == Stacking::Push {
        return make_room(plan, target, lca, exits, out);
    }
    vacate(plan, emptied, out);
    in_lane_of(plan, emptied, exits, out);
}

/// Also declares `LcaDepth`.
fn depart_by_active_lca(plan: &Plan<'_>, line: &Line, goal: &Goal, lcas: &[StateId]) -> Stmt {
    let (gives, mut body) = (departure_locals(plan), Block::new());
    for &lca in lcas {
        let mut steps = one(Let(Local::LcaDepth, Number(plan.chart[lca].depth())));
        depart(plan, line, goal, lca, &mut steps);
        steps.push(Leave(Label::Found, gives.clone()));
        if lca == lcas[lcas.len() - 1] {
            body.append(&mut steps);
        } else {
            body.push(if_then(is_active(plan, lca), steps));
        }
    }
    Labelled(Label::Found, gives, body)
}

pub fn declare_to(plan: &Plan<'_>, target: Expr, deepest: Vec<Expr>, out: &mut Block) {
    if plan.features.binds_to {
        out.push(Let(Local::To, Runtime("destination", vec![target, borrow(Array(deepest))])));
    }
}

/// Traces a transition, given its source, target, LCA and line. Declares `From`.
pub fn start_transition(plan: &Plan<'_>, traced: Vec<Expr>, emptied: StateId, out: &mut Block) {
    trace(plan, Runtime("transition", traced), out);
    if plan.features.binds_from {
        out.push(Let(
            Local::From,
            Runtime("origin", vec![call(Func::Leaves, &[]), State(emptied)]),
        ));
    }
}
