//! Most cases are a machine's body in which `/*!*/` stands before each state or line to be reported.

mod constants;
mod dead_timer;
mod endless;
mod faults;
mod random;
mod random_patterns;
mod self_history;
mod shadowed;
mod size;
mod unreachable;

use super::shadowed::Shadow;
use crate::Reading;
use crate::Verdict;
use crate::diagnostics::Severity;
use crate::model::{Attrs, Chart, LineId, Lint, StateId};

struct Findings {
    unreachable: Vec<StateId>,
    shadows: Vec<Shadow>,
    cycles: Vec<Vec<LineId>>,
}

impl Findings {
    fn of(chart: &Chart) -> Self {
        let (shadows, cycles) = (super::shadowed::find(chart), super::endless::find(chart));
        Self { unreachable: super::unreachable::find(chart), shadows, cycles }
    }
}

fn read(machine: &str) -> Reading {
    crate::read(machine.parse().unwrap(), &[])
}

fn chart_of(reading: &Reading) -> &Chart {
    match &reading.verdict {
        Verdict::Valid(chart) => chart,
        Verdict::Faulty(chart) => chart,
        _ => panic!("this is no whole machine"),
    }
}

/// How many errors are not those of the analyses.
fn other_errors(reading: &Reading) -> usize {
    let is_lint = |code| Lint::ALL.iter().any(|lint| lint.name() == code);
    reading.diagnostics.iter().filter(|diagnostic| !is_lint(diagnostic.code)).count()
}

/// Runs a test on a machine, its findings, and how many other errors it has.
fn analyse<T>(machine: &str, test: impl FnOnce(&Chart, Findings, usize) -> T) -> T {
    let reading = read(machine);
    test(chart_of(&reading), Findings::of(chart_of(&reading)), other_errors(&reading))
}

fn read_marked(attrs: &str, body: &str) -> Reading {
    let event = if body.starts_with("event") { "" } else { "event Event;" };
    read(&format!("{attrs} machine Root {{ {event} {} }}", body.replace("/*!*/", "#[doc]")))
}

fn is_marked(reading: &Reading, attrs: &Attrs) -> bool {
    !reading.user_code.attrs[attrs.id].forwarded.is_empty()
}

/// Checks that just the marked states and lines are reported, beside `faults` other errors.
#[track_caller]
fn expect_beside(faults: usize, attrs: &str, body: &str) {
    let reading = read_marked(attrs, body);
    let (chart, findings) = (chart_of(&reading), Findings::of(chart_of(&reading)));
    let state = |id: StateId| chart[id].name.to_string();
    let line =
        |id: LineId| format!("{}: {} (line {})", state(chart[id].state), chart[id].head, id.0);
    let states = chart.states.iter().filter(|it| is_marked(&reading, &it.attrs));
    let lines = chart.lines.iter().filter(|it| is_marked(&reading, &it.attrs));
    let marked: Vec<_> = states.map(|it| state(it.id)).chain(lines.map(|it| line(it.id))).collect();

    let starts = findings.cycles.iter().map(|cycle| cycle[0]);
    let mut lines: Vec<_> = findings.shadows.iter().map(|it| it.line).chain(starts).collect();
    lines.sort_unstable();
    let states = findings.unreachable.into_iter().map(state);
    let found: Vec<_> = states.chain(lines.into_iter().map(line)).collect();
    assert_eq!(found, marked, "found, and marked, in: {body}");
    assert_eq!(other_errors(&reading), faults, "other errors in: {body}");
}

#[track_caller]
fn expect(body: &str) {
    expect_beside(0, "", body);
}

/// The same, for charts whose states are there only to be targets.
#[track_caller]
fn expect_of_lines(body: &str) {
    expect_beside(0, "#[hsm(allow(unreachable))]", body);
}

/// The message and help of each warning. The chart must be valid, and draw no other diagnostic.
#[track_caller]
fn warnings(lint: Lint, reading: &Reading) -> Vec<String> {
    assert!(matches!(reading.verdict, Verdict::Valid(_)), "{}", reading.diagnostics[0].message);
    let mut texts = Vec::new();
    for warning in &reading.diagnostics {
        assert_eq!((warning.code, &warning.severity), (lint.name(), &Severity::Warning));
        texts.push(format!("{}\n{}", warning.message, warning.help.as_ref().unwrap()));
    }
    texts
}
