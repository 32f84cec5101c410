//! The events that `buffer` lines keep.

use core::fmt;
use core::hash::{Hash, Hasher};

use super::{Clock, Exact};
use crate::Outcome;

/// Room for one event for each `buffer` line, in the order of the lines.
#[derive(Clone, Copy)]
pub struct Buffers<E, T, const N: usize>([Option<Buffered<E, T>>; N]);

#[derive(Clone, Copy)]
pub struct Buffered<E, T> {
    pub event: E,
    pub age: T,
    /// The line's duration.
    pub limit: T,
    /// It is to be offered again. That is never so between calls.
    has_turn: bool,
}

impl<E, T: Clock, const N: usize> Buffers<E, T, N> {
    pub const fn empty() -> Self {
        Self([const { None }; N])
    }

    pub fn get(&self, buffer: usize) -> Option<&Buffered<E, T>> {
        self.0.get(buffer)?.as_ref()
    }

    #[inline(always)]
    pub fn keep(&mut self, buffer: usize, event: E, age: T, limit: T) {
        self.put_back(buffer, Buffered { event, age, limit, has_turn: false });
    }

    #[inline(always)]
    pub fn forget(&mut self, buffer: usize) {
        if let Some(slot) = self.0.get_mut(buffer) {
            *slot = None;
        }
    }

    pub fn clear(&mut self) {
        *self = Self::empty();
    }

    #[inline(always)]
    pub fn give_turns(&mut self) {
        for buffered in self.0.iter_mut().flatten() {
            buffered.has_turn = true;
        }
    }

    #[inline(always)]
    pub fn advance(&mut self, dt: T) {
        for buffered in self.0.iter_mut().flatten() {
            buffered.age = T::__plus(buffered.age, dt);
        }
    }

    #[inline(always)]
    pub fn drop_expired(&mut self) {
        for slot in &mut self.0 {
            if slot.as_ref().is_some_and(|buffered| buffered.age > buffered.limit) {
                *slot = None;
            }
        }
    }

    #[inline(always)]
    pub fn any(&self) -> bool {
        self.0.iter().any(Option::is_some)
    }

    /// Takes out the first event whose turn it is, and that was fresh when the step fell due.
    #[inline(always)]
    pub fn take(&mut self, late: T) -> Option<(usize, Buffered<E, T>)> {
        for (buffer, slot) in self.0.iter_mut().enumerate() {
            let Some(buffered) = slot else { continue };
            if core::mem::take(&mut buffered.has_turn)
                && T::__minus(buffered.age, late) <= buffered.limit
            {
                return Some((buffer, slot.take()?));
            }
        }
        None
    }

    #[inline(always)]
    pub fn put_back(&mut self, buffer: usize, buffered: Buffered<E, T>) {
        if let Some(slot) = self.0.get_mut(buffer) {
            *slot = Some(buffered);
        }
    }

    fn contents(&self) -> impl Iterator<Item = Option<(&E, Exact<T>, Exact<T>)>> {
        self.0
            .iter()
            .map(|slot| slot.as_ref().map(|it| (&it.event, Exact(it.age), Exact(it.limit))))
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
        f.debug_list().entries(self.0.iter().flatten().map(|it| &it.event)).finish()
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
