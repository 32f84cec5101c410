//! The chip's registers.

use embassy_sync::blocking_mutex::raw::NoopRawMutex;
use embassy_sync::mutex::Mutex;
use embedded_hal_async::i2c::{Error as _, I2c, Operation};

use crate::messages::Error;

pub const ADDRESS: u8 = 0x2a;
pub const CHIP_ID: u8 = 0x5d;

pub mod register {
    pub const ID: u8 = 0;
    pub const CHANNEL: u8 = 1;
    /// Not zero if a beacon was heard on this channel.
    pub const BEACON: u8 = 2;
    pub const TRANSMIT: u8 = 3;
    /// Not zero if a packet was acknowledged. Reading it lowers the interrupt pin.
    pub const ACKED: u8 = 4;
}

/// The chart and the scanner share the bus, so it has a lock.
pub struct Chip<I>(Mutex<NoopRawMutex, I>);

impl<I: I2c> Chip<I> {
    pub fn new(bus: I) -> Self {
        Self(Mutex::new(bus))
    }

    pub async fn read(&self, register: u8) -> Result<u8, Error> {
        let mut value = [0];
        self.transfer(register, Operation::Read(&mut value)).await?;
        Ok(value[0])
    }

    pub async fn write(&self, register: u8, bytes: &[u8]) -> Result<(), Error> {
        self.transfer(register, Operation::Write(bytes)).await
    }

    async fn transfer(&self, register: u8, operation: Operation<'_>) -> Result<(), Error> {
        let mut bus = self.0.lock().await;
        let result =
            bus.transaction(ADDRESS, &mut [Operation::Write(&[register]), operation]).await;
        result.map_err(|error| Error::Bus(error.kind()))
    }
}
