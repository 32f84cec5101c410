use core::fmt;

use crate::runtime::LineId;

/// One thing that a machine did, as its `trace` block sees it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Step<S> {
    /// A handler other than `update` took its trigger. Its block and arguments have run.
    #[non_exhaustive]
    Fired {
        /// The state that the handler stands in.
        state: S,
        /// The line up to its `=>`, such as `on Hit { damage }`.
        trigger: &'static str,
        #[doc(hidden)]
        __line: LineId,
    },
    /// A transition is about to exit its first state.
    #[non_exhaustive]
    Transition {
        /// The state that the handler stands in; the root for `force`.
        source: S,
        /// The first state that the goal names.
        target: S,
        /// The deepest state that stays active above the exits and entries.
        lca: S,
        #[doc(hidden)]
        __line: Option<LineId>,
    },
    /// The state is about to run its `exit`.
    Exit(S),
    /// The state is about to evaluate its `let`s and run its `enter`.
    Enter(S),
    /// No line took the event.
    Unhandled,
    /// The event is kept for later.
    Deferred,
    /// The event was to be kept for later, or was raised under `overflow drop`, but its queue has no room.
    Full,
    /// One `update` fired 10,000 timers, and the rest fire in later calls; or under `overflow drop`, a
    /// settling gave up.
    Lagged,
    /// The state is about to run its `suspend`.
    Suspend(S),
    /// The state is about to run its `wake`.
    Wake(S),
    /// Code of the state has failed, and has ended.
    Failed(S),
    /// An `on` line matched the event and did not take it. Only a machine with `#[hsm(trace(refusals))]`
    /// traces this.
    #[non_exhaustive]
    Refused {
        /// The state that the line stands in.
        state: S,
        /// The line up to its `=>`.
        trigger: &'static str,
        /// Whether cooldowns left it no goal. If not, its condition was false, or no score was above zero.
        cooling: bool,
        #[doc(hidden)]
        __line: LineId,
    },
}

impl<S: fmt::Display> fmt::Display for Step<S> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Fired { state, trigger, .. } => write!(f, "{state}: {trigger}"),
            Self::Transition { source, target, lca, .. } => {
                write!(f, "{source} -> {target} (LCA {lca})")
            }
            Self::Refused { state, trigger, cooling, .. } => {
                write!(f, "{state}: {trigger} ({})", if *cooling { "cooling" } else { "refused" })
            }
            Self::Exit(state) => write!(f, "exit {state}"),
            Self::Enter(state) => write!(f, "enter {state}"),
            Self::Suspend(state) => write!(f, "suspend {state}"),
            Self::Wake(state) => write!(f, "wake {state}"),
            Self::Failed(state) => write!(f, "{state} failed"),
            Self::Unhandled => f.write_str("unhandled"),
            Self::Deferred => f.write_str("deferred"),
            Self::Full => f.write_str("queue full"),
            Self::Lagged => f.write_str("timers lagged"),
        }
    }
}
