//! The modem with `hsm!`.

#![no_std]
#![no_main]

use panic_never as _;

images::keep_driver!(images::modem::with_hsm::Modem);
