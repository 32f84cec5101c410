//! What the two machines say, and what can happen to them.

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Order {
    Open,
    Close,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Reply {
    Opened,
    Closed,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Event {
    /// The robot has come to the door.
    Arrives,
    /// The robot is through it.
    Clears,
    DoorHears(Order),
    RobotHears(Reply),
    Lost(Message),
    // These two are only for the replay page, since sending makes no step of its own.
    RobotSends(Order),
    DoorSends(Reply),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Message {
    Order(Order),
    Reply(Reply),
}
