//! Plays runs on imported charts, as `play.js` does on XState. `program.rs` adds the charts.
//!
//! It reads a step on each line, and prints a line for each: the actions, the active states, and
//! whether the machine is done.

use std::panic::{AssertUnwindSafe, catch_unwind};

#[derive(Default)]
pub struct World {
    masks: Vec<u64>,
    count: usize,
    actions: Vec<usize>,
}

impl World {
    pub fn act(&mut self, method: usize) {
        self.actions.push(method);
        self.count += 1;
    }

    pub fn ask(&self, guard: usize) -> bool {
        (self.masks[guard] >> (self.count % 16)) & 1 == 1
    }
}

/// Takes a step's word and its number, and gives the active states and whether it is done.
pub type Player = Box<dyn FnMut(&mut World, &str, u64) -> (Vec<&'static str>, bool)>;

pub fn play(charts: &[fn() -> Player]) {
    std::panic::set_hook(Box::new(|_| {}));
    let (mut player, mut world) = (charts[0](), World::default());
    for line in std::io::stdin().lines().map(Result::unwrap) {
        let (word, numbers) = line.split_once(' ').unwrap();
        let mut numbers = numbers.split_whitespace().map(|number| number.parse().unwrap());
        let number = numbers.next().unwrap();
        if word == "start" {
            (player, world) = (charts[number as usize](), World::default());
        }
        (world.masks, world.actions) = (numbers.collect(), Vec::new());
        match catch_unwind(AssertUnwindSafe(|| player(&mut world, word, number))) {
            Ok((active, is_done)) => println!("[{:?}, {active:?}, {is_done}]", world.actions),
            Err(_) => println!("null"),
        }
    }
}
