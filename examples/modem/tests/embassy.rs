//! The driver, from the application's side.

use std::sync::{Mutex, PoisonError};

use embassy_futures::block_on;
use embassy_futures::select::{Either, select};
use embassy_time::{Duration, MockDriver};
use embedded_hal::i2c::ErrorKind;
use modem::chart::{ACK_LIMIT, BOOT, PAUSE, REST, SCAN_LIMIT};
use modem::driver;
use modem::messages::{Error, Event, Mailbox, Packet, Report};
use modem::scanner::DWELL;
use modem::simulator::{Simulator, pass};

const CHANNEL: u8 = 2;
const TIME_TO_JOIN: u64 = BOOT + (CHANNEL as u64 + 1) * DWELL as u64;

#[derive(Default)]
struct Bench {
    chip: Simulator,
    mailbox: Mailbox,
}

impl Bench {
    async fn post(&self, event: Event, milliseconds: u64) -> Vec<Report> {
        self.mailbox.events.send(event).await;
        self.wait(milliseconds).await
    }

    async fn wait(&self, milliseconds: u64) -> Vec<Report> {
        pass(milliseconds).await;
        std::iter::from_fn(|| self.mailbox.reports.try_receive().ok()).collect()
    }

    async fn join(&self) {
        assert_eq!(self.post(Event::Connect, TIME_TO_JOIN - 1).await, []);
        assert_eq!(self.wait(1).await, [Report::Online(CHANNEL)]);
    }
}

/// Runs the script beside the driver, and fails if the driver ends first.
fn run(script: impl AsyncFnOnce(&Bench)) -> Result<(), Error> {
    // Embassy has one clock for the whole process.
    static CLOCK: Mutex<()> = Mutex::new(());
    let _turn = CLOCK.lock().unwrap_or_else(PoisonError::into_inner);
    MockDriver::get().reset();

    let bench = Bench::default();
    let chip = &bench.chip;
    chip.network.set(Some(CHANNEL));
    match block_on(select(driver::run(chip, chip, chip, &bench.mailbox), script(&bench))) {
        Either::First(error) => Err(error),
        Either::Second(()) => Ok(()),
    }
}

fn packet() -> Packet {
    (*b"hello").into()
}

#[test]
fn joins_and_sends() -> Result<(), Error> {
    run(async |bench| {
        bench.join().await;
        assert_eq!(bench.post(Event::Send(packet()), 0).await, [Report::Sent]);
        assert_eq!(*bench.chip.transmitted.borrow(), [b"hello"]);
    })
}

#[test]
fn a_lost_packet_goes_again() -> Result<(), Error> {
    run(async |bench| {
        bench.join().await;
        bench.chip.packets_to_lose.set(2);
        assert_eq!(bench.post(Event::Send(packet()), 2 * (ACK_LIMIT + PAUSE) - 1).await, []);
        assert_eq!(bench.wait(1).await, [Report::Sent]);
        assert_eq!(*bench.chip.transmitted.borrow(), [b"hello"; 3]);
    })
}

#[test]
fn a_third_loss_restarts_the_modem() -> Result<(), Error> {
    run(async |bench| {
        bench.join().await;
        bench.chip.packets_to_lose.set(3);
        let reports = bench.post(Event::Send(packet()), 3 * ACK_LIMIT + 2 * PAUSE).await;
        assert_eq!(reports, [Report::Restarting(Error::NoAck)]);
        assert!(!bench.chip.is_powered.get());
        assert_eq!(bench.wait(REST + TIME_TO_JOIN).await, [Report::Online(CHANNEL)]);
    })
}

#[test]
fn a_packet_comes_back_at_once_during_a_scan_which_goes_on() -> Result<(), Error> {
    run(async |bench| {
        bench.post(Event::Connect, 300).await;
        assert_eq!(bench.post(Event::Send(packet()), 0).await, [Report::Refused(packet())]);
        assert_eq!(bench.wait(TIME_TO_JOIN - 300).await, [Report::Online(CHANNEL)]);
    })
}

#[test]
fn leaving_the_state_cancels_the_scan() -> Result<(), Error> {
    run(async |bench| {
        bench.post(Event::Connect, 300).await;
        let transfers = bench.chip.transfers.get();
        assert_eq!(bench.post(Event::Disconnect, SCAN_LIMIT).await, []);
        assert_eq!(bench.chip.transfers.get(), transfers);
        assert!(!bench.chip.is_powered.get());
        bench.join().await;
    })
}

#[test]
fn gives_up_after_two_restarts() -> Result<(), Error> {
    run(async |bench| {
        bench.chip.network.set(None);
        let reports = bench.post(Event::Connect, 3 * (BOOT + SCAN_LIMIT) + 2 * REST).await;
        let expected = [Report::Restarting, Report::Restarting, Report::GaveUp];
        assert_eq!(reports, expected.map(|report| report(Error::NoNetwork)));
        assert!(!bench.chip.is_powered.get());
    })
}

#[test]
fn a_stall_does_not_shorten_the_boot() -> Result<(), Error> {
    run(async |bench| {
        bench.chip.is_bus_broken.set(true);
        bench.post(Event::Connect, BOOT).await;
        bench.chip.is_bus_broken.set(false);
        MockDriver::get().advance(Duration::from_millis(5 * REST));
        assert_eq!(bench.wait(TIME_TO_JOIN - 1).await, []);
        assert_eq!(bench.wait(1).await, [Report::Online(CHANNEL)]);
    })
}

#[test]
fn an_error_in_the_scan_reaches_the_chart() -> Result<(), Error> {
    run(async |bench| {
        bench.post(Event::Connect, BOOT).await;
        bench.chip.is_bus_broken.set(true);
        assert_eq!(
            bench.wait(DWELL.into()).await,
            [Report::Restarting(Error::Bus(ErrorKind::Bus))]
        );
    })
}

#[test]
fn an_error_outside_every_catch_ends_the_driver() {
    let result = run(async |bench| {
        bench.join().await;
        bench.chip.is_power_pin_broken.set(true);
        bench.post(Event::Disconnect, 0).await;
    });
    assert_eq!(result, Err(Error::Pin));
}
