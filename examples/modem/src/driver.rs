//! Runs the machine on Embassy.

use core::convert::Infallible;

use embassy_futures::select::{Either, select};
use embassy_time::{Delay, Instant, Timer};
use embedded_hal::digital::OutputPin;
use embedded_hal_async::digital::Wait;
use embedded_hal_async::i2c::I2c;

use crate::board::Board;
use crate::chart::Modem;
use crate::chip::Chip;
use crate::messages::{Error, Mailbox};
use crate::scanner::Scanner;

/// Drives the modem until an error that the chart does not catch.
pub async fn run(
    bus: impl I2c,
    power: impl OutputPin,
    interrupt: impl Wait,
    mailbox: &Mailbox,
) -> Error {
    let (chip, scanner) = (&Chip::new(bus), &Scanner::default());
    let mut board = Board { chip, power, interrupt, scanner, mailbox };
    let Either::First(Err(error)) = select(serve(&mut board), scanner.run(chip, Delay)).await;
    error
}

async fn serve(
    board: &mut Board<'_, impl I2c, impl OutputPin, impl Wait>,
) -> Result<Infallible, Error> {
    let mut modem = Modem::new();
    let mut then = Instant::now().as_millis();
    modem.start(board).await?;
    loop {
        let alarm =
            modem.next_timer().map_or(Instant::MAX, |wait| Instant::from_millis(then + wait));
        let wakeup = select(board.next_event(), Timer::at(alarm)).await;

        let now = Instant::now().as_millis();
        modem.update(board, now - then).await?;
        then = now;
        if let Either::First(event) = wakeup {
            modem.handle(board, &mut event?).await?;
        }
    }
}
