//! Random calls to make on a machine.

use fastrand::Rng;

use crate::Interpreter;
use crate::chart::{Chart, EventType, ROOT, Signal, StateId};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Call {
    Start,
    Handle(Signal),
    /// `dt`, in ticks.
    Update(u32),
    Force(StateId),
    Stop,
}

/// Mostly events and frames; mostly a way back, if the machine is over or stopped.
pub fn next_call(rng: &mut Rng, interpreter: &Interpreter) -> Call {
    let chart = interpreter.chart();
    if !interpreter.is_running() && rng.bool() {
        return if interpreter.is_done(ROOT) { Call::Stop } else { Call::Start };
    }
    match rng.u32(..100) {
        0 => Call::Start,
        1..3 => Call::Stop,
        3..13 => Call::Force(rng.usize(..chart.states.len())),
        13..35 => Call::Update(rng.u32(..4)),
        35..42 => Call::Update(rng.u32(4..16)),
        _ => Call::Handle(signal(rng, chart)),
    }
}

pub fn signal(rng: &mut Rng, chart: &Chart) -> Signal {
    let kind = rng.u8(..Signal::KINDS);
    match chart.events {
        EventType::Enum if kind >= Signal::WITH_NUMBER => Signal { kind, payload: rng.u32(..3) },
        EventType::Byte if rng.u32(..8) == 0 => Signal { kind: rng.u8(..), payload: 0 },
        _ => Signal { kind, payload: 0 },
    }
}
