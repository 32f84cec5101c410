//! What single keys and names of an XState file become.

use crate::tools::{imported, xstate};

#[track_caller]
fn check(states: &str, pieces: &[&str]) {
    let module = imported(&xstate(states)).module;
    let words = module.split_whitespace().collect::<Vec<_>>().join(" ");
    for piece in pieces {
        assert!(words.contains(piece), "no `{piece}` in:\n{module}");
    }
}

#[test]
fn actors_with_one_source_get_methods_of_their_own() {
    check(
        "'a': { 'invoke': [{ 'id': 'user', 'src': 'get', 'onDone': 'a' }, { 'id': 'cart', 'src': 'get' }] }",
        &["cx.start_user(); cx.start_cart();", "on UserDone"],
    );
    check("'a': { 'invoke': ['get', 'get'] }", &["cx.start_get(); cx.start_get_2();"]);
    check(
        "'a': { 'invoke': { 'src': { 'type': 'get', 'url': '/x' } } }, \
         'b': { 'invoke': { 'src': { 'type': 'get', 'url': '/y' } } }",
        &["/x", "/y", "fn start_get_2("],
    );
}

#[test]
fn each_assign_that_has_lost_its_code_is_a_method() {
    let assign = "{ 'type': 'xstate.assign' }";
    check(
        &format!("'a': {{ 'entry': {assign}, 'exit': {assign} }}"),
        &["enter { cx.assign(); }", "exit { cx.assign_2(); }"],
    );
}

#[test]
fn a_list_of_delays_is_read_as_their_object_is() {
    let chart = |after: &str| {
        let module = imported(&xstate(&format!("'a': {{ 'after': {after} }}, 'b': {{}}"))).module;
        module.split_once('\n').unwrap().1.to_owned()
    };
    assert_eq!(
        chart("[{ 'delay': 5, 'cond': 'g', 'target': 'b' }, { 'delay': 5, 'actions': 'f' }]"),
        chart("{ '5': [{ 'cond': 'g', 'target': 'b' }, { 'actions': 'f' }] }"),
    );
}

#[test]
fn the_module_says_by_which_version_it_was_read() {
    check("'a': { 'on': { 'e': 'a' } }", &["(XState 5)", "on E => {}"]);
    check(
        "'a': { 'on': { 'e': 'a' }, 'activities': 'beep' }",
        &["(XState 4)", "on E => A;", "cx.stop_beep()"],
    );
}

#[test]
fn symbols_get_words_and_methods_do_not_pass_for_conversions() {
    check(
        "'a': { 'entry': 'fromServer', 'on': { '+': 'a', '1': 'a' } }",
        &["on Plus", "on Event1", "cx.action_from_server()"],
    );
}
