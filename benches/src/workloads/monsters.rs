//! Charts of plain transitions.

use peers::hand::{self, EventFirst, LeafFirst, Single, Table};
use peers::{boxed, with_hsmc, with_statig};
use world::{Calls, Handle, MonsterEvent, NoCode, Tally};

use super::systems::{runs, systems};
use crate::inputs;
use crate::loops::{ManyMachines, OneMachine};
use crate::target::Bound::{AtMost, TimesAsFast};
use crate::target::Measure::{Instructions, Time};
use crate::target::Target;
use crate::workload::Workload;

pub fn all() -> Vec<Workload> {
    vec![
        random(),
        cycle(),
        many(),
        Workload {
            targets: vec![Target::of_hsm(Time, AtMost(1.0), "hand-single")],
            ..inlined("monster-inlined-random", "random events, `handle` inlined", inputs::monster)
        },
        inlined(
            "monster-inlined-cycle",
            "the fixed cycle, `handle` inlined",
            inputs::monster_cycle,
        ),
        calls("monster-calls-random", "random events, actions not inlined", inputs::monster),
        calls("monster-calls-cycle", "the fixed cycle, actions not inlined", inputs::monster_cycle),
        bare(),
        bare_inlined(),
        #[cfg(feature = "large")]
        large(),
    ]
}

type Input = fn() -> &'static [MonsterEvent];

/// The two-level `match` that people usually write, the best that they could, and `hsm!`, by which to
/// read the other libraries and `handle_all`.
const RIVALS: &[&str] = &["hand-nested", "hand-single", "hsm"];

macro_rules! monsters {
    ($loop:ident, $input:path) => {
        systems! {
            $loop, $input, Tally;
            "hand-nested-leaf": hand::Monster<Tally, LeafFirst>,
            "hand-nested-event": hand::Monster<Tally, EventFirst>,
            "hand-single": hand::Monster<Tally, Single>,
            "hsm": charts::Monster,
            "hsm-parts": charts::MonsterOfParts,
            "statig": with_statig::Monster,
            "hsmc": with_hsmc::Monster,
            "boxed": boxed::Monster,
        }
    };
}

const ONE_MACHINE: [Target; 3] = [
    Target::of_hsm(Time, TimesAsFast(2.5), "statig"),
    Target::of_hsm(Time, TimesAsFast(1.7), "hsmc"),
    Target::of_hsm(Instructions, AtMost(1.1), "hand-nested"),
];

fn random() -> Workload {
    Workload {
        name: "monster-random",
        about: "one machine of 15 states, random events",
        systems: monsters!(OneMachine, inputs::monster),
        rivals: RIVALS,
        left_out: Vec::new(),
        targets: [
            &ONE_MACHINE[..],
            &[Target::of_hsm(Time, AtMost(1.0), "hand-nested"), Target::OneByte],
        ]
        .concat(),
    }
}

fn cycle() -> Workload {
    Workload {
        name: "monster-cycle",
        about: "one machine of 15 states, a fixed cycle of 12 transitions",
        systems: monsters!(OneMachine, inputs::monster_cycle),
        rivals: RIVALS,
        left_out: Vec::new(),
        targets: [&ONE_MACHINE[..], &[Target::of_hsm(Time, AtMost(1.1), "hand-nested")]].concat(),
    }
}

fn many() -> Workload {
    Workload {
        name: "monster-many",
        about: "100,000 machines, each with a context and a random event",
        systems: monsters!(ManyMachines, inputs::monster),
        rivals: RIVALS,
        left_out: Vec::new(),
        targets: vec![Target::of_hsm(Time, AtMost(0.8), "hand-nested")],
    }
}

fn inlined(name: &'static str, about: &'static str, input: Input) -> Workload {
    Workload {
        name,
        about,
        systems: runs! {
            input;
            "hand-nested-leaf": hand::Monster::<Tally, LeafFirst>::handle_each,
            "hand-nested-event": hand::Monster::<Tally, EventFirst>::handle_each,
            "hand-single": hand::Monster::<Tally, Single>::handle_each,
            "hsm": charts::Monster::handle_each,
            "hsm-all": charts::handle_all::<charts::Monster, _, _>,
        },
        rivals: RIVALS,
        left_out: Vec::new(),
        targets: Vec::new(),
    }
}

fn calls(name: &'static str, about: &'static str, input: Input) -> Workload {
    Workload {
        name,
        about,
        systems: systems! {
            OneMachine, input, Calls;
            "hand-nested-leaf": hand::Monster<Calls, LeafFirst>,
            "hand-nested-event": hand::Monster<Calls, EventFirst>,
            "hand-single": hand::Monster<Calls, Single>,
            "hsm": charts::CallingMonster,
            "statig": with_statig::CallingMonster,
        },
        rivals: RIVALS,
        left_out: Vec::new(),
        targets: Vec::new(),
    }
}

fn bare() -> Workload {
    Workload {
        name: "bare-monster",
        about: "the 15 states without user code, random events",
        systems: systems! {
            OneMachine, inputs::monster, NoCode;
            "hand-nested-leaf": hand::Monster<NoCode, LeafFirst>,
            "hand-nested-event": hand::Monster<NoCode, EventFirst>,
            "hand-table": hand::Monster<NoCode, Table>,
            "hsm": charts::BareMonster,
            "statig": with_statig::BareMonster,
            "hsmc": with_hsmc::BareMonster,
            "boxed": boxed::BareMonster,
        },
        rivals: &["hand-nested", "hand-table", "hsm"],
        left_out: Vec::new(),
        targets: vec![Target::of_hsm(Time, TimesAsFast(2.0), "hand-nested"), Target::OneByte],
    }
}

fn bare_inlined() -> Workload {
    Workload {
        name: "bare-monster-inlined",
        about: "no user code, random events, `handle` inlined",
        systems: runs! {
            inputs::monster;
            "hand-nested-leaf": hand::Monster::<NoCode, LeafFirst>::handle_each,
            "hand-nested-event": hand::Monster::<NoCode, EventFirst>::handle_each,
            "hand-table": hand::Monster::<NoCode, Table>::handle_each,
            "hand-shifts": hand::Monster::run_by_shifts,
            "hsm": charts::BareMonster::handle_each,
            "hsm-all": charts::handle_all_bare::<charts::BareMonster, _>,
        },
        rivals: &["hand-table", "hand-shifts", "hsm"],
        left_out: Vec::new(),
        targets: Vec::new(),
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
