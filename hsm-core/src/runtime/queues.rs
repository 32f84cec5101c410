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
}

impl<E, const N: usize> Raised<E, N> {
    #[inline]
    pub const fn empty() -> Self {
        const { require_room::<N>() };
        Self { ring: None, oldest: 0, len: 0 }
    }

    #[inline]
    pub fn push(&mut self, event: E, machine: &str) {
        if self.len == N {
            raised_too_many(machine, N);
        }
        let ring = self.ring.get_or_insert_with(|| core::array::from_fn(|_| None));
        ring[(self.oldest + self.len) % N] = Some(event);
        self.len += 1;
    }

    #[inline(always)]
    pub fn any(&self) -> bool {
        self.len > 0
    }

    #[inline]
    pub fn pop(&mut self) -> Option<E> {
        self.len = self.len.checked_sub(1)?;
        let event = self.ring.as_mut()?[self.oldest % N].take();
        self.oldest = (self.oldest + 1) % N;
        event
    }
}

/// A machine's deferred events, oldest first, with the free slots last.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Deferred<E, const N: usize>([Option<E>; N]);

impl<E, const N: usize> Deferred<E, N> {
    pub const fn empty() -> Self {
        const { require_room::<N>() };
        Self([const { None }; N])
    }

    pub fn iter(&self) -> impl Iterator<Item = &E> + Clone {
        self.0.iter().map_while(Option::as_ref)
    }

    #[inline(always)]
    pub fn any(&self) -> bool {
        self.0[0].is_some()
    }

    /// Keeps `event()` as the newest, or returns false without calling it.
    #[inline]
    pub fn try_push(&mut self, event: impl FnOnce() -> E) -> bool {
        let free = self.0.iter_mut().find(|slot| slot.is_none());
        free.map(|slot| *slot = Some(event())).is_some()
    }

    /// Turns `Deferred` into `Full` if there is no room.
    #[inline]
    pub fn admit(&self, outcome: Outcome) -> Outcome {
        if outcome == Outcome::Deferred && self.0[N - 1].is_some() {
            Outcome::Full
        } else {
            outcome
        }
    }

    /// Keeps a raised event that was deferred. It has no caller to go back to.
    #[inline]
    pub fn keep_raised(&mut self, outcome: Outcome, event: E, machine: &str) {
        if matches!(outcome, Outcome::Deferred | Outcome::Full) && !self.try_push(|| event) {
            deferred_too_many(machine, N);
        }
    }

    /// The same, where delivering the event has kept a clone if there was room.
    #[inline]
    pub fn require_room_for_raised(&self, outcome: Outcome, machine: &str) {
        if outcome == Outcome::Full {
            deferred_too_many(machine, N);
        }
    }

    pub fn clear(&mut self) {
        *self = Self::empty();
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
        let len = self.iter().count();
        let event = self.0[due.next].take();
        self.0[due.next..len].rotate_left(1);
        due.end -= 1;
        event
    }

    /// Puts the event that `take` just gave back in its place, no longer due.
    pub fn put_back(&mut self, due: &mut Due, event: E) {
        let len = self.iter().count();
        self.0[due.next..=len].rotate_right(1);
        self.0[due.next] = Some(event);
        due.next += 1;
        due.end += 1;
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
