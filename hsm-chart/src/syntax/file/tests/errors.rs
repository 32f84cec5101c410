//! Each fault gives one error, at its place in the file, with help in the file's terms.

use super::{IN_A_STATE, MACHINE, assert_error, errors_of};

#[test]
fn faults_of_json() {
    for (file, expected) in [
        ("§ // nothing", "this file is empty"),
        (r#"{ "name": "A"§ "exit": "b" }"#, "a `,` or a `:` is missing"),
        (r#"{ "children": [{}§ {}] }"#, "a `,` or a `:` is missing"),
        (r#"{ "name": "A", §, }"#, "expected a key"),
        (r#"{ "name"§, "A" }"#, "expected `:`"),
        (r#"{ "name": §}"#, "expected a value"),
        ("{ \"children\": [\n{} §}", "the `[` at line 1, column 15 is still open"),
        (r#"{ "children": §["#, "this `[` is never closed"),
        ("{}§}", "closes nothing"),
        ("{} §{}", "the chart has ended"),
        ("{ \"name\": §\"A,\n\"exit\": \"b\" }", "no closing `\"` on its line"),
        (r#"{ §name: "A" }"#, "has no quotes"),
        (r#"{ "name": §None}"#, "has no quotes"),
        ("§```json\n{}\n```", "a fence of Markdown"),
        (r#"{ "after": §NaN }"#, "only finite numbers"),
        ("{ §'name': 'A' }", "straight double quote"),
        ("{ §“name”: 1 }", "straight double quote"),
        (r#"{ "name"§："A" }"#, "full-width character; type `:`"),
        ("{ §\u{200B} }", r"`\u{200b}`"),
        ("§# note\n{}", "a comment starts with `//`"),
        ("{ §/* note }", "comment is never closed"),
        ("{\n§<<<<<<< HEAD\n}", "merge conflict"),
        (r#"{ "description": "C:§\x" }"#, "no such escape"),
        (r#"{ "description": "§\ud83d" }"#, "no such escape"),
        (r#"{ "after": §0,5 }"#, "write a fraction with a point"),
        (r#"{ "after": §.5 }"#, "does not spell a number"),
        (r#"{ "after": §05 }"#, "does not spell a number"),
        (r#"{ "after": §2s }"#, "cannot have a unit"),
    ] {
        assert_error(MACHINE, file, expected);
    }
}

#[test]
fn a_chart_in_another_format_is_called_by_its_name() {
    for (file, format) in [
        ("<?xml version=\"1.0\"?>\n<scxml initial=\"a\"><state id=\"a\"/></scxml>", "SCXML"),
        ("<!-- Guard -->\n<sc:scxml/>", "SCXML"),
        ("<mxfile></mxfile>", "XML"),
        (r#"{ "id": "guard", "initial": "idle", "states": { "idle": {} } }"#, "an XState machine"),
        (r#"{ "on": { "HIT": ".stunned" } }"#, "an XState machine"),
        ("{ initial: 'idle', states: { idle: {} } }", "an XState machine"),
        ("import { setup } from 'xstate';\nsetup({}).createMachine({});", "an XState machine"),
        ("hsm::hsm! { machine Guard { initial Idle; state Idle; } }", "Rust"),
        ("// The guard.\n/* Its states. */ initial Idle;\nstate Idle;", "Rust"),
        ("#[derive(Debug)]\npub machine Guard {}", "Rust"),
    ] {
        assert_error(MACHINE, &format!("§{file}"), &format!("this is {format}, not a chart file"));
    }
}

#[test]
fn a_damaged_chart_file_is_not_taken_for_another_format() {
    for (file, expected) in [
        ("§<<<<<<< HEAD\n{}", "merge conflict"),
        (r#"{ "description": "For hsm!"§ "exit": "b" }"#, "a `,` or a `:` is missing"),
        ("// Was createMachine.\n{ §name: 1 }", "has no quotes"),
        ("§initial: Idle", "has no quotes"),
        (r#"{ §"states": [{ "name": "A" }] }"#, r#"did you mean "children"?"#),
    ] {
        assert_error(MACHINE, file, expected);
    }
}

#[test]
fn faults_of_a_state() {
    for (keys, expected) in [
        (r#"§"nmae": "A""#, r#"did you mean "name"?"#),
        (
            r#""name": "A", "initial": "B", §"Childern": [{ "name": "B" }]"#,
            r#"did you mean "children"?"#,
        ),
        (r#""name": "A", §"on_enter": "b""#, r#"did you mean "enter"?"#),
        (r#""name": "A", §"target": "A""#, r#"belongs in one of the "transitions""#),
        (r#""name": "A", §"colour": null"#, r#"its keys are "name", "type""#),
        (
            r#""name": "A", "exit": null, §"exit": "b""#,
            "repeated => remove one; the first is at line 1, column 47",
        ),
        (r#""name": §7"#, "must be text, not a number"),
        (r#""name": §"Walk Home""#, "it contains ' '"),
        (r#""name": §" ""#, "it is empty"),
        (r#""name": §"A\u200d""#, r"it contains '\u{200d}'"),
        (r#""name": §"Ａ""#, "full-width character; type `A`"),
        (r#""name": §"2nd""#, "does not start with a letter"),
        (r#""name": §"Self""#, "Rust keeps that word"),
        (r#""name": "A", "type": §"Laef""#, r#"did you mean "leaf"?"#),
        (r#""name": "A", "type": §" Composite""#, r#"a composite state must have"#),
        (r#""name": "A", "type": §"parallel", "children": []"#, r#"must have "children""#),
        (
            r#""name": "A", "type": §"final", "children": [{ "name": "B" }]"#,
            r#"cannot have "children""#,
        ),
        (r#""name": "A", "children": §{ "name": "B" }"#, "must be a list, not an object"),
        (r#""name": "A", "children": [§"B"]"#, r#"not the text "B""#),
        (r#""name": "A", "children": [§{}]"#, r#"has no "name""#),
        (
            r#""name": "A", "initial": §"history", "children": [{ "name": "B" }]"#,
            "must name a state",
        ),
        (r#""name": "A", "enter": §"cx.shout()""#, "holds no code"),
        (r#""name": "A", "enter": §"""#, "it is empty"),
        (r#""name": "A", "resume": §["a", "b"]"#, "write one value"),
        (r#""name": §"A", "children": [{ "name": "B" }]"#, r#"add "initial": "B""#),
        (r#""name": "A", §"initial": "A""#, r#"remove "initial""#),
        (r#""name": "A", "initial": §"A", "children": [{ "name": "B" }]"#, "is not inside"),
        (r#""name": "A", "initial": "A", "children": [{ "name": §"A" }]"#, "two states named `A`"),
        (r#""name": "A", "type": "final", §"resume": "b""#, r#"remove "resume""#),
        (r#""name": "A", "type": "final", §"update": "b""#, r#"remove "type": "final""#),
    ] {
        assert_error(
            MACHINE,
            &format!(r#"{{ "initial": "A", "children": [{{ {keys} }}] }}"#),
            expected,
        );
    }
}

#[test]
fn faults_of_a_transition() {
    for (transition, expected) in [
        (r#"§{ "target": "Host" }"#, "has no trigger"),
        (r#"§{ "after": null, "target": "Host" }"#, "give a value to one of"),
        (r#"{ §"evnet": "Hit" }"#, r#"did you mean "event"?"#),
        (r#"{ "event": "Hit", §"to": "Host" }"#, r#"did you mean "target"?"#),
        (r#"{ "when": "a", §"event": "Hit" }"#, r#"two triggers, "when" and "event""#),
        (r#"{ "event": §"hit" }"#, "spell it as its enum does"),
        (r#"{ "event": §"_" }"#, "Rust keeps that word"),
        (r#"{ "event": §"Event::Hit" }"#, "without a path"),
        (r#"{ "always": §"is_tired", "target": "Host" }"#, r#"a condition is a "guard""#),
        (r#"{ §"always": true, "action": "a" }"#, r#""always" needs a "target""#),
        (r#"{ §"after": 1 }"#, "does nothing"),
        (r#"{ "after": §"2s", "target": "Host" }"#, "cannot have a unit"),
        (r#"{ "after": §"500 ms", "target": "Host" }"#, "cannot have a unit"),
        (r#"{ "after": §"0,5", "target": "Host" }"#, "write a fraction with a point"),
        (r#"{ "after": §"1 500", "target": "Host" }"#, "does not spell a number"),
        (r#"{ "after": §"1.2.3", "target": "Host" }"#, "does not spell a number"),
        (r#"{ "after": §"2e", "target": "Host" }"#, "does not spell a number"),
        (r#"{ "after": §"-1", "target": "Host" }"#, "is negative"),
        (r#"{ "after": §"NaN", "target": "Host" }"#, "must be a number"),
        (r#"{ "after": §"", "target": "Host" }"#, "must be a number"),
        (r#"{ "after": §-1, "target": "Host" }"#, "is negative"),
        (r#"{ "after": 1, §"guard": "a", "target": "Host" }"#, "to test once or to wait for both"),
        (r#"{ "event": "Hit", §"history": "deep" }"#, r#""history" needs a "target""#),
        (
            r#"{ "event": "Hit", "target": "Host", "history": §true }"#,
            r#"one of "shallow", "deep""#,
        ),
        (r#"{ "event": "Hit", "target": "Host", "history": §"deep" }"#, r#"remove "history""#),
        (r#"{ "event": "Hit", "target": §"Hots" }"#, "did you mean `Host`?"),
        (r#"{ "event": "Hit", "target": §"Flee" }"#, r#"add { "name": "Flee" }"#),
        (r#"{ "event": "Hit", "target": §"Root" }"#, "name one of the states inside it"),
        (r#"{ §"done": true, "target": "Host" }"#, r#"a child with "type": "final""#),
    ] {
        assert_error(IN_A_STATE, &format!("{{ \"transitions\": [\n{transition}] }}"), expected);
    }
}

#[test]
fn faults_between_the_file_and_the_rust() {
    let hit = r#"{ "transitions": [{ §"event": "Hit" }] }"#;
    for (body, file, expected) in [
        ("initial A; state A;", r#"{ "enter": §"a", "exit": "b" }"#, "add `context cx: YourType;`"),
        ("initial A; state A;", hit, "in Rust, add `event YourEvent;`"),
        ("event [u8]; initial A; state A;", hit, "is not an enum's name"),
        ("context cx: B; enter {} initial A; state A;", r#"{ §"enter": "a" }"#, "keep either"),
        ("", r#"{ "children": [{ "name": §"A" }] }"#, r#"add "initial": "A""#),
        ("state A(n: u8);", r#"{ "initial": §"A" }"#, "cannot give arguments"),
        (
            "",
            r#"{ "type": §"parallel", "children": [{ "name": "A" }] }"#,
            "does not agree with `machine Root`",
        ),
        (
            "time u32; initial A; state A;",
            r#"{ "transitions": [{ "after": §0.5, "target": "A" }] }"#,
            "has a fraction",
        ),
        ("initial A; state A; #[allow(unused)]", "{}", "a lint level cannot stand on `include`"),
    ] {
        assert_error(&format!("{body} include FILE;"), file, expected);
    }
    assert_error("include concat!(FILE);", "{}", "expected the path of a chart file");
}

#[test]
fn a_machine_without_states_blames_its_file() {
    assert_error(MACHINE, "§{}", r#"has no states => add "initial""#);
}

#[test]
fn the_analyses_point_into_the_file_and_can_be_allowed_around_it() {
    for (check, keys, expected) in [
        ("unreachable", r#""children": [{ "name": "A" }, { "name": §"B" }]"#, r#""target": "B""#),
        (
            "shadowed",
            r#""children": [{ "name": "A", "transitions": [{ "event": "Hit" }] }],
               "transitions": [{ §"event": "Hit", "action": "a" }]"#,
            r#"give a child's a "guard""#,
        ),
        (
            "endless",
            r#""children": [{ "name": "A", "transitions": [{ §"always": true, "target": "A" }] }]"#,
            r#"of the cycle a "guard""#,
        ),
    ] {
        let file = format!(r#"{{ "initial": "A", {keys} }}"#);
        assert_error(IN_A_STATE, &file, expected);
        for item in ["include", "state Host"] {
            let body = IN_A_STATE.replace(item, &format!("#[hsm(allow({check}))] {item}"));
            assert_eq!(errors_of(&body, file.replace('§', "")), [""; 0], "{body}");
        }
    }
}

#[test]
fn columns_count_characters_as_the_file_has_them() {
    let before = format!(r#"{{ "description": "{}\ud83d\ude00😀\\ud83d", "#, "待".repeat(300));
    assert_error(MACHINE, &format!("\n{before}§\"x\": 1 }}"), "has no key");
    for line_break in ["\r\n", "\r"] {
        let errors =
            errors_of(MACHINE, "\u{FEFF}// note\n{\n \"x\": 1 }".replace('\n', line_break));
        assert!(errors[0].starts_with("f:3:2: "), "{errors:?}");
    }
}

#[test]
fn one_build_reports_every_fault_but_no_flood() {
    let file = r#"{ "initial": "A", "children": [{ "name": "A", "enter": 1, "transitions": [
        { "event": "hit", "action": "a b" }, { "after": 1, "target": "Gone" }] }] }"#;
    assert_eq!(errors_of(MACHINE, file).len(), 4);

    let flood = format!(r#"{{ "transitions": [{}] }}"#, "1,".repeat(10_000));
    assert_eq!(errors_of(MACHINE, flood).len(), 100);
}
