//! Working out where events lead without running them.

/// How many positions of the first lane come before those of the leaves: for a machine that is new,
/// interrupted or stopped.
pub const IDLE_POSITIONS: usize = 3;
pub const STOPPED: usize = 2;

/// A cell for each column of events and each leaf, which holds the next leaf. If any step runs code, the
/// top bit of a cell marks those that do, and their next leaf is a guess.
#[derive(Clone, Copy)]
pub struct Forecast {
    cells: Cells,
    /// How wide a cell is.
    pub bits: u8,
    pub(crate) has_marks: bool,
    /// A shorter slice is quicker one by one.
    pub(crate) fewest_events: usize,
}

#[derive(Clone, Copy)]
enum Cells {
    /// A row for each column. A cell holds where the next leaf's cell starts, so a step is one shift, and
    /// later rows can be loaded meanwhile.
    Offsets(&'static [u64]),
    /// The same with more leaves. A cell has room only for a leaf's number, which has to be multiplied.
    Numbers(&'static [u64]),
    /// With this many leaves in each column. Each step waits for a load.
    Bytes(&'static [u8], usize),
}

/// A cell, in the low bits. What lies above it means nothing.
pub(crate) type Cell = u64;

impl Forecast {
    #[inline(always)]
    pub fn offsets(rows: &'static [u64], has_marks: bool, fewest_events: usize) -> Option<Self> {
        Some(Self {
            cells: Cells::Offsets(rows),
            bits: 6 + has_marks as u8,
            has_marks,
            fewest_events,
        })
    }

    #[inline(always)]
    pub fn numbers(rows: &'static [u64], has_marks: bool, fewest_events: usize) -> Option<Self> {
        Some(Self {
            cells: Cells::Numbers(rows),
            bits: 4 + has_marks as u8,
            has_marks,
            fewest_events,
        })
    }

    #[inline(always)]
    pub fn bytes(cells: &'static [u8], leaves: usize, fewest_events: usize) -> Option<Self> {
        Some(Self { cells: Cells::Bytes(cells, leaves), bits: 8, has_marks: true, fewest_events })
    }

    /// The cell for an event of this column, after the step that `last` was for.
    #[inline(always)]
    pub(crate) fn step(&self, column: usize, last: Cell) -> Cell {
        let leaf = self.unmarked(last);
        match self.cells {
            Cells::Offsets(rows) => get(rows, column) >> leaf,
            Cells::Numbers(rows) => get(rows, column) >> (leaf * self.bits as u64 % 64),
            Cells::Bytes(cells, leaves) => get(cells, column * leaves + leaf as usize) as u64,
        }
    }

    /// Without what lies above it.
    #[inline(always)]
    pub(crate) fn whole(&self, cell: Cell) -> Cell {
        cell % (1 << self.bits)
    }

    #[inline(always)]
    pub(crate) fn unmarked(&self, cell: Cell) -> Cell {
        cell % (1 << self.mark_bit())
    }

    #[inline(always)]
    pub(crate) fn mark_bit(&self) -> u8 {
        self.bits - self.has_marks as u8
    }

    /// A cell that leads to the leaf at this position of the first lane.
    #[inline(always)]
    pub(crate) fn cell(&self, position: usize) -> Cell {
        (position.wrapping_sub(IDLE_POSITIONS) as u64).wrapping_mul(self.scale().into())
    }

    #[inline(always)]
    pub(crate) fn position(&self, cell: Cell) -> usize {
        IDLE_POSITIONS + usize::from(self.unmarked(cell) as u8 / self.scale())
    }

    #[inline(always)]
    fn scale(&self) -> u8 {
        if self.is_one_shift() { self.bits } else { 1 }
    }

    #[inline(always)]
    pub(crate) fn is_one_shift(&self) -> bool {
        matches!(self.cells, Cells::Offsets(_))
    }
}

/// Indexing would leave a panic in firmware.
#[inline(always)]
fn get<T: Copy + Default>(table: &[T], index: usize) -> T {
    if index < table.len() { table[index] } else { T::default() }
}
