//! The modem by hand.

#![no_std]
#![no_main]

use panic_never as _;

images::keep_driver!(images::modem::by_hand::Modem);
