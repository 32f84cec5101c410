//! The events and the context that the samples name.

use std::fmt::Debug;

#[derive(Clone, Copy, Debug)]
pub enum Event {
    SeeEnemy(#[allow(dead_code)] u32),
    Hit { damage: u32 },
    ComboNext,
    EnemyFar,
    EnemyClose,
}

/// Logs each call, and answers questions at random.
pub struct Body {
    pub log: Vec<String>,
    answers: fastrand::Rng,
}

impl Body {
    pub fn with_seed(seed: u64) -> Self {
        Self { log: Vec::new(), answers: fastrand::Rng::with_seed(seed) }
    }

    pub fn note(&mut self, what: impl ToString) {
        self.log.push(what.to_string());
    }

    pub fn look_around(&mut self, dt: impl Debug) {
        self.note(format!("look_around({dt:?})"));
    }

    pub fn draw_sword(&mut self) {
        self.note("draw_sword");
    }

    pub fn sheathe(&mut self) {
        self.note("sheathe");
    }

    pub fn shout(&mut self) {
        self.note("shout");
    }

    pub fn r#move(&mut self) {
        self.note("move");
    }

    pub fn drift(&mut self, dt: f32) {
        self.note(format!("drift({dt})"));
    }

    pub fn delay(&mut self) -> f32 {
        self.note("delay");
        f32::from(self.answers.u8(1..8)) / 4.0
    }

    pub fn fear(&mut self) -> i8 {
        self.note("fear");
        self.answers.i8(-1..5)
    }

    pub fn roll(&mut self) -> u32 {
        self.note("roll");
        self.answers.u32(..)
    }

    pub fn is_heavy(&mut self) -> bool {
        self.note("is_heavy");
        self.answers.bool()
    }

    pub fn is_tired(&mut self) -> bool {
        self.note("is_tired");
        self.answers.bool()
    }
}
