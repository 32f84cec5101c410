//! The link between the two machines. It keeps messages in order, but may delay or lose any.

use std::collections::VecDeque;

use crate::event::{Event, Message, Order, Reply};

/// The messages that are on their way, oldest first.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct Radio {
    pub orders: VecDeque<Order>,
    pub replies: VecDeque<Reply>,
}

impl Radio {
    pub fn order(&mut self, order: Order) {
        self.orders.push_back(order);
    }

    pub fn reply(&mut self, reply: Reply) {
        self.replies.push_back(reply);
    }

    /// Removes the message that `event` delivers or loses, if any.
    pub fn take(&mut self, event: Event) {
        match event {
            Event::DoorHears(_) | Event::Lost(Message::Order(_)) => _ = self.orders.pop_front(),
            Event::RobotHears(_) | Event::Lost(Message::Reply(_)) => _ = self.replies.pop_front(),
            Event::Arrives | Event::Clears | Event::RobotSends(_) | Event::DoorSends(_) => {}
        }
    }
}
