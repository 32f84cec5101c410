//! Misuses of stacks, choices, cooldowns, "for", "buffer", "catch", `!`, `?` and lists of actions.

use super::{IN_A_STATE, MACHINE, assert_error};

#[test]
fn faults_of_a_transition() {
    for (keys, expected) in [
        (r#""event": "Hit", §"for": 1"#, r#"goes only with "when""#),
        (r#""when": "a", "for": §"3s", "action": "a""#, "cannot have a unit"),
        (r#""when": "a", §"buffer": 1"#, r#"with an "event""#),
        (r#""event": "Hit", "buffer": 1, §"action": "a""#, r#"takes no "action""#),
        (r#""event": "Hit", "buffer": §true"#, "a number or the name of a method"),
        (r#""event": "Hit", "buffer": 1, §"target": "Host""#, r#"both "buffer" and "target""#),
        (r#""event": "Hit", "target": "Host", §"push": true"#, r#"in place of "target""#),
        (r#""event": "Hit", "push": §true"#, "must be the name of a state"),
        (r#""event": "Hit", "pop": §"Host""#, r#"write "pop": true"#),
        (r#""event": "Hit", "target": §"pop""#, r#"write "pop": true"#),
        (r#""event": "Hit", §"pop": true"#, r#"write "push" in place of "target""#),
        (r#""event": "Hit", "pop": true, §"history": "deep""#, r#"needs a "target""#),
        (r#""event": "Hit", §"roll": "a""#, r#"needs a "random""#),
        (r#""event": "Hit", §"random": [{ "score": 1, "target": "Host" }]"#, r#"needs a "roll""#),
        (r#""event": "Hit", "best": §{ "Host": 1 }"#, "must be a list"),
        (r#""event": "Hit", §"weight": 1"#, "belongs in an arm"),
        (r#""event": "Hit", §"cooldown": 1"#, "belongs in a state"),
        (r#""event": "Hit", §"enabled": false"#, r#"write "disabled": true"#),
        (r#""event": "Hit", "disabled": §"is_tired""#, r#"use a "guard""#),
        (r#""event": "Hit", "guard": §"!!a""#, "one `!` may stand"),
        (r#""event": "Hit", "guard": §"！a""#, "full-width character; type `!`"),
        (r#""event": "Hit", "action": §"!a""#, "before a condition"),
        (r#""event": "Hit", "action": ["a", §2]"#, "or a list of names"),
        (r#""event": "Hit", "action": ["a", §"b c"]"#, "it contains ' '"),
        (r#""event": "Hit", "action": §"a?""#, "has no error type"),
        (r#""event": "Hit", "guard": §"a.await""#, "is not `async`"),
        (r#"§"catch": true"#, "needs an error type"),
        (r#""catch": §"timeout""#, "cannot name an error"),
        (r#""after": §"windup()", "target": "Host""#, "holds no code"),
        (r#""after": 1, §"best": [{ "score": "a", "target": "Host" }]"#, r#"write "every""#),
    ] {
        assert_error(IN_A_STATE, &format!(r#"{{ "transitions": [{{ {keys} }}] }}"#), expected);
    }
}

#[test]
fn faults_of_an_arm() {
    for (arm, expected) in [
        (r#"§"Host""#, "must be an object"),
        (r#"§{ "target": "Host" }"#, r#"has no "score""#),
        (r#"§{ "score": 1 }"#, r#"has no "target""#),
        (r#"{ §"weight": 1, "target": "Host" }"#, r#"did you mean "score"?"#),
        (r#"{ "score": 1, §"push": "Host" }"#, r#"its keys are "score", "target""#),
        (r#"{ "score": §-1, "target": "Host" }"#, "is negative"),
        (r#"{ "score": §1e999, "target": "Host" }"#, "is too large"),
        (r#"{ "score": §"0,5", "target": "Host" }"#, "write a fraction with a point"),
        (r#"{ "score": §"50%", "target": "Host" }"#, "a number"),
        (r#"{ "score": 1, "target": §"Hots" }"#, "did you mean `Host`?"),
    ] {
        let file = format!(r#"{{ "transitions": [{{ "event": "Hit", "best": [{arm}] }}] }}"#);
        assert_error(IN_A_STATE, &file, expected);
    }
}

#[test]
fn faults_of_the_top_object() {
    let best = r#""best": [{ "score": 1, "target": "A" }]"#;
    for (keys, expected) in [
        (r#""initial": §{}"#, r#"either "best" or "random""#),
        (r#""initial": [§1, "A"]"#, "the name of a state or a choice"),
        (r#"§"initial": { BEST }"#, "end with a state's name"),
        (r#""initial": { BEST, §"default": "A" }"#, "name the state after the choice"),
        (r#""initial": ["A", §{ BEST }]"#, "move this choice before the name"),
        (r#""initial": "A", §"suspend": "a""#, r#"move "suspend" into one of the "children""#),
        (r#""initial": "A", §"cooldown": 1"#, r#"move "cooldown" into one of the "children""#),
        (r#""initial": "A", §"disabled": true"#, "disable what is inside it"),
    ] {
        let keys = keys.replace("BEST", best);
        assert_error(
            MACHINE,
            &format!(r#"{{ {keys}, "children": [{{ "name": "A" }}] }}"#),
            expected,
        );
    }
}

#[test]
fn faults_between_a_transition_and_its_target() {
    let push = r#""event": "Hit", "push": §"C""#;
    let regions = r#""type": "parallel", "children": [{ "name": "C" }]"#;
    let go = r#""event": "Hit", "target": "B""#;
    for (transition, keys, expected) in [
        (r#""event": "Hit", "push": §"B""#, r#""type": "final""#, r#""target" in place of "push""#),
        (push, regions, r#""push" one of its "children""#),
        (push, r#""initial": "C", "children": [{ "name": "C" }]"#, "move this transition into `B`"),
        (r#""after": 1, "target": §"B""#, r#""cooldown": 1"#, r#"an arm of a "best""#),
        (go, r#""type": "final", §"cooldown": 1"#, r#"remove "cooldown""#),
        (go, &regions.replace(r#""C""#, r#""C", §"cooldown": 1"#), "to the parallel state"),
    ] {
        let file = format!(
            r#"{{ "initial": "A", "children": [
                {{ "name": "A", "transitions": [{{ {transition} }}] }}, {{ "name": "B", {keys} }}] }}"#
        );
        assert_error(MACHINE, &file, expected);
    }
}
