//! An async driver for a made-up radio modem, which has an I2C bus, a power pin and an interrupt pin.

#![cfg_attr(target_os = "none", no_std)]

pub mod board;
pub mod chart;
pub mod chip;
pub mod driver;
pub mod messages;
pub mod scanner;
#[cfg(not(target_os = "none"))]
pub mod simulator;
