//! `dead_timer`: a timer that can never fire, because nothing starts it or another always exits its
//! state first.

use super::allow::{add_help, line_allows};
use crate::diagnostics::{Diagnostics, Severity};
use crate::model::{Chart, Field, Kind, Line, Lint, Pass, Stacking, Trigger};

/// A timer whose duration is a literal.
#[derive(Clone, Copy)]
pub struct Timed<'c> {
    pub line: &'c Line,
    duration: f64,
}

pub fn timers_can_fire(chart: &Chart, diagnostics: &mut Diagnostics) {
    for (dead, by) in &find(chart) {
        let message = format!(
            "this timer can never fire: `{}` of `{}` always exits `{}` first",
            by.line.head, chart[by.line.state].name, chart[dead.line.state].name
        );
        let fix = if dead.duration == by.duration {
            "move this timer above the other, make it shorter, or remove it"
        } else {
            "make this timer shorter than the other, or remove it"
        };
        let warning = diagnostics.add(Severity::Warning, &dead.line.at, &message);
        add_help(warning, Lint::DeadTimer, fix, fix);
    }
    for line in &chart.lines {
        let Some(Field { name, .. }) = chart.named_timer(line) else { continue };
        if !may_be_started(chart, line, &name.text) && !line_allows(chart, line, Lint::DeadTimer) {
            let message = format!("this timer can never fire: nothing starts `{name}`");
            let fix = format!("call `{name}.start(..)`, or write `after` to count from the entry");
            let warning = diagnostics.add(Severity::Warning, &line.at, &message);
            add_help(warning, Lint::DeadTimer, &fix, &fix);
        }
    }
}

/// Whether any code that sees a `timer` names it, besides the block that runs when it fires.
fn may_be_started(chart: &Chart, timer: &Line, name: &str) -> bool {
    for state in &chart.states[timer.state.0..=chart[timer.state].last.0] {
        let mut code = chart.blocks_of(state.id);
        for field in chart.lets(state.id) {
            code.extend(&field.value);
        }
        for line in chart.initials(state.id).iter().chain(chart.handlers(state.id)) {
            code.append(&mut line.deciding_code());
        }
        let own = timer.block().map(|block| block.id);
        if code.iter().any(|code| code.is_faulty || (Some(code.id) != own && code.words.has(name)))
        {
            return true;
        }
    }
    false
}

/// Each dead timer, and the one that comes before it.
pub fn find(chart: &Chart) -> Vec<(Timed<'_>, Timed<'_>)> {
    let mut first_exits: Vec<Option<Timed<'_>>> = vec![None; chart.states.len()];
    for line in &chart.lines {
        let (Some(timer), Some(goal)) = (timed(line), line.jump()) else { continue };
        let exits = chart[chart.scope(line.state, goal)].is_above(line.state);
        if exits
            && !line.can_fail
            && goal.stacking != Stacking::Push
            && !line.attrs.is_conditional()
        {
            keep_shortest(&mut first_exits[line.state], timer);
        }
    }

    let (mut dead, may_be_younger) = (Vec::new(), may_be_younger_than_a_descendant(chart));
    for line in &chart.lines {
        let Some(timer) = timed(line) else { continue };
        let mut first = None;
        for &state in chart[line.state].path.iter().rev() {
            let Some(exit) = first_exits[state] else { continue };
            if comes_before(exit, timer) && (state == line.state || !may_be_younger[state]) {
                keep_shortest(&mut first, exit);
            }
        }
        match first {
            Some(first) if !line_allows(chart, line, Lint::DeadTimer) => dead.push((timer, first)),
            _ => {}
        }
    }
    dead
}

fn timed(line: &Line) -> Option<Timed<'_>> {
    Some(Timed { line, duration: line.timer()?.value?.max(0.0) })
}

fn keep_shortest<'c>(shortest: &mut Option<Timed<'c>>, timer: Timed<'c>) {
    if shortest.is_none_or(|shortest| timer.duration < shortest.duration) {
        *shortest = Some(timer);
    }
}

/// `exit` is in the timer's state or above it. In a tie a child wins, and then the earlier line.
fn comes_before(exit: Timed<'_>, timer: Timed<'_>) -> bool {
    if exit.duration == timer.duration {
        return exit.line.state == timer.line.state && exit.line.id < timer.line.id;
    }
    // The machine's time may be `f32`.
    (exit.duration as f32) < (timer.duration as f32)
}

/// What a late timer enters, itself or by the settling after it, starts with the excess as its age.
/// If the timer is outside a state that stays, that may be more than the state's own age.
fn may_be_younger_than_a_descendant(chart: &Chart) -> Vec<bool> {
    let has_timer_outside = has_timer_outside(chart);
    let queues_events = chart.keeps_events() || chart.first_raising_block().is_some();
    let mut may_be_younger = vec![false; chart.states.len()];
    for line in &chart.lines {
        let settles = line.pass() == Some(Pass::Settle)
            || line.is_catch()
            || (queues_events && matches!(line.trigger, Trigger::On { .. }));
        for goal in &line.goals {
            let path = &chart[goal.target()].path;
            for &stays in &path[..path.len() - usize::from(!goal.within)] {
                may_be_younger[stays] |= match line.is_timed() {
                    true => chart[line.state].is_above(stays),
                    false if !settles => false,
                    false => {
                        has_timer_outside[stays] && !chart.exclude_each_other(line.state, stays)
                    }
                };
            }
        }
    }
    may_be_younger
}

/// For each state, whether there is a timer above it, or in a region beside it.
fn has_timer_outside(chart: &Chart) -> Vec<bool> {
    let (mut own, mut inside) = (vec![0_usize; chart.states.len()], vec![0; chart.states.len()]);
    for line in &chart.lines {
        if line.is_timed() {
            own[line.state] += 1;
            for &holder in &chart[line.state].path {
                inside[holder] += 1_usize;
            }
        }
    }
    let mut outside = vec![false; chart.states.len()];
    for state in &chart.states {
        let Some(parent) = state.parent else { continue };
        let is_region = chart[parent].kind == Kind::Parallel;
        outside[state.id] =
            outside[parent] || own[parent] > 0 || (is_region && inside[parent] > inside[state.id]);
    }
    outside
}
