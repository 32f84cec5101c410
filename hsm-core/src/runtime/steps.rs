//! Builds the steps that only a machine may build.

use super::reply::Reply;
use crate::{Outcome, Step};

/// A line's index in its `Chart`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct LineId(pub(crate) u32);

#[inline]
pub fn fired<S>(state: S, trigger: &'static str, line: u32) -> Step<S> {
    Step::Fired { state, trigger, __line: LineId(line) }
}

#[inline]
pub fn refused<S>(state: S, trigger: &'static str, line: u32, reply: Reply) -> Step<S> {
    Step::Refused { state, trigger, cooling: reply.is_cooling(), __line: LineId(line) }
}

#[inline]
pub fn transition<S>(source: S, target: S, lca: S, line: Option<u32>) -> Step<S> {
    Step::Transition { source, target, lca, __line: line.map(LineId) }
}

/// Lends a mutable event to `trace`.
#[inline(always)]
pub fn seen<E: ?Sized>(event: &E) -> Option<&E> {
    Some(event)
}

/// The step that follows a delivery with this outcome.
#[inline]
pub fn delivered<S>(outcome: Outcome) -> Option<Step<S>> {
    match outcome {
        Outcome::Transitioned | Outcome::Handled => None,
        Outcome::Deferred => Some(Step::Deferred),
        Outcome::Full => Some(Step::Full),
        Outcome::Unhandled => Some(Step::Unhandled),
    }
}
