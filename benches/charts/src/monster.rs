//! Compiled once for each context.

use hsm::hsm;
use world::{MonsterEvent, entered, exited};

use super::Cx;

hsm! {
    /// 15 states and 10 events. No line targets a composite that may be active, since libraries
    /// disagree on what that means.
    pub machine Monster {
        context cx: Cx;
        event MonsterEvent;
        initial Alive;

        state Alive {
            initial Idle;
            enter { entered!(cx, Alive); }
            exit { exited!(cx, Alive); }
            on Hit => Light;
            on Smashed => Heavy;

            state Idle {
                enter { entered!(cx, Idle); }
                exit { exited!(cx, Idle); }
                on Timeout => Patrol;
                on Sees => Combat;
            }
            state Patrol {
                initial WalkPoint;
                enter { entered!(cx, Patrol); }
                exit { exited!(cx, Patrol); }
                on Sees => Combat;
                on Threat => Dodge;

                state WalkPoint {
                    enter { entered!(cx, WalkPoint); }
                    exit { exited!(cx, WalkPoint); }
                    on Arrived => WaitAtPoint;
                }
                state WaitAtPoint {
                    enter { entered!(cx, WaitAtPoint); }
                    exit { exited!(cx, WaitAtPoint); }
                    on Timeout => WalkPoint;
                }
            }
            state Combat {
                initial Approach;
                enter { entered!(cx, Combat); }
                exit { exited!(cx, Combat); }
                on LostSight => Patrol;
                on Threat => Dodge;

                state Approach {
                    enter { entered!(cx, Approach); }
                    exit { exited!(cx, Approach); }
                    on Arrived => Attack;
                    on Sees => Attack;
                }
                state Attack {
                    initial MeleeSwing;
                    enter { entered!(cx, Attack); }
                    exit { exited!(cx, Attack); }
                    on Timeout => Approach;

                    state MeleeSwing {
                        enter { entered!(cx, MeleeSwing); }
                        exit { exited!(cx, MeleeSwing); }
                        on Swung => MeleeCombo;
                    }
                    state MeleeCombo {
                        enter { entered!(cx, MeleeCombo); }
                        exit { exited!(cx, MeleeCombo); }
                        on Swung => MeleeSwing;
                    }
                }
                state Dodge {
                    enter { entered!(cx, Dodge); }
                    exit { exited!(cx, Dodge); }
                    on Timeout => Approach;
                    on Arrived => Attack;
                }
            }
            state Stagger {
                initial Light;
                enter { entered!(cx, Stagger); }
                exit { exited!(cx, Stagger); }
                on Killed => Dead;
                on Sees => Combat;

                state Light {
                    enter { entered!(cx, Light); }
                    exit { exited!(cx, Light); }
                    on Timeout => Idle;
                    on Arrived => Approach;
                }
                state Heavy {
                    enter { entered!(cx, Heavy); }
                    exit { exited!(cx, Heavy); }
                    on Timeout => Light;
                }
            }
        }
        state Dead {
            enter { entered!(cx, Dead); }
            exit { exited!(cx, Dead); }
            on Respawn => Alive;
            on Timeout => Alive;
        }
    }
}

crate::machine!(Monster, Cx, leaf);
crate::handle!(Monster, MonsterEvent, inlined);
