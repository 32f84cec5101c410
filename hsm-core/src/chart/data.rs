//! What the macro writes for a machine's `CHART`.

use super::Chart;

/// Each table is rows of little-endian `u32`s, because rustc checks a byte string at no cost and
/// thousands of struct literals slowly. A range takes two words, and a kind is a variant of one of
/// the enums below, as a number.
///
/// - `states`, root first in written order: name in `text`, kind, parent, last state inside, lines.
/// - `lines`, each state's `initial` lines and then its handlers: head in `text`, kind, state, goals,
///   the end of the summary that starts with the head, and where an `initial` line's `if` starts.
/// - `goals`: wording in `text`, kind, places, and the end of the arm's label that follows the wording.
/// - `places`: state, kind of history.
/// - `tags`, for each state that has any: its `tag` line in `text`, state.
/// - `parts`, for each state that uses one: its name in `text`, state.
/// - `notes`, for each state that has a cooldown or is disabled: that in `text`, state.
/// - `switches`: each line that has a `#[cfg]`, and whether it is in this build.
pub const fn chart(
    text: &'static str,
    [states, lines, goals, places, tags, parts, notes]: [&'static [u8]; 7],
    switches: &'static [(u32, bool)],
) -> Chart {
    Chart { text, states, lines, goals, places, tags, parts, notes, switches }
}

macro_rules! kinds {
    ($($name:ident { $($(#[$doc:meta])* $variant:ident,)* })*) => {$(
        #[derive(Clone, Copy, PartialEq)]
        pub enum $name {
            $($(#[$doc])* $variant,)*
        }

        impl $name {
            pub(super) const ALL: &[Self] = &[$(Self::$variant),*];
        }
    )*};
}

kinds! {
    StateKind {
        Leaf,
        Composite,
        Parallel,
        Final,
    }

    LineKind {
        Initial,
        /// A handler that ends in a goal.
        Jump,
        /// A handler that ends in a block, which has a goal for each `goto!`.
        Block,
        Defer,
        Update,
        Buffer,
    }

    GoalKind {
        Plain,
        /// Its first place stays active. So does that of an `initial` line, which is its own state.
        Within,
        Push,
        /// Its one place is the state whose stack it pops.
        Pop,
    }

    Resume {
        No,
        Shallow,
        Deep,
    }
}

/// Sizes a `Recorder` to its chart.
pub trait Charted {
    /// One bit for each state.
    type __StateBits: Bytes;
    /// One bit for each line.
    type __LineBits: Bytes;
}

pub trait Bytes: Copy + AsRef<[u8]> + AsMut<[u8]> + Send + Sync + 'static {
    const ZERO: Self;
}

impl<const N: usize> Bytes for [u8; N] {
    const ZERO: Self = [0; N];
}
