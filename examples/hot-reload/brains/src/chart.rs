//! The chart, and the methods that `guard.json` may name. Edit either while the program runs.

use hsm::hsm;
use serde::{Deserialize, Serialize};

use crate::{Body, Event};

hsm! {
    #[derive(Serialize, Deserialize)]
    pub machine Guard {
        context body: Body;
        event Event;

        include "guard.json";

        state Patrol {
            let laps: u32 = 0;
            every 2.0 => {
                *laps += 1;
                body.speech.push(format!("Lap {laps}, and all is well."));
            }
        }
    }
}

// Private, since the program would call the copy that it was linked with, which no edit reaches.
impl Body {
    fn has_bow(&self) -> bool {
        self.has_bow
    }

    fn shout(&mut self) {
        self.speech.push("Who goes there?".into());
    }
}
