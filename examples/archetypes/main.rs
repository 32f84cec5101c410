//! Three enemies are made of the same three parts, and each meets the same hero in its own way.

mod arena;
mod behaviours;
mod brute;
mod duellist;
mod grunt;

use arena::{Body, Event};
use hsm::Handle;

const FRAME: u32 = 20;
const SCRIPT: [(u32, Event); 4] =
    [(1200, Event::Sees), (1500, Event::Hit), (2900, Event::Hit), (3600, Event::LostSight)];

fn main() {
    meet_hero(grunt::Grunt::new());
    meet_hero(brute::Brute::new());
    meet_hero(duellist::Duellist::new());
}

fn meet_hero(mut enemy: impl Handle<Body, Event, Time = u32>) {
    let mut body = Body::with_hero_at(1.0);
    let (mut now, mut shown) = (0, None);
    enemy.start(&mut body);
    for (due, event) in SCRIPT {
        while now < due {
            if enemy.leaf() != shown {
                println!("{now:5} ms  {}", enemy.path());
                shown = enemy.leaf();
            }
            enemy.update(&mut body, FRAME);
            now += FRAME;
        }
        println!("{now:5} ms  {event:?}!");
        if let Event::Hit = event {
            body.hp -= 10;
        }
        let _ = enemy.handle(&mut body, &event);
    }
    println!("{now:5} ms  {}, having dealt {} damage\n", enemy.path(), body.damage_dealt);
}
