//! Faults in `cooldown`, `for` and `buffer`.

use hsm::hsm;

include!("support/game.rs");

fn cooldowns() {
    hsm! {
        machine M {
            context cx: Body; event Event;
            cooldown 1.0;
            initial A;
            state A {
                cooldown 1.0;
                cooldown 2.0;
                after 1.0 => P;
                on Go => { goto!(A) }
                #[hsm(allow(cooling))]
                after 2.0 => A;
            }
            parallel P { cooldown 2.0; state Left { cooldown 1.0; } on Go => End; }
            final End { cooldown 1.0; }
        }
    }
    drive!(M::new(), m);
    let _ = M::new().cooldown_left(m::State::A);
}

hsm! { part Dash { cooldown 1.0; } }

fn durations() {
    hsm! {
        machine M {
            context cx: Body; event Event;
            initial A;
            state A {
                cooldown elapsed!();
                when true for is_in!(A) => A;
                when true for 3s => A;
                when true for => A;
                on Go if true for 1.0 => A;
                on Sees => B cooldown 2.0;
                on Hit => buffer;
                when true => buffer 1.0;
            }
        }
    }
    drive!(M::new(), m);
}

hsm! {
    machine Borrowing { event str; initial A; state A { on _ => buffer 1.0; } }
}
