//! `check` on chart files.

use crate::scratch::{PACKAGE, Scratch, repository};

const GUARD: &str = r#"{ "initial": "Idle", "children": [
  { "name": "Idle", "transitions": [{ "event": "Hit", "target": "Flee" }] } ] }"#;

#[test]
fn a_file_is_checked_with_the_machine_that_includes_it() {
    let machine = r#"hsm! { machine M { event E; include "ai/guard.json"; state Flee; } }"#;
    let folder = Scratch::new(&[PACKAGE, ("src/lib.rs", machine), ("ai/guard.json", GUARD)]);
    folder.run(&["check", "ai/guard.json", "src/lib.rs"]).passed();
    std::fs::write(folder.path("ai/guard.json"), GUARD.replace("Flee", "Run")).unwrap();
    for file in ["ai/guard.json", "src/lib.rs"] {
        let heads = folder.run(&["check", file]).fails_with("^^^^^\n").heads();
        assert_eq!(heads, ["ai/guard.json:2:65: error: there is no state named `Run`"]);
    }
}

#[test]
fn alone_it_may_name_and_lack_what_the_rust_can_have() {
    for file in [
        GUARD,
        r#"{ "children": [{ "name": "A" }, { "name": "B" }] }"#,
        r#"{ "cooldown": 1.5, "transitions": [{ "done": true, "pop": true }] }"#,
        r#"{ "type": "parallel", "children": [{ "name": "A", "transitions": [{ "catch": true, "target": "Out" }] }] }"#,
        r#"{ "type": "final", "enter": "dial.await?" }"#,
    ] {
        Scratch::new(&[("a.json", file)]).run(&["check", "a.json"]).passed();
    }
}

#[test]
fn alone_a_near_miss_is_a_warning() {
    let ran = Scratch::new(&[("a.json", &GUARD.replace("Flee", "Idel"))]).run(&["check", "a.json"]);
    assert_eq!(ran.status, Some(0));
    assert_eq!(ran.heads(), ["a.json:2:65: warning: this file has no state named `Idel`"]);
}

#[test]
fn alone_its_own_faults_are_found() {
    let deep = "[".repeat(100_000);
    for (file, error) in [
        (r#"{ "children": [{ "name": "A" }, { "name": "A" }] }"#, "a.json:1:43"),
        (r#"{ "children": [{ "name": "A", "children": [{ "name": "B" }] }] }"#, "initial"),
        (r#"{ "type": "parallel", "initial": "A", "children": [{ "name": "A" }] }"#, "initial"),
        (
            r#"{ "initial": "A", "children": [{ "name": "A", "transitions": [{ "always": true, "target": "A" }] }] }"#,
            "settle",
        ),
        ("<scxml/>", "cargo hsm import"),
        ("", "a.json:1:1"),
        (&deep, "deep"),
    ] {
        Scratch::new(&[("a.json", file)]).run(&["check", "a.json"]).fails_with(error);
    }
}

#[test]
fn it_agrees_with_the_samples_that_the_macro_accepts_and_refuses() {
    for (prefix, (kind, status)) in ["", "game_", "device_"]
        .into_iter()
        .flat_map(|prefix| [(prefix, ("accepted", 0)), (prefix, ("refused", 1))])
    {
        let path = repository().join(format!("tests/chart_files/samples/{prefix}{kind}.jsonl"));
        for file in std::fs::read_to_string(path).unwrap().lines() {
            let ran = Scratch::new(&[("a.json", file)]).run(&["check", "a.json"]);
            assert_eq!(ran.status, Some(status), "{file}\n{}", ran.stderr);
        }
    }
}

#[test]
fn a_fault_is_shown_in_a_file_that_windows_has_saved() {
    let folder = Scratch::new(&[]);
    let text = "\u{feff}{ \"name\": \"é\",\r\n  \"é\": 1 }";
    let bytes: Vec<_> = text.encode_utf16().flat_map(u16::to_le_bytes).collect();
    std::fs::write(folder.path("a.json"), bytes).unwrap();
    folder.run(&["check", "a.json"]).fails_with("2 |   \"é\": 1 }\n  |   ^^^\n");
}

#[test]
fn a_folder_is_refused() {
    for command in ["check", "draw"] {
        Scratch::new(&[("ai/a.json", GUARD)]).run(&[command, "ai"]).fails_with("it is a folder");
    }
}
