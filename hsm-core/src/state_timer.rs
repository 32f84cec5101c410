use core::fmt;
use core::hash::{Hash, Hasher};

use crate::Time;
use crate::runtime::{Exact, Number};

/// The data of a `timer` line: a deadline that the chart's code sets, moves and cancels.
///
/// ```
/// hsm::hsm! {
///     machine Watchdog {
///         event bool;
///         time u32;
///         initial Watching;
///         state Watching {
///             on true => { silence.start(100); }
///             on false => { silence.stop(); }
///             pub timer silence => Alarm;
///         }
///         state Alarm;
///     }
/// }
///
/// let mut watchdog = Watchdog::new();
/// watchdog.handle(&true);
/// watchdog.update(70);
/// assert_eq!(watchdog.watching_silence().unwrap().remaining(), Some(30));
/// ```
#[derive(Clone, Copy)]
pub struct StateTimer<T> {
    /// The time since it was started.
    clock: T,
    due: T,
    is_running: bool,
}

impl<T: Time> StateTimer<T> {
    /// Makes it fall due after `duration`, in place of any earlier deadline. A duration that is negative
    /// or NaN counts as zero.
    #[inline]
    pub fn start(&mut self, duration: T) {
        *self = Self { clock: T::__ZERO, due: T::__duration(duration), is_running: true };
    }

    /// Keeps it from falling due.
    #[inline]
    pub fn stop(&mut self) {
        self.is_running = false;
    }

    /// The time that is left: zero if it is overdue, and `None` if it is stopped.
    #[inline]
    #[must_use]
    pub fn remaining(&self) -> Option<T> {
        self.is_running.then(|| T::__minus(self.due, self.clock))
    }

    fn exact(&self) -> Option<(Exact<T>, Exact<T>)> {
        self.is_running.then_some((Exact(self.clock), Exact(self.due)))
    }
}

impl<T: Time> Number for StateTimer<T> {
    const ZERO: Self = Self { clock: T::__ZERO, due: T::__ZERO, is_running: false };
}

impl<T: Time> PartialEq for StateTimer<T> {
    fn eq(&self, other: &Self) -> bool {
        self.exact() == other.exact()
    }
}

impl<T: Time> Eq for StateTimer<T> {}

impl<T: Time> Hash for StateTimer<T> {
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        self.exact().hash(hasher);
    }
}

impl<T: Time> fmt::Debug for StateTimer<T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("StateTimer").field("remaining", &self.remaining()).finish()
    }
}

/// What only a machine may do to its timers.
#[allow(missing_docs, reason = "reached only through `__private`")]
pub mod timing {
    use super::{Number, StateTimer, Time};
    use crate::runtime::{Exact, TimerSearch};

    pub fn stopped<T: Time>() -> StateTimer<T> {
        Number::ZERO
    }

    pub fn running<T: Time>(clock: T, due: T) -> StateTimer<T> {
        StateTimer { clock, due, is_running: true }
    }

    /// Its clock and, if it is running, what that will read when it falls due.
    pub fn reading<T: Time>(timer: &StateTimer<T>) -> (Exact<T>, Option<Exact<T>>) {
        timer.exact().map_or((Exact(T::__ZERO), None), |(clock, due)| (clock, Some(due)))
    }

    #[inline(always)]
    pub fn advance<T: Time>(timer: &mut StateTimer<T>, dt: T) {
        timer.clock = T::__plus(timer.clock, dt);
    }

    #[inline(always)]
    pub fn rewind<T: Time>(timer: &mut StateTimer<T>, late: T) {
        timer.clock = T::__minus(timer.clock, late);
    }

    #[inline(always)]
    pub fn is_due<T: Time>(timer: Option<&StateTimer<T>>) -> bool {
        matches!(timer, Some(&StateTimer { clock, due, is_running: true }) if clock >= due)
    }

    #[inline(always)]
    pub fn show<T: Time>(
        timer: Option<&StateTimer<T>>,
        line: u32,
        search: &mut impl TimerSearch<T>,
    ) {
        if let Some(&StateTimer { clock, due, is_running: true }) = timer {
            // Its clock is none of the machine's array.
            search.see(line, usize::MAX, clock, due);
        }
    }
}
