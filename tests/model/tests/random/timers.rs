//! What the random charts do to a `timer`. Each returns its reading from before.

#![allow(dead_code, reason = "a small batch of charts may not need it all")]

use hsm::{StateTimer, Time};
use hsm_model::timer_reading;

use crate::context::{Ticks, ticks};

pub fn remaining<T: Time + Ticks>(timer: &StateTimer<T>) -> u32 {
    timer_reading(timer.remaining().map(ticks))
}

pub fn start<T: Time + Ticks>(timer: &mut StateTimer<T>, duration: u32) -> u32 {
    let before = remaining(timer);
    timer.start(T::from_ticks(duration));
    before
}

pub fn stop<T: Time + Ticks>(timer: &mut StateTimer<T>) -> u32 {
    let before = remaining(timer);
    timer.stop();
    before
}
