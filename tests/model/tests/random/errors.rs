//! The errors of the random charts. They are made from events, so that `?` has to convert.

#![allow(dead_code, reason = "a small batch of charts may not need it all")]

use hsm_model::chart::Signal;

use crate::context::{ChartEvent, Data, Event, Token, WORLD};

/// Not `Clone`, as no error has to be.
pub enum Fault {
    E0,
    E1,
    E2,
    E3(u32),
    E4 { parcel: Token },
}

impl From<Event> for Fault {
    fn from(event: Event) -> Self {
        match event {
            Event::E0 => Self::E0,
            Event::E1 => Self::E1,
            Event::E2 => Self::E2,
            Event::E3(number) => Self::E3(number),
            Event::E4 { parcel } => Self::E4 { parcel },
        }
    }
}

pub trait ChartError {
    fn signal(&self) -> Signal;
}

impl ChartError for Fault {
    fn signal(&self) -> Signal {
        let (kind, payload) = match self {
            Self::E0 => (0, 0),
            Self::E1 => (1, 0),
            Self::E2 => (2, 0),
            Self::E3(number) => (3, *number),
            Self::E4 { parcel } => (4, parcel.value()),
        };
        Signal { kind, payload }
    }
}

impl ChartError for u16 {
    fn signal(&self) -> Signal {
        Signal { kind: *self as u8, payload: 0 }
    }
}

/// Gives the site back, unless it fails.
pub fn risk<E: ChartEvent>(site: u32) -> Result<u32, E> {
    WORLD.with_borrow_mut(|world| world.risk(site)).map(E::from_signal).map_or(Ok(site), Err)
}

pub fn kind(error: &impl ChartError) -> u32 {
    error.signal().kind.into()
}
