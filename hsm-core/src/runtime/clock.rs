//! Arithmetic on each type of time.

use core::hash::Hash;
use core::time::Duration;

use super::durations;

/// Functions, not methods, so that a `T: Time` bound offers users none of them.
pub trait Clock: Copy + PartialOrd {
    /// Equal exactly when the times are, so that machines with float time can be `Eq` and `Hash`.
    type Bits: Copy + Eq + Hash;
    /// For `N` clocks.
    type __Excess<const N: usize>: Excess<Self> + NoExcess;

    const __ZERO: Self;
    /// The least time that counts as "any more time".
    const __TICK: Self;
    const __MAX: Self;

    /// A caller's `dt`; zero if it is negative or not finite.
    fn __frame(dt: Self) -> Self;
    /// A timer's duration; zero if it is negative or NaN.
    fn __duration(duration: Self) -> Self;
    /// Corrects `late` for the `nth` of a long run of firings, which works off a backlog.
    fn __in_backlog(late: Self, clock: Self, due: Self, nth: u32) -> Self;
    /// The least `dt` that takes `clock` to `due`; `None` if none does.
    fn __wait(clock: Self, due: Self) -> Option<Self>;
    /// The sum, saturating.
    fn __plus(a: Self, b: Self) -> Self;
    /// The difference, at least zero.
    fn __minus(a: Self, b: Self) -> Self;
    fn __bits(time: Self) -> Self::Bits;

    fn __is_finite(time: Self) -> bool {
        time <= Self::__MAX
    }
}

/// What the clocks lost of one `update` by saturating. It lasts until that call's timers have fired.
pub trait Excess<T> {
    /// How far the clock with this index has run past `due`.
    fn overdue(&self, index: usize, clock: T, due: T) -> T;

    /// Adds `dt` to the clock with this index, saturating.
    fn advance(&mut self, clock: &mut T, index: usize, dt: T);

    #[inline(always)]
    fn advance_all(&mut self, clocks: &mut [T], mut index: usize, end: usize, dt: T)
    where
        T: Copy,
    {
        // An iterator would cost several calls for each clock in a debug build.
        while index < end {
            self.advance(&mut clocks[index], index, dt);
            index += 1;
        }
    }
}

/// A trait apart, since `()` is the excess of two types.
pub trait NoExcess {
    const NONE: Self;
}

impl NoExcess for () {
    const NONE: Self = ();
}

impl<Lost> NoExcess for Option<Lost> {
    const NONE: Self = None;
}

/// A duration of this many steps of its clock is rounded by 0.2% at most, and needs no correction.
const FINE_STEPS: u32 = 256;

/// As a fraction of 2^32. Its multiples spread evenly, also if only every second or third is taken,
/// as happens to each timer of a cycle.
const GOLDEN_RATIO: u32 = 0x9E37_79B9;

/// Keeps the branch that calls it off the hot path.
#[cold]
#[inline]
pub fn rarely() {}

macro_rules! float_clock {
    ($($float:ty: $bits:ty),*) => {$(
        impl Clock for $float {
            type Bits = $bits;
            type __Excess<const N: usize> = ();

            const __ZERO: Self = 0.0;
            const __TICK: Self = Self::MIN_POSITIVE;
            const __MAX: Self = Self::MAX;

            #[inline(always)]
            fn __frame(dt: Self) -> Self {
                if cfg!(debug_assertions) {
                    // There `to_bits` is a call.
                    return if dt > 0.0 && dt <= Self::MAX { dt } else { 0.0 };
                }
                // As integers, the negative, infinite and NaN floats all lie above the finite ones.
                if dt.to_bits() <= Self::MAX.to_bits() { dt } else { 0.0 }
            }
            #[inline(always)]
            fn __duration(duration: Self) -> Self {
                if duration > 0.0 { duration } else { 0.0 }
            }
            // A large clock moves in coarse steps: at 604,800 an `f32` has steps of 0.0625, so taking
            // 0.016 off it changes nothing. There, round up for just the share of firings that makes
            // the sum come out right. The first always does, so that every call makes headway.
            #[cold]
            #[inline(never)]
            fn __in_backlog(late: Self, clock: Self, due: Self, nth: u32) -> Self {
                let step = clock - Self::from_bits(clock.to_bits().saturating_sub(1));
                if due <= Self::__TICK || due >= FINE_STEPS as Self * step {
                    return late;
                }
                let whole = (due / step) as u32 as Self * step;
                let share = nth.wrapping_mul(GOLDEN_RATIO) as Self / u32::MAX as Self;
                clock - whole - if due - whole > share * step { step } else { 0.0 }
            }
            #[inline]
            fn __wait(clock: Self, due: Self) -> Option<Self> {
                let wait = Self::__minus(due, clock);
                let falls_short = clock + wait < due;
                let wait = Self::from_bits(wait.to_bits() + <$bits>::from(falls_short));
                wait.is_finite().then_some(wait)
            }
            #[inline(always)]
            fn __plus(a: Self, b: Self) -> Self {
                if a + b < Self::MAX { a + b } else { Self::MAX }
            }

            #[inline(always)]
            fn __minus(a: Self, b: Self) -> Self {
                if a > b { a - b } else { 0.0 }
            }
            #[inline(always)]
            fn __bits(time: Self) -> $bits {
                time.to_bits()
            }
        }

        /// A float has room for any sum that matters.
        impl Excess<$float> for () {
            #[inline(always)]
            fn overdue(&self, _: usize, clock: $float, due: $float) -> $float {
                clock - due
            }
            #[inline(always)]
            fn advance(&mut self, clock: &mut $float, _: usize, dt: $float) {
                let sum = *clock + dt;
                *clock = if sum < <$float>::MAX { sum } else { <$float>::MAX };
            }
        }
    )*};
}

macro_rules! exact_clock {
    ($($time:ty: $zero:expr, $tick:expr, $arithmetic:ident;)*) => {$(
        impl Clock for $time {
            type Bits = Self;
            type __Excess<const N: usize> = Option<[Self; N]>;

            const __ZERO: Self = $zero;
            const __TICK: Self = $tick;
            const __MAX: Self = Self::MAX;

            #[inline(always)]
            fn __frame(dt: Self) -> Self {
                dt
            }
            #[inline(always)]
            fn __duration(duration: Self) -> Self {
                duration
            }
            #[inline(always)]
            fn __in_backlog(late: Self, _: Self, _: Self, _: u32) -> Self {
                late
            }
            #[inline(always)]
            fn __wait(clock: Self, due: Self) -> Option<Self> {
                Some(Self::__minus(due, clock))
            }
            #[inline(always)]
            fn __plus(a: Self, b: Self) -> Self {
                $arithmetic::saturating_add(a, b)
            }

            #[inline(always)]
            fn __minus(a: Self, b: Self) -> Self {
                $arithmetic::saturating_sub(a, b)
            }
            #[inline(always)]
            fn __bits(time: Self) -> Self {
                time
            }
        }

        impl<const N: usize> Excess<$time> for Option<[$time; N]> {
            #[inline(always)]
            fn overdue(&self, index: usize, clock: $time, due: $time) -> $time {
                let late = <$time>::__minus(clock, due);
                match self {
                    // A clock that has been set anew since is below the maximum, and owes nothing.
                    Some(excess) if clock == <$time>::MAX && index < N => {
                        <$time>::__plus(late, excess[index]).min(<$time>::__minus(<$time>::MAX, $tick))
                    }
                    _ => late,
                }
            }
            #[inline(always)]
            fn advance(&mut self, clock: &mut $time, index: usize, dt: $time) {
                *clock = match $arithmetic::checked_add(*clock, dt) {
                    Some(sum) => sum,
                    None => {
                        rarely();
                        let room = <$time>::__minus(<$time>::MAX, *clock);
                        self.get_or_insert([$zero; N])[index] = <$time>::__minus(dt, room);
                        <$time>::MAX
                    }
                };
            }
        }
    )*};
}

float_clock!(f32: u32, f64: u64);
exact_clock! {
    u32: 0, 1, u32;
    u64: 0, 1, u64;
    Duration: Duration::ZERO, Duration::from_nanos(1), durations;
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_bad_frame_counts_as_zero() {
        for dt in [-1.0, -0.0, f32::NAN, -f32::NAN, f32::INFINITY, f32::NEG_INFINITY] {
            assert_eq!(f32::__frame(dt).to_bits(), 0);
        }
        assert_eq!(f64::__frame(f64::MAX), f64::MAX);
    }

    #[test]
    fn ages_saturate() {
        fn sum<T: Clock>(mut age: T, dt: T) -> T {
            let mut excess = T::__Excess::<1>::NONE;
            excess.advance(&mut age, 0, dt);
            age
        }
        assert_eq!(sum(f32::MAX, f32::MAX), f32::MAX);
        assert_eq!(sum(u32::MAX, 1), u32::MAX);
        assert_eq!(sum(Duration::MAX, Duration::MAX), Duration::MAX);
    }
}
