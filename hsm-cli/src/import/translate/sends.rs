//! Events that the machine sends itself. One that is sent on entry, with a delay, becomes an
//! `after`. Another with a delay starts a `timer` of the root, and one without is raised.

use std::collections::{HashMap, HashSet};
use std::mem::take;

use super::listeners::{Listeners, stems};
use crate::import::model::{
    Action, Chart, Kind, Method, Pattern, ROOT, Role, Send, State, StateId, TimerId, Transition,
    Trigger,
};
use crate::import::note::{Note, quote};

/// One `<cancel>` may have to stop them all.
const MAX_TIMERS: usize = 64;

pub fn schedule(chart: &mut Chart) -> Result<(), Note> {
    let (listeners, cancels) = (Listeners::new(chart), Cancels::new(chart));
    for state in chart.ids().filter(|&state| chart[state].kind != Kind::Final).collect::<Vec<_>>() {
        make_afters(chart, state, &listeners, &cancels);
    }

    let mut rest = Rest::new(chart, listeners)?;
    for state in chart.ids() {
        let mut own = take(&mut chart[state]);
        let lines = own.initial.iter_mut().chain(&mut own.transitions).map(|it| &mut it.actions);
        for actions in [&mut own.entry, &mut own.exit].into_iter().chain(lines) {
            rest.replace(chart, actions, &mut own.remarks.warnings);
        }
        chart[state] = own;
    }
    Ok(())
}

/// How the ids of sends are cancelled.
struct Cancels {
    /// On the exit of a state that sends it on entry, which is what an `after` does.
    on_exit: HashSet<(StateId, String)>,
    elsewhere: HashSet<String>,
}

impl Cancels {
    fn new(chart: &Chart) -> Self {
        let (mut on_exit, mut others) = (HashSet::new(), HashMap::<_, isize>::new());
        for (id, state) in chart.states.iter().enumerate() {
            let sent: HashSet<_> =
                state.entry.iter().filter_map(|it| delayed(it)?.id.as_ref()).collect();
            state.each_action(&mut |action| {
                if let Action::Cancel(name) = action {
                    *others.entry(name).or_default() += 1;
                }
            });
            for action in &state.exit {
                if let Action::Cancel(name) = action {
                    *others.entry(name).or_default() -= isize::from(sent.contains(name));
                    on_exit.insert((id, name.clone()));
                }
            }
        }
        others.retain(|_, count| *count > 0);
        Self { on_exit, elsewhere: others.into_keys().cloned().collect() }
    }
}

fn delayed(action: &Action) -> Option<&Send> {
    match action {
        Action::Send(send) if send.delay.is_some() => Some(send),
        _ => None,
    }
}

fn make_afters(chart: &mut Chart, state: StateId, listeners: &Listeners, cancels: &Cancels) {
    let own = own_events(&chart[state]);
    for action in take(&mut chart[state].entry) {
        let is_cancelled = |send: &Send| {
            send.id.as_ref().is_some_and(|id| cancels.on_exit.contains(&(state, id.clone())))
        };
        let send = delayed(&action).filter(|send| {
            !send.id.as_ref().is_some_and(|id| cancels.elsewhere.contains(id))
                && (is_cancelled(send) || stems(&send.event).any(|stem| own.contains(stem)))
        });
        let Some(send @ Send { at, event, delay: Some(delay), .. }) = send else {
            chart[state].entry.push(action);
            continue;
        };
        let trigger = Trigger::After(*delay);
        // No one else can send the event of XState's own `after`, so that need not be kept.
        let is_private = event.starts_with("xstate.after.");
        if let Some(index) = listeners.sole(chart, state, event).filter(|_| is_private) {
            chart[state].transitions[index].trigger = trigger;
            continue;
        }
        let actions = vec![Action::Raise(event.clone())];
        let mut line = Transition { at: *at, trigger, actions, ..Transition::default() };
        // Even if only this event leaves the state, since the program may send it too.
        if !is_cancelled(send) {
            line.warn(format!(
                "leaving this state stops the timer, where {} would deliver {} all the same",
                chart.dialect.name(),
                quote(event)
            ));
        }
        chart[state].transitions.push(line);
    }
}

fn own_events(state: &State) -> HashSet<String> {
    let patterns = state.transitions.iter().flat_map(|line| line.trigger.patterns());
    patterns.filter_map(Pattern::name).map(str::to_owned).collect()
}

/// Replaces the sends that are left, and all cancels.
struct Rest {
    listeners: Listeners,
    has_raises: bool,
    /// The id and the event of each timer.
    timers: Vec<(Option<String>, String)>,
}

impl Rest {
    fn new(chart: &mut Chart, listeners: Listeners) -> Result<Self, Note> {
        let (mut sends, mut has_raises) = (Vec::new(), false);
        for state in &chart.states {
            state.each_action(&mut |action| {
                sends.extend(delayed(action));
                has_raises |= matches!(action, Action::Raise(_) | Action::CountRegion { .. });
            });
        }
        let mut rest = Self { listeners, has_raises, timers: Vec::new() };
        for send in sends {
            if rest.timer(send) == rest.timers.len() {
                rest.timers.push((send.id.clone(), send.event.clone()));
            }
            if rest.timers.len() > MAX_TIMERS {
                let message =
                    format!("at most {MAX_TIMERS} delayed events can outlast their states");
                return Err(Note::new(send.at, message));
            }
        }
        chart.timers = rest.timers.iter().map(|(_, event)| event.clone()).collect();
        Ok(rest)
    }

    fn timer(&self, send: &Send) -> TimerId {
        let is_its = |(id, event): &(_, _)| *id == send.id && *event == send.event;
        self.timers.iter().position(is_its).unwrap_or(self.timers.len())
    }

    fn replace(&mut self, chart: &mut Chart, actions: &mut Vec<Action>, warnings: &mut Vec<Note>) {
        for mut action in take(actions) {
            match &mut action {
                Action::Send(send) => actions.push(self.send(chart, send, warnings)),
                Action::Cancel(name) => {
                    let has_name = |&timer: &TimerId| self.timers[timer].0.as_ref() == Some(name);
                    actions.extend((0..self.timers.len()).filter(has_name).map(Action::StopTimer));
                }
                Action::If(branches) => {
                    branches.iter_mut().for_each(|(_, inner)| self.replace(chart, inner, warnings));
                    actions.push(action);
                }
                _ => actions.push(action),
            }
        }
    }

    fn send(&self, chart: &mut Chart, send: &Send, warnings: &mut Vec<Note>) -> Action {
        let (dialect, event) = (chart.dialect.name(), quote(&send.event));
        if let Some(delay) = send.delay {
            let message = format!(
                "this starts a timer, which counts from the last `update`; if {event} is \
                 pending already it starts over, where {dialect} would deliver both"
            );
            warnings.push(Note::new(send.at, message));
            return Action::StartTimer(self.timer(send), delay);
        }
        if !self.listeners.is_named(&send.event) && !self.listeners.wildcards.at(ROOT).inside() {
            // The chart does not want it, so it is meant for the program.
            let text = format!("send {}", send.event);
            return Action::Call(chart.method(Method::new(Role::Action, &text, &text)));
        }
        if self.has_raises {
            let message = format!(
                "{event} is raised in its turn, where {dialect} would deliver later raises first"
            );
            warnings.push(Note::new(send.at, message));
        }
        Action::Raise(send.event.clone())
    }
}
