//! A frame of 100,000 machines, in a plain loop and grouped by leaf.

use hsm::Crowd as _;
use peers::hand::{self, Grouped as _};
use peers::with_statig;

use crate::inputs;
use crate::loops::{Battle, Crowd};
use crate::target::Bound::{AtMost, TimesAsFast};
use crate::target::Measure::{Instructions, Time};
use crate::target::Target;
use crate::workload::{System, Workload};

pub fn all() -> Vec<Workload> {
    vec![crowd_each(), crowd_shared(), enemy()]
}

const CROWD: [Target; 2] =
    [Target::of("hsm-crowd", Time, TimesAsFast(2.0), "hand-loop"), Target::OneByte];

const NO_UPDATE: [(&str, &str); 2] = [
    ("hsmc", "it has no conditions and no call for each frame"),
    ("boxed", "it only takes events"),
];

fn crowd_each() -> Workload {
    Workload {
        name: "crowd-each",
        about: "`update` of 100,000 machines with small bodies, a context each",
        systems: vec![
            System::new("hand-loop", || Crowd::new(inputs::body, hand::Walker::frame)),
            System::new("hand-crowd", || Crowd::new(inputs::body, hand::Walker::grouped_frame)),
            System::new("hsm", || {
                Crowd::<charts::Walker>::new(inputs::body, |walkers, bodies, dt| {
                    for (walker, body) in walkers.iter_mut().zip(bodies) {
                        walker.update(body, dt);
                    }
                })
            }),
            System::new("hsm-crowd", || {
                Crowd::<charts::Walker>::new(inputs::body, |walkers, bodies, dt| {
                    walkers.update_each(bodies, dt);
                })
            }),
            System::new("statig", || Crowd::new(inputs::body, with_statig::Walker::frame)),
        ],
        rivals: &["hand-loop", "hand-crowd"],
        left_out: NO_UPDATE.into(),
        targets: CROWD.into(),
    }
}

fn crowd_shared() -> Workload {
    // Each machine starts with a context of its own, which gives it its job; then all use the first.
    macro_rules! sharing {
        ($name:literal, $machine:ty, $frame:expr) => {
            System::new($name, || {
                Crowd::<$machine>::new(inputs::stock, |workers, stocks, dt| {
                    let frame: fn(&mut [$machine], &mut world::Stock, f32) = $frame;
                    frame(workers, &mut stocks[0], dt);
                })
            })
        };
    }

    Workload {
        name: "crowd-shared",
        about: "`update` of 100,000 machines with small bodies, one context for all",
        systems: vec![
            sharing!("hand-loop", hand::Worker, hand::Worker::frame),
            sharing!("hand-crowd", hand::Worker, hand::Worker::grouped_frame),
            sharing!("hsm", charts::Worker, |workers, stock, dt| {
                for worker in workers {
                    worker.update(stock, dt);
                }
            }),
            sharing!("hsm-crowd", charts::Worker, |workers, stock, dt| {
                workers.update_all(stock, dt);
            }),
            sharing!("statig", with_statig::Worker, with_statig::Worker::frame),
        ],
        rivals: &["hand-loop", "hand-crowd"],
        left_out: NO_UPDATE.into(),
        targets: CROWD.into(),
    }
}

fn enemy() -> Workload {
    Workload {
        name: "enemy",
        about: "`update` of 100,000 enemies with two regions, `when` lines, data, timers and history",
        systems: vec![
            System::new("hand-loop", || Battle::new(hand::Enemy::frame)),
            System::new("hand-crowd", || Battle::new(hand::Enemy::grouped_frame)),
            System::new("hsm", || {
                Battle::<charts::Enemy>::new(|enemies, actors, dt| {
                    for (enemy, actor) in enemies.iter_mut().zip(actors) {
                        enemy.update(actor, dt);
                    }
                })
            }),
            System::new("hsm-crowd", || {
                Battle::<charts::Enemy>::new(|enemies, actors, dt| {
                    enemies.update_each(actors, dt);
                })
            }),
        ],
        rivals: &["hand-loop", "hand-crowd"],
        left_out: ["statig", "hsmc", "boxed"].map(|name| (name, "it has no regions")).into(),
        targets: if cfg!(debug_assertions) {
            vec![Target::of_hsm(Time, AtMost(2.3), "hand-loop")]
        } else {
            vec![
                Target::of_hsm(Instructions, AtMost(1.4), "hand-loop"),
                Target::of_hsm(Time, AtMost(1.0), "hand-loop"),
                Target::of("hsm-crowd", Time, AtMost(0.7), "hand-loop"),
            ]
        },
    }
}
