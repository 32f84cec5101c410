//! What can be asked of a machine between calls.

use super::{Clock, Interpreter};
use crate::chart::{DataType, EventType, Kind, ROOT, Signal, StateId};

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Snapshot {
    pub active: Vec<StateId>,
    pub leaf: Option<StateId>,
    pub path: String,
    pub is_running: bool,
    pub is_done: bool,
    pub next_timer: Option<u32>,
    pub extras: Extras,
}

/// The answers of the methods that only some charts have.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Extras {
    pub suspended: Vec<StateId>,
    /// Each `cooldown_left` that is not zero.
    pub cooldowns: Vec<(StateId, u32)>,
    /// The value of each `pub` field, and then the reading of each `pub timer`.
    pub public: Vec<Option<u32>>,
}

impl Interpreter<'_> {
    pub fn snapshot(&self) -> Snapshot {
        let timers = self.active.values().flat_map(|it| it.timers.values().map(Clock::left));
        let named = self.active.keys().flat_map(|&state| &self.chart.states[state].timers);
        let timers = timers.chain(named.filter_map(|it| Some(self.named_timers[&it.id]?.left())));
        let counts = self.active.values().flat_map(|it| it.counts.values().copied());
        let waits = counts.chain(self.cooldowns.values().map(Clock::left)).filter(|&left| left > 0);
        Snapshot {
            active: self.active.keys().copied().collect(),
            leaf: self.active_leaves(ROOT).first().copied(),
            path: if self.is_active(ROOT) { self.path(ROOT) } else { String::new() },
            is_running: self.is_running(),
            is_done: self.is_done(ROOT),
            next_timer: timers.chain(waits).min().filter(|_| self.is_running()),
            extras: self.extras(),
        }
    }

    fn extras(&self) -> Extras {
        let cooldowns = self.cooldowns.iter().map(|(&state, clock)| (state, clock.left()));
        let public = self.chart.public_fields().into_iter().map(|(_, it)| self.data.get(&it.id));
        let timers = self.chart.public_timers().into_iter().map(|(_, it)| self.read_timer(it.id));
        Extras {
            suspended: self.suspended.keys().copied().collect(),
            cooldowns: cooldowns.filter(|&(_, left)| left > 0).collect(),
            public: public.map(|held| held.map(|(_, datum)| datum.value)).chain(timers).collect(),
        }
    }

    /// The serials of the tokens that the machine owns, in order. An event's parcel has serial 0.
    pub fn tokens(&self) -> Vec<u32> {
        let has_parcel = |signal: Signal| {
            self.chart.events == EventType::Enum && signal.kind == Signal::WITH_PARCEL
        };
        let buffered = self.buffers.values().map(|it| it.signal);
        let waiting = self.deferred.iter().map(|(signal, _)| *signal).chain(buffered);
        let parcels = waiting.filter(|&signal| has_parcel(signal)).map(|_| 0);
        let recorded = self.records.values().flat_map(|record| &record.args);
        let data = self.data.values().chain(recorded).filter(|(ty, _)| *ty == DataType::Token);
        let mut serials: Vec<_> = data.map(|(_, datum)| datum.serial).chain(parcels).collect();
        serials.sort_unstable();
        serials
    }

    fn path(&self, state: StateId) -> String {
        let name = self.chart.state_name(state);
        let below: Vec<_> = self.active_children(state).iter().map(|&it| self.path(it)).collect();
        match self.chart.kind(state) {
            Kind::Leaf | Kind::Final => name,
            Kind::Composite => format!("{name} > {}", below[0]),
            Kind::Parallel => format!("{name} > [{}]", below.join(" | ")),
        }
    }
}
