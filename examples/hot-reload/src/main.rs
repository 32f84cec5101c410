//! Two guards whose chart can be edited while they run. Try `brains/guard.json`; Ctrl-C ends it.

#[cfg(debug_assertions)]
mod rebuild;
#[cfg(debug_assertions)]
mod reload;

use std::error::Error;
use std::thread;
use std::time::Duration;

#[cfg(not(debug_assertions))]
use brains::new_brain;
use brains::{Body, Event};
#[cfg(debug_assertions)]
use reload::library::new_brain;

const FRAME: Duration = Duration::from_millis(20);
const FRAMES_PER_NOISE: u64 = 300;

fn main() -> Result<(), Box<dyn Error>> {
    #[cfg(debug_assertions)]
    let reloader = reload::Reloader::start()?;

    let mut bodies = [body("Ada", true), body("Bob", false)];
    let mut brains: Vec<_> = bodies.iter().map(|_| new_brain()).collect();

    for frame in 1_u64.. {
        #[cfg(debug_assertions)]
        reloader.swap_if_rebuilt(&mut brains, &bodies);

        for (brain, body) in brains.iter_mut().zip(&mut bodies) {
            let before = brain.path();
            brain.update(body, FRAME.as_secs_f32());
            if frame % FRAMES_PER_NOISE == 0 {
                brain.handle(body, &Event::Noise);
            }

            if brain.path() != before {
                println!("{} is in {}", body.name, brain.path());
            }
            for words in body.speech.drain(..) {
                println!("{}: {words}", body.name);
            }
        }
        thread::sleep(FRAME);
    }
    Ok(())
}

fn body(name: &str, has_bow: bool) -> Body {
    Body { name: name.into(), has_bow, speech: Vec::new() }
}
