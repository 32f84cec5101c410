//! The behaviour of the programs in `examples/`.

mod archetypes;
mod boss;
mod button;
mod combo;
mod crowd;
mod designer;
mod enemy;
mod menu;
mod monster;
mod player;
mod stroll;
mod tcp;
mod tokens;

// That example names these from the root of its crate.
use archetypes::{arena, behaviours};
