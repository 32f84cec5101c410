//! The modem with statig. That has no timers, so entry actions set one countdown.

use core::cell::Cell;

use statig::blocking::InitializedStateMachine;
use statig::prelude::*;

use super::board::{Board, Command, Pin};
use super::{Driver, Event};

pub type Modem = InitializedStateMachine<Shared>;

/// `None` is the countdown's end.
type Input = Option<Event>;

#[derive(Default)]
pub struct Shared {
    /// Zero if no timer runs.
    left: Cell<u16>,
}

#[state_machine(initial = "State::off()")]
impl Shared {
    #[state(entry_action = "stop_timer")]
    fn off(event: &Input) -> Outcome<State> {
        match event {
            Some(Event::PowerOn) => Transition(State::booting()),
            _ => Handled,
        }
    }

    #[state(entry_action = "enter_fault")]
    fn fault(event: &Input) -> Outcome<State> {
        match event {
            Some(Event::PowerOff) => Transition(State::off()),
            None => Transition(State::booting()),
            _ => Handled,
        }
    }

    #[superstate(entry_action = "enter_powered", exit_action = "exit_powered")]
    fn powered(event: &Input) -> Outcome<State> {
        match event {
            Some(Event::PowerOff) => Transition(State::off()),
            _ => Handled,
        }
    }

    #[state(superstate = "powered", entry_action = "enter_booting")]
    fn booting(event: &Input) -> Outcome<State> {
        match event {
            None => Transition(State::probing(0)),
            _ => Super,
        }
    }

    #[state(superstate = "powered", entry_action = "probe")]
    fn probing(&mut self, tries: &mut u8, context: &mut Board, event: &Input) -> Outcome<State> {
        match event {
            Some(Event::Ok) => Transition(State::registering()),
            None if *tries == 4 => Transition(State::fault()),
            None => {
                *tries += 1;
                self.probe(context);
                Handled
            }
            _ => Super,
        }
    }

    #[state(superstate = "powered", entry_action = "enter_registering")]
    fn registering(event: &Input) -> Outcome<State> {
        match event {
            Some(Event::Registered) => Transition(State::idle()),
            None => Transition(State::fault()),
            _ => Super,
        }
    }

    #[superstate(
        superstate = "powered",
        entry_action = "enter_online",
        exit_action = "exit_online"
    )]
    fn online(event: &Input) -> Outcome<State> {
        match event {
            Some(Event::Lost) => Transition(State::registering()),
            _ => Super,
        }
    }

    #[state(superstate = "online", entry_action = "enter_idle")]
    fn idle(event: &Input) -> Outcome<State> {
        match event {
            Some(Event::Dial) => Transition(State::dialing()),
            None => Transition(State::sleeping()),
            _ => Super,
        }
    }

    #[state(superstate = "online", entry_action = "enter_sleeping", exit_action = "exit_sleeping")]
    fn sleeping(event: &Input) -> Outcome<State> {
        match event {
            Some(Event::Dial) => Transition(State::dialing()),
            _ => Super,
        }
    }

    #[state(superstate = "online", entry_action = "enter_dialing")]
    fn dialing(event: &Input) -> Outcome<State> {
        match event {
            Some(Event::Connect) => Transition(State::connected()),
            Some(Event::Error) | None => Transition(State::idle()),
            _ => Super,
        }
    }

    #[state(superstate = "online", entry_action = "stop_timer", exit_action = "exit_connected")]
    fn connected(context: &mut Board, event: &Input) -> Outcome<State> {
        match event {
            Some(Event::Data(byte)) => {
                context.receive(*byte);
                Handled
            }
            Some(Event::HangUp) => Transition(State::idle()),
            _ => Super,
        }
    }

    #[action]
    fn stop_timer(&mut self) {
        self.left.set(0);
    }

    #[action]
    fn enter_fault(&mut self) {
        self.left.set(5_000);
    }

    #[action]
    fn enter_powered(context: &mut Board) {
        context.set(Pin::Power, true);
    }

    #[action]
    fn exit_powered(context: &mut Board) {
        context.set(Pin::Power, false);
    }

    #[action]
    fn enter_booting(&mut self) {
        self.left.set(2_000);
    }

    #[action]
    fn probe(&mut self, context: &mut Board) {
        self.left.set(500);
        context.send(Command::Attention);
    }

    #[action]
    fn enter_registering(&mut self, context: &mut Board) {
        self.left.set(60_000);
        context.send(Command::Register);
    }

    #[action]
    fn enter_online(context: &mut Board) {
        context.set(Pin::Led, true);
    }

    #[action]
    fn exit_online(context: &mut Board) {
        context.set(Pin::Led, false);
    }

    #[action]
    fn enter_idle(&mut self) {
        self.left.set(30_000);
    }

    #[action]
    fn enter_sleeping(&mut self, context: &mut Board) {
        self.left.set(0);
        context.set(Pin::Sleep, true);
    }

    #[action]
    fn exit_sleeping(context: &mut Board) {
        context.set(Pin::Sleep, false);
    }

    #[action]
    fn enter_dialing(&mut self, context: &mut Board) {
        self.left.set(10_000);
        context.send(Command::Dial);
    }

    #[action]
    fn exit_connected(context: &mut Board) {
        context.send(Command::HangUp);
    }
}

impl Driver for Modem {
    fn new() -> Self {
        // Entering `off` touches no hardware.
        Shared::default().uninitialized_state_machine().init_with_context(&mut Board::default())
    }

    fn handle(&mut self, board: &mut Board, event: &Event) {
        self.handle_with_context(&Some(*event), board);
    }

    fn update(&mut self, board: &mut Board, mut dt: u32) {
        while let Some(left) = self.next_timer() {
            if dt < left {
                return self.left.set((left - dt) as u16);
            }
            dt -= left;
            self.handle_with_context(&None, board);
        }
    }

    fn next_timer(&self) -> Option<u32> {
        let left = self.left.get();
        (left != 0).then_some(left.into())
    }
}
