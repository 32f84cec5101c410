//! A table of up to ten states, with a `u64` for each event and six bits in it for each state. A step
//! then waits only for one shift, where a plain table waits for a load.

pub const BITS: usize = 6;

/// Its low six bits say where its own six lie in a row.
#[derive(Clone, Copy)]
pub struct State(u64);

impl State {
    #[inline(always)]
    pub fn new(number: usize) -> Self {
        Self((number * BITS) as u64)
    }

    #[inline(always)]
    pub fn step(&mut self, row: u64) {
        self.0 = row.wrapping_shr(self.0 as u32);
    }

    #[inline(always)]
    pub fn is(self, number: usize) -> bool {
        self.0 % 64 == Self::new(number).0
    }

    pub fn number(self) -> usize {
        self.0 as usize % 64 / BITS
    }
}

/// The row of each event, from the number of the state that follows each state.
macro_rules! rows {
    ($events:expr, $states:expr, |$event:ident, $state:ident| $next:expr) => {{
        use crate::hand::shifts::BITS;
        let (mut rows, mut cell) = ([0; $events], 0);
        while cell < $events * $states {
            let ($event, $state) = (cell / $states, cell % $states);
            rows[$event] |= (($next * BITS) as u64) << ($state * BITS);
            cell += 1;
        }
        rows
    }};
}

pub(super) use rows;
