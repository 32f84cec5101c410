//! The modem as a `match`, written to be small: one countdown, and one place for each action.

use super::board::{Board, Command, Pin};
use super::{Driver, Event};

/// In an order that makes each composite a range.
#[derive(Clone, Copy, PartialEq, PartialOrd)]
enum State {
    Off,
    Fault,
    Booting,
    Probing,
    Registering,
    Idle,
    Sleeping,
    Dialing,
    Connected,
}

use State::*;

const TIMEOUTS: [u16; 9] = [0, 5_000, 2_000, 500, 60_000, 30_000, 0, 10_000, 0];

pub struct Modem {
    state: State,
    tries: u8,
    /// Zero if no timer runs.
    left: u16,
}

impl Modem {
    fn go(&mut self, board: &mut Board, to: State) {
        let from = self.state;
        (self.state, self.left) = (to, TIMEOUTS[to as usize]);
        match from {
            Sleeping => board.set(Pin::Sleep, false),
            Connected => board.send(Command::HangUp),
            _ => {}
        }
        // No transition leaves one of these composites and enters the other.
        if (from >= Idle) != (to >= Idle) {
            board.set(Pin::Led, to >= Idle);
        }
        if (from >= Booting) != (to >= Booting) {
            board.set(Pin::Power, to >= Booting);
        }
        match to {
            Probing => board.send(Command::Attention),
            Registering => board.send(Command::Register),
            Sleeping => board.set(Pin::Sleep, true),
            Dialing => board.send(Command::Dial),
            _ => {}
        }
    }
}

impl Driver for Modem {
    fn new() -> Self {
        Self { state: Off, tries: 0, left: 0 }
    }

    fn handle(&mut self, board: &mut Board, event: &Event) {
        let to = match (event, self.state) {
            (Event::PowerOn, Off) => Booting,
            (Event::PowerOff, _) => Off,
            (Event::Ok, Probing) => Registering,
            (Event::Lost, state) if state >= Idle => Registering,
            (Event::Registered, Registering)
            | (Event::Error, Dialing)
            | (Event::HangUp, Connected) => Idle,
            (Event::Dial, Idle | Sleeping) => Dialing,
            (Event::Connect, Dialing) => Connected,
            (Event::Data(byte), Connected) => return board.receive(*byte),
            _ => return,
        };
        self.go(board, to);
    }

    fn update(&mut self, board: &mut Board, mut dt: u32) {
        while let Some(left) = self.next_timer() {
            if dt < left {
                self.left = (left - dt) as u16;
                return;
            }
            dt -= left;
            let to = match self.state {
                Fault => Booting,
                Booting => {
                    self.tries = 0;
                    Probing
                }
                Probing if self.tries < 4 => {
                    self.tries += 1;
                    Probing
                }
                Probing | Registering => Fault,
                Idle => Sleeping,
                _ => Idle,
            };
            self.go(board, to);
        }
    }

    fn next_timer(&self) -> Option<u32> {
        (self.left != 0).then_some(self.left.into())
    }
}
