//! Lists the events, and spells each prefix out as those that it matches.

use std::collections::{BTreeSet, HashSet};

use crate::import::model::{Action, Chart, Dialect, Pattern, Trigger};
use crate::import::note::Note;

const MAX_MEBIBYTES_OF_MATCHES: usize = 16;
/// The compiler's time grows with the square of a pattern's length.
const MAX_ALTERNATIVES: usize = 4096;

pub fn list(chart: &mut Chart) -> Result<(), Note> {
    let (mut sorted, mut in_order) = (BTreeSet::new(), Vec::new());
    let mut add = |event: String| in_order.extend(sorted.insert(event.clone()).then_some(event));
    for (id, state) in chart.states.iter().enumerate() {
        for pattern in state.transitions.iter().flat_map(|line| line.trigger.patterns()) {
            // A wildcard needs an event that stands for all which the chart does not name.
            add(match pattern {
                Pattern::Prefix(stem) if chart.dialect == Dialect::XState => format!("{stem}.*"),
                Pattern::Prefix(name) | Pattern::Exact(name) => name.clone(),
                Pattern::Any => "*".to_owned(),
            });
        }
        state.each_action(&mut |action| {
            if let Action::Raise(event) = action {
                add(event.clone());
            }
        });
        if state.counts_regions {
            add(chart.done_event(id));
        }
    }
    chart.timers.iter().cloned().for_each(add);
    chart.events = in_order;

    let mut bytes = 0;
    for line in chart.states.iter_mut().flat_map(|state| &mut state.transitions) {
        if line.trigger.is_wildcard() {
            line.trigger = Trigger::On(vec![Pattern::Any]);
        } else if let Trigger::On(patterns) = &line.trigger {
            let (mut seen, mut exact) = (HashSet::new(), Vec::new());
            for event in patterns.iter().flat_map(|pattern| matches(pattern, &sorted)) {
                bytes += event.len();
                if bytes > MAX_MEBIBYTES_OF_MATCHES << 20 {
                    return Err(Note::new(line.at, "these prefixes match too many events to list"));
                }
                exact.extend(seen.insert(event).then(|| Pattern::Exact(event.clone())));
            }
            if exact.len() > MAX_ALTERNATIVES {
                let message = format!("a transition matches at most {MAX_ALTERNATIVES} events");
                return Err(Note::new(line.at, message));
            }
            line.trigger = Trigger::On(exact);
        }
    }
    Ok(())
}

fn matches<'e>(pattern: &Pattern, events: &'e BTreeSet<String>) -> Vec<&'e String> {
    let mut found = Vec::from_iter(pattern.name().and_then(|name| events.get(name)));
    if let Pattern::Prefix(stem) = pattern {
        // `/` is the character after `.`.
        found.extend(events.range(format!("{stem}.")..format!("{stem}/")));
    }
    found
}
