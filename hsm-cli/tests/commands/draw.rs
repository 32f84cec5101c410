//! `draw`, held against `CHART`.

#![allow(dead_code, reason = "only the examples' charts are used")]

#[path = "../../../examples/boss/arena.rs"]
mod arena;
#[path = "../../../examples/boss/chart.rs"]
mod boss;
#[path = "../../../examples/archetypes/brute.rs"]
mod brute;
#[path = "../../../examples/archetypes/duellist.rs"]
mod duellist;
#[path = "../../../examples/menu/chart.rs"]
mod menu;
#[path = "../../../examples/monster/chart.rs"]
mod monster;
#[path = "../../../examples/player/chart.rs"]
mod player;
#[path = "samples/sentry.rs"]
mod sentry;

use crate::scratch::{PACKAGE, Scratch, repository, run_in};

#[track_caller]
fn assert_draws(arguments: &[&str], chart: &hsm::Chart) {
    let draw = |format| run_in(repository(), &[&["draw", "-f", format], arguments].concat());
    assert_eq!(draw("mermaid").passed().stdout, chart.mermaid().to_string());
    assert_eq!(draw("dot").passed().stdout, chart.dot().to_string());
    assert_eq!(draw("outline").passed().stdout, chart.outline().to_string());
}

#[test]
fn the_examples_are_drawn_as_their_charts_are() {
    assert_draws(&["examples/boss/chart.rs"], boss::Boss::CHART);
    assert_draws(&["examples/archetypes/brute.rs"], brute::Brute::CHART);
    assert_draws(&["examples/archetypes/duellist.rs"], duellist::Duellist::CHART);
    assert_draws(&["examples/menu/chart.rs"], menu::Menu::CHART);
    assert_draws(&["examples/monster/chart.rs"], monster::Monster::CHART);
    assert_draws(&["examples/player/chart.rs"], player::Player::CHART);
}

#[test]
fn so_are_chart_files_and_conditional_lines() {
    let file = "hsm-cli/tests/commands/samples/sentry.rs";
    assert_draws(&[file, "--machine", "Sentry", "--cfg", "test"], sentry::Sentry::CHART);
    assert_draws(&[file, "--machine", "Guard"], sentry::Guard::CHART);
    assert_draws(&["hsm-cli/tests/commands/samples/guard.json"], sentry::Guard::CHART);
}

#[test]
fn conditional_lines_are_those_of_a_plain_build() {
    let manifest =
        format!("{}[features]\ndefault = [\"a\"]\na = [\"b\"]\nb = []\nc = []", PACKAGE.1);
    let chart = r#"hsm! { machine M { event E; initial A; state A;
        #[cfg(all(debug_assertions, feature = "b"))] on Debug => A;
        #[cfg(feature = "c")] on With => A;
        #[cfg_attr(all(), cfg(not(feature = "c")))] on Without => A; } }"#;
    let folder = Scratch::new(&[("Cargo.toml", &manifest), ("src/lib.rs", chart)]);
    let draw =
        |more: &[&str]| folder.run(&[&["draw", "src/lib.rs", "-f", "outline"], more].concat());
    let outline = "machine M\n  initial A\n  on Debug => A\n  on Without => A\n  state A\n";
    assert_eq!(draw(&[]).passed().stdout, outline);
    assert_eq!(
        draw(&["--cfg", r#"feature="c""#]).passed().stdout,
        outline.replace("Without", "With")
    );
}

#[test]
fn parts_are_found_by_their_paths_and_not_by_their_names() {
    let part = |state: &str| format!("hsm! {{ pub part P {{ initial {state}; state {state}; }} }}");
    let lib = format!(
        "pub mod a {{ {} pub mod b {{ {} }} }} pub use a::b::P as Renamed;
        hsm! {{ pub part Outer {{ use crate::a::*; initial In; state In = b::P; }} }}",
        part("OfA"),
        part("OfB")
    );
    let chart = format!(
        "use super::circle::*; use my_game::a::{{self, P}};
        fn f() {{ {} hsm! {{ machine M {{ initial All; parallel All {{
            state S = P; state T = self::P; state U = a::b::P; state V = my_game::Renamed;
            state W = my_game::Outer; state X = Starred; state Y = crate::a::P; }} }} }} }}",
        part("OfFn")
    );
    let main = format!(
        "mod chart; mod a {{ {} }} mod circle {{ pub use crate::chart::*; pub use crate::a::P as Starred; }}",
        part("OfMain")
    );
    let files = [PACKAGE, ("src/lib.rs", &lib), ("src/main.rs", &main), ("src/chart.rs", &chart)];
    let outline =
        Scratch::new(&files).run(&["draw", "src/chart.rs", "-f", "outline"]).passed().stdout;
    let leaves = outline.lines().filter_map(|row| row.trim().strip_prefix("state "));
    let leaves: Vec<_> = leaves.filter(|name| name.contains("Of")).collect();
    assert_eq!(leaves, ["SOfFn", "TOfA", "UOfB", "VOfB", "WInOfB", "XOfMain", "YOfMain"]);
}

#[test]
fn one_of_several_machines_is_chosen_by_name_or_line() {
    let machine =
        |name, state| format!("hsm! {{ machine {name} {{ initial {state}; state {state}; }} }}\n");
    let folder = Scratch::new(&[(
        "a.rs",
        &[machine("M", "A"), machine("N", "B"), machine("N", "C")].concat(),
    )]);
    let draw = |wanted| folder.run(&["draw", "a.rs", "-f", "outline", "-m", wanted]);
    folder.run(&["draw", "a.rs"]).fails_with("`M` on line 1, `N` on line 2, `N` on line 3");
    draw("N").fails_with("of one: `N` on line 2, `N` on line 3");
    draw("O").fails_with("no machine here has the name or line `O`");
    assert!(draw("M").passed().stdout.ends_with("state A\n"));
    assert!(draw("3").passed().stdout.ends_with("state C\n"));
}

#[test]
fn a_chart_file_that_nothing_includes_is_a_machine_of_its_own() {
    let folder =
        Scratch::new(&[("a.json", r#"{ "initial": "A", "children": [{ "name": "A" }] }"#)]);
    let outline = folder.run(&["draw", "a.json", "-f", "outline"]).passed().stdout;
    assert_eq!(outline, "machine ChartFile\n  initial A\n  state A\n");
}

#[test]
fn nothing_is_drawn_of_what_has_faults_or_is_not_all_there() {
    let user = "hsm! { machine M { initial A; state A = P; } }";
    for (name, text, error) in [
        ("a.rs", "hsm! { machine M { initial B; state A; } }", "no state named `B`"),
        ("a.rs", user, "cannot find the part `P`\n --> a.rs:1:41"),
        ("a.rs", &format!("hsm! {{ part P {{ initial Q; }} }} {user}"), "no state named `Q`"),
        (
            "a.rs",
            &format!("hsm! {{ part P {{ initial B; state B = self::P; }} }} {user}"),
            "uses itself",
        ),
        ("a.rs", "hsm! { part P {} }", "it has no machine"),
        ("a.json", r#"{ "initial": "Outside" }"#, "it is no whole machine"),
    ] {
        assert_eq!(Scratch::new(&[(name, text)]).run(&["draw", name]).fails_with(error).stdout, "");
    }
}
