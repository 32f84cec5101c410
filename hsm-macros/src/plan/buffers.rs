//! Where offering a buffered event again cannot make a difference.

use hsm_chart::model::{Body, Chart, Line, Pass};

use super::kinds::EventKinds;

/// For each state, whether buffered events need their turn after an update pass while it is active.
/// They do not if nothing but the active states decides what becomes of them: they have had a turn in
/// these states, or were buffered in them, and nothing would notice another.
pub fn polls_buffers(chart: &Chart, kinds: &EventKinds) -> Vec<bool> {
    let has_trace = !chart.settings.traces.is_empty();
    let has_buffer = chart.first_buffer().is_some();
    let mut polls = vec![has_trace && has_buffer; chart.states.len()];
    for takers in &kinds.takers {
        if !takers.iter().any(|&(line, _)| matches!(chart[line].body, Body::Buffer(_))) {
            continue;
        }
        for &(line, _) in takers {
            polls[chart[line].state] |= !is_steady(chart, &chart[line]);
        }
    }
    // Each delivery is followed by another round of `always` and `done` lines.
    for line in &chart.lines {
        let runs_code = line.condition.is_some() || line.choice().is_some();
        polls[line.state] |= has_buffer && runs_code && line.pass() == Some(Pass::Settle);
    }
    let own = polls.clone();
    for state in &chart.states {
        for &above in &state.path {
            polls[state.id] |= own[above];
            polls[above] |= own[state.id];
        }
    }
    polls
}

/// Whether the line is sure to handle an event that fits its pattern, or else runs no code.
fn is_steady(chart: &Chart, line: &Line) -> bool {
    let runs_code = matches!(&line.body, Body::Buffer(duration) if !duration.is_constant || chart.reads_variable(line.state, &duration.code));
    line.condition.is_none()
        && line.choice().is_none()
        && !line.heeds_cooldown
        && !line.can_pass()
        && !line.can_fail
        && !runs_code
}
