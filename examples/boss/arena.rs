pub const FULL_HP: u32 = 300;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Blow {
    Jab,
    Slam,
    Sweep,
    Meteor,
}

/// The boss's body and what it knows of the player.
pub struct Arena {
    pub hp: u32,
    pub sees_player: bool,
    /// Whether the boss's animation stands still.
    pub frozen: bool,
    /// Grows until the caller takes it.
    pub blows: Vec<Blow>,
    pub rng: fastrand::Rng,
}

impl Arena {
    pub fn with_seed(seed: u64) -> Self {
        let rng = fastrand::Rng::with_seed(seed);
        Self { hp: FULL_HP, sees_player: true, frozen: false, blows: Vec::new(), rng }
    }
}
