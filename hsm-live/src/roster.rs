//! The list of machines. The game adds to it through a channel, and so shares no lock with it.

use std::collections::{BTreeMap, VecDeque};
use std::sync::mpsc::{self, Receiver, Sender};
use std::sync::{Arc, Weak};
use std::time::{Duration, Instant};

/// How long a recording is held after a page has asked for it, so that the page gets the last steps
/// of a machine that is dropped meanwhile.
const HOLDING: Duration = Duration::from_secs(5);
const MOST_HELD: usize = 32;

/// A machine's steps, whatever its types.
pub(crate) trait Recording: Send + Sync {
    /// How many it has made in all.
    fn steps(&self) -> u64;
    fn json(&self) -> String;
}

/// Keeps a machine on the roster.
pub(crate) type Ticket = Arc<()>;

pub(crate) struct Machine {
    pub(crate) name: String,
    ticket: Weak<()>,
    /// Weak, so that a server that falls behind keeps no steps alive.
    recording: Weak<dyn Recording>,
}

struct Held {
    id: u64,
    until: Instant,
    recording: Arc<dyn Recording>,
}

/// The game's end of the roster.
pub(crate) struct Desk(Sender<Machine>);

pub(crate) struct Roster {
    arrivals: Receiver<Machine>,
    machines: BTreeMap<u64, Machine>,
    last_id: u64,
    /// Oldest first.
    held: VecDeque<Held>,
}

impl Desk {
    pub(crate) fn enrol(&self, name: String, recording: Weak<dyn Recording>) -> Ticket {
        let ticket = Ticket::default();
        // Without a server the machine still records, unseen.
        let _ = self.0.send(Machine { name, ticket: Arc::downgrade(&ticket), recording });
        ticket
    }
}

impl Roster {
    pub(crate) fn new() -> (Self, Desk) {
        let (arrive, arrivals) = mpsc::channel();
        let (machines, held) = Default::default();
        (Self { arrivals, machines, last_id: 0, held }, Desk(arrive))
    }

    /// Takes in the new machines, and forgets those that are gone.
    pub(crate) fn refresh(&mut self, now: Instant) {
        self.held.retain(|held| now < held.until);
        let is_there = |machine: &Machine| machine.ticket.strong_count() > 0;
        self.machines.retain(|_, machine| is_there(machine));
        for machine in self.arrivals.try_iter().filter(is_there) {
            self.last_id += 1;
            self.machines.insert(self.last_id, machine);
        }
    }

    /// Oldest first, each with an id that is never used again.
    pub(crate) fn machines(&self) -> impl Iterator<Item = (u64, &Machine)> {
        self.machines.iter().map(|(id, machine)| (*id, machine))
    }

    /// The recording of a machine that is listed or held.
    pub(crate) fn view(&mut self, id: u64, now: Instant) -> Option<Arc<dyn Recording>> {
        if let Some(machine) = self.machines.get(&id) {
            let recording = machine.recording.upgrade()?;
            self.held.retain(|held| held.id != id);
            if self.held.len() == MOST_HELD {
                self.held.pop_front();
            }
            self.held.push_back(Held { id, until: now + HOLDING, recording });
        }
        Some(self.held.iter().find(|held| held.id == id)?.recording.clone())
    }

    pub(crate) fn has_viewer(&self) -> bool {
        !self.held.is_empty()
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

    fn watch(desk: &Desk) -> (Ticket, Arc<dyn Recording>) {
        let recording: Arc<dyn Recording> = Arc::new(Blank);
        (desk.enrol(String::new(), Arc::downgrade(&recording)), recording)
    }

    #[test]
    fn a_dropped_machine_leaves_the_list_but_its_viewer_gets_its_last_steps() {
        let ((mut roster, desk), now) = (Roster::new(), Instant::now());
        let [_kept, viewed, unviewed] = [(); 3].map(|()| watch(&desk));
        roster.refresh(now);
        roster.view(2, now);
        drop((viewed, unviewed));
        roster.refresh(now);
        assert!(roster.machines().map(|(id, _)| id).eq([1]));
        assert_eq!([2, 3].map(|id| roster.view(id, now).is_some()), [true, false]);
        roster.refresh(now + HOLDING);
        assert!(roster.view(2, now).is_none() && !roster.has_viewer());
    }

    #[test]
    fn only_so_many_are_held() {
        let ((mut roster, desk), now) = (Roster::new(), Instant::now());
        for id in 1..=1000 {
            let _watch = watch(&desk);
            roster.refresh(now);
            assert!(roster.view(id, now).is_some());
        }
        assert_eq!(roster.held.len(), MOST_HELD);
    }
}
