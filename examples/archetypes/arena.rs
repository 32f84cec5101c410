//! What the enemies hear, and what they act on. All stand on one line, and time is in milliseconds.

const REACH: f32 = 1.5;

#[derive(Clone, Copy, Debug)]
pub enum Event {
    Sees,
    LostSight,
    /// The hero's blow has landed, and is already taken off `hp`.
    Hit,
}

pub struct Body {
    pub x: f32,
    pub hp: u32,
    pub hero_x: f32,
    pub damage_dealt: u32,
}

impl Body {
    pub fn with_hero_at(hero_x: f32) -> Self {
        Self { x: 0.0, hp: 30, hero_x, damage_dealt: 0 }
    }

    pub fn is_at(&self, goal: f32) -> bool {
        (goal - self.x).abs() < 0.01
    }

    pub fn can_reach_hero(&self) -> bool {
        (self.hero_x - self.x).abs() <= REACH
    }

    /// `speed` is in metres a second.
    pub fn walk_to(&mut self, goal: f32, speed: f32, dt: u32) {
        let step = speed * dt as f32 / 1000.0;
        self.x += (goal - self.x).clamp(-step, step);
    }

    pub fn strike(&mut self, damage: u32) {
        if self.can_reach_hero() {
            self.damage_dealt += damage;
        }
    }
}
