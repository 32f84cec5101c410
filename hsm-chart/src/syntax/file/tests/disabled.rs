//! What "disabled" lets through, and what it does not.

use super::{MACHINE, assert_error, errors_of, sample};

#[test]
fn any_one_state_transition_or_arm_of_the_samples_can_be_disabled() {
    for name in ["guard.json", "every_key.json", "game.json"] {
        let file = String::from_utf8(sample(name)).unwrap();
        for (brace, _) in file.match_indices('{').skip(1) {
            let (before, after) = file.split_at(brace + 1);
            let is_initial = after.starts_with(r#" "best""#) || after.starts_with(r#" "random""#);
            if !is_initial {
                let errors = errors_of(MACHINE, format!(r#"{before}"disabled": true,{after}"#));
                assert_eq!(errors, [""; 0], "{name}, before {after}");
            }
        }
    }
}

#[test]
fn a_state_that_nothing_ever_led_to_is_still_unreachable() {
    let file = r#"{ "initial": "A", "children": [
        { "name": "A" }, { "name": "B", "disabled": true }, { "name": §"C" }] }"#;
    assert_error(MACHINE, file, r#"give the state "disabled": true"#);
}

#[test]
fn a_state_needs_one_child_that_is_not_disabled() {
    for keys in [r#""initial": "B""#, r#""type": "parallel""#] {
        let file = format!(
            r#"{{ "initial": "A", "children": [{{ "name": "A", {keys}, "children": [
                {{ "name": §"B", "disabled": true, "children": [{{ "name": "C" }}] }}] }}] }}"#
        );
        assert_error(MACHINE, &file, "every state in `A` is disabled");
    }
}

#[test]
fn a_goto_cannot_be_left_out() {
    let file =
        r#"{ "initial": "A", "children": [{ "name": "A" }, { "name": "B", "disabled": true }] }"#;
    assert_error(&format!("{MACHINE} on Hit => {{ goto!(B) }}"), file, "`B` is disabled");
}

#[test]
fn a_pop_that_never_had_a_push_is_still_refused() {
    let file = r#"{ "initial": "A", "children": [{ "name": "A", "transitions": [
        { "event": "Hit", "target": "A", "disabled": true }, { "after": 1, §"pop": true }] }] }"#;
    assert_error(MACHINE, file, "nothing pushes `A`");
}
