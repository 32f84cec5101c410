//! The format of a save, as `docs/saves.md` describes it.
//!
//! Generated code implements [`Outline`], [`Save`] and [`Load`] for a private draft of the machine.
//! They reach its storage, and know nothing of the format.

mod conditional;
mod format;
mod load;
mod outline;
mod write;

pub use conditional::*;
pub use format::{Phase, SavedTime, TimerKind};
pub use load::*;
pub use outline::*;
pub use serde::de::{Error as LoadError, MapAccess};
pub use serde::{Deserialize, Deserializer, Serialize, Serializer};
pub use write::*;
