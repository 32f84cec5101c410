//! Makes a `Call` with the signature that a machine has, and puts what it returns as a `Reply`.

#![allow(dead_code, reason = "a small batch of charts may not need it all")]

use hsm::{ForceError, Handle, Outcome, StateId};
use hsm_model::chart::Signal;
use hsm_model::{Call, Entry, Reply};

use crate::context::{ChartEvent, Ticks, log};
use crate::errors::ChartError;

pub fn through_traits<M, Cx, E>(machine: &mut M, call: Call) -> Reply
where
    M: Handle<Cx, E, Time: Ticks>,
    Cx: Default,
    E: ChartEvent,
{
    let cx = &mut Cx::default();
    match call {
        Call::Start => machine.start(cx),
        Call::Handle(signal) => return machine.handle(cx, &E::from_signal(signal)).reply(),
        Call::Update(dt) => return machine.update(cx, Ticks::from_ticks(dt)).reply(),
        Call::Force(id) => return machine.force(cx, state(id)).reply(),
        Call::Stop => machine.stop(cx),
    }
    Reply::Nothing
}

pub fn state<S: StateId>(id: usize) -> S {
    S::ALL[id]
}

pub fn show<E: ChartEvent>(signal: Signal, handle: impl FnOnce(&E) -> Reply) -> Reply {
    handle(&E::from_signal(signal))
}

pub fn lend<E: ChartEvent>(signal: Signal, handle: impl FnOnce(&mut E) -> Reply) -> Reply {
    let mut event = E::from_signal(signal);
    let reply = handle(&mut event);
    log(Entry::Returned(event.signal()));
    reply
}

/// What one of a machine's five methods returns.
pub trait Answer {
    fn reply(self) -> Reply;
}

impl Answer for () {
    fn reply(self) -> Reply {
        Reply::Nothing
    }
}

impl Answer for bool {
    fn reply(self) -> Reply {
        Reply::Updated { moved: self }
    }
}

impl Answer for Outcome {
    fn reply(self) -> Reply {
        match self {
            Self::Transitioned => Reply::Transitioned,
            Self::Handled => Reply::Handled,
            Self::Deferred => Reply::Deferred,
            Self::Full => Reply::Full,
            Self::Unhandled => Reply::Unhandled,
            outcome => panic!("the interpreter knows no {outcome:?}"),
        }
    }
}

impl Answer for Result<(), ForceError> {
    fn reply(self) -> Reply {
        match self {
            Ok(()) => Reply::Forced,
            Err(ForceError::Root) => Reply::RefusedRoot,
            Err(ForceError::NotRunning) => Reply::RefusedNotRunning,
            Err(ForceError::NeedsArguments) => Reply::RefusedNeedsArguments,
            Err(error) => panic!("the interpreter knows no {error:?}"),
        }
    }
}

impl<T: Answer, E: ChartError> Answer for Result<T, E> {
    fn reply(self) -> Reply {
        self.map_or_else(|error| Reply::Failed(error.signal()), T::reply)
    }
}
