//! The charts, written with `hsm!`. They define the work that the peers must match.
//!
//! The adapters here are `#[inline]`, so they are compiled with the loop and call each machine's own
//! methods across the crate boundary, as a game that keeps its charts in a library would.

mod battle;
mod crowd;
mod fighter;
mod guard;
mod hero;
mod lexer;
mod monster;
mod monster_of_parts;

pub use battle::{Enemy, enemy};
pub use crowd::{Walker, Worker};
pub use fighter::Fighter;
pub use guard::Guard;
pub use hero::Hero;
pub use lexer::Lexer;
pub use monster::{BareMonster, Monster};
pub use monster_of_parts::MonsterOfParts;

/// Implements `Machine` for a chart with a context. With `leaf`, the checksum covers the leaf too.
#[macro_export]
macro_rules! machine {
    ($machine:ident, $context:ty $(, $leaf:ident)?) => {
        impl world::Machine for $machine {
            type Context = $context;

            fn start(cx: &mut $context) -> Self {
                let mut machine = Self::new();
                machine.start(cx);
                machine
            }

            $(fn checksum(&self, cx: &$context) -> u64 {
                world::checksum_with_leaf(cx, self.$leaf().expect("it has started"))
            })?
        }
    };
}

/// Implements `Handle` for a chart with a context.
#[macro_export]
macro_rules! handle {
    ($machine:ident, $event:ty) => {
        impl world::Handle for $machine {
            type Event = $event;

            #[inline]
            fn handle(&mut self, cx: &mut Self::Context, event: &$event) {
                $machine::handle(self, cx, event);
            }
        }
    };
}

/// Implements `Machine` and `Handle` for a chart without user code.
macro_rules! bare {
    ($machine:ident, $event:ty) => {
        impl world::Machine for $machine {
            type Context = world::NoCode;

            fn start(_: &mut world::NoCode) -> Self {
                let mut machine = Self::new();
                machine.start();
                machine
            }

            fn checksum(&self, cx: &world::NoCode) -> u64 {
                world::checksum_with_leaf(cx, self.leaf().expect("it has started"))
            }
        }

        impl world::Handle for $machine {
            type Event = $event;

            #[inline]
            fn handle(&mut self, _: &mut world::NoCode, event: &$event) {
                $machine::handle(self, event);
            }
        }
    };
}

use bare;
