//! The loops that drive the machines.
//!
//! Each calls its system through a function pointer that the optimiser cannot see through. So every
//! system pays for one call, in every profile: for each event, or for a whole run or frame.

mod crowds;
mod events;
mod frames;
mod nothing;
mod population;
mod rounds;
mod runs;

use world::{Handle, Machine};

pub use crowds::{Battle, Crowd};
pub use events::{ManyMachines, OneMachine};
pub use frames::{Frames, QuietFrames};
pub use nothing::Nothing;
pub use runs::Runs;

/// The inputs that one machine gets in a round.
pub const ROUND: usize = 1 << 16;
const MACHINES: usize = 100_000;

pub trait Loop {
    fn machine_size() -> usize
    where
        Self: Sized;

    /// Runs before each round, and is not measured.
    fn prepare(&mut self) {}

    /// Returns how many events and updates it gave to machines.
    fn round(&mut self) -> usize;

    fn checksum(&self) -> u64;

    /// Does some of the work, and sums up the checksums along the way.
    fn watched_checksum(&mut self) -> u64 {
        fold((0..3).map(|_| {
            self.prepare();
            self.round();
            self.checksum()
        }))
    }
}

fn fold(checksums: impl Iterator<Item = u64>) -> u64 {
    checksums.fold(0, |sum, next| (sum ^ next).wrapping_mul(0x9e37_79b9_7f4a_7c15).rotate_left(29))
}

type HandleFn<M> = fn(&mut M, &mut <M as Machine>::Context, &<M as Handle>::Event);
