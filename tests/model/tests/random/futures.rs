//! What the random charts await, and the loop that polls them.

#![allow(dead_code, reason = "a small batch of charts may not need it all")]

use std::cell::Cell;
use std::pin::{Pin, pin};
use std::task::{Context, Poll, Waker};

use hsm_model::{Entry, Reply, World};

use crate::calls::Answer;
use crate::context::{WORLD, log};

thread_local! {
    /// If set, how many more `Pending`s [`finish`] sits out. At the next it drops its future and clears this.
    pub static PATIENCE: Cell<Option<u32>> = const { Cell::new(None) };
}

pub struct Delay {
    site: u32,
    polls_left: usize,
}

/// Gives the site back, some of the time only after being pending.
pub fn delay(site: u32) -> Delay {
    Delay { site, polls_left: WORLD.with_borrow_mut(World::delay) }
}

impl Future for Delay {
    type Output = u32;

    fn poll(mut self: Pin<&mut Self>, _: &mut Context<'_>) -> Poll<u32> {
        let Some(left) = self.polls_left.checked_sub(1) else { return Poll::Ready(self.site) };
        self.polls_left = left;
        Poll::Pending
    }
}

/// The bound checks that every machine's futures are `Send`.
pub fn finish(call: impl Future<Output: Answer> + Send) -> Reply {
    let mut call = pin!(call);
    loop {
        if let Poll::Ready(answer) = call.as_mut().poll(&mut Context::from_waker(Waker::noop())) {
            return answer.reply();
        }
        log(Entry::Pending);
        if PATIENCE.replace(PATIENCE.get().and_then(|left| left.checked_sub(1))) == Some(0) {
            return Reply::Nothing;
        }
    }
}
