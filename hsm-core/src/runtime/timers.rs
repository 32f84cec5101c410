//! Finding the timer to fire, or to wait for.

use super::{Clock, Excess, MAX_TIMER_FIRINGS};

/// More firings than this in one `update` may be a backlog.
const USUAL_FIRINGS: u32 = 4;

/// A state's age at the instant when a timer that is `late` fell due. One that has saturated stays so.
#[inline(always)]
pub fn elapsed<T: Clock>(age: T, late: T) -> T {
    if age < T::__MAX { T::__minus(age, late) } else { age }
}

#[inline(always)]
pub fn is_positive<T: Clock>(time: T) -> bool {
    time > T::__ZERO
}

/// Takes `dt` off the time that a count has left. Returns whether any is left then.
#[inline(always)]
pub fn count_down<T: Clock>(left: &mut T, dt: T) -> bool {
    if *left > dt {
        *left = T::__minus(*left, dt);
        return true;
    }
    *left = T::__ZERO;
    false
}

/// Starts the next period of an `every` that is firing `late`. Returns its clock and due time.
#[inline]
pub fn next_period<T: Clock>(late: T, period: T) -> (T, T) {
    if period > T::__ZERO { (late, period) } else { (T::__ZERO, T::__TICK) }
}

/// When a loaded `every` whose period is a constant falls due: by the chart's period, which may be new.
pub fn constant_due<T: Clock>(period: T, saved: T) -> T {
    // With a period of zero it is due at once, and after that as soon as more time has passed.
    if period > T::__ZERO || saved == period { period } else { T::__TICK }
}

/// Is shown the armed timers, in the order in which an event would reach them. `index` is that of
/// the clock among the machine's.
pub trait TimerSearch<T> {
    fn see(&mut self, line: u32, index: usize, clock: T, due: T);
}

/// Holds the one timer that a chart can have armed, so that a search is written out once, and not for each timer.
pub struct OnlyTimer<T>(Option<(u32, usize, T, T)>);

impl<T> OnlyTimer<T> {
    /// A constant would be written with `memset`, which takes flash.
    #[inline(always)]
    pub fn start() -> Self {
        Self(None)
    }

    #[inline(always)]
    pub fn show(self, search: &mut impl TimerSearch<T>) {
        if let Some((line, index, clock, due)) = self.0 {
            search.see(line, index, clock, due);
        }
    }
}

impl<T> TimerSearch<T> for OnlyTimer<T> {
    #[inline(always)]
    fn see(&mut self, line: u32, index: usize, clock: T, due: T) {
        self.0 = Some((line, index, clock, due));
    }
}

pub struct ShortestWait<T>(pub Option<T>);

impl<T> ShortestWait<T> {
    pub const START: Self = Self(None);
}

impl<T: Clock> ShortestWait<T> {
    /// For a cooldown or a count, which is not waited for once it has run out.
    #[inline]
    pub fn see_if_running(&mut self, clock: T, due: T) {
        if clock < due {
            self.see(0, 0, clock, due);
        }
    }
}

impl<T: Clock> TimerSearch<T> for ShortestWait<T> {
    #[inline]
    fn see(&mut self, _: u32, _: usize, clock: T, due: T) {
        if let Some(wait) = T::__wait(clock, due) {
            if self.0.is_none_or(|shortest| wait < shortest) {
                self.0 = Some(wait);
            }
        }
    }
}

/// Finds the timer to fire next.
pub struct MostOverdue<'a, T, E>(pub Option<Overdue<T>>, &'a E);

impl<'a, T, E> MostOverdue<'a, T, E> {
    #[inline(always)]
    pub fn start(excess: &'a E) -> Self {
        Self(None, excess)
    }
}

impl<T: Clock, E: Excess<T>> TimerSearch<T> for MostOverdue<'_, T, E> {
    // A copy for each timer takes too much flash.
    #[cfg_attr(not(target_os = "none"), inline(always))]
    fn see(&mut self, line: u32, index: usize, clock: T, due: T) {
        if clock >= due {
            let late = self.1.overdue(index, clock, due);
            if self.0.is_none_or(|latest| late > latest.late) {
                self.0 = Some(Overdue { line, late, clock, due });
            }
        }
    }
}

#[derive(Clone, Copy)]
pub struct Overdue<T> {
    line: u32,
    late: T,
    clock: T,
    due: T,
}

impl<T: Clock> Overdue<T> {
    #[inline(always)]
    pub fn line(self) -> u32 {
        self.line
    }

    /// How late it fires, after this many `firings` in one `update`; `None` if that is the limit.
    #[inline(always)]
    pub fn lateness(self, firings: u32) -> Option<T> {
        if firings < USUAL_FIRINGS {
            Some(self.late)
        } else if firings == MAX_TIMER_FIRINGS {
            None
        } else {
            Some(T::__in_backlog(self.late, self.clock, self.due, firings - USUAL_FIRINGS))
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_saturated_age_stays_so() {
        assert_eq!((elapsed(u32::MAX, 5), elapsed(9_u32, 5)), (u32::MAX, 4));
    }

    #[test]
    fn the_first_seen_wins_a_tie() {
        let mut search = MostOverdue::start(&None::<[u32; 1]>);
        for (line, due) in [(0, 9), (1, 3), (2, 3), (3, 11)] {
            search.see(line, 0, 10, due);
        }
        assert_eq!(search.0.map(|timer| (timer.line, timer.late)), Some((1, 7)));
    }
}
