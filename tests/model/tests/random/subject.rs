//! One interface to all the compiled charts, in the interpreter's terms.

use std::fmt::Debug;
use std::hash::{BuildHasher, Hash, RandomState};

use hsm::{Machine, StateId};
use hsm_model::{Call, Extras, Reply, Snapshot};
use serde::Serialize;
use serde::de::DeserializeOwned;

use crate::context::{Ticks, index, ticks};

pub trait Subject {
    fn call(&mut self, call: Call) -> Reply;

    fn snapshot(&self) -> Snapshot;

    /// Goes on with a clone of the machine, which must be equal and hash alike.
    fn replace_by_clone(&mut self);

    /// Goes on with the machine saved and loaded, by way of postcard and of JSON with sorted keys.
    fn replace_by_save(&mut self);
}

pub struct Compiled<M> {
    machine: M,
    caller: fn(&mut M, Call) -> Reply,
    extras: fn(&M) -> Extras,
}

pub fn subject<M>(
    machine: M,
    caller: fn(&mut M, Call) -> Reply,
    extras: fn(&M) -> Extras,
) -> Box<dyn Subject>
where
    Compiled<M>: Subject + 'static,
{
    Box::new(Compiled { machine, caller, extras })
}

#[allow(dead_code, reason = "a small batch of charts may have no `push`")]
pub fn suspended<S: StateId>(is_suspended: impl Fn(S) -> bool) -> Vec<usize> {
    (0..S::ALL.len()).filter(|&state| is_suspended(S::ALL[state])).collect()
}

#[allow(dead_code, reason = "a small batch of charts may have no `cooldown`")]
pub fn cooldowns<S: StateId, T: Ticks>(left: impl Fn(S) -> T) -> Vec<(usize, u32)> {
    let all = S::ALL.iter().map(|&state| ticks(left(state))).enumerate();
    all.filter(|&(_, left)| left > 0).collect()
}

impl<M> Subject for Compiled<M>
where
    M: Machine<Time: Ticks> + Clone + Debug + Eq + Hash + Serialize + DeserializeOwned,
{
    fn call(&mut self, call: Call) -> Reply {
        (self.caller)(&mut self.machine, call)
    }

    fn snapshot(&self) -> Snapshot {
        let machine = &self.machine;
        let active: Vec<_> = machine.active().map(index).collect();
        for (id, &state) in M::State::ALL.iter().enumerate() {
            assert_eq!(machine.is_in(state), active.contains(&id), "is_in({state}) and active()");
        }
        Snapshot {
            active,
            leaf: machine.leaf().map(index),
            path: machine.path().to_string(),
            is_running: machine.is_running(),
            is_done: machine.is_done(),
            next_timer: machine.next_timer().map(ticks),
            extras: (self.extras)(machine),
        }
    }

    fn replace_by_clone(&mut self) {
        let (clone, hasher) = (self.machine.clone(), RandomState::new());
        assert_eq!(clone, self.machine);
        assert_eq!(hasher.hash_one(&clone), hasher.hash_one(&self.machine));
        self.machine = clone;
    }

    fn replace_by_save(&mut self) {
        let loaded: M =
            postcard::from_bytes(&postcard::to_allocvec(&self.machine).unwrap()).unwrap();
        let loaded: M = serde_json::from_value(serde_json::to_value(loaded).unwrap()).unwrap();
        assert_eq!(loaded, self.machine);
        self.machine = loaded;
    }
}
