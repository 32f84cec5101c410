use crate::arena::{Body, Event};
use crate::behaviours::{Attack, Combat, Patrol};

hsm::hsm! {
    /// Opens each fight with a slam that nothing interrupts.
    pub machine Brute {
        context body: Body;
        event Event;
        time u32;
        initial Guard;

        state Guard = Patrol(1.0) { on Sees => Fight; }
        state Fight = Combat(1.5, 10) {
            // In place of the part's `initial Chase`, which is `FightChase` from out here.
            initial Slam;
            on LostSight => Guard;

            state Slam = Attack(1200, 40) {
                tag Armoured;
                done => FightChase;
            }
        }
    }
}
