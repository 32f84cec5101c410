//! The machine's context: all that the chart acts on, and all that its events come from.

use embassy_futures::select::{Either3, select3};
use embedded_hal::digital::OutputPin;
use embedded_hal_async::digital::Wait;

use crate::chip::Chip;
use crate::messages::{Error, Event, Mailbox, Report};
use crate::scanner::Scanner;

pub struct Board<'a, I, P, W> {
    pub chip: &'a Chip<I>,
    pub power: P,
    pub interrupt: W,
    pub scanner: &'a Scanner,
    pub mailbox: &'a Mailbox,
}

impl<I, P: OutputPin, W: Wait> Board<'_, I, P, W> {
    pub fn set_power(&mut self, is_on: bool) -> Result<(), Error> {
        self.power.set_state(is_on.into()).map_err(|_| Error::Pin)
    }

    pub async fn report(&self, report: Report) {
        self.mailbox.reports.send(report).await;
    }

    /// Dropping this future loses no event, since the pin is read by level and the rest are queued.
    pub async fn next_event(&mut self) -> Result<Event, Error> {
        let interrupt = self.interrupt.wait_for_high();
        match select3(interrupt, self.scanner.result(), self.mailbox.events.receive()).await {
            Either3::First(level) => level.map(|()| Event::Interrupt).map_err(|_| Error::Pin),
            Either3::Second(result) => Ok(Event::Scanned(result)),
            Either3::Third(event) => Ok(event),
        }
    }
}
