use core::fmt;

/// What became of an event given to `handle`.
///
/// Where regions answer differently, the variant listed first wins.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[non_exhaustive]
pub enum Outcome {
    /// A line took the event and made a transition.
    Transitioned,
    /// A line took the event, and no state was exited.
    Handled,
    /// A `defer` line took the event, and the machine keeps a clone for later.
    Deferred,
    /// A `defer` line took the event, but the queue has no room. The caller still has the event.
    Full,
    /// No line took the event, or the machine is over or stopped.
    Unhandled,
}

/// Why `force` made no transition.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[non_exhaustive]
pub enum ForceError {
    /// The target is the root, which no transition enters.
    Root,
    /// The machine is over or stopped.
    NotRunning,
    /// The target, or an inactive state above it, has parameters.
    NeedsArguments,
}

impl fmt::Display for ForceError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Root => "the root cannot be the target of a transition",
            Self::NotRunning => "the machine is over or stopped",
            Self::NeedsArguments => "the target or an inactive state above it has parameters",
        })
    }
}

impl core::error::Error for ForceError {}
