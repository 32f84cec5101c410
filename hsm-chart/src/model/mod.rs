//! The chart with its names resolved: an owned tree of ids that answers ancestor and LCA questions.
//! User code is an id and a few facts about it.

mod build;
mod chart;
mod line;
mod names;
mod paths;
mod stacks;
mod state;
mod tag;

pub use build::build;
pub use chart::Chart;
pub use line::{Goal, Line, Pass, Place};
pub use names::usable_as_module;
pub use paths::{Entry, Onward};
pub use state::{Field, Kind, State};
pub use tag::Tag;

pub use crate::ids::*;
pub use crate::syntax::facts::*;
pub use crate::syntax::pattern::{Alternative, Cover, Matches, Pattern};
pub use crate::syntax::tree::{
    Body, Choice, Condition, Context, Cooldown, Derive, Duration, Escape, History, Hook, Keyword,
    Lost, LostLine, Queue, Resume, SerdeOption, Settings, Stacking, Tagging, Timer, Trace, Trigger,
};
