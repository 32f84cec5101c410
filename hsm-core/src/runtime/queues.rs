//! Waiting events.

use super::{deferred_too_many, raised_too_many};
use crate::Outcome;

pub const fn require_room<const N: usize>() {
    assert!(N > 0, "`queue` must be at least 1");
}

/// The raised events of one call, oldest first.
pub struct Raised<E, const N: usize> {
    /// Filled at the first `raise!`, so that a call which raises nothing does not pay for `N`.
    ring: Option<[Option<E>; N]>,
    oldest: usize,
    len: usize,
    /// How many have found no room, and are yet to be traced.
    dropped: usize,
}

impl<E, const N: usize> Raised<E, N> {
    #[inline(always)]
    pub const fn empty() -> Self {
        const { require_room::<N>() };
        Self { ring: None, oldest: 0, len: 0, dropped: 0 }
    }

    #[inline]
    pub fn push(&mut self, event: E, machine: &str) {
        if self.len == N {
            raised_too_many(machine, N);
        }
        self.push_or_drop(event);
    }

    #[inline]
    pub fn push_or_drop(&mut self, event: E) {
        if self.len == N {
            self.dropped = self.dropped.wrapping_add(1);
            return;
        }
        if self.ring.is_none() {
            // Built as a value, it would lie on the stack a second time.
            self.ring = const { Some([const { None }; N]) };
        }
        if let Some(ring) = &mut self.ring {
            ring[self.oldest.wrapping_add(self.len) % N] = Some(event);
            self.len = self.len.wrapping_add(1);
        }
    }

    #[inline]
    pub fn take_dropped(&mut self) -> bool {
        let is_any = self.dropped > 0;
        self.dropped = self.dropped.saturating_sub(1);
        is_any
    }

    #[inline(always)]
    pub fn any(&self) -> bool {
        self.len > 0
    }

    #[inline]
    pub fn pop(&mut self) -> Option<E> {
        self.len = self.len.checked_sub(1)?;
        let event = self.ring.as_mut()?[self.oldest % N].take();
        self.oldest = self.oldest.wrapping_add(1) % N;
        event
    }

    pub fn clear(&mut self) {
        while self.pop().is_some() {}
    }
}

/// Like an `Option`. On bare metal the empty one is all zeros, so that a new machine takes no flash.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
#[cfg_attr(target_os = "none", repr(u8))]
pub(super) enum Slot<T> {
    Empty,
    Full(T),
}

impl<T> Slot<T> {
    #[inline(always)]
    pub(super) fn get(&self) -> Option<&T> {
        if let Self::Full(value) = self { Some(value) } else { None }
    }

    #[inline(always)]
    pub(super) fn get_mut(&mut self) -> Option<&mut T> {
        if let Self::Full(value) = self { Some(value) } else { None }
    }

    #[inline(always)]
    pub(super) fn take(&mut self) -> Option<T> {
        if let Self::Full(value) = core::mem::replace(self, Self::Empty) {
            Some(value)
        } else {
            None
        }
    }
}

/// A machine's deferred events, oldest first, with the free slots last.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Deferred<E, const N: usize>([Slot<E>; N]);

impl<E, const N: usize> Deferred<E, N> {
    pub const fn empty() -> Self {
        const { require_room::<N>() };
        Self([const { Slot::Empty }; N])
    }

    pub fn iter(&self) -> impl Iterator<Item = &E> + Clone {
        self.0.iter().map_while(Slot::get)
    }

    #[inline(always)]
    pub fn any(&self) -> bool {
        self.0[0].get().is_some()
    }

    /// Keeps `event()` as the newest, or returns false without calling it.
    #[inline]
    pub fn try_push(&mut self, event: impl FnOnce() -> E) -> bool {
        let free = self.0.iter_mut().find(|slot| slot.get().is_none());
        free.map(|slot| *slot = Slot::Full(event())).is_some()
    }

    /// Turns `Deferred` into `Full` if there is no room.
    #[inline]
    pub fn admit(&self, outcome: Outcome) -> Outcome {
        let is_full = self.0[const { N - 1 }].get().is_some();
        if outcome == Outcome::Deferred && is_full { Outcome::Full } else { outcome }
    }

    /// Keeps a raised event, if it was deferred.
    #[inline]
    pub fn keep_raised(&mut self, outcome: Outcome, event: E) {
        if outcome == Outcome::Deferred {
            self.try_push(|| event);
        }
    }

    /// A raised event has no caller to go back to.
    #[inline]
    pub fn require_room_for_raised(&self, outcome: Outcome, machine: &str) {
        if outcome == Outcome::Full {
            deferred_too_many(machine, N);
        }
    }

    pub fn clear(&mut self) {
        self.0.iter_mut().for_each(|slot| *slot = Slot::Empty);
    }

    /// Marks every event as due for another offer, as each transition does.
    #[inline]
    pub fn all_due(&self) -> Due {
        Due { next: 0, end: self.iter().count() }
    }

    /// Takes out the oldest event that is due.
    #[inline]
    pub fn take(&mut self, due: &mut Due) -> Option<E> {
        if due.next == due.end {
            return None;
        }
        let mut hole = Slot::Empty;
        for slot in self.0.get_mut(due.next..)?.iter_mut().rev() {
            core::mem::swap(slot, &mut hole);
        }
        due.end = due.end.wrapping_sub(1);
        hole.take()
    }

    /// Puts the event that `take` just gave back in its place, no longer due.
    pub fn put_back(&mut self, due: &mut Due, event: E) {
        let mut next = Slot::Full(event);
        for slot in self.0.iter_mut().skip(due.next) {
            core::mem::swap(slot, &mut next);
        }
        *due = Due { next: due.next.wrapping_add(1), end: due.end.wrapping_add(1) };
    }
}

impl<E: core::fmt::Debug, const N: usize> core::fmt::Debug for Deferred<E, N> {
    fn fmt(&self, f: &mut core::fmt::Formatter<'_>) -> core::fmt::Result {
        f.debug_list().entries(self.iter()).finish()
    }
}

/// The deferred events not offered since the last transition. None is left when a call returns.
pub struct Due {
    next: usize,
    end: usize,
}

impl Due {
    pub const NONE: Self = Self { next: 0, end: 0 };
}

#[cfg(test)]
mod tests {
    use super::*;
    use std::vec::Vec;

    #[test]
    fn raised_events_keep_their_order_around_the_ring() {
        let mut raised = Raised::<u8, 3>::empty();
        raised.push(0, "M");
        for event in 1..10 {
            raised.push(event, "M");
            assert_eq!(raised.pop(), Some(event - 1));
        }
        assert_eq!((raised.pop(), raised.pop()), (Some(9), None));
    }

    #[test]
    fn an_event_deferred_again_keeps_its_place_and_is_not_due() {
        let mut deferred = Deferred::<u8, 3>::empty();
        assert_eq!(
            [1, 2, 3, 4].map(|event| deferred.try_push(|| event)),
            [true, true, true, false]
        );
        let mut due = deferred.all_due();
        while let Some(event) = deferred.take(&mut due) {
            if event != 2 {
                deferred.put_back(&mut due, event);
            }
        }
        assert_eq!(deferred.iter().copied().collect::<Vec<_>>(), [1, 3]);
    }
}
