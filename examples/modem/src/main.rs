//! Runs the driver on Embassy's executor, with a simulated chip and clock.

use embassy_executor::Spawner;
use embassy_time::Instant;
use modem::driver;
use modem::messages::{Event, Mailbox};
use modem::simulator::{Simulator, pass};

static MAILBOX: Mailbox = Mailbox::new();

#[embassy_executor::task]
async fn drive(chip: &'static Simulator) {
    let error = driver::run(chip, chip, chip, &MAILBOX).await;
    panic!("the driver has stopped: {error:?}");
}

#[embassy_executor::task]
async fn print_reports() {
    loop {
        let report = MAILBOX.reports.receive().await;
        say(&format!("  {report:?}"));
    }
}

#[embassy_executor::main]
async fn main(spawner: Spawner) {
    let chip: &Simulator = Box::leak(Box::default());
    spawner.spawn(drive(chip).unwrap());
    spawner.spawn(print_reports().unwrap());
    chip.network.set(Some(5));

    step("connect", Event::Connect, 500).await;
    step("disconnect, which cancels the scan", Event::Disconnect, 500).await;
    step("connect", Event::Connect, 2_000).await;
    chip.packets_to_lose.set(1);
    step("send a packet, which is lost once", Event::Send((*b"hello").into()), 1_000).await;
    chip.network.set(None);
    chip.packets_to_lose.set(u32::MAX);
    step("send out of range", Event::Send((*b"anyone?").into()), 30_000).await;
    // The executor never returns.
    std::process::exit(0);
}

async fn step(what: &str, event: Event, milliseconds: u64) {
    say(what);
    MAILBOX.events.send(event).await;
    pass(milliseconds).await;
}

fn say(text: &str) {
    println!("{:>6} ms  {text}", Instant::now().as_millis());
}
