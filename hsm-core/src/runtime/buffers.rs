//! The events that `buffer` lines keep.

use core::fmt;
use core::hash::{Hash, Hasher};

use super::queues::Slot;
use super::{Clock, Exact};
use crate::Outcome;

/// Room for one event for each `buffer` line, in the order of the lines. Their `ages` are the first
/// of the machine's clocks, which `update` advances together.
#[derive(Clone, Copy)]
pub struct Buffers<E, T, const N: usize>([Slot<Buffered<E, T>>; N]);

#[derive(Clone, Copy)]
pub struct Buffered<E, T> {
    pub event: E,
    /// The line's duration.
    pub limit: T,
    /// It is to be offered again. That is never so between calls.
    has_turn: bool,
}

impl<E, T: Clock, const N: usize> Buffers<E, T, N> {
    pub const fn empty() -> Self {
        Self([const { Slot::Empty }; N])
    }

    pub fn get(&self, buffer: usize) -> Option<&Buffered<E, T>> {
        self.0.get(buffer)?.get()
    }

    pub fn age(&self, ages: &[T], buffer: usize) -> Option<Exact<T>> {
        self.get(buffer).and(ages.get(buffer).copied().map(Exact))
    }

    #[inline(always)]
    pub fn keep(&mut self, buffer: usize, event: E, limit: T, ages: &mut [T], age: T) {
        self.put_back(buffer, Buffered { event, limit, has_turn: false });
        if let Some(clock) = ages.get_mut(buffer) {
            *clock = age;
        }
    }

    #[inline(always)]
    pub fn forget(&mut self, buffer: usize) {
        if let Some(slot) = self.0.get_mut(buffer) {
            *slot = Slot::Empty;
        }
    }

    pub fn clear(&mut self) {
        *self = Self::empty();
    }

    #[inline(always)]
    pub fn give_turns(&mut self) {
        for buffered in self.0.iter_mut().filter_map(Slot::get_mut) {
            buffered.has_turn = true;
        }
    }

    #[inline(always)]
    pub fn drop_expired(&mut self, ages: &[T]) {
        // Each `update` comes here, and an iterator costs a debug build several calls.
        if !self.any() {
            return;
        }
        for (slot, &age) in self.0.iter_mut().zip(ages) {
            if slot.get().is_some_and(|buffered| age > buffered.limit) {
                *slot = Slot::Empty;
            }
        }
    }

    #[inline(always)]
    pub fn any(&self) -> bool {
        let mut buffer = 0;
        while buffer < N {
            if let Slot::Full(_) = self.0[buffer] {
                return true;
            }
            buffer += 1;
        }
        false
    }

    /// Takes out the first event whose turn it is, and that was fresh when the step fell due.
    #[inline(always)]
    pub fn take(&mut self, ages: &[T], late: T) -> Option<(usize, Buffered<E, T>)> {
        for (buffer, (slot, &age)) in self.0.iter_mut().zip(ages).enumerate() {
            let Some(buffered) = slot.get_mut() else { continue };
            if core::mem::take(&mut buffered.has_turn) && T::__minus(age, late) <= buffered.limit {
                return Some((buffer, slot.take()?));
            }
        }
        None
    }

    #[inline(always)]
    pub fn put_back(&mut self, buffer: usize, buffered: Buffered<E, T>) {
        if let Some(slot) = self.0.get_mut(buffer) {
            *slot = Slot::Full(buffered);
        }
    }

    fn contents(&self) -> impl Iterator<Item = Option<(&E, Exact<T>)>> {
        self.0.iter().map(|slot| slot.get().map(|it| (&it.event, Exact(it.limit))))
    }
}

impl<E: PartialEq, T: Clock, const N: usize> PartialEq for Buffers<E, T, N> {
    fn eq(&self, other: &Self) -> bool {
        self.contents().eq(other.contents())
    }
}

impl<E: Hash, T: Clock, const N: usize> Hash for Buffers<E, T, N> {
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        self.contents().for_each(|contents| contents.hash(hasher));
    }
}

impl<E: fmt::Debug, T, const N: usize> fmt::Debug for Buffers<E, T, N> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_list().entries(self.0.iter().filter_map(Slot::get).map(|it| &it.event)).finish()
    }
}

/// The first line that has put off the event which is being delivered.
#[derive(Clone, Copy)]
pub enum Keeper<T> {
    Nobody,
    Queue,
    /// With its duration.
    Buffer(usize, T),
}

impl<T: Copy> Keeper<T> {
    #[inline(always)]
    pub fn nobody() -> Self {
        Self::Nobody
    }

    #[inline(always)]
    pub fn claim(&mut self, keeper: Self) {
        if let Self::Nobody = self {
            *self = keeper;
        }
    }

    #[inline(always)]
    pub fn is_queue(&self) -> bool {
        matches!(self, Self::Queue)
    }

    /// The buffer that is to keep an event which had this outcome, and for how long.
    #[inline(always)]
    pub fn buffer(&self, outcome: Outcome) -> Option<(usize, T)> {
        match (outcome, *self) {
            (Outcome::Deferred, Self::Buffer(buffer, limit)) => Some((buffer, limit)),
            _ => None,
        }
    }
}

#[inline(always)]
pub fn is_handled(outcome: Outcome) -> bool {
    matches!(outcome, Outcome::Handled | Outcome::Transitioned)
}
