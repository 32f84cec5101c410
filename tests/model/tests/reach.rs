//! Random walks are worth little unless they get somewhere.

use std::collections::BTreeSet;

use fastrand::Rng;
use hsm_model::chart::{Body, Chart, Goal, Trigger, Value};
use hsm_model::{Interpreter, Limit, Reply, Rule, World, generate, is_clockwork, next_call};

#[test]
fn walks_reach_most_states_and_lines_and_every_reply() {
    let (mut states, mut entered, mut lines, mut ran, mut cut_short) = (0, 0, 0, 0, 0);
    let mut replies = BTreeSet::new();
    for seed in 0..60 {
        let chart = generate(seed);
        let mut interpreter = Interpreter::new(&chart, World::new(seed));
        let mut rng = Rng::with_seed(seed);
        for _ in 0..200 {
            match interpreter.call(next_call(&mut rng, &interpreter)) {
                Ok(Reply::Failed(_)) if !interpreter.lagged => false,
                Ok(reply) if !interpreter.lagged => replies.insert(reply),
                _ => {
                    cut_short += 1;
                    break;
                }
            };
        }
        states += chart.states.len();
        entered += interpreter.coverage.entered.len();
        lines += chart.states.iter().map(|state| state.handlers.len()).sum::<usize>();
        ran += interpreter.coverage.handlers.len();
    }
    let report = format!("{entered}/{states} states, {ran}/{lines} lines, {cut_short} cut short");
    println!("{report}");
    assert!(entered * 10 > states * 7 && ran * 10 > lines * 4 && cut_short < 15, "{report}");
    assert!(replies.contains(&Reply::Full) && replies.len() == 12, "{replies:?}");
}

#[test]
fn charts_have_parts_of_every_shape() {
    let mut counts = [0; 6];
    for chart in (0..40).map(generate) {
        for (host, state) in chart.states.iter().enumerate() {
            let Some(part) = state.part else { continue };
            let lets = state.lets.iter().filter(|(field, _)| field.origin == Some(host));
            let shapes = [
                chart.origin(host).is_some(),
                part.first_child != state.children[0],
                part.params > 0,
                lets.count() > part.params,
                state.handlers.iter().any(|handler| handler.origin == Some(host)),
                state.enter.iter().chain(&state.exit).any(|hook| hook.origin == Some(host)),
            ];
            for (count, has_shape) in counts.iter_mut().zip(shapes) {
                *count += usize::from(has_shape);
            }
        }
    }
    assert!(
        !counts.contains(&0),
        "nested, with added children, parameters, lets, handlers, hooks: {counts:?}"
    );
}

/// The rules that the quick run's walks meet in those of its charts that `is_wanted` accepts.
fn rules_met(is_wanted: fn(u64) -> bool) -> BTreeSet<Rule> {
    let mut rules = BTreeSet::new();
    for seed in (0..40).filter(|&seed| is_wanted(seed)) {
        let chart = generate(seed);
        for walk in 0..4 {
            let mut rng = Rng::with_seed(seed * 4 + walk);
            let mut interpreter = Interpreter::new(&chart, World::new(rng.u64(..)));
            let limit =
                (0..200).find_map(|_| match interpreter.call(next_call(&mut rng, &interpreter)) {
                    Ok(_) if !interpreter.lagged => None,
                    result => Some(result),
                });
            rules.append(&mut interpreter.coverage.rules);
            if limit.is_some_and(|result| result != Err(Limit::Queue)) {
                break;
            }
        }
    }
    rules
}

#[test]
fn walks_meet_every_rule() {
    let met = rules_met(|_| true);
    let missed: Vec<_> = Rule::ALL.iter().filter(|rule| !met.contains(rule)).collect();
    assert!(missed.is_empty(), "{missed:?}");
}

#[test]
fn clockwork_charts_suspend_and_wake_in_late_steps() {
    let met = rules_met(is_clockwork);
    for rule in
        [Rule::LateSuspend, Rule::LateWake, Rule::NestedStackSuspended, Rule::ParallelSuspended]
    {
        assert!(met.contains(&rule), "{rule:?}");
    }
}

#[test]
fn each_two_settings_that_change_a_whole_machine_come_together_and_apart() {
    let settings = |it: Chart| [it.has_errors, it.is_async, it.lends_events, it.drops_overflow];
    let charts: Vec<_> = (0..40).map(generate).map(settings).collect();
    for first in 0..4 {
        for second in 0..first {
            let pairs: BTreeSet<_> = charts.iter().map(|it| (it[first], it[second])).collect();
            assert_eq!(pairs.len(), 4, "settings {second} and {first}");
        }
    }
}

#[test]
fn parts_have_each_kind_of_line() {
    let mut counts = [0; 13];
    for chart in (0..40).map(generate) {
        for (count, found) in counts.iter_mut().zip(in_parts(&chart)) {
            *count += usize::from(found);
        }
    }
    assert!(
        !counts.contains(&0),
        "push, pop, choice, for, buffer, cooldown, two suspends, two wakes, \
         timer, catch, ?, await, move: {counts:?}"
    );
}

fn in_parts(chart: &Chart) -> [bool; 13] {
    let lines = || chart.handlers().filter(|line| line.origin.is_some());
    let goals = || lines().flat_map(|line| line.goals());
    let probes = || lines().filter_map(|line| line.condition.as_ref()).map(|it| &it.probe);
    let mut arguments = lines().flat_map(|line| line.places()).flat_map(|place| &place.args);
    [
        goals().any(|goal| matches!(goal, Goal::Push(_))),
        goals().any(|goal| matches!(goal, Goal::Pop)),
        lines().any(|line| matches!(line.body, Body::Choice(..))),
        lines().any(|line| matches!(line.trigger, Trigger::When(Some(_)))),
        lines().any(|line| matches!(line.body, Body::Buffer(_))),
        chart
            .states
            .iter()
            .enumerate()
            .any(|(id, it)| it.cooldown.is_some() && chart.origin(id).is_some()),
        chart.states.iter().any(|state| state.suspend.len() == 2),
        chart.states.iter().any(|state| state.wake.len() == 2),
        lines().any(|line| matches!(line.trigger, Trigger::Timer(_))),
        lines().any(|line| matches!(line.trigger, Trigger::Catch(_))),
        probes().any(|probe| probe.may_fail),
        probes().any(|probe| probe.awaits),
        arguments.any(|argument| matches!(argument, Value::Moved(_))),
    ]
}
