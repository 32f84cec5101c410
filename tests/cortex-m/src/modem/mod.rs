//! One modem driver with nine leaves and six timers, written three ways.

pub mod board;
pub mod by_hand;
#[cfg(test)]
mod tests;
pub mod with_hsm;
pub mod with_statig;

use board::Board;

#[derive(Clone, Copy, Debug)]
pub enum Event {
    PowerOn,
    PowerOff,
    Ok,
    Error,
    Registered,
    Lost,
    Dial,
    Connect,
    HangUp,
    Data(u8),
}

/// Times are in milliseconds. A timer that fires late hands the excess on to the next.
pub trait Driver {
    fn new() -> Self;
    fn handle(&mut self, board: &mut Board, event: &Event);
    fn update(&mut self, board: &mut Board, dt: u32);
    fn next_timer(&self) -> Option<u32>;
}

/// Puts a whole driver in the image, and as much RAM as it takes.
#[macro_export]
macro_rules! keep_driver {
    ($driver:ty) => {
        use $crate::modem::{Driver, Event, board::Board};

        $crate::keep! {
            fn() -> $driver = Driver::new;
            fn(&mut $driver, &mut Board, &Event) = Driver::handle;
            fn(&mut $driver, &mut Board, u32) = Driver::update;
            fn(&$driver) -> Option<u32> = Driver::next_timer;
        }

        #[used]
        static mut ROOM: [u8; size_of::<$driver>()] = [0; size_of::<$driver>()];
    };
}
