//! Machines whose events are bytes.

use peers::{boxed, hand, with_statig};
use world::NoCode;

use super::systems::systems;
use crate::inputs;
use crate::loops::OneMachine;
use crate::target::Bound::TimesAsFast;
use crate::target::Measure::Time;
use crate::target::Target;
use crate::workload::Workload;

pub fn all() -> Vec<Workload> {
    vec![bare_lexer()]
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
        rivals: &["hand"],
        left_out: vec![("hsmc", "its events must be an enum's variants")],
        targets: vec![Target::of_hsm(Time, TimesAsFast(2.0), "hand"), Target::OneByte],
    }
}
