//! What every system shares: events, contexts, and the traits by which the loops drive a machine.

mod actor;
mod contexts;
mod events;

pub use actor::Actor;
pub use contexts::{Body, Calls, Context, NoCode, Stock, Tally};
pub use events::{GuardEvent, HeroEvent, MonsterEvent};

/// One chart, written for one system.
pub trait Machine: 'static {
    type Context: Context;

    /// A machine that has entered its first leaf.
    fn start(cx: &mut Self::Context) -> Self;

    /// Equal for two systems that have done the same work.
    fn checksum(&self, cx: &Self::Context) -> u64 {
        cx.checksum()
    }
}

pub trait Handle: Machine {
    type Event: 'static;

    fn handle(&mut self, cx: &mut Self::Context, event: &Self::Event);

    /// `handle` in a plain loop, into which it may be inlined.
    fn handle_each(&mut self, cx: &mut Self::Context, events: &[Self::Event]) {
        for event in events {
            self.handle(cx, event);
        }
    }
}

pub trait Update: Machine {
    fn update(&mut self, cx: &mut Self::Context, dt: f32);
}

/// A number for a state's name. The numbers follow no pattern, so that an optimiser cannot merge
/// the entries of several states into one formula, as it could not merge real ones.
pub const fn id(name: &str) -> u32 {
    let mut hash: u32 = 1;
    let mut index = 0;
    while index < name.len() {
        hash = (hash ^ name.as_bytes()[index] as u32).wrapping_mul(0x9e37_79b1).rotate_left(13);
        index += 1;
    }
    hash >> 8
}

/// A checksum of the context and the active leaf, for charts that may leave the context alone.
pub fn checksum_with_leaf(cx: &impl Context, leaf: impl std::fmt::Debug) -> u64 {
    cx.checksum() ^ u64::from(id(&format!("{leaf:?}")))
}

/// The entry code of each named state, in order.
#[macro_export]
macro_rules! entered {
    ($cx:expr, $($state:ident),+) => {{
        $($crate::Context::enter($cx, const { $crate::id(stringify!($state)) });)+
    }};
}

/// The exit code of each named state, in order.
#[macro_export]
macro_rules! exited {
    ($cx:expr, $($state:ident),+) => {{
        $($crate::Context::exit($cx, const { $crate::id(stringify!($state)) });)+
    }};
}
