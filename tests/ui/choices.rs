//! Faults in choices.

use hsm::hsm;

include!("support/game.rs");

fn spelling() {
    hsm! {
        machine M {
            context cx: Body; event Event;
            initial A;
            state A {
                on Sees(0) => best {};
                on Sees(1) => best { A, 2 => A };
                on Sees(2) => best { 1 => A; 2 => A };
                on Sees(3) => random { 1 => A };
                on Sees(4) => best(7) { 1 => A };
                on Sees(5) => best { 1 => push A };
                on Sees(7) => best { 2 if cx.hp > 0 => A };
                on Sees(8) => best { 1 => A, _ => A };
                on Sees(9) => best { #[cfg(test)] 1 => A };
                on Sees(6) => { goto!(best { 1 => A }) }
            }
        }
    }
    drive!(M::new(), m);
}

fn rules() {
    hsm! {
        machine M {
            context cx: Body; event Event;
            initial best { cx.hp => A };
            state A {
                after 1.0 => best { cx.hp => A, 1 => B(0), 0 => A };
                on Go => random(4) { 1 => B, 2 => Missing };
            }
            state B(speed: u32) { cooldown 1.0; }
        }
    }
    drive!(M::new(), m);
}
