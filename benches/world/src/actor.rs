use crate::{Context, Tally};

/// What one enemy owns. The game writes to it between frames, and the enemy's chart reacts.
#[derive(Clone, Default)]
pub struct Actor {
    /// From the nearest player.
    pub distance: f32,
    pub nearest: u32,
    pub health: f32,
    pub poise: f32,
    pub shield: f32,
    pub x: f32,
    /// Stands for the animations, sounds and blows that it has started.
    pub deeds: Tally,
}

impl Context for Actor {
    #[inline(always)]
    fn enter(&mut self, state: u32) {
        self.deeds.enter(state);
    }

    fn checksum(&self) -> u64 {
        let mut sum = self.deeds;
        for value in [self.distance, self.health, self.poise, self.shield, self.x] {
            sum.note(value.to_bits());
        }
        sum.checksum()
    }
}

impl Actor {
    pub const REACH: f32 = 1.5;
    pub const SIGHT: f32 = 10.0;
    pub const ESCAPE: f32 = 14.0;
    pub const FULL_POISE: f32 = 20.0;
    pub const FULL_SHIELD: f32 = 30.0;

    #[inline(always)]
    pub fn spawn(&mut self) {
        (self.health, self.poise, self.shield) = (100.0, Self::FULL_POISE, Self::FULL_SHIELD);
    }

    /// Returns how far it went.
    #[inline(always)]
    pub fn walk(&mut self, dt: f32) -> f32 {
        let step = 1.5 * dt;
        self.x += step;
        step
    }

    #[inline(always)]
    pub fn chase(&mut self, dt: f32) {
        self.x += 5.0 * dt;
        self.distance -= 5.0 * dt;
    }

    /// Knocks the player back, out of reach.
    #[inline(always)]
    pub fn strike(&mut self, target: u32) {
        self.deeds.note(target);
        self.distance += 2.0;
    }

    #[inline(always)]
    pub fn recharge(&mut self, dt: f32) {
        self.shield += 40.0 * dt;
    }

    pub fn suffer(&mut self, damage: f32) {
        let absorbed = damage.min(self.shield);
        self.shield -= absorbed;
        self.health -= damage - absorbed;
        self.poise -= damage;
    }
}
