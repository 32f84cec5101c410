//! In the file, a state that becomes done queues an event. Here `done` is a condition of that
//! state. A `done` line is used where that comes to the same, and elsewhere the event is raised.

use std::collections::HashSet;

use super::listeners::{Listeners, stems};
use super::marks::Marks;
use crate::import::model::{Action, Chart, Depth, Dialect, Kind, ROOT, StateId, Trigger};

pub fn announce(chart: &mut Chart) {
    for state in chart.ids() {
        chart.event_hints.insert(chart.done_event(state), format!("{} done", chart[state].name));
    }
    let listeners = Listeners::new(chart);
    let is_heard: Vec<_> = chart.ids().map(|state| is_heard(chart, &listeners, state)).collect();
    let false_finals = false_finals(chart);
    let obstacles = Obstacles::new(chart, &is_heard, &false_finals);

    let mut raises = vec![None; chart.states.len()];
    for state in chart.ids().filter(|&state| is_heard[state]) {
        let event = chart.done_event(state);
        let line = listeners.sole(chart, state, &event).filter(|&index| {
            !chart[state].transitions[index].targets.is_empty() && !obstacles.bar(chart, state)
        });
        match line {
            Some(index) => chart[state].transitions[index].trigger = Trigger::Done,
            None => raises[state] = finals_needed(chart, state),
        }
    }
    for state in chart.ids() {
        if chart[state].kind == Kind::Final {
            raise_on_entry(chart, state, &raises);
        }
    }
    for state in chart.ids() {
        if false_finals[state] {
            chart[state].kind = Kind::Plain;
        }
    }
}

/// How many final states are active when the state is done. `None` if it never is.
pub fn finals_needed(chart: &Chart, state: StateId) -> Option<usize> {
    let mut children = chart[state].children.iter();
    match chart[state].kind {
        Kind::Final => Some(1),
        Kind::Parallel => children.map(|&region| finals_needed(chart, region)).sum(),
        Kind::Plain => children.any(|&child| chart[child].kind == Kind::Final).then_some(1),
    }
}

fn is_heard(chart: &Chart, listeners: &Listeners, state: StateId) -> bool {
    state != ROOT
        && chart[state].kind != Kind::Final
        && finals_needed(chart, state).is_some()
        && (listeners.is_named(&chart.done_event(state))
            || listeners.wildcards.at(state).anywhere())
}

/// Marks the final states that must become plain ones: a `final` has no handlers, is no region,
/// and leaves no record for history.
fn false_finals(chart: &Chart) -> Vec<bool> {
    let depths: HashSet<_> =
        chart.histories.iter().map(|it| (it.parent, it.depth == Depth::Deep)).collect();
    let is_false = |state: StateId| {
        let Some(parent) = chart[state].parent.filter(|&parent| parent != ROOT) else {
            return false;
        };
        chart.is_region(state)
            || !chart[state].transitions.is_empty()
            || depths.contains(&(parent, false))
            || chart.upwards(parent).any(|above| above != ROOT && depths.contains(&(above, true)))
    };
    chart.ids().map(|state| chart[state].kind == Kind::Final && is_false(state)).collect()
}

/// What could come between a state being done and its event being taken.
struct Obstacles {
    has_queued_events: bool,
    always: Marks,
    heard: Marks,
    false_finals: Marks,
    /// `done.state.a` in SCXML also matches the event of a state `a.b`.
    stems: HashSet<String>,
}

impl Obstacles {
    fn new(chart: &Chart, is_heard: &[bool], false_finals: &[bool]) -> Self {
        let queues = |action: &Action| match action {
            Action::Send(send) => send.delay.is_none(),
            _ => matches!(action, Action::Raise(_)),
        };
        let mut shorter = HashSet::new();
        for state in chart.ids().filter(|&it| is_heard[it] && chart.dialect == Dialect::Scxml) {
            let id = &chart[state].id;
            shorter.extend(stems(id).filter(|stem| stem != id).map(str::to_owned));
        }
        Self {
            has_queued_events: chart.states.iter().any(|state| state.has_action(queues)),
            always: Marks::new(chart, |state| state.has_trigger(Trigger::is_always)),
            heard: Marks::of(chart, is_heard),
            false_finals: Marks::of(chart, false_finals),
            stems: shorter,
        }
    }

    fn bar(&self, chart: &Chart, state: StateId) -> bool {
        let (always, heard) = (self.always.at(state), self.heard.at(state));
        self.has_queued_events
            || always.itself
            || always.outside()
            || heard.beside
            || (heard.above && chart.is_region(state))
            || (chart[state].kind == Kind::Parallel && (always.below || heard.below))
            || self.false_finals.at(state).below
            || self.stems.contains(&chart[state].id)
    }
}

/// `raises` has `finals_needed` for each state whose event must be raised.
fn raise_on_entry(chart: &mut Chart, end: StateId, raises: &[Option<usize>]) {
    let is_done_with_it =
        |&state: &StateId| chart[end].parent == Some(state) || chart[state].kind == Kind::Parallel;
    let states: Vec<_> = chart.upwards(end).skip(1).take_while(is_done_with_it).collect();
    for state in states {
        let Some(regions) = raises[state] else { continue };
        if chart[state].kind == Kind::Parallel {
            chart[state].counts_regions = true;
            chart[end].entry.push(Action::CountRegion { parallel: state, regions });
            chart[end].exit.push(Action::UncountRegion(state));
        } else {
            let event = chart.done_event(state);
            chart[end].entry.push(Action::Raise(event));
        }
    }
}
