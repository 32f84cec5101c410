//! What the analyses report in random charts, held against an interpreter that shares no code with them.

use std::collections::BTreeMap;

use fastrand::Rng;
use hsm_model::chart::{Body, Inner, Trace, Trigger, Value};
use hsm_model::{
    Call, Coverage, Entry, Interpreter, Limit, Rule, Step, World, generate_without_parts,
    next_call, source,
};

use super::{Findings, analyse};
use crate::check::analyses::{dead_timer, self_history};
use crate::model::{Chart, Goal, Line, LineId};

const CALLS: usize = 60;

/// Strips some conditions, and turns `always_percent` of the jumps into `always` lines.
fn faulty_chart(seed: u64, always_percent: u32) -> hsm_model::Chart {
    let (mut chart, mut rng) = (generate_without_parts(seed), Rng::with_seed(!seed));
    // A full queue would end a cycle that raises events before the limit on settling does.
    chart.queue = Some(usize::MAX);
    chart.drops_overflow = false;
    chart.trace = Some(Trace::Steps);
    for state in &mut chart.states {
        for line in &mut state.initials {
            let odds = if matches!(line.inner, Inner::History(_)) { 2 } else { 5 };
            line.condition.take_if(|_| rng.u32(..odds) == 0);
        }
        for line in state.handlers.iter_mut().filter(|line| matches!(line.body, Body::Jump(..))) {
            if rng.u32(..100) < always_percent {
                line.trigger = Trigger::Always;
            }
            let may_go = !matches!(line.trigger, Trigger::When(_)) && always_percent > 0;
            line.condition.take_if(|_| may_go && rng.bool());
        }
    }
    chart
}

/// Turns about half of the jumps into timers.
fn timed_chart(seed: u64) -> hsm_model::Chart {
    let (mut chart, mut rng) = (faulty_chart(seed, 0), Rng::with_seed(seed));
    for line in chart.states.iter_mut().flat_map(|state| &mut state.handlers) {
        if matches!(line.body, Body::Jump(..)) && rng.bool() {
            (line.trigger, line.condition) = (Trigger::After(Value::Constant(rng.u32(1..5))), None);
        }
    }
    chart
}

/// Runs a test on each small chart and its findings.
fn each_chart(
    seeds: std::ops::Range<u64>,
    make: impl Fn(u64) -> hsm_model::Chart,
    mut test: impl FnMut(u64, &hsm_model::Chart, &Chart, Findings),
) {
    for seed in seeds {
        let model = make(seed);
        if model.states.len() < 50 {
            analyse(&source::machine(&model), |chart, findings, other_errors| {
                assert_eq!(other_errors, 0, "seed {seed}");
                test(seed, &model, chart, findings);
            });
        }
    }
}

/// Makes random calls until a limit is passed, and shows each one's result to `watch`.
fn walk(
    model: &hsm_model::Chart,
    seed: u64,
    forces: bool,
    mut watch: impl FnMut(&Interpreter<'_>, Option<Limit>),
) {
    let (mut machine, mut rng) = (Interpreter::new(model, World::new(seed)), Rng::with_seed(seed));
    for _ in 0..CALLS {
        let call = match next_call(&mut rng, &machine) {
            Call::Force(_) if !forces => Call::Update(1),
            Call::Handle(_) if forces && rng.u32(..4) == 0 => {
                Call::Force(rng.usize(..model.states.len()))
            }
            call => call,
        };
        let limit = machine.call(call).err();
        watch(&machine, limit);
        if limit.is_some() || machine.lagged {
            return;
        }
    }
}

/// Whether any of the line ran, if only its condition.
fn has_run(chart: &Chart, coverage: &Coverage, line: LineId) -> bool {
    let line = &chart[line];
    let key = |lines: &[Line]| (line.state.0, line.id.0 - lines[0].id.0);
    if line.is_initial() {
        return coverage.initials.contains(&key(chart.initials(line.state)));
    }
    let ran = if line.condition.is_some() { &coverage.tried } else { &coverage.handlers };
    ran.contains(&key(chart.handlers(line.state)))
}

#[test]
fn no_unreachable_state_is_entered_without_force() {
    let (mut reports, mut with_catch) = (0, 0);
    each_chart(
        0..400,
        |seed| faulty_chart(seed, 0),
        |seed, model, _, findings| {
            if findings.unreachable.is_empty() || !findings.cycles.is_empty() {
                return;
            }
            reports += findings.unreachable.len();
            let mut catch_has_moved = false;
            walk(model, seed, false, |Interpreter { coverage, .. }, _| {
                catch_has_moved = coverage.rules.contains(&Rule::CatchMovesForHandler);
                let entered =
                    findings.unreachable.iter().find(|it| coverage.entered.contains(&it.0));
                assert_eq!(entered, None, "seed {seed}:\n{}", source::machine(model));
            });
            with_catch += usize::from(catch_has_moved);
        },
    );
    assert!(reports >= 100, "only {reports} states were reported");
    assert!(with_catch >= 3, "only {with_catch} walks took the jump of a `catch`");
}

#[test]
fn no_shadowed_line_runs_even_with_force() {
    let mut reports = BTreeMap::new();
    each_chart(
        1_000..1_200,
        |seed| faulty_chart(seed, 8),
        |seed, model, chart, findings| {
            if findings.shadows.is_empty() || !findings.cycles.is_empty() {
                return;
            }
            findings
                .shadows
                .iter()
                .for_each(|shadow| *reports.entry(shadow.cause).or_insert(0) += 1);
            walk(model, seed, true, |Interpreter { coverage, .. }, _| {
                let ran =
                    findings.shadows.iter().find(|shadow| has_run(chart, coverage, shadow.line));
                let ran = ran.map(|shadow| (shadow.line, shadow.cause));
                assert_eq!(ran, None, "seed {seed}:\n{}", source::machine(model));
            });
        },
    );
    assert!(reports.len() == 7 && reports.values().all(|&count| count >= 3), "only {reports:?}");
}

#[test]
fn a_machine_that_takes_a_line_of_an_endless_cycle_never_settles() {
    let mut entered = 0;
    each_chart(
        2_000..2_070,
        |seed| faulty_chart(seed, 30),
        |seed, model, chart, findings| {
            if findings.cycles.is_empty() {
                return;
            }
            walk(model, seed, true, |Interpreter { coverage, .. }, limit| {
                if findings.cycles.iter().flatten().any(|&line| has_run(chart, coverage, line)) {
                    assert_eq!(
                        limit,
                        Some(Limit::Settling),
                        "seed {seed}:\n{}",
                        source::machine(model)
                    );
                    entered += 1;
                }
            });
        },
    );
    assert!(entered >= 15, "only {entered} cycles were entered");
}

#[test]
fn no_dead_timer_fires() {
    let (mut own, mut inherited) = (0, 0);
    each_chart(3_300..3_450, timed_chart, |seed, model, chart, findings| {
        let dead = dead_timer::find(chart);
        if dead.is_empty() || !findings.cycles.is_empty() {
            return;
        }
        let mut beaten = BTreeMap::new();
        walk(model, seed, true, |Interpreter { coverage, .. }, _| {
            for (timer, by) in &dead {
                let has_fired = has_run(chart, coverage, timer.line.id);
                assert!(
                    !has_fired,
                    "seed {seed}, {}:\n{}",
                    timer.line.head,
                    source::machine(model)
                );
                if has_run(chart, coverage, by.line.id) {
                    beaten.insert(timer.line.id, timer.line.state == by.line.state);
                }
            }
        });
        own += beaten.values().filter(|&&is_own| is_own).count();
        inherited += beaten.values().filter(|&&is_own| !is_own).count();
    });
    assert!(own >= 10 && inherited >= 10, "only {own} and {inherited} timers were beaten");
}

/// Whether all goals of the state with that target are reported. A trace does not tell them apart.
fn only_resumes_itself(chart: &Chart, source: usize, target: usize) -> bool {
    let lines = chart.handlers(chart.states[source].id).iter();
    let goals = lines.flat_map(|line| line.goals.iter().map(move |goal| (line, goal)));
    let goals: Vec<_> = goals.filter(|(_, goal)| goal.target().0 == target).collect();
    let is_reported = |(line, goal): &(&Line, &Goal)| {
        goal.places.iter().any(|place| self_history::resumes_only_itself(chart, line, place))
    };
    !goals.is_empty() && goals.iter().all(is_reported)
}

#[test]
fn a_reported_history_resumes_the_state_of_its_line() {
    let mut taken = 0;
    each_chart(
        4_000..4_250,
        |seed| faulty_chart(seed, 0),
        |seed, model, chart, findings| {
            if !findings.cycles.is_empty() {
                return;
            }
            walk(model, seed, true, |machine, _| {
                let mut to_resume = None;
                for entry in &machine.world.log {
                    match *entry {
                        Entry::Step(Step::Transition { source, target, .. }, _) => {
                            assert_eq!(to_resume, None, "seed {seed}:\n{}", source::machine(model));
                            to_resume =
                                only_resumes_itself(chart, source, target).then_some(source);
                        }
                        Entry::Step(Step::Enter(state), _) if to_resume == Some(state) => {
                            (to_resume, taken) = (None, taken + 1);
                        }
                        _ => {}
                    }
                }
                assert_eq!(to_resume, None, "seed {seed}:\n{}", source::machine(model));
            });
        },
    );
    assert!(taken >= 50, "only {taken} such goals were taken");
}
