//! Leaves the diagrams of every example for Graphviz and Mermaid to draw.

#![allow(dead_code, reason = "only the examples' charts are used")]

#[path = "../../examples/boss/arena.rs"]
mod arena;
#[path = "../../examples/boss/chart.rs"]
mod boss;
#[path = "../../examples/button/chart.rs"]
mod button;
#[path = "../../examples/combo/chart.rs"]
mod combo;
#[path = "../../examples/crowd/chart.rs"]
mod crowd;
#[path = "../../examples/designer/chart.rs"]
mod designer;
#[path = "../../examples/enemy/chart.rs"]
mod enemy;
#[path = "../../examples/menu/chart.rs"]
mod menu;
#[path = "../../examples/monster/chart.rs"]
mod monster;
#[path = "../../examples/player/chart.rs"]
mod player;
#[path = "../../examples/rollback/chart.rs"]
mod rollback;
#[path = "../../examples/tcp/segment.rs"]
mod segment;
#[path = "../../examples/stroll/chart.rs"]
mod stroll;
#[path = "../../examples/tcp/tcb.rs"]
mod tcb;
#[path = "../../examples/tcp/chart.rs"]
mod tcp;
#[path = "../../examples/tokens/chart.rs"]
mod tokens;

use std::convert::Infallible;

use embedded_hal::digital::InputPin;
use hsm::{Machine, Recorder, StateId};

use crate::leave_for_browser;

type AnyPin = dyn InputPin<Error = Infallible>;

/// Also leaves the text that each picture must show.
fn leave<M: Machine>(name: &str) {
    let unused = Recorder::<M::State, 0>::new();
    let lines = unused.never_taken().map(|(_, head)| match head.strip_prefix("initial ") {
        Some(rest) => rest.find(" if ").map_or("", |at| &rest[at..]),
        None => head,
    });
    let outline = M::CHART.outline().to_string();
    let rows = outline.lines().map(str::trim_start);
    let notes = rows.filter(|row| row.starts_with("cooldown ") || row.contains("=> buffer "));
    let names = M::State::ALL.iter().map(|state| state.name());
    let texts: Vec<_> = names.chain(lines).chain(notes).collect();
    assert!(texts.len() > M::State::ALL.len());
    leave_for_browser("diagrams", &format!("{name}.json"), serde_json::json!(texts));
    leave_for_browser("diagrams", &format!("{name}.mmd"), M::CHART.mermaid());
    leave_for_browser("diagrams", &format!("{name}.dot"), M::CHART.dot());
}

#[test]
fn every_chart_has_diagrams() {
    leave::<crate::awkward::怪物>("awkward");
    leave::<crate::awkward::__Title__>("emphasis");
    leave::<crate::hero::Hero<0>>("hero");
    leave::<crate::boss::Boss<0>>("stacks");
    leave::<boss::Boss>("boss");
    leave::<button::Button<&mut AnyPin>>("button");
    leave::<combo::Fighter>("combo");
    leave::<crowd::Grazer>("crowd");
    leave::<designer::Guard>("designer");
    leave::<enemy::Enemy>("enemy");
    leave::<menu::Menu>("menu");
    leave::<monster::Monster>("monster");
    leave::<player::Player>("player");
    leave::<rollback::Fighter>("rollback");
    leave::<stroll::Critter>("stroll");
    leave::<tcp::Tcp>("tcp");
    leave::<tokens::Lexer>("tokens");
}

#[test]
fn the_manuals_diagram_is_current() {
    assert!(
        include_str!("../../docs/images/monster.dot")
            .lines()
            .eq(monster::Monster::CHART.dot().to_string().lines()),
        "copy target/tmp/diagrams/monster.dot to docs/images, and run `dot -Tsvg monster.dot -o monster.svg` there"
    );
}
