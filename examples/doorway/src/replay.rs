//! Plays a run again for the replay page. A recorder follows one machine, so here the two sides
//! are regions of one chart. No event is for both, and only the robot has timers, so each does what
//! it does alone.

use hsm::{Recorder, hsm};

use crate::chart::{DoorSide, RobotSide};
use crate::event::{Event, Order, Reply};
use crate::model::{Move, Protocol};
use crate::radio::Radio;

/// Stands in for the radio, and also notes what is sent.
#[derive(Default)]
pub struct Tape {
    pub radio: Radio,
    pub recorder: Recorder<doorway::State, 512, Event>,
    just_sent: Vec<Event>,
}

impl Tape {
    fn order(&mut self, order: Order) {
        self.radio.order(order);
        self.just_sent.push(Event::RobotSends(order));
    }

    fn reply(&mut self, reply: Reply) {
        self.radio.reply(reply);
        self.just_sent.push(Event::DoorSends(reply));
    }
}

hsm! {
    pub machine Doorway(is_hasty: bool) {
        context tape: Tape;
        event Event;
        time u32;
        trace(step, event) { tape.recorder.record_with(step, event); }
        initial Both;

        parallel Both {
            state Robot = RobotSide(*is_hasty);
            state Air { on RobotSends | DoorSends => {} on Lost => {} }
            state Door = DoorSide;
        }
    }
}

/// Marks each step with the number of its move.
pub fn record(protocol: Protocol, run: &[Move]) -> Tape {
    let (mut both, mut tape) = (Doorway::new(protocol.is_hasty), Tape::default());
    both.start(&mut tape);
    for (number, &next) in (1..).zip(run) {
        tape.recorder.mark(number);
        match next {
            Move::Wait(time) => _ = both.update(&mut tape, time),
            Move::Event(event) => {
                tape.radio.take(event);
                both.handle(&mut tape, &event);
            }
        }
        for sent in std::mem::take(&mut tape.just_sent) {
            both.handle(&mut tape, &sent);
        }
    }
    tape
}
