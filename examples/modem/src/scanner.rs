//! The search for a network. It takes seconds, so it runs beside the machine, which stays responsive.

use embassy_futures::select::{Either, select};
use embassy_sync::blocking_mutex::raw::NoopRawMutex;
use embassy_sync::signal::Signal;
use embedded_hal_async::delay::DelayNs;
use embedded_hal_async::i2c::I2c;

use crate::chip::{Chip, register};
use crate::messages::Error;

pub const CHANNELS: u8 = 16;
/// For how many milliseconds to listen on each channel.
pub const DWELL: u32 = 200;

#[derive(Default)]
pub struct Scanner {
    is_wanted: Signal<NoopRawMutex, bool>,
    result: Signal<NoopRawMutex, Result<u8, Error>>,
}

impl Scanner {
    pub fn start(&self) {
        self.is_wanted.signal(true);
    }

    /// Also drops a result that nobody has read, so that it is not taken for that of the next scan.
    pub fn cancel(&self) {
        self.is_wanted.signal(false);
        self.result.reset();
    }

    pub async fn result(&self) -> Result<u8, Error> {
        self.result.wait().await
    }

    pub async fn run(&self, chip: &Chip<impl I2c>, mut delay: impl DelayNs) -> ! {
        loop {
            let mut is_wanted = self.is_wanted.wait().await;
            while is_wanted {
                // `select` polls in order, so a cancelled scan takes no further step.
                match select(self.is_wanted.wait(), scan(chip, &mut delay)).await {
                    Either::First(again) => is_wanted = again,
                    Either::Second(result) => {
                        self.result.signal(result);
                        break;
                    }
                }
            }
        }
    }
}

async fn scan(chip: &Chip<impl I2c>, delay: &mut impl DelayNs) -> Result<u8, Error> {
    loop {
        for channel in 0..CHANNELS {
            chip.write(register::CHANNEL, &[channel]).await?;
            delay.delay_ms(DWELL).await;
            if chip.read(register::BEACON).await? != 0 {
                return Ok(channel);
            }
        }
    }
}
