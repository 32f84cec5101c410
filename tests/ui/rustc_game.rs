//! What only rustc finds in choices, cooldowns, `for` and `buffer`.

use hsm::hsm;

include!("support/game.rs");

struct Unique;

hsm! {
    machine Types {
        context cx: Body; event Event;
        time u32;
        initial A(1);
        state A(weight: u8) {
            cooldown 1.5;
            on Go => best { weight => B, cx.hp > 0 => B };
            on Hit => random(0.5) { 1 => B };
            on Sees => buffer "long";
            when true for true => B;
        }
        state B { wake { cx.mana = 0; } }
    }
}

fn drives() {
    drive!(Types::new(), types);
}

hsm! {
    machine NoClone { event Unique; initial A; state A { on _ => buffer 1.0; } }
}
