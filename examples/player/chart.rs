use hsm::hsm;

/// For how many frames a jump still works after the ground has gone.
pub const COYOTE_FRAMES: u32 = 6;
pub const SWING_FRAMES: u32 = 12;
/// For how many frames a press that comes too early is remembered.
pub const BUFFER_FRAMES: u32 = 5;
pub const SHIELD_COOLDOWN_FRAMES: u32 = 10;
const JUMP_SPEED: i32 = 10;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Event {
    Jump,
    Attack,
    RaiseShield,
    LowerShield,
    Hit(u32),
}

pub struct Body {
    pub hp: u32,
    pub height: i32,
    pub rise: i32,
    /// The height of whatever lies below the player.
    pub floor: i32,
    /// The damage of each swing so far.
    pub swings: Vec<u32>,
    pub rng: fastrand::Rng,
}

impl Body {
    pub fn with_seed(seed: u64) -> Self {
        let rng = fastrand::Rng::with_seed(seed);
        Self { hp: 100, height: 0, rise: 0, floor: 0, swings: Vec::new(), rng }
    }

    fn on_ground(&self) -> bool {
        self.height <= self.floor
    }

    fn fly(&mut self) {
        self.height = self.floor.max(self.height + self.rise);
        self.rise -= 1;
    }
}

hsm! {
    /// Moves and fights at once. Its time is counted in frames.
    pub machine Player {
        context cx: Body;
        event Event;
        time u32;
        initial Alive;

        parallel Alive {
            // `first` asks before the regions, so the shield never sees a lethal hit.
            first on Hit(damage) if *damage >= cx.hp => Dead do { cx.hp = 0; }
            on Hit(damage) => { cx.hp -= *damage; }

            state Movement {
                initial Footing;

                state Footing {
                    initial Ground;
                    on Jump => Air do { cx.rise = JUMP_SPEED; }

                    state Ground { when !cx.on_ground() => Coyote; }
                    state Coyote {
                        when cx.on_ground() => Ground;
                        after COYOTE_FRAMES => Air do { cx.rise = 0; }
                    }
                }
                state Air {
                    update { cx.fly(); }
                    on Jump => buffer BUFFER_FRAMES;
                    when cx.on_ground() => Ground;
                }
            }
            state Weapon {
                initial Ready;

                state Ready {
                    on Attack => Swing;
                    on RaiseShield if is_in!(Ground) => Shield;
                }
                state Swing {
                    enter { cx.swings.push(cx.rng.u32(8..=12)); }
                    on Attack => buffer BUFFER_FRAMES;
                    after SWING_FRAMES => Ready;
                }
                state Shield {
                    cooldown SHIELD_COOLDOWN_FRAMES;
                    on Hit(damage) => { cx.hp -= *damage / 4; }
                    on LowerShield => Ready;
                    always if !is_in!(Ground) => Ready;
                }
            }
        }
        final Dead;
    }
}
