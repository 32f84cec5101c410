//! Charts that come from JSON files. What `samples/` holds must compile, and mean the same, in every
//! later release. The reader's errors are tested in `hsm-macros`.

mod beside_rust;
mod both_forms;
mod disabled;
mod durations;
mod failures;
mod in_parts;
mod saved;
mod world;
