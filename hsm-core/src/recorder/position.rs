//! Works out the active and the suspended states from the steps.

use super::bits::Bits;
use super::{index, row};
use crate::chart::rows::{State, StateKind};
use crate::{StateId, Step};

#[derive(Clone, Copy)]
pub(super) struct Position<S: StateId> {
    active: Bits<S::__StateBits>,
    suspended: Bits<S::__StateBits>,
}

impl<S: StateId> Position<S> {
    pub(super) const NOWHERE: Self = Self { active: Bits::EMPTY, suspended: Bits::EMPTY };

    pub(super) fn follow(&mut self, step: Step<S>) {
        let with_inside = |state: S| index(state)..row(state).inside().end;
        match step {
            Step::Enter(state) => {
                self.suspended.remove(with_inside(state));
                self.activate(row(state));
            }
            Step::Exit(state) => {
                self.suspended.remove(with_inside(state));
                self.active.remove(with_inside(state));
            }
            Step::Suspend(state) => {
                self.suspended.insert(index(state));
                self.active.remove(with_inside(state));
            }
            // What lies on a stack inside it stays suspended.
            Step::Wake(state) => self.activate(row(state)),
            _ => {}
        }
    }

    /// Trusts the step over all earlier ones: the machine may have been replaced by a saved or a
    /// new one, or have started before the recorder did.
    fn activate(&mut self, mut state: State<'_>) {
        self.active.remove(state.inside());
        while let (false, Some(parent)) = (self.active.insert(state.index), state.parent()) {
            self.suspended.remove(state.index..state.index + 1);
            if parent.kind() != StateKind::Parallel {
                self.active.remove(parent.inside().start..state.index);
                self.active.remove(state.inside().end..parent.inside().end);
            }
            state = parent;
        }
    }

    pub(super) fn active(self) -> impl Iterator<Item = S> {
        S::ALL.iter().copied().filter(move |&state| self.active.contains(index(state)))
    }

    pub(super) fn suspended(self) -> impl Iterator<Item = S> {
        S::ALL.iter().copied().filter(move |&state| self.suspended.contains(index(state)))
    }
}
