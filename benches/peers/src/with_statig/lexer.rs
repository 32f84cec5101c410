use statig::blocking::InitializedStateMachine;
use statig::prelude::*;
use world::{Handle, Machine, NoCode};

pub struct Chart;

#[state_machine(initial = "State::space()", state(derive(Debug)))]
impl Chart {
    #[superstate]
    fn code(event: &u8) -> Outcome<State> {
        Transition(match event {
            b' ' | b'\n' => State::space(),
            b'a'..=b'z' | b'_' => State::word(),
            b'0'..=b'9' => State::integer(),
            b'"' => State::plain(),
            b'/' => State::slash(),
            _ => State::symbol(),
        })
    }

    #[state(superstate = "code")]
    fn space() -> Outcome<State> {
        Super
    }

    #[state(superstate = "code")]
    fn symbol() -> Outcome<State> {
        Super
    }

    #[state(superstate = "code")]
    fn word(event: &u8) -> Outcome<State> {
        if event.is_ascii_digit() { Handled } else { Super }
    }

    #[state(superstate = "code")]
    fn integer(event: &u8) -> Outcome<State> {
        if *event == b'.' { Transition(State::fraction()) } else { Super }
    }

    #[state(superstate = "code")]
    fn fraction(event: &u8) -> Outcome<State> {
        if event.is_ascii_digit() { Handled } else { Super }
    }

    #[state(superstate = "code")]
    fn slash(event: &u8) -> Outcome<State> {
        if *event == b'/' { Transition(State::comment()) } else { Super }
    }

    #[state]
    fn plain(event: &u8) -> Outcome<State> {
        match event {
            b'"' => Transition(State::space()),
            b'\\' => Transition(State::escape()),
            _ => Handled,
        }
    }

    #[state]
    fn escape() -> Outcome<State> {
        Transition(State::plain())
    }

    #[state]
    fn comment(event: &u8) -> Outcome<State> {
        if *event == b'\n' { Transition(State::space()) } else { Handled }
    }
}

pub struct Lexer(InitializedStateMachine<Chart>);

impl Machine for Lexer {
    type Context = NoCode;

    fn start(_: &mut NoCode) -> Self {
        Self(Chart.uninitialized_state_machine().init())
    }

    fn checksum(&self, cx: &NoCode) -> u64 {
        world::checksum_with_leaf(cx, self.0.state())
    }
}

impl Handle for Lexer {
    type Event = u8;

    fn handle(&mut self, _: &mut NoCode, byte: &u8) {
        self.0.handle(byte);
    }
}
