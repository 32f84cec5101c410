//! Stands in for the chip, its pins and the clock on the host.

use std::cell::{Cell, RefCell};
use std::future::poll_fn;
use std::task::Poll;

use embassy_futures::yield_now;
use embassy_sync::waitqueue::WakerRegistration;
use embassy_time::{Duration, MockDriver};
use embedded_hal::digital::{self, OutputPin};
use embedded_hal_async::digital::Wait;
use embedded_hal_async::i2c::{self, I2c, NoAcknowledgeSource, Operation};

use crate::chip::{ADDRESS, CHIP_ID, register};

/// Moves Embassy's clock on, and lets the other futures run in each millisecond.
pub async fn pass(milliseconds: u64) {
    run_others().await;
    for _ in 0..milliseconds {
        MockDriver::get().advance(Duration::from_millis(1));
        run_others().await;
    }
}

/// Yields often enough for the machine and the scanner to answer each other.
async fn run_others() {
    for _ in 0..4 {
        yield_now().await;
    }
}

/// A reference to it is the bus, and also each pin.
#[derive(Default)]
pub struct Simulator {
    /// The channel that has a network.
    pub network: Cell<Option<u8>>,
    pub packets_to_lose: Cell<u32>,
    pub is_bus_broken: Cell<bool>,
    pub is_power_pin_broken: Cell<bool>,
    pub is_powered: Cell<bool>,
    pub transfers: Cell<u32>,
    pub transmitted: RefCell<Vec<Vec<u8>>>,
    channel: Cell<u8>,
    is_acked: Cell<bool>,
    waker: RefCell<WakerRegistration>,
}

impl Simulator {
    fn set_acked(&self, is_acked: bool) -> bool {
        self.waker.borrow_mut().wake();
        self.is_acked.replace(is_acked)
    }

    fn set_power(&self, is_on: bool) -> Result<(), digital::ErrorKind> {
        if self.is_power_pin_broken.get() {
            return Err(digital::ErrorKind::Other);
        }
        self.is_powered.set(is_on);
        self.set_acked(false);
        Ok(())
    }

    fn transmit(&self, packet: &[u8]) {
        self.transmitted.borrow_mut().push(packet.to_vec());
        match self.packets_to_lose.get() {
            0 => _ = self.set_acked(true),
            count => self.packets_to_lose.set(count - 1),
        }
    }

    async fn level(&self, is_high: bool) -> Result<(), digital::ErrorKind> {
        poll_fn(|cx| {
            self.waker.borrow_mut().register(cx.waker());
            if self.is_acked.get() == is_high { Poll::Ready(Ok(())) } else { Poll::Pending }
        })
        .await
    }
}

impl i2c::ErrorType for &Simulator {
    type Error = i2c::ErrorKind;
}

impl I2c for &Simulator {
    async fn transaction(
        &mut self,
        address: u8,
        operations: &mut [Operation<'_>],
    ) -> Result<(), Self::Error> {
        use Operation::{Read, Write};

        self.transfers.update(|count| count + 1);
        if self.is_bus_broken.get() {
            return Err(i2c::ErrorKind::Bus);
        }
        if address != ADDRESS || !self.is_powered.get() {
            return Err(i2c::ErrorKind::NoAcknowledge(NoAcknowledgeSource::Address));
        }
        match operations {
            [Write([register::ID]), Read([id])] => *id = CHIP_ID,
            [Write([register::CHANNEL]), Write([channel])] => self.channel.set(*channel),
            [Write([register::BEACON]), Read([is_heard])] => {
                *is_heard = u8::from(self.network.get() == Some(self.channel.get()));
            }
            [Write([register::TRANSMIT]), Write(packet)] => self.transmit(packet),
            [Write([register::ACKED]), Read([is_acked])] => {
                *is_acked = self.set_acked(false).into()
            }
            _ => return Err(i2c::ErrorKind::NoAcknowledge(NoAcknowledgeSource::Data)),
        }
        Ok(())
    }
}

impl digital::ErrorType for &Simulator {
    type Error = digital::ErrorKind;
}

impl OutputPin for &Simulator {
    fn set_low(&mut self) -> Result<(), Self::Error> {
        self.set_power(false)
    }

    fn set_high(&mut self) -> Result<(), Self::Error> {
        self.set_power(true)
    }
}

impl Wait for &Simulator {
    async fn wait_for_high(&mut self) -> Result<(), Self::Error> {
        self.level(true).await
    }

    async fn wait_for_low(&mut self) -> Result<(), Self::Error> {
        self.level(false).await
    }

    async fn wait_for_rising_edge(&mut self) -> Result<(), Self::Error> {
        self.level(false).await?;
        self.level(true).await
    }

    async fn wait_for_falling_edge(&mut self) -> Result<(), Self::Error> {
        self.level(true).await?;
        self.level(false).await
    }

    async fn wait_for_any_edge(&mut self) -> Result<(), Self::Error> {
        self.level(!self.is_acked.get()).await
    }
}
