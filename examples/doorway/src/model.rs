//! Tells stateright what can happen next, and what must never happen.

use stateright::{Checker, Model, Property};

use crate::chart::{DoorMachine, RobotMachine, door, robot};
use crate::event::{Event, Message};
use crate::radio::Radio;

/// The robot can repeat itself for ever, so the search ends only if the radio has a limit.
pub const MAX_ON_THE_WAY: usize = 4;

const SAFE: &str = "the door is open while the robot is in it";

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct World {
    pub robot: RobotMachine,
    pub door: DoorMachine,
    pub radio: Radio,
}

impl World {
    pub fn is_safe(&self) -> bool {
        !self.robot.is_in(robot::State::RobotInDoorway) || self.door.is_in(door::State::DoorOpen)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Move {
    Event(Event),
    /// This many milliseconds pass, and the robot's timer fires.
    Wait(u32),
}

#[derive(Clone, Copy)]
pub struct Protocol {
    /// Whether the robot leaves without waiting for `Closed`.
    pub is_hasty: bool,
}

pub struct Verdict {
    pub worlds_seen: usize,
    pub shortest_failure: Option<Vec<Move>>,
}

impl Protocol {
    pub fn start(self) -> World {
        let (mut robot, mut door) = (RobotMachine::new(self.is_hasty), DoorMachine::new());
        let mut radio = Radio::default();
        robot.start(&mut radio);
        door.start(&mut radio);
        World { robot, door, radio }
    }

    /// The run is the shortest because the search is breadth first, on one thread, for one
    /// property. With more, stateright searches on and replaces a run by longer ones.
    pub fn check(self) -> Verdict {
        let checker = self.checker().threads(1).spawn_bfs().join();
        Verdict {
            worlds_seen: checker.unique_state_count(),
            shortest_failure: checker.discovery(SAFE).map(|path| path.into_actions()),
        }
    }
}

impl Model for Protocol {
    type State = World;
    type Action = Move;

    fn init_states(&self) -> Vec<World> {
        vec![self.start()]
    }

    fn actions(&self, world: &World, moves: &mut Vec<Move>) {
        let mut events = vec![Event::Arrives, Event::Clears];
        if let Some(&order) = world.radio.orders.front() {
            events.extend([Event::DoorHears(order), Event::Lost(Message::Order(order))]);
        }
        if let Some(&reply) = world.radio.replies.front() {
            events.extend([Event::RobotHears(reply), Event::Lost(Message::Reply(reply))]);
        }
        moves.extend(events.into_iter().map(Move::Event));
        moves.extend(world.robot.next_timer().map(Move::Wait));
    }

    fn next_state(&self, world: &World, next: Move) -> Option<World> {
        let World { mut robot, mut door, mut radio } = world.clone();
        match next {
            Move::Wait(time) => _ = robot.update(&mut radio, time),
            Move::Event(event) => {
                radio.take(event);
                match event {
                    Event::Lost(_) => {}
                    Event::DoorHears(_) => _ = door.handle(&mut radio, &event),
                    _ => _ = robot.handle(&mut radio, &event),
                }
            }
        }
        Some(World { robot, door, radio })
    }

    fn within_boundary(&self, world: &World) -> bool {
        world.radio.orders.len().max(world.radio.replies.len()) <= MAX_ON_THE_WAY
    }

    fn properties(&self) -> Vec<Property<Self>> {
        vec![Property::always(SAFE, |_, world: &World| world.is_safe())]
    }
}
