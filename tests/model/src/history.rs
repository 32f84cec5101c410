//! Which states history has a use for.

use std::collections::BTreeSet;

use crate::chart::{Chart, Depth, Handler, Inner, Kind, Place, StateId};

/// The composites that some line can resume.
pub fn record_keepers(chart: &Chart) -> BTreeSet<StateId> {
    fn resumed(state: StateId, inner: Option<&Inner>) -> Vec<(StateId, Depth)> {
        match inner {
            None => Vec::new(),
            Some(Inner::History(depth)) => vec![(state, *depth)],
            Some(Inner::Places(places)) => places.iter().flat_map(resumed_by).collect(),
            Some(Inner::Choice(choice)) => choice.places().flat_map(resumed_by).collect(),
        }
    }
    fn resumed_by(place: &Place) -> Vec<(StateId, Depth)> {
        resumed(place.state, place.at.as_ref())
    }

    let mut named = Vec::new();
    for (id, state) in chart.states.iter().enumerate() {
        named.extend(state.initials.iter().flat_map(|line| resumed(id, Some(&line.inner))));
        named.extend(state.handlers.iter().flat_map(Handler::places).flat_map(resumed_by));
    }
    let is_resumed = |state| {
        named.iter().any(|&(top, depth)| match depth {
            Depth::Shallow => top == state,
            Depth::Deep => chart.holds(top, state),
        })
    };
    (0..chart.states.len())
        .filter(|&it| chart.kind(it) == Kind::Composite && is_resumed(it))
        .collect()
}
