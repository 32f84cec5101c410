//! An enemy that patrols, fights and flees, with the watch that it feeds.

use hsm_live::Watch;

#[derive(Clone, Debug)]
pub enum Event {
    Sees,
    LostSight,
    Hit { damage: u32 },
}

pub struct Body {
    pub hp: u32,
    pub watch: Watch<enemy::State, 1024, Event>,
}

hsm::hsm! {
    pub machine Enemy {
        context body: Body;
        event Event;
        trace(step, event) { body.watch.record_with(step, event); }
        initial Alive;

        state Alive {
            initial Calm;
            on Hit { damage } => {
                body.hp = body.hp.saturating_sub(*damage);
                if body.hp == 0 { goto!(Dead) }
            }
            state Calm {
                initial Idle;
                on Sees => Combat;
                state Idle { after 1.0 => Patrol; }
                state Patrol { after 2.0 => Idle; }
            }
            state Combat {
                initial Chase;
                on LostSight => Calm;
                when body.hp < 30 => Flee;
                state Chase { after 0.8 => Strike; }
                state Strike { after 0.4 => Chase; }
            }
            state Flee { after 3.0 => Calm do { body.hp += 40; } }
        }
        state Dead { after 3.0 => Alive do { body.hp = 100; } }
    }
}
