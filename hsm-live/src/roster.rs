//! The list of machines. The game tells of changes through channels, and so shares no lock with it.

use std::collections::{BTreeMap, VecDeque};
use std::sync::mpsc::{self, Receiver, Sender, SyncSender};
use std::sync::{Arc, Weak};
use std::time::{Duration, Instant};

/// How long a dropped machine stays, so that a page can fetch its last steps.
const LINGERING: Duration = Duration::from_secs(5);
const MOST_LINGERING: usize = 64;

/// A machine's steps, whatever its types.
pub(crate) trait Recording: Send + Sync {
    /// How many it has made in all.
    fn steps(&self) -> u64;
    fn json(&self) -> String;
}

pub(crate) struct Machine {
    pub(crate) name: String,
    /// Weak, so that a server that falls behind keeps no steps alive.
    recording: Weak<dyn Recording>,
}

/// The game's end of the roster.
pub(crate) struct Desk {
    arrivals: Sender<Machine>,
    departures: SyncSender<Arc<dyn Recording>>,
}

/// Keeps a machine on the roster.
pub(crate) struct Ticket {
    recording: Arc<dyn Recording>,
    departures: SyncSender<Arc<dyn Recording>>,
}

pub(crate) struct Roster {
    arrivals: Receiver<Machine>,
    departures: Receiver<Arc<dyn Recording>>,
    machines: BTreeMap<u64, Machine>,
    last_id: u64,
    /// Oldest first, each with the time to let it go.
    lingering: VecDeque<(Instant, Arc<dyn Recording>)>,
}

impl Desk {
    pub(crate) fn enrol(&self, name: String, recording: Arc<dyn Recording>) -> Ticket {
        // Without a server the machine still records, unseen.
        let _ = self.arrivals.send(Machine { name, recording: Arc::downgrade(&recording) });
        Ticket { recording, departures: self.departures.clone() }
    }
}

impl Drop for Ticket {
    fn drop(&mut self) {
        // If too many go at once, this one does not linger.
        let _ = self.departures.try_send(self.recording.clone());
    }
}

impl Roster {
    pub(crate) fn new() -> (Self, Desk) {
        let (arrive, arrivals) = mpsc::channel();
        let (depart, departures) = mpsc::sync_channel(MOST_LINGERING);
        let (machines, lingering) = Default::default();
        let roster = Self { arrivals, departures, machines, last_id: 0, lingering };
        (roster, Desk { arrivals: arrive, departures: depart })
    }

    /// Takes in what the game has told, and forgets the machines that are gone.
    pub(crate) fn refresh(&mut self, now: Instant) {
        for recording in self.departures.try_iter().take(MOST_LINGERING) {
            self.lingering.push_back((now + LINGERING, recording));
        }
        self.lingering.drain(..self.lingering.len().saturating_sub(MOST_LINGERING));
        self.lingering.retain(|(end, _)| now < *end);

        let is_held = |machine: &Machine| machine.recording.strong_count() > 0;
        self.machines.retain(|_, machine| is_held(machine));
        for machine in self.arrivals.try_iter().filter(is_held) {
            self.last_id += 1;
            self.machines.insert(self.last_id, machine);
        }
    }

    /// Oldest first, each with an id that is never used again.
    pub(crate) fn machines(&self) -> impl Iterator<Item = (u64, &Machine)> {
        self.machines.iter().map(|(id, machine)| (*id, machine))
    }

    pub(crate) fn recording(&self, id: u64) -> Option<Arc<dyn Recording>> {
        self.machines.get(&id)?.recording.upgrade()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    struct Blank;

    impl Recording for Blank {
        fn steps(&self) -> u64 {
            0
        }

        fn json(&self) -> String {
            String::new()
        }
    }

    fn names_at(roster: &mut Roster, now: Instant) -> Vec<&str> {
        roster.refresh(now);
        roster.machines().map(|(_, machine)| &*machine.name).collect()
    }

    #[test]
    fn a_dropped_machine_lingers_and_then_leaves() {
        let ((mut roster, desk), now) = (Roster::new(), Instant::now());
        let _kept = desk.enrol("kept".into(), Arc::new(Blank));
        drop(desk.enrol("dropped".into(), Arc::new(Blank)));
        assert_eq!(names_at(&mut roster, now), ["kept", "dropped"]);
        assert_eq!(names_at(&mut roster, now + LINGERING), ["kept"]);
    }

    #[test]
    fn only_so_many_linger() {
        let ((mut roster, desk), now) = (Roster::new(), Instant::now());
        for _ in 0..3 {
            (0..1000).for_each(|_| drop(desk.enrol("spark".into(), Arc::new(Blank))));
            assert_eq!(names_at(&mut roster, now).len(), MOST_LINGERING);
        }
    }
}
