//! The three modems behave alike, so that their sizes may be compared.

use std::collections::HashSet;

use super::{Driver, Event, board::Board, by_hand, with_hsm, with_statig};

#[derive(Clone, Copy, Debug)]
enum Input {
    Event(Event),
    Time(u32),
}

fn inputs() -> impl Iterator<Item = Input> {
    use Event::*;
    let mut random = 1_u32;
    (0..200_000).map(move |_| {
        random ^= random << 13;
        random ^= random >> 17;
        random ^= random << 5;
        let (kind, value) = (random as usize % 13, random >> 8);
        let data = Data(value as u8);
        let events = [PowerOn, PowerOff, Ok, Error, Registered, Lost, Dial, Connect, HangUp, data];
        match kind {
            // Round times fall on deadlines exactly, and long ones fire several timers.
            10 => Input::Time(value % 6 * 500),
            11 => Input::Time(value % 1_000),
            12 => Input::Time(value % 100_000),
            _ => Input::Event(events[kind]),
        }
    })
}

fn give(driver: &mut impl Driver, board: &mut Board, input: Input) -> Option<u32> {
    match input {
        Input::Event(event) => driver.handle(board, &event),
        Input::Time(dt) => driver.update(board, dt),
    }
    driver.next_timer()
}

fn acts_like_the_chart<Rival: Driver>() {
    let (mut chart, mut rival) = (with_hsm::Modem::new(), Rival::new());
    let (mut ours, mut theirs, mut leaves) = (Board::default(), Board::default(), HashSet::new());
    for (step, input) in inputs().enumerate() {
        let waits = (give(&mut chart, &mut ours, input), give(&mut rival, &mut theirs, input));
        assert_eq!((waits.0, &ours), (waits.1, &theirs), "step {step}: {input:?}");
        leaves.insert(chart.path().to_string());
    }
    assert_eq!(leaves.len(), 9);
}

#[test]
fn the_match_acts_like_the_chart() {
    acts_like_the_chart::<by_hand::Modem>();
}

#[test]
fn statig_acts_like_the_chart() {
    acts_like_the_chart::<with_statig::Modem>();
}
