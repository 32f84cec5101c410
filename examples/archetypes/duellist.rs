use crate::arena::{Body, Event};
use crate::behaviours::{Attack, Combat, Patrol};

hsm::hsm! {
    /// Looks before it walks, and answers a hit on its windup with a quick thrust.
    pub machine Duellist {
        context body: Body;
        event Event;
        time u32;
        initial Guard;

        state Guard = Patrol(3.0) {
            initial GuardLook;
            on Sees => Fight;
        }
        state Fight = Combat(4.0, 6) {
            // `Fight` uses `Combat`, whose `Swing` uses `Attack`, which has a `Windup`.
            on Hit if is_in!(FightSwingWindup) => Riposte;
            on LostSight => Guard;

            state Riposte = Attack(100, 12) { done => FightChase; }
        }
    }
}
