//! The charts of the `charts` crate, written by hand and with other libraries.

pub mod boxed;
pub mod hand;
pub mod with_hsmc;
pub mod with_logos;
pub mod with_regex_automata;
pub mod with_statig;

/// Stands for the machine of a lexer that keeps nothing from one run to the next.
pub struct Stateless;

impl world::Machine for Stateless {
    type Context = world::Tally;

    fn start(_: &mut world::Tally) -> Self {
        Self
    }
}
