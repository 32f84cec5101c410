//! What passes between the application and the driver.

use embassy_sync::blocking_mutex::raw::CriticalSectionRawMutex;
use embassy_sync::channel::Channel;
use embedded_hal::i2c;

pub type Packet = heapless::Vec<u8, 32>;

pub enum Event {
    Connect,
    Disconnect,
    Send(Packet),
    /// From the chip: the network has acknowledged a packet.
    Interrupt,
    /// From the scanner: the channel that the network is on.
    Scanned(Result<u8, Error>),
}

#[derive(Debug, PartialEq)]
pub enum Report {
    Online(u8),
    Sent,
    /// The modem is offline or busy, and gives the packet back.
    Refused(Packet),
    /// The modem is power-cycled, and any packet on its way is lost.
    Restarting(Error),
    GaveUp(Error),
}

#[derive(Clone, Copy, Debug, PartialEq, defmt::Format)]
pub enum Error {
    Bus(i2c::ErrorKind),
    Pin,
    WrongChip,
    NoNetwork,
    NoAck,
}

/// The driver waits while `reports` is full, so the application must keep reading them.
pub struct Mailbox {
    pub events: Channel<CriticalSectionRawMutex, Event, 4>,
    pub reports: Channel<CriticalSectionRawMutex, Report, 4>,
}

impl Mailbox {
    pub const fn new() -> Self {
        Self { events: Channel::new(), reports: Channel::new() }
    }
}

impl Default for Mailbox {
    fn default() -> Self {
        Self::new()
    }
}
