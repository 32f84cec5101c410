//! Runs a few enemies until it is stopped, and serves a page that follows them.
//!
//! `cargo run -p hsm-live --example live [PORT]`

mod chart;

use std::error::Error;
use std::process::ExitCode;
use std::time::Duration;

use chart::{Body, Enemy, Event};
use hsm_live::Server;

const FRAME: Duration = Duration::from_millis(16);

fn main() -> ExitCode {
    let Err(error) = play() else { return ExitCode::SUCCESS };
    eprintln!("{error}");
    ExitCode::FAILURE
}

fn play() -> Result<(), Box<dyn Error>> {
    let port = std::env::args().nth(1).unwrap_or("7878".into());
    let server = Server::start(port.parse().map_err(|_| format!("`{port}` is not a port"))?)?;
    println!("Open http://{} in a browser. Ctrl+C stops the game.", server.address());

    let mut enemies = ["goblin", "orc", "troll", "wolf"]
        .map(|name| (Enemy::new(), Body { hp: 100, watch: server.watch(name) }));
    for frame in 0..=u32::MAX {
        for (enemy, body) in &mut enemies {
            body.watch.mark(frame);
            if let Some(event) = chance_event() {
                enemy.handle(body, &event);
            }
            enemy.update(body, FRAME.as_secs_f32());
        }
        std::thread::sleep(FRAME);
    }
    Ok(())
}

fn chance_event() -> Option<Event> {
    match fastrand::u32(..200) {
        0 => Some(Event::Sees),
        1 => Some(Event::LostSight),
        2 => Some(Event::Hit { damage: fastrand::u32(5..40) }),
        _ => None,
    }
}
