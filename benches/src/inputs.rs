//! The inputs, made once from fixed seeds. The random ones are far too long for a branch predictor
//! to learn.

use std::sync::LazyLock;

use fastrand::Rng;
use world::{Actor, Body, GuardEvent, HeroEvent, MonsterEvent, Stock};

use crate::loops::ROUND;

const LENGTH: usize = 1 << 20;

/// Times are multiples of this, so that sums of them are exact.
pub const TICK: f32 = 1.0 / 64.0;

fn random<T>(mut next: impl FnMut(&mut Rng) -> T) -> Vec<T> {
    let mut rng = Rng::with_seed(2);
    (0..LENGTH).map(|_| next(&mut rng)).collect()
}

fn pick<T: Copy>(rng: &mut Rng, all: &[T]) -> T {
    all[rng.usize(..all.len())]
}

pub fn monster() -> &'static [MonsterEvent] {
    static EVENTS: LazyLock<Vec<MonsterEvent>> =
        LazyLock::new(|| random(|rng| pick(rng, MonsterEvent::ALL)));
    &EVENTS
}

/// A tour of all the monster's leaves, in which each event makes a transition.
pub fn monster_cycle() -> &'static [MonsterEvent] {
    use MonsterEvent::*;
    const TOUR: [MonsterEvent; 12] = [
        Timeout, Arrived, Sees, Arrived, Swung, Threat, Timeout, LostSight, Smashed, Hit, Killed,
        Respawn,
    ];
    // A whole number of tours, and of rounds.
    static EVENTS: LazyLock<Vec<MonsterEvent>> = LazyLock::new(|| TOUR.repeat(ROUND));
    &EVENTS
}

pub fn hero() -> &'static [HeroEvent] {
    static EVENTS: LazyLock<Vec<HeroEvent>> =
        LazyLock::new(|| random(|rng| pick(rng, HeroEvent::ALL)));
    &EVENTS
}

/// An event and a `dt` for each frame. A few frames are long enough for several timers to fire.
pub fn guard() -> &'static [(GuardEvent, f32)] {
    static FRAMES: LazyLock<Vec<(GuardEvent, f32)>> = LazyLock::new(|| {
        random(|rng| {
            let event = match rng.u8(..16) {
                0..2 => GuardEvent::Sees(rng.u32(..)),
                2..4 => GuardEvent::LostSight,
                4..8 => GuardEvent::InRange,
                8..13 => GuardEvent::Swung,
                _ => GuardEvent::Hit { damage: rng.u32(..30) },
            };
            let ticks = if rng.u8(..64) == 0 { rng.u8(..64) } else { rng.u8(1..=4) };
            (event, f32::from(ticks) * TICK)
        })
    });
    &FRAMES
}

/// Random tokens of a small programming language.
pub fn short_tokens() -> &'static [u8] {
    static TEXT: LazyLock<Vec<u8>> = LazyLock::new(|| text(token));
    &TEXT
}

/// The same, with some nine bytes in ten in comments of about 80 bytes.
pub fn long_comments() -> &'static [u8] {
    static TEXT: LazyLock<Vec<u8>> = LazyLock::new(|| {
        text(|rng| match rng.u8(..3) {
            0 => {
                let words: Vec<_> = (0..rng.u8(8..20)).map(|_| word(rng)).collect();
                format!("// {}\n", words.join(" "))
            }
            _ => token(rng),
        })
    });
    &TEXT
}

/// No token spans two rounds, since some lexers cannot stop inside one.
fn text(piece: fn(&mut Rng) -> String) -> Vec<u8> {
    let (mut rng, mut text) = (Rng::with_seed(3), Vec::new());
    while text.len() < LENGTH {
        let (piece, end) = (piece(&mut rng), (text.len() + 1).next_multiple_of(ROUND));
        if text.len() + piece.len() < end {
            text.extend_from_slice(piece.as_bytes());
        } else {
            text.resize(end, b'\n');
        }
    }
    text
}

fn token(rng: &mut Rng) -> String {
    let (word, number) = (word(rng), rng.u16(..) >> rng.u8(..16));
    let token = match rng.u8(..16) {
        0..5 => word,
        5 => format!("{word}_{number}"),
        6..8 => number.to_string(),
        8 => format!("{number}.{}", rng.u8(..)),
        9 => format!("\"{word}\\\" {number}\""),
        10 => format!("// {word} {number}\n"),
        _ => pick(rng, &['+', '=', '(', ')', ';', '.', '/']).to_string(),
    };
    token + pick(rng, &["", " ", " ", "\n"])
}

fn word(rng: &mut Rng) -> String {
    (0..rng.u8(1..10)).map(|_| rng.lowercase()).collect()
}

pub fn body(rng: &mut Rng) -> Body {
    Body {
        role: rng.u8(..6),
        x: 8.0 * rng.f32(),
        y: 8.0 * rng.f32(),
        energy: 24.0 + 8.0 * rng.f32(),
    }
}

pub fn stock(rng: &mut Rng) -> Stock {
    Stock { role: rng.u8(..6), ..Stock::default() }
}

/// What the rest of a game does to an enemy in one frame: a blow every two seconds or so, and as
/// often a change of the nearest player.
pub fn act_on(actor: &mut Actor, rng: &mut Rng) {
    match rng.u8(..128) {
        0 => actor.suffer(f32::from(rng.u8(5..25))),
        1 => (actor.nearest, actor.distance) = (rng.u32(..4), 26.0 * rng.f32()),
        _ => {}
    }
}
