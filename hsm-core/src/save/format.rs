//! The words that a save is made of. Saves outlive releases, so none of them may change.

use core::time::Duration;

use serde::de::DeserializeOwned;
use serde::{Deserialize, Deserializer, Serialize};

use super::load::read_duration;
use crate::Time;

pub const LATEST_VERSION: u32 = 2;

/// A struct of the format. Where keys are not written, their order counts.
pub struct Layout {
    pub name: &'static str,
    pub keys: &'static [&'static str],
    /// The keys that can hold an option. Some formats leave one out when that is `None`.
    pub optional: &'static [&'static str],
}

/// The same in every version, since some formats must know a struct's length before they read it.
/// What a version adds goes in the map of a state.
pub const SAVE: Layout = Layout {
    name: "Save",
    keys: &["version", "machine", "time", "phase", "params", "states", "history", "deferred"],
    optional: &[],
};
const AFTER: Layout = Layout { name: "After", keys: &["line", "due", "fired"], optional: &["due"] };
const EVERY: Layout = Layout { name: "Every", keys: &["line", "due", "clock"], optional: &["due"] };
const COUNT: Layout =
    Layout { name: "Count", keys: &["line", "left", "started"], optional: &["left"] };
const NAMED: Layout =
    Layout { name: "Timer", keys: &["line", "due", "clock", "started"], optional: &["due"] };
pub const COOLDOWN: Layout =
    Layout { name: "Cooldown", keys: &["due", "clock"], optional: &["due"] };
pub const BUFFERED: Layout = Layout {
    name: "Buffered",
    keys: &["state", "line", "age", "limit", "event"],
    optional: &["limit", "event"],
};
/// As serde writes it.
pub const DURATION: Layout = Layout { name: "Duration", keys: &["secs", "nanos"], optional: &[] };

/// The keys that the map of the root may have.
pub const ROOT_KEYS: &[&str] =
    &["data", "age", "after", "every", "for", "timers", "stack", "cooldowns", "buffered"];
/// Those of any other state.
pub const STATE_KEYS: &[&str] = ROOT_KEYS.split_at(7).0;
/// How many of them version 1 has.
pub const KEYS_IN_VERSION_1: usize = 4;

/// The lines that count time. A state has a list for each kind.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum TimerKind {
    After,
    Every,
    /// `when .. for`
    Count,
    /// `timer`
    Named,
}

impl TimerKind {
    pub(super) fn layout(self) -> &'static Layout {
        match self {
            Self::After => &AFTER,
            Self::Every => &EVERY,
            Self::Count => &COUNT,
            Self::Named => &NAMED,
        }
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Phase {
    New,
    Running,
    Over,
    Stopped,
}

impl Phase {
    pub(super) const ALL: [Self; 4] = [Self::New, Self::Running, Self::Over, Self::Stopped];

    pub(super) fn name(self) -> &'static str {
        match self {
            Self::New => "new",
            Self::Running => "running",
            Self::Over => "over",
            Self::Stopped => "stopped",
        }
    }
}

pub trait SavedTime: Time + Serialize + DeserializeOwned {
    const NAME: &'static str;
    /// The duration that never falls due. It is saved as none, since JSON has no infinity.
    const NEVER: Option<Self>;

    fn read_time<'de, D: Deserializer<'de>>(value: D) -> Result<Self, D::Error>;
}

macro_rules! saved_times {
    ($($time:ident: $never:expr, $read:path;)*) => {$(
        impl SavedTime for $time {
            const NAME: &'static str = stringify!($time);
            const NEVER: Option<Self> = $never;

            fn read_time<'de, D: Deserializer<'de>>(value: D) -> Result<Self, D::Error> {
                $read(value)
            }
        }
    )*};
}

saved_times! {
    f32: Some(f32::INFINITY), f32::deserialize;
    f64: Some(f64::INFINITY), f64::deserialize;
    u32: None, u32::deserialize;
    u64: None, u64::deserialize;
    Duration: None, read_duration;
}
