//! Working out where events lead without running them.

/// How many positions of the first lane come before those of the leaves: for a machine that is new,
/// interrupted or stopped.
pub const IDLE_POSITIONS: usize = 3;
pub const STOPPED: usize = 2;

/// For each column of events and each leaf: the next leaf, and whether that step runs code. If it does,
/// the next leaf is a guess. Where no step runs code, `code` is empty.
#[derive(Clone, Copy)]
pub enum Forecast {
    /// The chart is too large, or too few of its steps are without code.
    None,
    /// A row for each column, with six bits for each of up to ten leaves. They hold where the next leaf's
    /// bits start, so a step is one shift, and the next row can be loaded meanwhile.
    SixBits { next: &'static [u64], code: &'static [u64] },
    /// The same for up to 16 leaves. Four bits hold only the leaf's number, which takes a second shift.
    FourBits { next: &'static [u64], code: &'static [u64] },
    /// A byte for each leaf in each column, so each step waits for a load.
    Bytes { leaves: usize, next: &'static [u8], code: &'static [u8] },
}

/// A leaf, in the form that makes the next step quickest. In a packed row only the low six bits count, as
/// in the processor's own shift.
#[derive(Clone, Copy)]
pub(crate) struct Cursor(pub u64);

impl Forecast {
    #[inline(always)]
    pub fn six_bits(next: &'static [u64], code: &'static [u64]) -> Self {
        Self::SixBits { next, code }
    }

    #[inline(always)]
    pub fn four_bits(next: &'static [u64], code: &'static [u64]) -> Self {
        Self::FourBits { next, code }
    }

    #[inline(always)]
    pub fn bytes(next: &'static [u8], code: &'static [u8], leaves: usize) -> Self {
        Self::Bytes { leaves, next, code }
    }

    #[inline(always)]
    pub(crate) fn has_code(self) -> bool {
        match self {
            Self::None => true,
            Self::SixBits { code, .. } | Self::FourBits { code, .. } => !code.is_empty(),
            Self::Bytes { code, .. } => !code.is_empty(),
        }
    }

    #[inline(always)]
    pub(crate) fn cursor(self, position: usize) -> Cursor {
        let leaf = position.wrapping_sub(IDLE_POSITIONS) as u64;
        Cursor(match self {
            Self::SixBits { .. } => leaf.wrapping_mul(6),
            Self::FourBits { .. } => leaf.wrapping_mul(4),
            _ => leaf,
        })
    }

    #[inline(always)]
    pub(crate) fn position(self, cursor: Cursor) -> usize {
        let leaf = match self {
            Self::SixBits { .. } => cursor.0 as u8 % 64 / 6,
            Self::FourBits { .. } => cursor.0 as u8 % 64 / 4,
            _ => cursor.0 as u8,
        };
        IDLE_POSITIONS + leaf as usize
    }

    #[inline(always)]
    pub(crate) fn is_same(self, a: Cursor, b: Cursor) -> bool {
        if self.waits_for_loads() { a.0 == b.0 } else { a.0 % 64 == b.0 % 64 }
    }

    #[inline(always)]
    pub(crate) fn waits_for_loads(self) -> bool {
        matches!(self, Self::Bytes { .. })
    }

    /// Where an event of this column leads, and in the lowest bit whether it runs code.
    #[inline(always)]
    pub(crate) fn step(self, column: usize, Cursor(at): Cursor) -> (Cursor, u8) {
        let field = |rows| cell(rows, column) >> (at % 64);
        match self {
            Self::None => (Cursor(at), 1),
            Self::SixBits { next, code } => (Cursor(field(next)), field(code) as u8),
            Self::FourBits { next, code } => (Cursor(field(next) << 2), field(code) as u8),
            Self::Bytes { leaves, next, code } => {
                let index = column * leaves + at as usize;
                (Cursor(cell(next, index).into()), cell(code, index))
            }
        }
    }
}

/// Indexing would leave a panic in firmware.
#[inline(always)]
fn cell<T: Copy + Default>(table: &[T], index: usize) -> T {
    if index < table.len() { table[index] } else { T::default() }
}
