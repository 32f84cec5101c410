//! Questions about a machine's tree, answered from the tables of its `State` enum.

use core::fmt::Debug;

use crate::{Active, Chart, Endpoint, ParseStateError, Path, StateId};

pub trait Shape: Copy + 'static {
    /// `[Option<Self>; N]`, where `N` is the most leaves that can be active at once.
    type __Leaves: Copy + Debug + AsRef<[Option<Self>]> + AsMut<[Option<Self>]> + Send + Sync;

    const __NO_LEAVES: Self::__Leaves;
    /// For each state, the index of the last state inside it.
    const __LAST: &'static [u16];
    /// The indices of the parallel states.
    const __PARALLEL: &'static [u16];
    const __CHART: &'static Chart;

    fn __index(state: Self) -> u16;
}

/// Whether `inner` is `outer` or lies inside it.
#[inline]
pub fn holds<S: Shape>(outer: S, inner: S) -> bool {
    let first = S::__index(outer);
    (first..=S::__LAST[usize::from(first)]).contains(&S::__index(inner))
}

#[inline]
pub fn is_state<S: Shape>(found: Option<S>, state: S) -> bool {
    matches!(found, Some(found) if S::__index(found) == S::__index(state))
}

pub(crate) fn is_parallel<S: Shape>(state: S) -> bool {
    S::__PARALLEL.binary_search(&S::__index(state)).is_ok()
}

#[inline]
pub fn any_inside<S: Shape>(leaves: &S::__Leaves, outer: S) -> bool {
    leaves.as_ref().iter().flatten().any(|&leaf| holds(outer, leaf))
}

/// Whether `state` is one of those that `composite` has suspended, which end in `leaves`.
#[inline]
pub fn is_on_shelf<S: Shape>(leaves: S::__Leaves, composite: S, state: S) -> bool {
    !holds(state, composite) && any_inside(&leaves, state)
}

/// The `from` of a transition that exits the active leaves inside `scene`.
#[inline]
pub fn origin<S: StateId>(mut tips: S::__Leaves, scene: S) -> Endpoint<S> {
    for tip in tips.as_mut() {
        *tip = tip.filter(|&leaf| holds(scene, leaf));
    }
    Endpoint { first: tips.as_ref().iter().find_map(|&tip| tip), tips }
}

/// The `to` of a transition, given the deepest states that its goal names.
#[inline]
pub fn destination<S: StateId>(target: S, deepest: &[S]) -> Endpoint<S> {
    let mut tips = S::__NO_LEAVES;
    for (tip, &state) in tips.as_mut().iter_mut().zip(deepest) {
        *tip = Some(state);
    }
    Endpoint { first: Some(target), tips }
}

/// The `from` of `start`, and the `to` of `stop`.
#[inline]
pub fn nowhere<S: StateId>() -> Endpoint<S> {
    Endpoint { first: None, tips: S::__NO_LEAVES }
}

#[inline]
pub fn active<S: StateId>(leaves: S::__Leaves) -> Active<S> {
    Active { leaves, last: None }
}

#[inline]
pub fn path<S: StateId>(leaves: S::__Leaves) -> Path<S> {
    Path { leaves }
}

pub fn parse_state<S: StateId>(name: &str) -> Result<S, ParseStateError> {
    let found = S::ALL.iter().copied().find(|state| state.name() == name);
    found.ok_or(ParseStateError { machine: S::ALL[0].name() })
}
