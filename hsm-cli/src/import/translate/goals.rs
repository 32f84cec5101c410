//! In the file, a transition's source and its kind help to decide what exits. Here the goal alone
//! does, so it names the outermost state that must be entered afresh.

use std::collections::HashSet;
use std::mem::take;

use crate::import::model::{
    Chart, Dialect, Goal, Kind, ROOT, StateId, Target, Transition, Trigger,
};
use crate::import::note::quote;

pub fn find(chart: &mut Chart) {
    let has_history: HashSet<_> = chart.histories.iter().map(|history| history.parent).collect();
    let restart_shows = |state: StateId| {
        let own = &chart[state];
        own.entry.len() + own.exit.len() > 0
            || own.has_trigger(Trigger::is_after)
            || has_history.contains(&state)
    };
    let restart_shows: Vec<_> = chart.ids().map(restart_shows).collect();

    for source in chart.ids() {
        let mut lines = take(&mut chart[source].transitions);
        for line in lines.iter_mut().filter(|line| !line.targets.is_empty()) {
            let domain = domain(chart, source, line);
            line.goal = goal(chart, source, domain, line);
            warn_of_history(chart, source, line);
            if restart_shows[domain] {
                warn_of_restart(chart, source, domain, line);
            }
        }
        chart[source].transitions = lines;
    }
}

/// The state below which everything exits, by the file's rules.
fn domain(chart: &Chart, source: StateId, line: &Transition) -> StateId {
    let is_xstate = chart.dialect == Dialect::XState;
    let may_stay = |state: StateId| is_xstate || chart[state].is_composite();
    let lies_inside = |target: &Target| {
        chart.is_above(source, target.state) || (is_xstate && *target == source.into())
    };
    if line.is_internal && may_stay(source) && line.targets.iter().all(lies_inside) {
        return source;
    }
    let common = line.targets.iter().fold(source, |common, it| chart.common(common, it.state));
    let exits = common == source || line.targets.iter().any(|target| target.state == common);
    chart.upwards(common).skip(usize::from(exits)).find(|&state| may_stay(state)).unwrap_or(ROOT)
}

/// `None` if nothing exits.
fn goal(chart: &Chart, source: StateId, domain: StateId, line: &Transition) -> Option<Goal> {
    let below: Vec<_> = line.targets.iter().copied().filter(|it| it.state != domain).collect();
    let plain = |top, below| Some(Goal { within: false, top, below, stays: domain });
    let within = |below| Some(Goal { within: true, top: domain.into(), below, stays: domain });
    if chart[domain].kind == Kind::Parallel {
        // All its regions restart, which they do here only together with it.
        let stays = chart[domain].parent.unwrap_or(ROOT);
        return Some(Goal { within: false, top: domain.into(), below, stays });
    }
    let Some(&first) = below.first() else {
        return within(below).filter(|_| chart[domain].is_composite());
    };
    let child = chart.child_towards(domain, first.state);
    let is_child_inactive = source != domain && !chart.holds(child, source);
    let may_hold = line.trigger.is_always() && source == domain;
    match below[..] {
        // SCXML takes such a line again and again, and XState only until nothing changes.
        _ if may_hold && chart.dialect == Dialect::Scxml => within(below),
        [only] if only.state == child || is_child_inactive || may_hold => plain(only, Vec::new()),
        _ => plain(child.into(), below),
    }
}

fn warn_of_history(chart: &Chart, source: StateId, line: &mut Transition) {
    let stays_in_file =
        |state| chart.is_above(state, source) || (state == source && line.is_internal);
    let found = line.targets.iter().find(|it| it.history.is_some() && stays_in_file(it.state));
    if let Some(target) = found {
        line.warn(format!(
            "this leaves {} and resumes what is active now, where {} stays in it and resumes \
             what was active when it was last left",
            quote(&chart[target.state].name),
            chart.dialect.name()
        ));
        // The analysis would say the same again.
        line.remarks.allowed.push("self_history");
    }
}

fn warn_of_restart(chart: &Chart, source: StateId, domain: StateId, line: &mut Transition) {
    let names_root = line.targets.iter().any(|target| target.state == ROOT);
    let restarts_root = if source == ROOT { !line.is_internal } else { names_root };
    if chart[domain].kind == Kind::Parallel {
        let name = quote(&chart[domain].name);
        line.warn(format!(
            "this exits and enters {name} itself, where XState restarts only its regions"
        ));
    } else if restarts_root && chart.dialect == Dialect::XState {
        line.warn("the root stays active, where XState enters it again");
    }
}
