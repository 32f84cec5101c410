//! The limits, and floods of each thing that has none.

use super::compile;
use super::messages_in;
use hsm_chart::syntax::tree::{MAX_LEVELS, MAX_STATES};

fn faults(body: &str) -> Vec<String> {
    let chart = format!("#[hsm(allow(unreachable, shadowed))] machine M {{ {body} }}");
    let messages = messages_in(compile(chart.parse().unwrap()));
    messages.iter().map(|message| message.lines().next().unwrap().to_owned()).collect()
}

fn repeat(count: usize, item: impl Fn(usize) -> String) -> String {
    (0..count).map(item).collect()
}

fn wide(states: usize) -> String {
    format!("initial S0; {}", repeat(states, |index| format!("state S{index};")))
}

fn deep(levels: usize) -> String {
    repeat(levels, |index| format!("initial S{index}; state S{index} {{")) + &"}".repeat(levels)
}

#[test]
fn the_limit_of_states_is_exact() {
    assert_eq!(faults(&wide(MAX_STATES)), [""; 0]);
    for states in [MAX_STATES + 1, 100_000] {
        assert_eq!(
            faults(&wide(states)),
            ["a machine has at most 4096 states, and `S4096` is one more"]
        );
    }
}

#[test]
fn the_limit_of_levels_is_exact() {
    assert_eq!(faults(&deep(MAX_LEVELS)), [""; 0]);
    assert_eq!(
        faults(&deep(MAX_LEVELS + 1)),
        ["states nest at most 32 levels deep, and `S32` lies deeper"]
    );
    assert_eq!(faults(&deep(10_000)), ["this chart nests too deeply"]);
}

#[test]
fn long_chains_do_not_overflow_the_stack() {
    for line in [
        format!("let x: {}u8 = 0;", "&'static ".repeat(10_000)),
        format!("let x: {}u8{} = 0;", "Box<".repeat(10_000), ">".repeat(10_000)),
        format!("let x: {}u8 = 0;", "fn() -> ".repeat(10_000)),
        format!("always => {}A;", "A at ".repeat(10_000)),
        format!("enter {{ {}{} }}", "(".repeat(10_000), ")".repeat(10_000)),
    ] {
        assert_eq!(faults(&format!("initial A; state A {{ {line} }}")).len(), 1, "{}", &line[..30]);
    }
}

#[test]
fn a_flood_of_faults_is_cut_short() {
    let lines = repeat(2_000, |index| format!("when true => Missing{index};"));
    let faults = faults(&format!("initial A; state A {{ {lines} }}"));
    assert_eq!(faults.len(), 501);
    assert_eq!(faults[500], "this fault and 1499 more are not shown");
}

#[test]
fn output_grows_in_line_with_data_and_lines() {
    // With `entry` the chart is faulty.
    for hook in ["enter", "entry"] {
        let size = |count| {
            let lines = repeat(count, |index| {
                format!("let x{index}: String = String::new(); update {{ x{index}.clear(); }}")
            });
            let chart = format!("machine M {{ initial A; state A {{ {hook} {{}} {lines} }} }}");
            compile(chart.parse().unwrap()).to_string().len()
        };
        assert!(size(200) < 5 * size(50), "{hook}");
    }
}

#[test]
fn output_grows_in_line_with_pushed_states_and_arms() {
    let size = |count| {
        let arms = repeat(count, |index| format!("score({index}) => S{index},"));
        let states = repeat(count, |index| {
            format!(
                "on {index} => push S{index}; state S{index} {{ cooldown 1.0; after 1.0 => pop; }}"
            )
        });
        let chart = format!(
            "machine M {{ event u32; initial S0; when true => best {{ {arms} }} do {{ }} {states} }}"
        );
        let output = compile(chart.parse().unwrap());
        assert_eq!(messages_in(output.clone()), [""; 0]);
        output.to_string().len()
    };
    assert!(size(120) < 5 * size(30));
}
