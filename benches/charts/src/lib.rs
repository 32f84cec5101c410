//! The charts, written with `hsm!`. They define the work that the peers must match.
//!
//! Most adapters here are `#[inline]`, so they are compiled with the loop and call each machine's own
//! methods across the crate boundary, as a game that keeps its charts in a library would.

mod bare_monster;
mod battle;
mod crowd;
mod fighter;
mod guard;
mod hero;
mod lexer;
mod lexer_actions;
mod monster_of_parts;

use hsm::HandleAll;
use world::NoCode;

pub use bare_monster::BareMonster;
pub use battle::{Enemy, enemy};
pub use calling::monster::Monster as CallingMonster;
pub use crowd::{Walker, Worker};
pub use fighter::Fighter;
pub use guard::Guard;
pub use hero::Hero;
pub use lexer::Lexer;
pub use lexer_actions::{TokenLexer, WordLexer};
pub use marked::monster::Monster;
pub use monster_of_parts::MonsterOfParts;

#[path = "."]
mod marked {
    type Cx = world::Tally;
    pub mod monster;
}

#[path = "."]
#[allow(clippy::duplicate_mod)]
mod calling {
    type Cx = world::Calls;
    pub mod monster;
}

/// `handle_all` for a chart with a context.
pub fn handle_all<M: HandleAll<Cx, Event>, Cx, Event>(
    machine: &mut M,
    cx: &mut Cx,
    events: &[Event],
) {
    machine.handle_all(cx, events);
}

/// `handle_all` for a chart without user code.
pub fn handle_all_bare<M: HandleAll<(), Event>, Event>(
    machine: &mut M,
    _: &mut NoCode,
    events: &[Event],
) {
    machine.handle_all(&mut (), events);
}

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
///
/// With `inlined`, `handle_each` is compiled in the chart's crate. There it is the only caller of
/// `handle`, and a few callers are enough to stop the inlining.
#[macro_export]
macro_rules! handle {
    ($machine:ident, $event:ty, inlined) => {
        $crate::handle! {
            $machine, $event;
            #[inline(never)]
            fn handle_each(&mut self, cx: &mut Self::Context, events: &[$event]) {
                for event in events {
                    $machine::handle(self, cx, event);
                }
            }
        }
    };
    ($machine:ident, $event:ty $(; $handle_each:item)?) => {
        impl world::Handle for $machine {
            type Event = $event;

            #[inline]
            fn handle(&mut self, cx: &mut Self::Context, event: &$event) {
                $machine::handle(self, cx, event);
            }

            $($handle_each)?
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

            #[inline(never)]
            fn handle_each(&mut self, _: &mut world::NoCode, events: &[$event]) {
                for event in events {
                    $machine::handle(self, event);
                }
            }
        }
    };
}

use bare;
