//! Plain `match`es and tables, as small and as fast as they can be written.
//!
//! They run the same user code in the same order as the charts. They do less in two ways: they are
//! always running, with no `new` or `stop` to test for, and they do not report what a call did.

mod crowd;
mod enemy;
mod fighter;
mod grouping;
mod guard;
mod hero;
mod lexer;
mod monster;
mod scanner;
mod shifts;

pub use crowd::{Walker, Worker};
pub use enemy::Enemy;
pub use fighter::Fighter;
pub use grouping::Grouped;
pub use guard::Guard;
pub use hero::Hero;
pub use lexer::{BareLexer, TokenLexer, WordLexer};
pub use monster::{EventFirst, LeafFirst, Monster, Single, Table};
pub use scanner::{scan_tokens, scan_words};

/// As in a chart, a negative or non-finite `dt` counts as zero. Their bits all lie above `MAX`'s.
#[inline(always)]
fn frame_time(dt: f32) -> f32 {
    if dt.to_bits() <= f32::MAX.to_bits() { dt } else { 0.0 }
}
