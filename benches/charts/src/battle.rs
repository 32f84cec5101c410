use hsm::hsm;
use world::{Actor, entered};

hsm! {
    /// As a game would have it: two regions, `when` lines on ancestors, data, timers and deep history.
    #[derive(Clone)]
    pub machine Enemy {
        context cx: Actor;
        initial Alive;

        parallel Alive {
            enter { cx.spawn(); }
            when cx.health <= 0.0 => Dead;

            state Mind {
                initial Active;

                state Active {
                    initial Calm;
                    when cx.poise <= 0.0 => Stagger;

                    state Calm {
                        initial Idle;
                        when cx.distance < Actor::SIGHT => Combat(cx.nearest);

                        state Idle {
                            enter { entered!(cx, Idle); }
                            after 0.75 => Patrol;
                        }
                        state Patrol {
                            let walked: f32 = 0.0;
                            enter { entered!(cx, Patrol); }
                            update(dt) { *walked += cx.walk(dt); }
                            when *walked >= 3.0 => Idle;
                        }
                    }
                    state Combat(target: u32) {
                        initial Chase;
                        when cx.distance > Actor::ESCAPE => Calm;
                        every 0.5 => { cx.deeds.note(*target); }

                        state Chase {
                            enter { entered!(cx, Chase); }
                            update(dt) { cx.chase(dt); }
                            when cx.distance <= Actor::REACH => Attack;
                        }
                        state Attack {
                            enter { entered!(cx, Attack); }
                            after 0.625 => Chase do { cx.strike(*target); }
                        }
                    }
                }
                state Stagger {
                    enter { entered!(cx, Stagger); }
                    exit { cx.poise = Actor::FULL_POISE; }
                    after 0.375 => Active at deep history;
                }
            }
            state Shield {
                initial Up;

                state Up { when cx.shield <= 0.0 => Down; }
                state Down { after 1.5 => Charging; }
                state Charging {
                    update(dt) { cx.recharge(dt); }
                    when cx.shield >= Actor::FULL_SHIELD => Up;
                }
            }
        }
        state Dead {
            enter { entered!(cx, Dead); }
            after 2.0 => Alive;
        }
    }
}

crate::machine!(Enemy, Actor, leaf);
