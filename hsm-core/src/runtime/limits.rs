//! The limits of a running machine, and the panics past them.

use crate::{Path, StateId};

pub const MAX_SETTLING_STEPS: u32 = 10_000;
pub const MAX_TIMER_FIRINGS: u32 = 10_000;

/// If not, only a dropped future can leave a machine between states.
pub const CAN_UNWIND: bool = cfg!(not(panic = "abort"));

#[cold]
#[inline(never)]
pub fn never_settles<S: StateId>(machine: S, leaves: S::__Leaves) -> ! {
    let path = Path::<S> { leaves };
    panic!(
        "`{machine}` did not settle in {MAX_SETTLING_STEPS} steps; its `always` lines or raised \
         events go round in a circle at {path}"
    )
}

#[cold]
#[inline(never)]
pub fn raised_too_many(machine: &str, room: usize) -> ! {
    panic!("`{machine}` has no room for another raised event; increase its `queue {room};` setting")
}

#[cold]
#[inline(never)]
pub fn deferred_too_many(machine: &str, room: usize) -> ! {
    panic!("`{machine}` has no room to defer a raised event; increase its `queue {room};` setting")
}

#[cfg(not(panic = "abort"))]
#[cold]
#[inline(never)]
pub fn interrupted(machine: &str) -> ! {
    panic!("`{machine}` was left between states by an earlier panic; replace it with a new one")
}

/// Nothing unwinds, so no machine is ever found so.
#[cfg(panic = "abort")]
#[inline(always)]
pub fn interrupted(_: &str) -> ! {
    never()
}

/// The same for an `async` machine.
#[cold]
#[inline(never)]
pub fn cancelled(machine: &str) -> ! {
    panic!(
        "`{machine}` was left between states by a panic or a dropped future; `stop` it, and `start` it again"
    )
}

/// Stands where the optimiser may not see that no call arrives. Safe Rust has no way to say so, and
/// firmware must be able to link without a panic handler.
#[cold]
#[inline(always)]
pub fn never() -> ! {
    if CAN_UNWIND {
        unreachable!()
    }
    loop {
        core::hint::spin_loop();
    }
}

/// The same as a value, so that rustc does not call the code around it unreachable.
#[inline(always)]
pub fn impossible<T>() -> T {
    never()
}
