//! The chart of `monster.rs`, line for line, written with parts.

use hsm::hsm;
use world::{MonsterEvent, Tally, entered, exited};

hsm! {
    part Patrol {
        context cx;
        initial WalkPoint;
        enter { entered!(cx, Patrol); }
        exit { exited!(cx, Patrol); }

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
}

hsm! {
    part Attack {
        context cx;
        initial MeleeSwing;
        enter { entered!(cx, Attack); }
        exit { exited!(cx, Attack); }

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
}

hsm! {
    part Combat {
        context cx;
        initial Approach;
        enter { entered!(cx, Combat); }
        exit { exited!(cx, Combat); }
        on Threat => Dodge;

        state Approach {
            enter { entered!(cx, Approach); }
            exit { exited!(cx, Approach); }
            on Arrived => Attack;
            on Sees => Attack;
        }
        state Attack = Attack { on Timeout => Approach; }
        state Dodge {
            enter { entered!(cx, Dodge); }
            exit { exited!(cx, Dodge); }
            on Timeout => Approach;
            on Arrived => Attack;
        }
    }
}

hsm! {
    /// Must take exactly the instructions of [`Monster`](crate::Monster).
    pub machine MonsterOfParts {
        context cx: Tally;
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
            state Patrol = Patrol {
                on Sees => Combat;
                on Threat => CombatDodge;
            }
            state Combat = Combat { on LostSight => Patrol; }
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
                    on Arrived => CombatApproach;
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

impl world::Machine for MonsterOfParts {
    type Context = Tally;

    fn start(cx: &mut Tally) -> Self {
        let mut machine = Self::new();
        machine.start(cx);
        machine
    }

    /// The other systems know a leaf by its name without its hosts'.
    fn checksum(&self, cx: &Tally) -> u64 {
        let mut name = self.leaf().expect("it has started").name();
        for host in ["Patrol", "Combat", "Attack"] {
            name = name.trim_start_matches(host);
        }
        world::checksum_with_leaf(cx, format_args!("{name}"))
    }
}

crate::handle!(MonsterOfParts, MonsterEvent);
