//! Warns where a rule of `hsm!` differs from the file's, and this chart can tell.

use std::collections::HashSet;

use super::marks::Marks;
use crate::import::model::{Chart, Delay, Dialect, Kind, ROOT, StateId, Transition, Trigger};
use crate::import::note::Note;

pub fn warn(chart: &mut Chart) {
    let survey = Survey::new(chart);
    for state in chart.ids() {
        for index in 0..chart[state].transitions.len() {
            let line = &chart[state].transitions[index];
            let messages: Vec<_> =
                RULES.iter().filter_map(|it| it(chart, &survey, state, line)).collect();
            messages.into_iter().for_each(|it| chart[state].transitions[index].warn(it));
        }
        let warning = skipped_initial_actions(chart, &survey, state);
        chart[state].remarks.warnings.extend(warning);
    }
    let warning = late_exit_of_root(chart);
    chart[ROOT].remarks.warnings.extend(warning);
}

type Rule = fn(&Chart, &Survey, StateId, &Transition) -> Option<String>;

const RULES: &[Rule] =
    &[always_without_goal, always_of_parent, always_that_stays, tied_timers, within_and_initial];

/// What the rules need to know of the whole chart.
struct Survey {
    always: Marks,
    histories: Marks,
    timers: HashSet<(StateId, u64)>,
}

impl Survey {
    fn new(chart: &Chart) -> Self {
        let mut has_history = vec![false; chart.states.len()];
        chart.histories.iter().for_each(|history| has_history[history.parent] = true);
        let timers = chart.ids().flat_map(|state| {
            chart[state].transitions.iter().filter_map(move |line| Some((state, duration(line)?)))
        });
        Self {
            always: Marks::new(chart, |state| state.has_trigger(Trigger::is_always)),
            histories: Marks::of(chart, &has_history),
            timers: timers.collect(),
        }
    }
}

fn duration(line: &Transition) -> Option<u64> {
    match line.trigger {
        Trigger::After(Delay::Milliseconds(duration)) => Some(duration),
        _ => None,
    }
}

fn always_without_goal(chart: &Chart, _: &Survey, _: StateId, line: &Transition) -> Option<String> {
    (line.trigger.is_always() && line.goal.is_none()).then(|| {
        let dialect = chart.dialect.name();
        format!("this leads nowhere, so it is tried in each `update`, where {dialect} tries it after each step")
    })
}

fn always_of_parent(
    chart: &Chart,
    survey: &Survey,
    state: StateId,
    line: &Transition,
) -> Option<String> {
    (line.trigger.is_always() && survey.always.at(state).below).then(|| {
        let dialect = chart.dialect.name();
        format!("this goes before the `always` lines of the states inside, where {dialect} tries those first")
    })
}

fn always_that_stays(
    chart: &Chart,
    _: &Survey,
    state: StateId,
    line: &Transition,
) -> Option<String> {
    let is_judged = line.trigger.is_always() && chart.dialect == Dialect::XState;
    let goal = line.goal.as_ref().filter(|_| is_judged)?;
    let can_be_active = |other| {
        chart.holds(other, state)
            || chart.holds(state, other)
            || chart.lie_side_by_side(state, other)
    };
    let message = if !goal.within && chart.is_above(state, goal.top.state) {
        "this does nothing while its target is active, where XState enters that again"
    } else if line.targets.iter().all(|target| can_be_active(target.state)) {
        "this can return to its own state, and then repeats while its guard holds, \
         where XState stops once nothing changes"
    } else {
        return None;
    };
    Some(message.to_owned())
}

fn tied_timers(
    chart: &Chart,
    survey: &Survey,
    state: StateId,
    line: &Transition,
) -> Option<String> {
    let duration = duration(line)?;
    chart.upwards(state).skip(1).any(|above| survey.timers.contains(&(above, duration))).then(|| {
        let dialect = chart.dialect.name();
        format!("a state above has the same delay; in a tie this fires first, where in {dialect} that does")
    })
}

fn within_and_initial(chart: &Chart, _: &Survey, _: StateId, line: &Transition) -> Option<String> {
    let goal = line.goal.as_ref().filter(|goal| goal.within && goal.below.is_empty())?;
    let initial = chart[goal.stays].initial.first()?;
    let message = if initial.targets[0].state == goal.stays {
        "this finds no record of the history that `initial` names, where XState uses the last one"
    } else if !initial.actions.is_empty() {
        "this runs the actions of `initial`, where XState does not"
    } else {
        return None;
    };
    Some(message.to_owned())
}

fn skipped_initial_actions(chart: &Chart, survey: &Survey, state: StateId) -> Option<Note> {
    let initial = chart[state].initial.first().filter(|line| !line.actions.is_empty())?;
    let may_be_skipped = chart.is_region(state) || survey.histories.at(state).above;
    let message = "these actions run each time that `initial` decides, where XState skips them \
                   after history, and beside a region that a transition names";
    (may_be_skipped && chart.dialect == Dialect::XState).then(|| Note::new(initial.at, message))
}

fn late_exit_of_root(chart: &Chart) -> Option<Note> {
    let root = &chart[ROOT];
    let can_end = root.children.iter().any(|&child| chart[child].kind == Kind::Final);
    let message = "the machine's own exit runs only in `stop`, where XState runs it as it ends";
    (can_end && !root.exit.is_empty()).then(|| Note::new(root.at, message))
}
