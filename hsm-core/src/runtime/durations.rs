//! Arithmetic on `Duration` that leaves no panic in a binary.
//!
//! That of `core` ends in `Duration::new`, whose panic an optimiser that inlines little does not see to be
//! dead. Here the test that rules it out stands right before the call.

use core::time::Duration;

use super::IS_COMPACT;

const NANOS_PER_SECOND: u32 = 1_000_000_000;

#[inline(always)]
pub fn checked_add(a: Duration, b: Duration) -> Option<Duration> {
    if IS_COMPACT { sum(a, b) } else { a.checked_add(b) }
}

#[inline(always)]
pub fn saturating_add(a: Duration, b: Duration) -> Duration {
    if IS_COMPACT { sum(a, b).unwrap_or(Duration::MAX) } else { a.saturating_add(b) }
}

#[inline(always)]
pub fn saturating_sub(a: Duration, b: Duration) -> Duration {
    if IS_COMPACT { difference(a, b).unwrap_or(Duration::ZERO) } else { a.saturating_sub(b) }
}

fn sum(a: Duration, b: Duration) -> Option<Duration> {
    let seconds = a.as_secs().checked_add(b.as_secs())?;
    let nanos = a.subsec_nanos().wrapping_add(b.subsec_nanos());
    match nanos.checked_sub(NANOS_PER_SECOND) {
        Some(rest) => join(seconds.checked_add(1)?, rest),
        None => join(seconds, nanos),
    }
}

fn difference(a: Duration, b: Duration) -> Option<Duration> {
    let seconds = a.as_secs().checked_sub(b.as_secs())?;
    match a.subsec_nanos().overflowing_sub(b.subsec_nanos()) {
        (lack, true) => join(seconds.checked_sub(1)?, lack.wrapping_add(NANOS_PER_SECOND)),
        (nanos, false) => join(seconds, nanos),
    }
}

fn join(seconds: u64, nanos: u32) -> Option<Duration> {
    if nanos < NANOS_PER_SECOND { Some(Duration::new(seconds, nanos)) } else { None }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn sums_and_differences_are_those_of_core() {
        let mut edges = std::vec::Vec::new();
        for seconds in [0, 1, u64::MAX - 1, u64::MAX] {
            edges.extend(
                [0, 1, 500_000_000, 999_999_999].map(|nanos| Duration::new(seconds, nanos)),
            );
        }
        for &a in &edges {
            for &b in &edges {
                assert_eq!((sum(a, b), difference(a, b)), (a.checked_add(b), a.checked_sub(b)));
            }
        }
    }
}
