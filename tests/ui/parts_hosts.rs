//! Faults in how a part is used.

use hsm::hsm;

include!("support/game.rs");

hsm! {
    part Attack(pub windup: f32) {
        context body;
        initial Windup;
        state Windup { after *windup => Strike; }
        state Strike { when body.hp == 0 && !is_in!(Armoured) && is_in!(A) => Windup; }
    }
}

hsm! { part Nap { initial Doze; state Doze; } }

fn arguments_and_tags() {
    hsm! {
        machine M {
            context cx: Body; event Event;
            initial A;
            state A = Attack { on Go => B(1.0); }
            state B(pub windup: f32) = Attack(1.0) { state BWindup; }
        }
    }
    drive!(M::new(), m);
}

fn declarations() {
    hsm! {
        machine M {
            context cx: Body; event Event;
            initial A;
            parallel A = Nap;
            state B = 3;
            state C = Attack(is_in!(A));
        }
    }
    drive!(M::new(), m);
}

hsm! {
    machine NoContext { tag Armoured, A; initial Hit; state Hit = Attack(1.0); }
}

hsm! { part Ping { initial A; state A = Pong; } }
hsm! { part Pong { initial A; state A = Ping; } }
hsm! { part Rest { initial Lie; state Lie = Nap { on Go => LieDoez; } } }

fn inner_parts() {
    hsm! {
        machine M {
            context cx: Body; event Event;
            initial A;
            state A = Rest { on Sees => B; }
            state B = Rest { on Sees => C; }
            state C = Ping;
        }
    }
    drive!(M::new(), m);
}
