//! Charts of plain transitions, one event at a time.

use peers::{boxed, hand, with_hsmc, with_statig};
use world::{NoCode, Tally};

use super::systems::systems;
use crate::inputs;
use crate::loops::{ManyMachines, OneMachine};
use crate::target::Bound::{AtMost, TimesAsFast};
use crate::target::Measure::{Instructions, Time};
use crate::target::Target;
use crate::workload::Workload;

pub fn all() -> Vec<Workload> {
    vec![
        monster_random(),
        monster_cycle(),
        monster_many(),
        bare_monster(),
        #[cfg(feature = "large")]
        large(),
    ]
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

fn monster_random() -> Workload {
    Workload {
        name: "monster-random",
        about: "one machine of 15 states, random events",
        systems: monsters!(OneMachine, inputs::monster),
        rivals: &["hand"],
        left_out: Vec::new(),
        targets: [&ONE_MACHINE[..], &[Target::OneByte]].concat(),
    }
}

fn monster_cycle() -> Workload {
    Workload {
        name: "monster-cycle",
        about: "one machine of 15 states, a fixed cycle of 12 transitions",
        systems: monsters!(OneMachine, inputs::monster_cycle),
        rivals: &["hand"],
        left_out: Vec::new(),
        targets: ONE_MACHINE.into(),
    }
}

fn monster_many() -> Workload {
    Workload {
        name: "monster-many",
        about: "100,000 machines, each with a context and a random event",
        systems: monsters!(ManyMachines, inputs::monster),
        rivals: &["hand"],
        left_out: Vec::new(),
        targets: vec![Target::of_hsm(Time, AtMost(0.8), "hand")],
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
        rivals: &["hand"],
        left_out: Vec::new(),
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
        rivals: &["hsm"],
        left_out: vec![
            ("hand", "6,000 arms are not written by hand"),
            ("hsmc", "its table of paths overflows its 16-bit offsets"),
        ],
        targets: vec![Target::of_hsm(Time, TimesAsFast(5.0), "statig")],
    }
}
