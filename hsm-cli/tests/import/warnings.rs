//! Each thing that cannot be kept has a warning at its place, and its near miss has none.

use crate::tools::{imported, scxml, xstate};

/// Those of the analyses aside: the text at each place, and the message.
fn warnings(text: &str) -> Vec<(&str, String)> {
    let import = imported(text);
    let comments = import.module.split_whitespace().filter(|word| *word != "//");
    let comments = comments.collect::<Vec<_>>().join(" ");
    let mut found = Vec::new();
    for warning in import.warnings() {
        assert!(comments.contains(&format!("Warning, line 1: {}.", warning.message)), "{comments}");
        if !warning.message.contains("allow(unreachable)") {
            found.push((&text[warning.at.start..warning.at.end], warning.message.clone()));
        }
    }
    found
}

/// `«this|that»` is `this` in the chart that has the warning, and `that` in the one that has none.
#[track_caller]
fn check(text: &str, place: &str, message: &str) {
    let (before, rest) = text.split_once('«').unwrap();
    let (choice, after) = rest.split_once('»').unwrap();
    let (lossy, kept) = choice.split_once('|').unwrap();
    let (lossy, kept) = (format!("{before}{lossy}{after}"), format!("{before}{kept}{after}"));
    let found = warnings(&lossy);
    let is_it =
        |(at, text): &(&str, String)| at.trim_matches('"') == place && text.contains(message);
    assert!(found.iter().any(is_it), "{found:?}");
    assert_eq!(warnings(&kept), []);
}

#[test]
fn xstate_keys_and_targets() {
    let check = |states, place, message| check(&xstate(states), place, message);
    check("'a': { '«route|meta»': {} }", "route", "not imported");
    check("'a': { 'on': { 'e': { '«gaurd|guard»': 'g' } } }", "gaurd", "not imported");
    check("'a': { 'type': '«choice|atomic»' }", "a", "not imported");
    check("'a': { 'on': { 'e': '«c|b»' } }, 'b': {}", "c", "names no state");
    check("'a': { 'on': { 'e': «true|null» } }", "true", "not a target");
    check("'a': { 'on': { 'e': { 'target': ['a'«, 'b'|»] } } }, 'b': {}", "e", "no region beside");
    check("'a': { 'on': { 'e': 'a', '«e|f»': 'a' } }", "e", "stands again");
    check("'a': { «|'initial': 'x',» 'states': { 'x': {} } }", "a", "no `initial`");
    check("'a': { '«invoke|entry»': 'load' }", "load", "runs no actor");
    check("'a': { 'entry': 'xstate.«sendTo|log»' }", "xstate.sendTo", "a method of yours");
    check("'a': { 'after': { '«0.5|5»': 'a' } }", "0.5", "whole milliseconds");
    check("'a': { 'type': 'final'«, 'on': { 'e': 'a' }|» }", "e", "is over");
    check("'a': { 'on': { 'e': { 'in': '#m.«b|a»' } } }", "#m.b", "never holds");
}

#[test]
fn xstate_rules() {
    let check = |states: &str, place, message| check(&xstate(states), place, message);
    let parent = |own: &str, child: &str| {
        format!(
            "'a': {{ {own}, 'initial': 'x', 'states': {{ 'x': {{ {child} }}, 'y': {{}} }} }}, 'b': {{}}"
        )
    };
    let always = "'always': { 'guard': 'g', 'target': '#m.b' }";
    check(&parent(always, &format!("«{always}|»")), "always", "goes before");
    check(&parent("'always': { 'guard': 'g', 'target': '«.y|b»' }", ""), "always", "does nothing");
    check(&parent("'always': { 'guard': 'g'«|, 'target': 'b'» }", ""), "always", "leads nowhere");
    check(&parent("'after': { '9': 'b' }", "'after': { '«9|8»': 'y' }"), "9", "in a tie");
    check(
        "'a': { 'always': { 'guard': 'g', 'target': '«a|b»', 'reenter': true } }, 'b': {}",
        "always",
        "repeats",
    );
    check("'a': { 'always': 'b' }, 'b': { «'always': 'a'|» }", "always", "allow(endless)");
    check("'a': { 'on': { 'e': ['a'«, 'b'|»] } }, 'b': {}", "b", "allow(shadowed)");
}

#[test]
fn regions() {
    let region = |line: &str| {
        format!("{{ 'initial': 'x', 'states': {{ 'x': {{ 'on': {{ {line} }} }}, 'y': {{}} }} }}")
    };
    let check = |own: &str, left: &str, right: &str, message| {
        let states = format!("'l': {}, 'r': {}", region(left), region(right));
        let states =
            format!("'a': {{ {own} 'type': 'parallel', 'states': {{ {states} }} }}, 'b': {{}}");
        check(&xstate(&states), "e", message);
    };
    check("", "'e': 'y'", "'e': '«#m.b|y»'", "even after");
    check("", "'e': '«#m.b|y»'", "'e': { 'actions': 'f' }", "not tried");
    check("", "'e': { «'actions': 'f'|» }", "'e': { 'guard': 'g' }", "guard sees");
    check("«'entry': 'f',|»", "'e': '#m.a.r.y'", "", "only its regions");
}

#[test]
fn scxml_elements_and_attributes() {
    let check = |inside: &str, place, message| {
        check(&scxml(&format!("<state id='a'>{inside}</state><state id='b'/>")), place, message);
    };
    let entry = |content: &str| format!("<onentry>{content}</onentry>");
    check("<transition «next|event»='e' target='b'/>", "next", "not imported");
    check("<transition event='e' target='«c|b»'/>", "<transition", "names no state");
    check("<transition event='error«.execution|»'/>", "<transition", "no failure raises");
    check("<transition event='e' cond=\"In('b')« == x|»\"/>", "<transition", "cannot see");
    check("<x:include xmlns:x='«urn:x|http://www.qt.io/x»'/>", "<x:include", "not imported");
    check("<«invoke|onentry»/>", "<invoke", "runs no service");
    check("<state id='«b|c»'/>", "<state", "has this id");
    check(&entry("<send event='e' «target='#_parent'|»/>"), "<send", "cannot reach");
    check(&entry("<send event='e'>«<param name='p'/>|»</send>"), "<param", "not imported");
    check(&entry("<foreach><«raise|log»/></foreach>"), "<foreach", "cannot reach");
}

#[test]
fn scxml_rules() {
    let check = |states: &str, place, message| check(&scxml(states), place, message);
    let timed = |rest: &str| {
        format!(
            "<state id='a'><onentry><send id='t' event='e' delay='1s'/></onentry>\
             <transition event='e' target='a'/>{rest}</state>"
        )
    };
    let cancel = "<onexit><cancel sendid='t'/></onexit>";
    check(&timed(&format!("«|{cancel}»")), "<send", "all the same");
    check(
        &timed(&format!("{cancel}<transition event='f'>«<cancel sendid='t'/>|»</transition>")),
        "<send",
        "starts over",
    );
    check(
        "<state><onentry><send event='e'/>«<raise event='f'/>|»</onentry><transition event='e'/></state>",
        "<send",
        "in its turn",
    );
    check(
        "<parallel><transition event='«e|f»'><log/></transition>\
         <state><transition event='e'/></state><state/></parallel>",
        "<transition",
        "pass it on",
    );
    check(
        "<state id='a'><history id='h'/><state><transition event='e' target='«h|a»'/></state></state>",
        "<transition",
        "when it was last left",
    );
}
