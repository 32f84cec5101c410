use hsm::hsm;

use super::arena::{Arena, Blow, FULL_HP};

pub const STUN_DAMAGE: u32 = 20;
pub const STUN: u32 = 800;
pub const ROAR: u32 = 1500;
/// For how long the boss fights on without seeing the player.
pub const PATIENCE: u32 = 3000;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Event {
    Hit(u32),
    /// The boss raises this itself.
    NewPhase,
}

hsm! {
    /// Winds up, strikes once and recovers.
    part Attack(blow: Blow, windup: u32, recovery: u32) {
        context cx;
        initial Windup;

        state Windup { after *windup => Strike; }
        state Strike {
            enter { cx.blows.push(*blow); }
            after 100 => Recover;
        }
        state Recover { after *recovery => Over; }
        final Over;
    }
}

hsm! {
    /// Learns an attack in each new phase. Its time is counted in milliseconds.
    pub machine Boss {
        context cx: Arena;
        event Event;
        time u32;
        initial Alive;

        parallel Alive {
            always if cx.hp == 0 => Dead;

            // A region of its own, so that the phase outlasts stuns and lulls in the fight.
            state Phase {
                initial Proud;
                on Hit(damage) => {
                    let damage = if is_in!(Armoured) { *damage / 2 } else { *damage };
                    cx.hp = cx.hp.saturating_sub(damage);
                }

                state Proud {
                    always if cx.hp <= FULL_HP * 2 / 3 => Angry do { raise!(Event::NewPhase); }
                }
                state Angry {
                    always if cx.hp <= FULL_HP / 3 => Desperate do { raise!(Event::NewPhase); }
                }
                state Desperate;
            }
            state Conduct {
                initial Watch;
                on NewPhase => Roar;

                state Watch { when cx.sees_player => Fight; }
                state Fight {
                    initial Acting;
                    when !cx.sees_player for PATIENCE => Watch;
                    on Hit(damage) if *damage >= STUN_DAMAGE && !is_in!(Armoured) => push Stun;

                    state Acting {
                        initial Think;
                        suspend { cx.frozen = true; }
                        wake { cx.frozen = false; }

                        state Think {
                            after 400 => random(cx.rng.u32(..)) {
                                3 => Jab,
                                2 => Slam,
                                if is_in!(Proud) { 0 } else { 4 } => Sweep,
                                if is_in!(Desperate) { 8 } else { 0 } => Meteor,
                            };
                        }
                        state Jab = Attack(Blow::Jab, 300, 300) { done => Think; }
                        state Slam = Attack(Blow::Slam, 900, 700) {
                            tag Armoured;
                            cooldown 4000;
                            done => Think;
                        }
                        state Sweep = Attack(Blow::Sweep, 500, 500) {
                            cooldown 2500;
                            done => Think;
                        }
                        state Meteor = Attack(Blow::Meteor, 1500, 1000) {
                            tag Armoured;
                            cooldown 8000;
                            done => Think;
                        }
                    }
                    state Stun { after STUN => pop; }
                    state Roar {
                        tag Armoured;
                        after ROAR => Acting;
                    }
                }
            }
        }
        final Dead;
    }
}
