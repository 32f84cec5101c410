//! Lowercase names in patterns, which may be bindings or constants.

use super::read_marked;
use crate::Verdict;
use crate::diagnostics::Severity;

/// For each diagnostic, the names that it assumes to be bindings.
#[track_caller]
fn assumed(body: &str) -> Vec<String> {
    let reading = read_marked("#[hsm(allow(unreachable))]", body);
    let names = reading.diagnostics.iter().map(|diagnostic| {
        assert_eq!(diagnostic.code, "shadowed", "{}", diagnostic.message);
        match &diagnostic.severity {
            Severity::ErrorIfBindings(names) => names.join(" "),
            severity => format!("{severity:?}"),
        }
    });
    let names: Vec<_> = names.collect();
    let is_valid = matches!(reading.verdict, Verdict::Valid(_));
    assert_eq!(is_valid, !names.contains(&"Error".to_owned()));
    names
}

#[track_caller]
fn assumed_in_leaf(lines: &str) -> Vec<String> {
    assumed(&format!(
        "context cx: Cx; initial A(1); state A(code: u32) {{ let n: u8 = 0; {lines} }} state B(x: u8);"
    ))
}

#[test]
fn a_name_that_may_be_a_constant_is_left_to_rustc() {
    assert_eq!(assumed_in_leaf("on Key(esc) => {} on Key(_) => {}"), ["esc"]);
    assert_eq!(assumed_in_leaf("on Key(x) => { use_it(x, 2 * x) } on Key(1) => {}"), ["x"]);
    assert_eq!(assumed_in_leaf("on Key(esc) => {} on Key(tab) => { *esc; }"), ["esc"]);
    assert_eq!(assumed_in_leaf("on At(a, 1 | 2) => {} on At(a, b) => {} on At => {}"), ["a b"]);
    assert_eq!(assumed_in_leaf("on Tap(a) => {} on Key(b) => {} on Key => {}"), ["b"]);
}

#[test]
fn a_name_that_is_surely_a_binding_gives_an_error() {
    for line in [
        "on Key(ref k) => {}",
        "on Key(k @ _) => {}",
        "on Key(_k) => {}",
        "on Key { k } => {}",
        "on Key(k) => { use_it(*k) }",
        "on Key(k) => B(*k);",
        "on Key(k) => B(1) do { use_it(*k) }",
        "on Key(cx) => {}",
        "on Key(code) => {}",
        "on Key(n) => {}",
    ] {
        assert_eq!(assumed_in_leaf(&format!("{line} on Key => {{}}")), ["Error"], "{line}");
    }
}

#[test]
fn a_line_that_is_shadowed_either_way_gives_an_error() {
    assert_eq!(assumed_in_leaf("on Key(esc) => {} on Key(esc) => {}"), ["Error"]);
    assert_eq!(assumed_in_leaf("on Key(_) => {} on Key(esc) => {}"), ["Error"]);
    // Beside an error, the second line is not reported.
    assert_eq!(assumed_in_leaf("on Key(esc) => {} on Key(_) => {} on Key(1) => {}"), ["Error"]);
}

#[test]
fn a_parent_assumes_the_names_of_all_its_children() {
    let chart = |second: &str| {
        format!(
            "initial A; on Key => {{}} state A {{ on Key(a) => {{}} }} state B {{ {second} => {{}} }}"
        )
    };
    assert_eq!(assumed(&chart("on Key(b)")), ["a b"]);
    assert_eq!(assumed(&chart("on Key(a)")), ["a"]);
    assert_eq!(assumed(&chart("on _")), ["a"]);
    let tuples =
        "event (u8, u8); initial A; on _ => {} state A { on _ => {} } state B { on (b, _) => {} }";
    assert_eq!(assumed(tuples), ["b"]);
}
