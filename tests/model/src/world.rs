//! What a chart's user code talks to. It logs each call and answers by seeded dice, so two
//! machines that make the same calls get the same answers.

use fastrand::Rng;

use crate::chart::{Signal, StateId};

/// How many conditions may hold, or `?`s fail, in one call. It ends most circles of `always` and `raise!`.
const FUEL: u32 = 12;

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Entry {
    Probe {
        site: u32,
        reads: Vec<u32>,
    },
    Endpoint(Endpoint),
    Step(Step, Option<Signal>),
    Dropped {
        token: u32,
    },
    /// Code came to a `?`.
    Risk {
        site: u32,
    },
    /// The call's future returned `Pending`.
    Pending,
    /// The event as `handle` left it, under `event mut`.
    Returned(Signal),
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Endpoint {
    pub state: Option<StateId>,
    /// Every state for which `is_in` holds.
    pub is_in: Vec<StateId>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Step {
    Fired { state: StateId, trigger: String },
    Transition { source: StateId, target: StateId, lca: StateId },
    Exit(StateId),
    Enter(StateId),
    Suspend(StateId),
    Wake(StateId),
    Unhandled,
    Deferred,
    Full,
    Lagged,
    Failed(StateId),
    Refused { state: StateId, trigger: String, cooling: bool },
}

impl Step {
    /// The spacing of a trigger is not compared.
    pub fn fired(state: StateId, trigger: &str) -> Self {
        Self::Fired { state, trigger: trigger.split_whitespace().collect() }
    }

    pub fn refused(state: StateId, trigger: &str, cooling: bool) -> Self {
        Self::Refused { state, trigger: trigger.split_whitespace().collect(), cooling }
    }
}

/// The value of a parameter or a `let`.
#[derive(Clone, Copy, Debug)]
pub struct Datum {
    /// Counts the values that the world has made, from 1.
    pub serial: u32,
    pub value: u32,
}

impl Datum {
    /// What a read changes a value to.
    pub fn next_value(value: u32) -> u32 {
        (value + 1) % 100
    }
}

/// What remains of a timer, in ticks, as one number.
pub fn timer_reading(remaining: Option<u32>) -> u32 {
    remaining.map_or(0, |ticks| ticks + 1)
}

#[derive(Clone, Debug)]
pub struct World {
    pub log: Vec<Entry>,
    dice: Rng,
    fuel: u32,
    made: u32,
}

impl World {
    pub fn new(seed: u64) -> Self {
        Self { log: Vec::new(), dice: Rng::with_seed(seed), fuel: FUEL, made: 0 }
    }

    pub fn begin_call(&mut self) {
        self.log.clear();
        self.fuel = FUEL;
    }

    pub fn note(&mut self, site: u32, reads: &[u32]) {
        self.log.push(Entry::Probe { site, reads: reads.to_vec() });
    }

    /// A condition: something, `percent` of the time.
    pub fn find(&mut self, site: u32, reads: &[u32], percent: u32) -> Option<u32> {
        self.note(site, reads);
        let roll = self.dice.u32(..100);
        (self.fuel > 0 && roll < percent).then(|| {
            self.fuel -= 1;
            roll
        })
    }

    /// The error that a `?` meets, if any.
    pub fn risk(&mut self, site: u32) -> Option<Signal> {
        self.log.push(Entry::Risk { site });
        (self.fuel > 0 && self.dice.u32(..4) == 0).then(|| {
            self.fuel -= 1;
            let kind = self.dice.u8(..Signal::KINDS);
            let payload = if kind >= Signal::WITH_NUMBER { self.dice.u32(..3) } else { 0 };
            Signal { kind, payload }
        })
    }

    /// How many times an `.await` is pending.
    pub fn delay(&mut self) -> usize {
        self.dice.usize(..3)
    }

    pub fn make(&mut self, site: u32, reads: &[u32]) -> Datum {
        self.note(site, reads);
        self.made += 1;
        Datum { serial: self.made, value: self.dice.u32(..100) }
    }

    /// In ticks.
    pub fn duration(&mut self, site: u32, reads: &[u32], least: u32) -> u32 {
        self.note(site, reads);
        self.dice.u32(least..=6)
    }

    pub fn whole_score(&mut self, site: u32, reads: &[u32]) -> i32 {
        self.note(site, reads);
        self.dice.i32(-1..=3)
    }

    pub fn real_score(&mut self, site: u32, reads: &[u32]) -> f32 {
        self.note(site, reads);
        let scores = [-1.0, 0.0, 0.5, 1.0, 1.0, 2.5, f32::NAN, f32::INFINITY];
        scores[self.dice.usize(..scores.len())]
    }

    /// Often on the border between two arms, or just short of it.
    pub fn roll(&mut self, site: u32, reads: &[u32]) -> u32 {
        self.note(site, reads);
        let border = self.dice.u32(..4) << 30;
        [border, border.wrapping_sub(1), self.dice.u32(..)][self.dice.usize(..3)]
    }
}
