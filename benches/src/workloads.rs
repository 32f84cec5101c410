//! The list of workloads, with the systems and the targets of each.

use hsm::Crowd as _;
use peers::{boxed, hand, with_hsmc, with_statig};
use world::{NoCode, Tally};

use crate::inputs;
use crate::loops::{Crowd, Frames, ManyMachines, Nothing, OneMachine, QuietFrames};
use crate::target::Bound::{AtMost, TimesAsFast};
use crate::target::Measure::{Instructions, Size, Time};
use crate::target::Target;
use crate::workload::{HARNESS, System, Workload};

pub fn all() -> Vec<Workload> {
    vec![
        monster_random(),
        monster_cycle(),
        monster_many(),
        crowd_each(),
        crowd_shared(),
        timers(),
        timers_quiet(),
        fighter(),
        regions(),
        bare_monster(),
        bare_lexer(),
        #[cfg(feature = "large")]
        large(),
    ]
}

/// The harness alone and then each machine, in the same loop with the same input.
macro_rules! systems {
    ($loop:ident, $input:path, $context:ty; $($name:literal: $machine:ty,)+) => {
        vec![
            System::new(HARNESS, || $loop::<Nothing<$context, _>>::new($input())),
            $(System::new($name, || $loop::<$machine>::new($input())),)+
        ]
    };
}

macro_rules! monsters {
    ($loop:ident, $input:path) => {
        systems! {
            $loop, $input, Tally;
            "hand-leaf-first": hand::Monster<Tally>,
            "hand-event-first": hand::EventFirstMonster<Tally>,
            "hsm": charts::Monster,
            "hsm-parts": charts::MonsterOfParts,
            "statig": with_statig::Monster,
            "hsmc": with_hsmc::Monster,
            "boxed": boxed::Monster,
        }
    };
}

const ONE_MACHINE: [Target; 4] = [
    Target::of_hsm(Time, AtMost(1.0), "hand"),
    Target::of_hsm(Time, TimesAsFast(2.5), "statig"),
    Target::of_hsm(Time, TimesAsFast(1.7), "hsmc"),
    Target::of_hsm(Instructions, AtMost(1.1), "hand"),
];

const RICH_CHART: [Target; 2] =
    [Target::of_hsm(Instructions, AtMost(1.15), "hand"), Target::of_hsm(Size, AtMost(1.0), "hand")];

const CROWD: [Target; 2] = [
    Target::Ratio { subject: "hsm-crowd", measure: Time, bound: TimesAsFast(2.0), peer: "hand" },
    Target::OneByte,
];

const NO_UPDATE: [(&str, &str); 2] = [
    ("hsmc", "it has no conditions and no call for each frame"),
    ("boxed", "it only takes events"),
];

const NO_TIMERS: [(&str, &str); 3] = [
    ("statig", "it has no timers or history"),
    ("hsmc", "it has no data in states, conditions or history"),
    ("boxed", "it has no data in states, timers or history"),
];

fn monster_random() -> Workload {
    Workload {
        name: "monster-random",
        about: "one machine of 15 states, random events",
        systems: monsters!(OneMachine, inputs::monster),
        left_out: Vec::new(),
        targets: [&ONE_MACHINE[..], &[Target::OneByte]].concat(),
    }
}

fn monster_cycle() -> Workload {
    Workload {
        name: "monster-cycle",
        about: "one machine of 15 states, a fixed cycle of 12 transitions",
        systems: monsters!(OneMachine, inputs::monster_cycle),
        left_out: Vec::new(),
        targets: ONE_MACHINE.into(),
    }
}

fn monster_many() -> Workload {
    Workload {
        name: "monster-many",
        about: "100,000 machines, each with a context and a random event",
        systems: monsters!(ManyMachines, inputs::monster),
        left_out: Vec::new(),
        targets: vec![Target::of_hsm(Time, AtMost(0.8), "hand")],
    }
}

fn crowd_each() -> Workload {
    Workload {
        name: "crowd-each",
        about: "`update` of 100,000 machines with small bodies, a context each",
        systems: vec![
            System::new("hand", || Crowd::new(inputs::body, hand::Walker::frame)),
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
            sharing!("hand", hand::Worker, hand::Worker::frame),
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
        left_out: NO_UPDATE.into(),
        targets: CROWD.into(),
    }
}

fn timers() -> Workload {
    Workload {
        name: "timers-busy",
        about: "data, history and timers; a random event and an `update` in turn",
        systems: systems!(Frames, inputs::guard, Tally; "hand": hand::Guard, "hsm": charts::Guard,),
        left_out: NO_TIMERS.into(),
        targets: RICH_CHART.into(),
    }
}

fn timers_quiet() -> Workload {
    Workload {
        name: "timers-quiet",
        about: "`update` of the same chart when no timer is due",
        systems: systems!(QuietFrames, inputs::guard, Tally; "hand": hand::Guard, "hsm": charts::Guard,),
        left_out: NO_TIMERS.into(),
        targets: vec![Target::of_hsm(Instructions, AtMost(1.1), "hand")],
    }
}

fn fighter() -> Workload {
    Workload {
        name: "fighter",
        about: "`push`, a choice, cooldowns, `for` and `buffer`; a random event and an `update` in turn",
        systems: systems!(Frames, inputs::guard, Tally; "hand": hand::Fighter, "hsm": charts::Fighter,),
        left_out: NO_TIMERS.into(),
        targets: vec![Target::of_hsm(Instructions, AtMost(1.25), "hand")],
    }
}

fn regions() -> Workload {
    Workload {
        name: "regions",
        about: "three regions, random events",
        systems: systems!(OneMachine, inputs::hero, Tally; "hand": hand::Hero, "hsm": charts::Hero,),
        left_out: ["statig", "hsmc", "boxed"].map(|name| (name, "it has no regions")).into(),
        targets: RICH_CHART.into(),
    }
}

fn bare_monster() -> Workload {
    Workload {
        name: "bare-monster",
        about: "the 15 states without user code, random events",
        systems: systems! {
            OneMachine, inputs::monster, NoCode;
            "hand-leaf-first": hand::Monster<NoCode>,
            "hand-event-first": hand::EventFirstMonster<NoCode>,
            "hsm": charts::BareMonster,
            "statig": with_statig::BareMonster,
            "hsmc": with_hsmc::BareMonster,
            "boxed": boxed::BareMonster,
        },
        left_out: Vec::new(),
        targets: vec![Target::of_hsm(Time, TimesAsFast(2.0), "hand"), Target::OneByte],
    }
}

fn bare_lexer() -> Workload {
    Workload {
        name: "bare-lexer",
        about: "a byte lexer without user code, random source text",
        systems: systems! {
            OneMachine, inputs::source_text, NoCode;
            "hand": hand::Lexer,
            "hsm": charts::Lexer,
            "statig": with_statig::Lexer,
            "boxed": boxed::Lexer,
        },
        left_out: vec![("hsmc", "its events must be an enum's variants")],
        targets: vec![Target::of_hsm(Time, TimesAsFast(2.0), "hand"), Target::OneByte],
    }
}

#[cfg(feature = "large")]
fn large() -> Workload {
    Workload {
        name: "large",
        about: "1,000 leaves on three levels, random events",
        systems: systems! {
            OneMachine, inputs::monster, Tally;
            "hsm": large_chart::Large,
            "statig": large_peers::Statig,
            "boxed": large_peers::Boxed,
        },
        left_out: vec![
            ("hand", "6,000 arms are not written by hand"),
            ("hsmc", "its table of paths overflows its 16-bit offsets"),
        ],
        targets: vec![Target::of_hsm(Time, TimesAsFast(5.0), "statig")],
    }
}
