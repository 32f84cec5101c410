//! One machine with data, timers, a stack or regions.

use peers::hand;
use world::Tally;

use super::systems::systems;
use crate::inputs;
use crate::loops::{Frames, OneMachine, QuietFrames};
use crate::target::Bound::AtMost;
use crate::target::Measure::{Instructions, Size};
use crate::target::Target;
use crate::workload::Workload;

pub fn all() -> Vec<Workload> {
    vec![timers(), timers_quiet(), fighter(), regions()]
}

const RICH_CHART: [Target; 2] =
    [Target::of_hsm(Instructions, AtMost(1.15), "hand"), Target::of_hsm(Size, AtMost(1.0), "hand")];

const NO_TIMERS: [(&str, &str); 3] = [
    ("statig", "it has no timers or history"),
    ("hsmc", "it has no data in states, conditions or history"),
    ("boxed", "it has no data in states, timers or history"),
];

fn timers() -> Workload {
    Workload {
        name: "timers-busy",
        about: "data, history and timers; a random event and an `update` in turn",
        systems: systems!(Frames, inputs::guard, Tally; "hand": hand::Guard, "hsm": charts::Guard,),
        rivals: &["hand"],
        left_out: NO_TIMERS.into(),
        targets: RICH_CHART.into(),
    }
}

fn timers_quiet() -> Workload {
    Workload {
        name: "timers-quiet",
        about: "`update` of the same chart when no timer is due",
        systems: systems!(QuietFrames, inputs::guard, Tally; "hand": hand::Guard, "hsm": charts::Guard,),
        rivals: &["hand"],
        left_out: NO_TIMERS.into(),
        targets: vec![Target::of_hsm(Instructions, AtMost(1.1), "hand")],
    }
}

fn fighter() -> Workload {
    Workload {
        name: "fighter",
        about: "`push`, a choice, cooldowns, `for` and `buffer`; a random event and an `update` in turn",
        systems: systems!(Frames, inputs::guard, Tally; "hand": hand::Fighter, "hsm": charts::Fighter,),
        rivals: &["hand"],
        left_out: NO_TIMERS.into(),
        targets: vec![Target::of_hsm(Instructions, AtMost(1.25), "hand")],
    }
}

fn regions() -> Workload {
    Workload {
        name: "regions",
        about: "three regions, random events",
        systems: systems!(OneMachine, inputs::hero, Tally; "hand": hand::Hero, "hsm": charts::Hero,),
        rivals: &["hand"],
        left_out: ["statig", "hsmc", "boxed"].map(|name| (name, "it has no regions")).into(),
        targets: RICH_CHART.into(),
    }
}
