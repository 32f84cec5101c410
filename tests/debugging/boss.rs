//! A chart with stacks inside stacks, choices, cooldowns and a buffer.

use hsm::{Recorder, hsm};

pub use chart::State;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Event {
    Hit,
    Crush,
    Press,
    Pause,
    Grab,
}

#[derive(Default)]
pub struct World<const N: usize> {
    pub recorder: Recorder<State, N, Event>,
    pub fear: u32,
    pub roll: u32,
}

impl<const N: usize> World<N> {
    fn weigh(&self, _awkward: &str) -> u32 {
        self.fear
    }
}

hsm! {
    pub machine Boss<const N: usize> {
        module chart;
        context cx: World<N>;
        event Event;
        time u32;
        trace(step, event) { cx.recorder.record_with(step, event); }
        initial Fight;

        state Fight {
            initial Acting;
            on Pause => push Menu;
            on Hit => push Stun;
            on Grab => push Held;

            state Acting {
                initial best { cx.fear => Leap } if cx.roll > 0;
                initial Think;
                state Think {
                    on Press => Slash;
                    after 2 => random(cx.roll) { 3 => Slash, cx.weigh("<i>") => Leap, 1 => Think };
                }
                state Slash { cooldown 6; after 4 => Think; }
                state Leap {
                    cooldown cx.weigh(
                        "<b>
"
                    );
                    when cx.fear == 0 for 2 => Think;
                }
            }
            state Stun { after 3 => pop; on Crush => Acting; on Press => buffer 2; }
            parallel Held {
                state Arms { on Press => pop; }
                state Legs;
            }
        }
        state Menu { on Pause => pop; on Crush => push Fight; }
    }
}

/// Makes `calls` random calls of every kind, each with a mark of its own, and shows `watch` the
/// outcome of each.
pub fn wander<const N: usize>(calls: u32, mut watch: impl FnMut(&Boss<N>, &World<N>)) -> World<N> {
    use Event::{Crush, Grab, Hit, Pause, Press};

    let mut rng = fastrand::Rng::with_seed(7);
    let (mut boss, mut world) = (Boss::new(), World::default());
    for call in 0..calls {
        world.recorder.mark(call);
        (world.fear, world.roll) = (rng.u32(0..3), rng.u32(..));
        match rng.u32(0..40) {
            _ if boss.leaf().is_none() => boss.start(&mut world),
            0..2 => boss.stop(&mut world),
            2 => {
                boss = Boss::new();
                boss.start(&mut world);
            }
            3..6 => _ = boss.force(&mut world, *rng.choice(State::ALL).unwrap()),
            6..20 => _ = boss.update(&mut world, rng.u32(0..5)),
            _ => {
                _ = boss.handle(&mut world, &rng.choice([Hit, Crush, Press, Pause, Grab]).unwrap())
            }
        }
        watch(&boss, &world);
    }
    world
}
