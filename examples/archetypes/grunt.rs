use crate::arena::{Body, Event};
use crate::behaviours::{Combat, Patrol};

hsm::hsm! {
    /// Fights by the book, until it is badly hurt.
    pub machine Grunt {
        context body: Body;
        event Event;
        time u32;
        initial Guard;

        state Guard = Patrol(2.0) { on Sees => Fight; }
        state Fight = Combat(3.0, 5) {
            // A host's lines come before its part's, so this takes the place of the flinch.
            on Hit if body.hp <= 10 => Flee;
            on LostSight => Guard;
        }
        state Flee {
            update(dt) { body.walk_to(-20.0, 4.0, dt); }
            on LostSight => Guard;
        }
    }
}
