//! What only rustc finds in a part is reported in the part, once.

use hsm::hsm;

include!("support/game.rs");

hsm! {
    part Attack(damage: u32) {
        use core::cell::Cell;
        context body;
        let blows: Cell<Count> = Default::default();
        enter { body.health -= *damage; }
        exit { body.hp = *weight; }
        on Gone => {}
    }
}

fn faults_of_the_part() {
    hsm! {
        machine M {
            context cx: Body; event Event;
            initial A;
            state A = Attack(1) { let weight: u32 = 0; on Go => B; }
            state B = Attack("two") { enter { cx.hp = *damage; } }
        }
    }
    drive!(M::new(), m);
}
