//! What the user code of the random charts calls.

#![allow(dead_code, reason = "a small batch of charts may not need it all")]

use std::cell::{Cell, RefCell};
use std::time::Duration;

use hsm::StateId;
use hsm_model::chart::Signal;
use hsm_model::{Datum, Endpoint, Entry, Step, World};
use serde::{Deserialize, Serialize};

thread_local! {
    /// Not in the context, since a token must reach it when it is dropped.
    pub static WORLD: RefCell<World> = RefCell::new(World::new(0));
    /// The serial of each token that has been made or cloned, and not dropped.
    pub static LIVE_TOKENS: RefCell<Vec<u32>> = const { RefCell::new(Vec::new()) };
    pub static NOTES_BEFORE_PANIC: Cell<Option<usize>> = const { Cell::new(None) };
}

#[derive(Default)]
pub struct Cx;

impl Cx {
    pub fn note(&mut self, site: u32, reads: &[u32]) {
        WORLD.with_borrow_mut(|world| world.note(site, reads));
        match NOTES_BEFORE_PANIC.take() {
            Some(0) => panic!("a note panics"),
            left => NOTES_BEFORE_PANIC.set(left.map(|left| left - 1)),
        }
    }

    pub fn find(&mut self, site: u32, reads: &[u32], percent: u32) -> Option<u32> {
        WORLD.with_borrow_mut(|world| world.find(site, reads, percent))
    }

    pub fn holds(&mut self, site: u32, reads: &[u32], percent: u32) -> bool {
        self.find(site, reads, percent).is_some()
    }

    pub fn make<T: Data>(&mut self, site: u32, reads: &[u32]) -> T {
        T::from_datum(WORLD.with_borrow_mut(|world| world.make(site, reads)))
    }

    pub fn duration<T: Ticks>(&mut self, site: u32, reads: &[u32], least: u32) -> T {
        T::from_ticks(WORLD.with_borrow_mut(|world| world.duration(site, reads, least)))
    }

    pub fn whole_score(&mut self, site: u32, reads: &[u32]) -> i32 {
        WORLD.with_borrow_mut(|world| world.whole_score(site, reads))
    }

    pub fn real_score(&mut self, site: u32, reads: &[u32]) -> f32 {
        WORLD.with_borrow_mut(|world| world.real_score(site, reads))
    }

    pub fn roll(&mut self, site: u32, reads: &[u32]) -> u32 {
        WORLD.with_borrow_mut(|world| world.roll(site, reads))
    }

    pub fn endpoint<S: StateId>(&mut self, end: hsm::Endpoint<S>) {
        let is_in = (0..S::ALL.len()).filter(|&state| end.is_in(S::ALL[state])).collect();
        log(Entry::Endpoint(Endpoint { state: end.state().map(index), is_in }));
    }

    pub fn step<S: StateId>(&mut self, step: hsm::Step<S>, event: Option<&impl ChartEvent>) {
        let step = match step {
            hsm::Step::Fired { state, trigger, .. } => Step::fired(index(state), trigger),
            hsm::Step::Transition { source, target, lca, .. } => {
                Step::Transition { source: index(source), target: index(target), lca: index(lca) }
            }
            hsm::Step::Exit(state) => Step::Exit(index(state)),
            hsm::Step::Enter(state) => Step::Enter(index(state)),
            hsm::Step::Suspend(state) => Step::Suspend(index(state)),
            hsm::Step::Wake(state) => Step::Wake(index(state)),
            hsm::Step::Refused { state, trigger, cooling, .. } => {
                Step::refused(index(state), trigger, cooling)
            }
            hsm::Step::Unhandled => Step::Unhandled,
            hsm::Step::Deferred => Step::Deferred,
            hsm::Step::Full => Step::Full,
            hsm::Step::Lagged => Step::Lagged,
            hsm::Step::Failed(state) => Step::Failed(index(state)),
            step => panic!("the interpreter knows no step `{step}`"),
        };
        log(Entry::Step(step, event.map(ChartEvent::signal)));
    }
}

pub fn log(entry: Entry) {
    WORLD.with_borrow_mut(|world| world.log.push(entry));
}

pub fn index<S: StateId>(state: S) -> usize {
    S::ALL.binary_search(&state).expect("`ALL` holds every state, in order")
}

#[derive(Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(from = "SavedToken")]
pub struct Token {
    serial: u32,
    value: u32,
}

impl Token {
    fn new(serial: u32, value: u32) -> Self {
        LIVE_TOKENS.with_borrow_mut(|live| live.push(serial));
        Self { serial, value }
    }

    /// An event's token. It is counted but not logged: the language does not fix when events drop.
    pub fn parcel(value: u32) -> Self {
        Self::new(0, value)
    }
}

#[derive(Deserialize)]
struct SavedToken {
    serial: u32,
    value: u32,
}

impl From<SavedToken> for Token {
    fn from(saved: SavedToken) -> Self {
        Self::new(saved.serial, saved.value)
    }
}

impl Clone for Token {
    fn clone(&self) -> Self {
        Self::new(self.serial, self.value)
    }
}

impl Drop for Token {
    fn drop(&mut self) {
        LIVE_TOKENS.with_borrow_mut(|live| {
            let place = live.iter().position(|&serial| serial == self.serial);
            live.swap_remove(place.expect("a token is dropped only once"));
        });
        if self.serial != 0 {
            log(Entry::Dropped { token: self.serial });
        }
    }
}

/// The type of a parameter or a `let`.
pub trait Data {
    fn from_datum(datum: Datum) -> Self;
    fn touch(&mut self) -> u32;
    fn value(&self) -> u32;
}

/// Changes a field and reads it, so that a stale copy of it would show.
pub fn touch(data: &mut impl Data) -> u32 {
    data.touch()
}

impl Data for Token {
    fn from_datum(datum: Datum) -> Self {
        Self::new(datum.serial, datum.value)
    }

    fn touch(&mut self) -> u32 {
        self.value.touch()
    }

    fn value(&self) -> u32 {
        self.value
    }
}

macro_rules! number_data {
    ($($number:ty),*) => {$(
        impl Data for $number {
            fn from_datum(datum: Datum) -> Self {
                datum.value as Self
            }

            fn touch(&mut self) -> u32 {
                *self = Datum::next_value(*self as u32) as Self;
                *self as u32
            }

            fn value(&self) -> u32 {
                *self as u32
            }
        }
    )*};
}

number_data!(u8, u32, u64);

pub trait Ticks: PartialEq + Copy {
    fn from_ticks(ticks: u32) -> Self;
    fn whole_ticks(self) -> u32;
}

pub fn ticks<T: Ticks>(time: T) -> u32 {
    let ticks = time.whole_ticks();
    assert!(T::from_ticks(ticks) == time, "sums of whole ticks are whole");
    ticks
}

impl Ticks for Duration {
    fn from_ticks(ticks: u32) -> Self {
        Self::from_secs(ticks.into())
    }

    fn whole_ticks(self) -> u32 {
        self.as_secs() as u32
    }
}

macro_rules! number_ticks {
    ($($number:ty),*) => {$(
        impl Ticks for $number {
            fn from_ticks(ticks: u32) -> Self {
                ticks as Self
            }

            fn whole_ticks(self) -> u32 {
                self as u32
            }
        }
    )*};
}

number_ticks!(f32, f64, u32, u64);

#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum Event {
    E0,
    E1,
    E2,
    E3(u32),
    E4 { parcel: Token },
}

pub trait ChartEvent {
    fn from_signal(signal: Signal) -> Self;
    fn signal(&self) -> Signal;
}

pub fn change_number(number: &mut u32) -> u32 {
    *number = Signal::next_number(*number);
    *number
}

pub fn change_kind<E: ChartEvent>(event: &mut E) -> u32 {
    *event = E::from_signal(event.signal().next_kind());
    event.signal().kind.into()
}

impl ChartEvent for Event {
    fn from_signal(Signal { kind, payload }: Signal) -> Self {
        match kind {
            0 => Self::E0,
            1 => Self::E1,
            2 => Self::E2,
            3 => Self::E3(payload),
            _ => Self::E4 { parcel: Token::parcel(payload) },
        }
    }

    fn signal(&self) -> Signal {
        let (kind, payload) = match self {
            Self::E0 => (0, 0),
            Self::E1 => (1, 0),
            Self::E2 => (2, 0),
            Self::E3(number) => (3, *number),
            Self::E4 { parcel } => (4, parcel.value),
        };
        Signal { kind, payload }
    }
}

impl ChartEvent for u8 {
    fn from_signal(signal: Signal) -> Self {
        signal.kind
    }

    fn signal(&self) -> Signal {
        Signal { kind: *self, payload: 0 }
    }
}
