//! Faults in a part are reported where it stands, once, and add none where it is used.

use hsm::hsm;

include!("support/game.rs");

fn used_twice() {
    hsm! {
        part Attack {
            initial Windup;
            state Windup { after 1.0 => Strik; on Go => Think; }
            state Strike { on Go => Attack; }
        }
    }
    hsm! {
        machine M {
            context cx: Body; event Event;
            initial A;
            state A = Attack { on Sees => Think; }
            state Think = Attack { on Sees => AWindup; }
        }
    }
    drive!(M::new(), m);
}

hsm! {
    #[derive(Clone)]
    part Settings {
        context cx: Body;
        context again;
        event Event;
        trace(step) {}
        pub use core::mem;
        use core::{cell mem};
        resume if true;
        initial A;
        state A { context other; use core::mem; }
    }
}

hsm! {
    part Names(count: u32) {
        context count;
        state Names;
        state lower;
        enter {}
        enter {}
    }
}

hsm! { part Generic<T> { } }

hsm! { part Itself { initial A; state A = Itself; } }

hsm! {
    part First {}
    part Second {}
}
