//! The game's end of one machine's recording.

use std::fmt::{self, Debug};
use std::sync::Arc;

use hsm_core::__private::replay;
use hsm_core::{Recorder, StateId, Step, Time};

use crate::roster::{Desk, Recording, Ticket};
use crate::tape::Tape;

/// A recorder passes over the stack on its way to the heap, in a debug build several times.
const MOST_BYTES: usize = 256 * 1024;

/// Records one machine for a [`Server`](crate::Server), whose [`watch`](crate::Server::watch) makes
/// it. Once it is dropped, the machine leaves the page's list.
///
/// It has the parameters of a [`Recorder`]: it keeps the newest `N` steps of a machine whose states
/// are `S`, with events of type `E` and marks of type `T`. No method waits for the server.
pub struct Watch<S: StateId, const N: usize, E = (), T = u32> {
    tape: Arc<Tape<Counted<S, N, E, T>>>,
    /// It reaches the recorder with the next step, so that a quiet frame takes no lock.
    mark: Option<T>,
    _ticket: Ticket,
}

#[derive(Clone)]
struct Counted<S: StateId, const N: usize, E, T> {
    recorder: Recorder<S, N, E, T>,
    steps: u64,
}

impl<S, const N: usize, E, T> Watch<S, N, E, T>
where
    S: StateId + Send + Sync,
    E: Clone + Debug + Send + Sync + 'static,
    T: Time + Send + Sync,
{
    pub(crate) fn new(desk: &Desk, name: String) -> Self {
        const {
            let fits = size_of::<Recorder<S, N, E, T>>() <= MOST_BYTES;
            assert!(fits, "the steps of a `Watch` must fit in 256 KiB: choose a smaller `N`");
        }
        let tape = Arc::new(Tape::new(Box::new(Counted { recorder: Recorder::new(), steps: 0 })));
        let recording = Arc::downgrade(&tape);
        Self { tape, mark: None, _ticket: desk.enrol(name, recording) }
    }

    /// Sets the frame number or time of the steps that follow.
    pub fn mark(&mut self, mark: T) {
        self.mark = Some(mark);
    }

    /// Keeps a step, and drops the oldest if `N` are kept already.
    pub fn record(&mut self, step: Step<S>) {
        self.record_with(step, None);
    }

    /// Keeps a step with its event: `trace(step, event) { watch.record_with(step, event); }`.
    pub fn record_with(&mut self, step: Step<S>, event: Option<&E>) {
        self.tape.write(|counted| {
            if let Some(mark) = self.mark.take() {
                counted.recorder.mark(mark);
            }
            counted.recorder.record_with(step, event);
            counted.steps += 1;
        });
    }
}

impl<S: StateId, const N: usize, E, T> Debug for Watch<S, N, E, T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Watch").finish_non_exhaustive()
    }
}

impl<S, const N: usize, E, T> Recording for Tape<Counted<S, N, E, T>>
where
    S: StateId + Send + Sync,
    E: Clone + Debug + Send + Sync,
    T: Time + Send + Sync,
{
    fn steps(&self) -> u64 {
        self.read(|counted| counted.steps)
    }

    fn json(&self) -> String {
        self.read(|counted| replay::json(&counted.recorder).to_string())
    }
}
