//! `defmt::Format` for the types whose derive would show private fields.

use core::fmt;

use defmt::{Format, Formatter, write};

use crate::{Active, Endpoint, Path, StateId, StateTimer, Step, Time};

/// Reads as its `Display` does.
impl<S: Format> Format for Step<S> {
    fn format(&self, f: Formatter<'_>) {
        match self {
            Self::Fired { state, trigger, .. } => write!(f, "{}: {=str}", state, trigger),
            Self::Transition { source, target, lca, .. } => {
                write!(f, "{} -> {} (LCA {})", source, target, lca);
            }
            Self::Refused { state, trigger, cooling, .. } => {
                write!(
                    f,
                    "{}: {=str} ({=str})",
                    state,
                    trigger,
                    if *cooling { "cooling" } else { "refused" }
                );
            }
            Self::Exit(state) => write!(f, "exit {}", state),
            Self::Enter(state) => write!(f, "enter {}", state),
            Self::Suspend(state) => write!(f, "suspend {}", state),
            Self::Wake(state) => write!(f, "wake {}", state),
            Self::Failed(state) => write!(f, "{} failed", state),
            Self::Unhandled => write!(f, "unhandled"),
            Self::Deferred => write!(f, "deferred"),
            Self::Full => write!(f, "queue full"),
            Self::Lagged => write!(f, "timers lagged"),
        }
    }
}

impl<S: StateId + Format> Format for Endpoint<S> {
    fn format(&self, f: Formatter<'_>) {
        write!(f, "Endpoint {{ state: {} }}", self.state());
    }
}

impl<T: Time + Format> Format for StateTimer<T> {
    fn format(&self, f: Formatter<'_>) {
        write!(f, "StateTimer {{ remaining: {} }}", self.remaining());
    }
}

/// Lists the states that it has yet to give.
impl<S: StateId + Format> Format for Active<S> {
    fn format(&self, f: Formatter<'_>) {
        write!(f, "[");
        for (index, state) in self.clone().enumerate() {
            if index > 0 {
                write!(f, ", ");
            }
            write!(f, "{}", state);
        }
        write!(f, "]");
    }
}

/// Reads as its `Display` does, and sends the names as text.
impl<S: StateId> Format for Path<S> {
    fn format(&self, f: Formatter<'_>) {
        // `Text` never fails.
        let _ = self.write_to(&mut Text(f));
    }
}

struct Text<'a>(Formatter<'a>);

impl fmt::Write for Text<'_> {
    fn write_str(&mut self, text: &str) -> fmt::Result {
        write!(self.0, "{=str}", text);
        Ok(())
    }
}
