//! Saves that were edited, or are not this machine's.

use std::fmt::Debug;

use serde::Serialize;
use serde::de::DeserializeOwned;
use serde_json::Value;

use crate::formats::{assert_refused, edition};
use crate::guard::{Guard, scenes};

fn saved(name: &str) -> String {
    let (_, guard) = scenes().into_iter().find(|(scene, _)| *scene == name).unwrap();
    serde_json::to_string(&guard).unwrap()
}

#[track_caller]
fn assert_edits_fail(scene: &str, edits: &[(&str, &str, &str)]) {
    let (_, guard) = scenes().into_iter().find(|(name, _)| *name == scene).unwrap();
    assert_edits_are_refused(&guard, edits);
}

/// Each edit is the old text, the new text, and a part of the error.
#[track_caller]
pub fn assert_edits_are_refused<M: Serialize + DeserializeOwned + Debug>(
    machine: &M,
    edits: &[(&str, &str, &str)],
) {
    let text = serde_json::to_string(machine).unwrap();
    for (old, new, message) in edits {
        assert!(text.contains(old), "no {old} in {text}");
        let error = serde_json::from_str::<M>(&text.replacen(old, new, 1)).expect_err(new);
        assert!(error.to_string().contains(message), "after writing {new}: {error}");
    }
}

#[test]
fn the_header_is_checked() {
    assert_edits_fail(
        "new",
        &[
            (r#""version":1"#, r#""version":3"#, "the save has version 3"),
            (r#""version":1"#, r#""version":0"#, "the save has version 0"),
            (r#""version":1,"#, "", "missing field `version`"),
            (r#""version":1"#, r#""version":1,"version":1"#, "duplicate field `version`"),
            (r#""version""#, r#""edition""#, "a save has no key `edition`"),
            ("Guard", "Door", "expected a save of `Guard`, found one of `Door`"),
            ("f32", "u32", "the time of `Guard` is `f32`, and that of the save is `u32`"),
            (r#""new""#, r#""asleep""#, "no phase named `asleep`"),
            (r#""post":9"#, "", "lacks `Guard.post`"),
            (r#""post":9"#, r#""post":9,"beats":1"#, "`Guard` has no parameter `beats`"),
        ],
    );
}

#[test]
fn the_phase_must_fit_the_contents() {
    assert_edits_fail(
        "new",
        &[
            (r#""new""#, r#""running""#, "no state is active"),
            (r#""history":{}"#, r#""history":{"Awake":{"Idle":{}}}"#, "has a history of `Awake`"),
            (
                r#""deferred":[]"#,
                r#""deferred":["Killed"]"#,
                "is `new`, and yet has deferred events",
            ),
        ],
    );
    assert_edits_fail(
        "fighting",
        &[
            ("running", "over", "in `Awake`, which is not final"),
            ("running", "stopped", "the save is `stopped`"),
        ],
    );
    assert_edits_fail(
        "over",
        &[
            (r#""over""#, r#""running""#, "in `Dead`, which is final"),
            (r#""deferred":[]"#, r#""deferred":["Killed"]"#, "has deferred events"),
        ],
    );
}

#[test]
fn the_states_must_be_possible() {
    let awake = r#"{"Awake":{}}"#;
    assert_edits_fail(
        "fighting",
        &[
            ("Stand", "Crawl", "`Guard` has no state `Crawl`"),
            (awake, r#"{"Awake":{}},{"Awake":{}}"#, "has `Awake` twice"),
            (awake, r#"{"Idle":{}},{"Awake":{}}"#, "or after a state that lies inside it"),
            (awake, r#"{"Awake":{}},{"Idle":{}}"#, "`Idle` and `Combat` cannot be active together"),
            (awake, r#"{"Dead":{}}"#, "`Dead` and `Awake` cannot be active together"),
            (awake, "{}", "names one state, and one names 0"),
            (awake, r#"{"Awake":{"mood":1}}"#, "a saved `Awake` has no key `mood`"),
            (r#""states":["#, r#""states":[{"Awake":{}},"#, "start with `Awake`, not `Guard`"),
        ],
    );

    for (removed, message) in [
        (1, "`Arms` is active in the save, and none of its children is"),
        (2, "`Fight` is active in the save, and its region `Arms` is not"),
    ] {
        let mut save: Value = saved("fighting").parse().unwrap();
        let states = save["states"].as_array_mut().unwrap();
        states.truncate(states.len() - removed);
        assert_eq!(serde_json::from_value::<Guard>(save).unwrap_err().to_string(), message);
    }
}

#[test]
fn fields_are_checked() {
    assert_edits_fail(
        "fighting",
        &[
            (r#""target":7"#, r#""target":7,"target":8"#, "has `Combat.target` twice"),
            (r#""target":7"#, r#""target":-7"#, "in `Combat.target`: invalid value"),
            (r#""target":7,"#, "", "lacks `Combat.target`"),
            (r#""Awake":{}"#, r#""Awake":{"data":{"hp":1}}"#, "`Awake` has no field `hp`"),
            (r#""data":{"beats":1},"#, "", "lacks `Guard.beats`"),
            (r#""data":{"shots":1}"#, r#""data":{"shots":1},"data":{}"#, "duplicate field `data`"),
        ],
    );
}

#[test]
fn times_are_checked() {
    let timer = r#"{"line":"after *seconds","due":0.5,"fired":false}"#;
    assert_edits_fail(
        "staggered",
        &[
            (r#""age":0.125"#, r#""age":-0.125"#, "the `age` in `Stagger` is -0.125"),
            (r#""age":0.125"#, r#""age":1e300"#, "the `age` in `Stagger`"),
            (r#""age":0.125"#, r#""age":null"#, "the `age` in `Stagger` is no `f32`"),
            (r#""due":0.5"#, r#""due":-1"#, "the `due` in `Stagger` is -1.0"),
            (r#""clock":0.5"#, r#""clock":-0.0"#, "the `clock` in `Guard` is -0.0"),
            (
                r#""due":0.5,"fired":false"#,
                r#""due":0.5,"fired":true"#,
                "has fired, and yet has a `due`",
            ),
            (timer, &format!("{timer},{timer}"), "has `after *seconds` of `Stagger` twice"),
        ],
    );
    let text = ron::to_string(&scenes()[2].1).unwrap().replace("0.125", "NaN");
    let error = ron::from_str::<Guard>(&text).unwrap_err().to_string();
    assert!(error.contains("the `age` in `Stagger` is NaN"), "{error}");
}

edition!(whole { time u32; initial A; state A { after 5 => A; } });

#[test]
fn only_floats_can_be_never() {
    let mut machine = whole::M::new();
    machine.start();
    let text = serde_json::to_string(&machine).unwrap().replace(r#""due":5"#, r#""due":null"#);
    let error = serde_json::from_str::<whole::M>(&text).unwrap_err().to_string();
    assert!(error.starts_with("a timer in `A` has not fired, and yet has no `due`"), "{error}");
}

#[test]
fn history_is_checked() {
    let legs = r#""Legs":{"Stand":{}}"#;
    assert_edits_fail(
        "staggered",
        &[
            (legs, r#""Legs":{}"#, "the history of `Legs` names no state"),
            (legs, r#""Legs":{"Aim":{}}"#, "names `Aim`, which is not its child"),
            (legs, r#""Legs":{"Stand":{},"Run":{}}"#, "names `Run`, which is not the first"),
            (legs, r#""Legs":{"Run":{}},"Legs":{"Run":{}}"#, "names `Run`, which is not the first"),
            (legs, r#""Fight":{"Legs":{}}"#, "names `Legs`, which is a region"),
            (legs, r#""Guard":{"Dead":{}}"#, "names `Dead`, which is final"),
            (
                legs,
                r#""Guard":{"Awake":{}}"#,
                "`Guard` is active in the save, and so can have no history",
            ),
            (r#""target":7,"#, "", "lacks `Combat.target`"),
            (r#""x":2"#, r#""y":2"#, "in a deferred event of `Guard`: missing field `x`"),
        ],
    );
}

#[test]
fn another_machines_save_is_refused() {
    assert_refused::<whole::M>(&Guard::new(1), "expected a save of `M`, found one of `Guard`");
}
