//! A value that one thread writes without ever waiting, and one other thread reads.

use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::{PoisonError, RwLock, TryLockError};

/// A writer that finds the reader on the current side copies that side to the other, and goes on
/// there. The other is free, since the one reader holds one side at a time.
pub(crate) struct Tape<V> {
    sides: [RwLock<Option<Box<V>>>; 2],
    current: AtomicUsize,
}

const FILLED: &str = "a side is filled before it becomes current";

impl<V: Clone> Tape<V> {
    pub(crate) fn new(value: Box<V>) -> Self {
        Self { sides: [RwLock::new(Some(value)), RwLock::new(None)], current: AtomicUsize::new(0) }
    }

    pub(crate) fn write(&self, change: impl FnOnce(&mut V)) {
        let current = self.current.load(Ordering::Relaxed);
        let mut side = match self.sides[current].try_write() {
            Ok(side) => side,
            Err(TryLockError::Poisoned(poisoned)) => poisoned.into_inner(),
            Err(TryLockError::WouldBlock) => {
                self.turn_from(current);
                return self.write(change);
            }
        };
        change(side.as_mut().expect(FILLED));
    }

    pub(crate) fn read<R>(&self, look: impl FnOnce(&V) -> R) -> R {
        let side = &self.sides[self.current.load(Ordering::Acquire)];
        look(side.read().unwrap_or_else(PoisonError::into_inner).as_ref().expect(FILLED))
    }

    #[cold]
    fn turn_from(&self, current: usize) {
        let copy = self.sides[current].read().unwrap_or_else(PoisonError::into_inner).clone();
        *self.sides[1 - current].write().unwrap_or_else(PoisonError::into_inner) = copy;
        self.current.store(1 - current, Ordering::Release);
    }
}

#[cfg(test)]
mod tests {
    use super::Tape;

    #[test]
    fn a_write_during_a_read_neither_waits_nor_is_lost() {
        let tape = Tape::new(Box::new(Vec::new()));
        for round in 0..3 {
            tape.read(|held| {
                tape.write(|numbers| numbers.push(round));
                assert_eq!(held.len(), round);
            });
        }
        assert_eq!(tape.read(Vec::clone), [0, 1, 2]);
    }

    #[test]
    fn a_busy_reader_sees_the_writes_in_order() {
        const WRITES: u32 = 200_000;
        let tape = Tape::new(Box::new(0));
        std::thread::scope(|scope| {
            scope.spawn(|| (0..WRITES).for_each(|_| tape.write(|count| *count += 1)));
            let mut last = 0;
            while last < WRITES {
                let count = tape.read(|count| *count);
                assert!(count >= last);
                last = count;
            }
        });
    }
}
