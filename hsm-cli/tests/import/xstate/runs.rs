//! Random events, time and values of guards for one chart.

use std::collections::HashSet;

use fastrand::Rng;
use hsm_cli::import::model::{Chart, Guard, Role};
use serde_json::{Map, Value, json};

const RUNS: u64 = 8;

pub enum Input {
    Start,
    /// An index into the chart's events.
    Event(usize),
    Time(u64),
}

pub struct Step {
    pub input: Input,
    /// For each guard. The number of actions so far picks the bit that is its value.
    pub masks: Vec<u16>,
}

/// The names of the guards, each once.
pub fn guards(chart: &Chart) -> Vec<&str> {
    let guards = chart.methods.iter().filter(|method| method.role == Role::Guard);
    let mut names: Vec<_> = guards.map(|method| method.text.as_str()).collect();
    names.sort_unstable();
    names.dedup();
    names
}

/// The value of the named delay that is this method.
pub fn delay(method: usize) -> u64 {
    1009 + 211 * method as u64
}

pub fn random(chart: &Chart, length: usize) -> Vec<Vec<Step>> {
    let is_own = |event: &str| {
        ["xstate.after.", "xstate.done.state."].iter().any(|it| event.starts_with(it))
    };
    let events: Vec<_> = (0..chart.events.len()).filter(|&it| !is_own(&chart.events[it])).collect();
    let (guards, steady) = (guards(chart), guards_of_always(chart));
    let run = |seed| {
        let mut rng = Rng::with_seed(seed);
        let mut masks: Vec<_> = guards.iter().map(|_| rng.u16(..)).collect();
        let step = |index| {
            let changing =
                masks.iter_mut().zip(&guards).filter(|(_, name)| !steady.contains(*name));
            changing.for_each(|(mask, _)| *mask = rng.u16(..));
            let input = match rng.choice(&events) {
                _ if index == 0 => Input::Start,
                Some(&event) if rng.u8(..5) > 0 => Input::Event(event),
                _ => Input::Time(rng.u64(1..6000)),
            };
            Step { input, masks: masks.clone() }
        };
        (0..length).map(step).collect()
    };
    (0..RUNS).map(run).collect()
}

/// These change only by actions: XState's context cannot change between two calls, as ours can.
fn guards_of_always(chart: &Chart) -> HashSet<&str> {
    let lines = chart.states.iter().flat_map(|state| &state.transitions);
    let mut open: Vec<_> =
        lines.filter(|it| it.trigger.is_always()).flat_map(|it| &it.guard).collect();
    let mut names = HashSet::new();
    while let Some(guard) = open.pop() {
        match guard {
            Guard::Ask(method) => names.extend([chart.methods[*method].text.as_str()]),
            Guard::Not(inner) => open.push(inner),
            Guard::All(parts) | Guard::Any(parts) => open.extend(parts),
            _ => {}
        }
    }
    names
}

/// A job for `play.js`.
pub fn job(text: &str, chart: &Chart, runs: &[Vec<Step>]) -> Value {
    let step = |Step { input, masks }: &Step| match *input {
        Input::Start => json!({ "masks": masks }),
        Input::Event(it) => {
            json!({ "masks": masks, "event": chart.events[it].replace('*', "unnamed") })
        }
        Input::Time(time) => json!({ "masks": masks, "time": time }),
    };
    let runs: Vec<Vec<_>> = runs.iter().map(|steps| steps.iter().map(step).collect()).collect();
    let named = chart.methods.iter().enumerate().filter(|(_, method)| method.role == Role::Delay);
    let delays: Map<_, _> = named.map(|(id, it)| (it.text.clone(), delay(id).into())).collect();
    json!({ "chart": text, "guards": guards(chart), "delays": delays, "runs": runs })
}

/// A line for `player.rs`.
pub fn line(chart: usize, step: &Step) -> String {
    let masks: Vec<_> = step.masks.iter().map(u16::to_string).collect();
    let input = match step.input {
        Input::Start => format!("start {chart}"),
        Input::Event(event) => format!("event {event}"),
        Input::Time(time) => format!("time {time}"),
    };
    format!("{input} {}\n", masks.join(" "))
}
