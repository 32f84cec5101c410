//! The protocol. Each side is a part, so that `replay.rs` can put both in one chart.

use hsm::hsm;

use crate::event::Event;
use crate::radio::Radio;

hsm! {
    /// Repeats an order until the door answers it.
    pub part RobotSide(is_hasty: bool) {
        use crate::event::{Order, Reply};
        context radio;
        initial Away;

        state Away { on Arrives => Asking; }
        state Asking {
            enter { radio.order(Order::Open); }
            every 500 => { radio.order(Order::Open); }
            on RobotHears(Reply::Opened) => InDoorway;
        }
        state InDoorway { on Clears => Leaving; }
        state Leaving {
            enter { radio.order(Order::Close); }
            // The flaw. Only `Closed` shows that no `Opened` of this trip is still on its way.
            always if *is_hasty => Away;
            every 500 => { radio.order(Order::Close); }
            on RobotHears(Reply::Closed) => Away;
        }
    }
}

hsm! {
    /// Answers repeated orders too, since its first answer may have been lost.
    pub part DoorSide {
        use crate::event::{Order, Reply};
        context radio;
        initial Shut;

        state Shut {
            on DoorHears(Order::Open) => Open do { radio.reply(Reply::Opened); }
            on DoorHears(Order::Close) => { radio.reply(Reply::Closed); }
        }
        state Open {
            on DoorHears(Order::Open) => { radio.reply(Reply::Opened); }
            on DoorHears(Order::Close) => Shut do { radio.reply(Reply::Closed); }
        }
    }
}

hsm! {
    #[derive(Clone, Debug, PartialEq, Eq, Hash)]
    pub machine RobotMachine(is_hasty: bool) {
        module robot;
        context radio: Radio;
        event Event;
        time u32;
        initial Robot;

        state Robot = RobotSide(*is_hasty);
    }
}

hsm! {
    #[derive(Clone, Debug, PartialEq, Eq, Hash)]
    pub machine DoorMachine {
        module door;
        context radio: Radio;
        event Event;
        initial Door;

        state Door = DoorSide;
    }
}
