use core::fmt;
use core::iter::{FusedIterator, successors};

use crate::StateId;
use crate::runtime::is_parallel;

/// The states that were active when `active()` was called: root first, in written order.
#[derive(Clone, Debug)]
pub struct Active<S: StateId> {
    pub(crate) leaves: S::__Leaves,
    pub(crate) last: Option<S>,
}

impl<S: StateId> Iterator for Active<S> {
    type Item = S;

    fn next(&mut self) -> Option<S> {
        let is_new = |state: &S| Some(*state) > self.last;
        let leaf = self.leaves.as_ref().iter().flatten().copied().find(is_new);
        let next = lineage(leaf).take_while(is_new).last()?;
        self.last = Some(next);
        Some(next)
    }
}

impl<S: StateId> FusedIterator for Active<S> {}

/// The states that were active when `path()` was called, for display:
/// `Hero > Live > [Legs > Run | Arms > Aim]`. It prints nothing if none was.
#[derive(Clone, Copy)]
pub struct Path<S: StateId> {
    pub(crate) leaves: S::__Leaves,
}

impl<S: StateId> Path<S> {
    pub(crate) fn write_to(&self, f: &mut impl fmt::Write) -> fmt::Result {
        let mut previous = None;
        for state in (Active::<S> { leaves: self.leaves, last: None }) {
            match state.parent() {
                None => {}
                Some(parent) if Some(parent) == previous => {
                    f.write_str(if is_parallel(parent) { " > [" } else { " > " })?;
                }
                parent => {
                    close_regions(f, previous, parent)?;
                    f.write_str(" | ")?;
                }
            }
            f.write_str(state.name())?;
            previous = Some(state);
        }
        close_regions(f, previous, None)
    }
}

impl<S: StateId> fmt::Display for Path<S> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.write_to(f)
    }
}

impl<S: StateId> fmt::Debug for Path<S> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

fn lineage<S: StateId>(state: Option<S>) -> impl Iterator<Item = S> {
    successors(state, |state| state.parent())
}

fn close_regions<S: StateId>(
    f: &mut impl fmt::Write,
    leaf: Option<S>,
    below: Option<S>,
) -> fmt::Result {
    lineage(leaf)
        .take_while(|&state| Some(state) != below)
        .filter(|&state| is_parallel(state))
        .try_for_each(|_| f.write_str("]"))
}
