//! A part that does not exist, and one that is called like a macro.

use hsm::hsm;

include!("support/game.rs");

hsm! { part Attack {} }

Attack!();

hsm! {
    machine M {
        context cx: Body; event Event;
        initial A;
        state A = Atack;
    }
}
