//! The same machine, in a loop for tokio.

use std::convert::Infallible;

use embedded_hal::digital::OutputPin;
use embedded_hal_async::delay::DelayNs;
use embedded_hal_async::digital::Wait;
use embedded_hal_async::i2c::I2c;
use modem::board::Board;
use modem::chart::{ACK_LIMIT, BOOT, Modem, PAUSE};
use modem::chip::Chip;
use modem::messages::{Error, Event, Mailbox, Report};
use modem::scanner::{DWELL, Scanner};
use modem::simulator::Simulator;
use tokio::time::{Duration, Instant, sleep, sleep_until};

async fn serve(
    board: &mut Board<'_, impl I2c, impl OutputPin, impl Wait>,
) -> Result<Infallible, Error> {
    let mut modem = Modem::new();
    let (origin, mut then) = (Instant::now(), 0);
    modem.start(board).await?;
    loop {
        let wait = modem.next_timer();
        let alarm = origin + Duration::from_millis(then + wait.unwrap_or(0));
        let event = tokio::select! {
            event = board.next_event() => Some(event?),
            () = sleep_until(alarm), if wait.is_some() => None,
        };

        let now = origin.elapsed().as_millis() as u64;
        modem.update(board, now - then).await?;
        then = now;
        if let Some(mut event) = event {
            modem.handle(board, &mut event).await?;
        }
    }
}

struct Delay;

impl DelayNs for Delay {
    async fn delay_ns(&mut self, nanoseconds: u32) {
        sleep(Duration::from_nanos(nanoseconds.into())).await;
    }
}

#[tokio::test(start_paused = true)]
async fn wakes_for_events_and_timers() {
    let (simulator, scanner, mailbox) =
        (&Simulator::default(), &Scanner::default(), &Mailbox::new());
    let chip = &Chip::new(simulator);
    let mut board = Board { chip, power: simulator, interrupt: simulator, scanner, mailbox };
    simulator.network.set(Some(0));
    simulator.packets_to_lose.set(1);

    let ask = async |event| {
        // A while of quiet, which must not count towards the timers that the event starts.
        sleep(Duration::from_secs(5)).await;
        let start = Instant::now();
        mailbox.events.send(event).await;
        (mailbox.reports.receive().await, start.elapsed().as_millis() as u64)
    };
    let script = async {
        assert_eq!(ask(Event::Connect).await, (Report::Online(0), BOOT + u64::from(DWELL)));
        assert_eq!(ask(Event::Send([7].into())).await, (Report::Sent, ACK_LIMIT + PAUSE));
    };
    tokio::select! {
        result = serve(&mut board) => panic!("the driver has stopped: {result:?}"),
        never = scanner.run(chip, Delay) => never,
        () = script => {}
        () = sleep(Duration::from_secs(60)) => panic!("a report never came"),
    }
}
