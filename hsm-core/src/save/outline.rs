//! What saving and loading know of a chart. States are named by index, the root being zero.

use core::iter::successors;
use core::ops::Range;

use super::{SavedTime, TimerKind};
use crate::StateId;
use crate::runtime::{Shape, holds, parse_state};

pub(super) const ROOT: usize = 0;

pub trait Outline {
    type Machine;
    type State: StateId;
    type Time: SavedTime;

    const STATES: &'static [StateOutline];
    /// The version that it writes.
    const VERSION: u32 = 1;
    const PUSHES: &'static [PushOutline] = &[];
    const COOLDOWNS: &'static [CooldownOutline] = &[];
    /// In the order of the machine's buffers.
    const BUFFERS: &'static [BufferOutline] = &[];
    /// The first that fits counts.
    const ALIASES: &'static [AliasOutline] = &[];
}

pub struct StateOutline {
    /// Parameters, then `let`s.
    pub fields: &'static [FieldOutline],
    pub param_count: usize,
    /// The clock that is its age, if it keeps one.
    pub age: Option<usize>,
    /// Its `after` and `every` lines, then its `for` and `timer` lines.
    pub timers: &'static [TimerOutline],
    /// Some line names it with `history`, so its record counts whatever its parent's says.
    pub is_resumed: bool,
    pub is_final: bool,
}

impl StateOutline {
    pub const BARE: Self = Self {
        fields: &[],
        param_count: 0,
        age: None,
        timers: &[],
        is_resumed: false,
        is_final: false,
    };
}

pub struct FieldOutline {
    pub name: &'static str,
    pub is_skipped: bool,
    /// It has `default` or `skip`.
    pub has_default: bool,
}

pub struct TimerOutline {
    /// The line's head, numbered if an earlier line of its state has the same.
    pub label: &'static str,
    pub kind: TimerKind,
    /// False if `#[cfg]` took the line out of this build.
    pub is_enabled: bool,
    /// It has a `#[cfg]`, so a save from another build may lack it.
    pub has_cfg: bool,
    /// Its duration is known without running the chart's code.
    pub is_constant: bool,
    /// Its places in [`Clocks`](super::Clocks). A count has no clock. Its `due` is the time that is
    /// left, and its `fired` tells whether it has started. A `timer` has none of them.
    pub clock: usize,
    pub due: Option<usize>,
    pub fired: Option<usize>,
}

pub struct PushOutline {
    pub target: usize,
    /// The target's parent if that has the line, or else the child of it that holds the line.
    pub source: usize,
}

pub struct CooldownOutline {
    pub state: usize,
    /// Its places in [`Clocks`](super::Clocks).
    pub clock: usize,
    pub due: usize,
}

pub struct BufferOutline {
    pub state: usize,
    /// As for a timer.
    pub label: &'static str,
    pub is_enabled: bool,
}

/// A former name of a state, or of one of its fields.
pub struct AliasOutline {
    pub name: &'static str,
    pub state: usize,
    pub field: Option<usize>,
    pub is_enabled: bool,
}

/// Which of a state's fields a map holds.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Holding {
    /// All of them, but for the parameters of the root.
    Active,
    /// Its parameters, which outlast it: in its parent's record or, for the root, in the machine.
    Kept,
}

pub(super) fn held_fields<O: Outline>(state: usize, holding: Holding) -> Range<usize> {
    let StateOutline { fields, param_count, .. } = O::STATES[state];
    match holding {
        Holding::Kept => 0..param_count,
        Holding::Active if state == ROOT => param_count..fields.len(),
        Holding::Active => 0..fields.len(),
    }
}

/// A state's lines of one kind, each with its index among the state's timers.
pub(super) fn timers_of<O: Outline>(
    state: usize,
    kind: TimerKind,
) -> impl Iterator<Item = (usize, &'static TimerOutline)> + Clone {
    let timers = O::STATES[state].timers.iter().enumerate();
    timers.filter(move |(_, timer)| timer.is_enabled && timer.kind == kind)
}

pub(super) fn index<S: Shape>(state: S) -> usize {
    S::__index(state).into()
}

pub(super) fn name<O: Outline>(state: usize) -> &'static str {
    O::State::ALL[state].name()
}

/// The state that has this name, or had it.
pub(super) fn find_state<O: Outline>(name: &str) -> Option<usize> {
    parse_state::<O::State>(name).ok().map(index).or_else(|| {
        let fits = |alias: &&AliasOutline| alias.field.is_none() && alias.name == name;
        O::ALIASES.iter().filter(fits).find(|alias| alias.is_enabled).map(|alias| alias.state)
    })
}

/// Whether `inner` lies strictly inside `outer`.
pub(super) fn is_above<O: Outline>(outer: usize, inner: usize) -> bool {
    outer != inner && holds(O::State::ALL[outer], O::State::ALL[inner])
}

pub(super) fn is_pushed<O: Outline>(state: usize) -> bool {
    O::PUSHES.iter().any(|push| push.target == state)
}

/// The state, and then its ancestors.
pub(super) fn lineage<O: Outline>(state: usize) -> impl Iterator<Item = usize> {
    successors(Some(state), |&state| parent::<O>(state))
}

pub(super) fn parent<O: Outline>(state: usize) -> Option<usize> {
    O::State::ALL[state].parent().map(index)
}

pub(super) fn is_parallel<O: Outline>(state: usize) -> bool {
    crate::runtime::is_parallel(O::State::ALL[state])
}

pub(super) fn children<O: Outline>(state: usize) -> impl Iterator<Item = usize> {
    let past = |state: usize| usize::from(O::State::__LAST[state]) + 1;
    let inside = move |next: usize| (next < past(state)).then_some(next);
    successors(inside(state + 1), move |&child| inside(past(child)))
}

/// A child that an active state needs and lacks: an inactive region, or else its first child.
pub(super) fn missing_child<O: Outline>(
    state: usize,
    is_active: impl Fn(usize) -> bool,
) -> Option<usize> {
    if is_parallel::<O>(state) {
        children::<O>(state).find(|&region| !is_active(region))
    } else {
        children::<O>(state).next().filter(|_| !children::<O>(state).any(is_active))
    }
}
