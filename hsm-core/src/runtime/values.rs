//! Small types that generated code is written in terms of.

use core::fmt;
use core::hash::{Hash, Hasher};

use super::Clock;

/// Whether machines take the smaller of two shapes, where they have two, and not the faster. The flag lets
/// tests run those on a host.
pub const IS_COMPACT: bool = cfg!(any(target_os = "none", hsm_compact));

/// A type whose slot can hold a filler while no state uses it.
pub trait Number: Copy {
    const ZERO: Self;
}

macro_rules! numbers {
    ($($ty:ty)*) => {$(
        impl Number for $ty {
            const ZERO: Self = 0_u8 as Self;
        }
    )*};
}

numbers!(u8 u16 u32 u64 u128 usize i8 i16 i32 i64 i128 isize f32 f64 char);

impl Number for bool {
    const ZERO: Self = false;
}

/// A time that is `Eq` and `Hash` even if it is a float.
#[derive(Clone, Copy)]
pub struct Exact<T>(pub T);

impl<T: Clock> PartialEq for Exact<T> {
    fn eq(&self, other: &Self) -> bool {
        T::__bits(self.0) == T::__bits(other.0)
    }
}

impl<T: Clock> Hash for Exact<T> {
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        T::__bits(self.0).hash(hasher);
    }
}

impl<T: fmt::Debug> fmt::Debug for Exact<T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

/// Returned by the functions that enter a state, so that no `return;` can cut one short.
pub struct Entered;

pub fn require_eq<T: Eq + ?Sized>() {}

/// The length of an array of `T`, through which generated code names `T` if it can be a time.
pub const fn require_time<T: crate::Time>() -> usize {
    0
}

/// Runs a part of a long function as a function of its own, since the optimiser's time and memory grow
/// much faster than a function's length.
#[inline(never)]
pub fn apart<T>(part: impl FnOnce() -> T) -> T {
    part()
}

/// For an editor: holds the user's code where that can say `Self`, but gives the machine no item.
pub trait Code {
    fn code() {}
}

/// Stands for any value in code that is only there to be checked, and never runs.
pub fn faulty<T>() -> T {
    unreachable!()
}
