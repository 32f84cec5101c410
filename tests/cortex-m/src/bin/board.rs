//! What the images of all three modems have besides the modem.

#![no_std]
#![no_main]

use images::modem::board::{Board, Command, Pin};
use panic_never as _;

// Four entry points, as in those.
images::keep! {
    fn(&mut Board, Pin, bool) = Board::set;
    fn(&mut Board, Command) = Board::send;
    fn(&mut Board, u8) = Board::receive;
    fn(&mut Board, u8) = Board::receive;
}
