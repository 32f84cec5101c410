//! statig's blocking machines, with its macro and an external context.
//!
//! They are held as `InitializedStateMachine`, which spares each event the test for lazy
//! initialisation. A transition must name a leaf, so each names the one that `initial` would reach.

mod lexer;
mod walker;
mod worker;

pub use bare::monster::Monster as BareMonster;
pub use calling::monster::Monster as CallingMonster;
pub use lexer::Lexer;
pub use marked::monster::Monster;
pub use walker::Walker;
pub use worker::Worker;

#[path = "."]
mod marked {
    type Cx = world::Tally;
    pub mod monster;
}

#[path = "."]
#[allow(clippy::duplicate_mod)]
mod bare {
    type Cx = world::NoCode;
    pub mod monster;
}

#[path = "."]
#[allow(clippy::duplicate_mod)]
mod calling {
    type Cx = world::Calls;
    pub mod monster;
}
