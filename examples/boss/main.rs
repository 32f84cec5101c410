//! A boss in three phases: weighted attacks with cooldowns, armour, a stun that freezes the attack,
//! and a player who hides.

mod arena;
mod chart;

use std::ops::Range;

use arena::Arena;
use chart::{Boss, Event};

const DT: u32 = 20;
const HIT_PERIOD: u32 = 1900;
const HIDING: Range<u32> = 6000..11_000;

fn main() {
    let mut arena = Arena::with_seed(1);
    let mut boss = Boss::new();
    let mut time = 0;

    while !boss.is_done() {
        time += DT;
        arena.sees_player = !HIDING.contains(&time);
        let mut news = boss.update(&mut arena, DT).then(String::new);
        if let Some(blow) = arena.blows.pop() {
            news = Some(format!("{blow:?}!"));
        }
        if arena.sees_player && time % HIT_PERIOD == 0 {
            boss.handle(&mut arena, &Event::Hit(40));
            news = Some(news.unwrap_or_default() + " hit");
        }
        if let Some(news) = news {
            println!("{time:5} ms  hp {:3}  {:8} {}", arena.hp, news.trim(), boss.path());
        }
    }
}
