//! What is offered at the cursor.

use serde_json::json;

use crate::client::ask;
use crate::game::{at, edited};

/// The names alone, without any arguments.
fn offers(text: &str) -> Vec<String> {
    let answer = ask(text, "textDocument/completion", json!({})).unwrap();
    let items = answer["items"].as_array().into_iter().flatten();
    let name = |label: &str| label.split([' ', '(', ':']).next().unwrap().to_owned();
    items.map(|item| name(item["label"].as_str().unwrap())).collect()
}

/// Each line is put into a state, and at its cursor all these names must be offered, and none of ours.
fn assert_offers(state: &str, lines: &[&str], names: &[&str]) {
    let failed = lines.iter().filter_map(|line| {
        let offers = offers(&edited(&format!("// more in {state}"), line));
        let has_all = names.iter().all(|&name| offers.iter().any(|offer| offer == name));
        let ours: Vec<_> = offers.iter().filter(|offer| offer.starts_with("__")).collect();
        (!has_all || !ours.is_empty())
            .then(|| format!("{line}: {} offers, with {ours:?}", offers.len()))
    });
    assert_eq!(failed.collect::<Vec<_>>(), [""; 0]);
}

#[test]
#[ignore = "needs rust-analyzer"]
fn the_context_completes_in_every_kind_of_code() {
    let lines = [
        "when cx.$ => Fight;",
        "when cx.is_$ => Fight;",
        "when cx.hp > 1 && cx.$ => Fight;",
        "when cx.is_near() for cx.$ => Fight;",
        "on Heard(_) if cx.$ => Fight;",
        "on Heard(_) => Chase(cx.$);",
        "on Heard(_) => Fight do { cx.$ }",
        "on Heard(_) => { goto!(Chase(cx.$)) }",
        "on Heard(_) => buffer cx.$;",
        "on Heard(_) => best { cx.$ => Fight };",
        "after cx.$ => Fight;",
        "every cx.$ => {}",
        "cooldown cx.$;",
        "let left: u32 = cx.$;",
        "enter { cx.$ }",
        "update(dt) { if cx.$ {} }",
    ];
    assert_offers("Idle", &lines, &["hp", "is_near"]);
}

#[test]
#[ignore = "needs rust-analyzer"]
fn the_context_completes_on_a_line_that_is_not_finished() {
    let lines = [
        "when cx.$",
        "when cx.is_$",
        "when cx.$\n on Heard(_) => Fight;",
        "when cx.$\n after 2.0 => Fight;",
        "when cx.$\n state Inner;",
        "on Heard(_) if cx.$",
        "on Heard(_) if cx.$ =>",
        "on Heard(_) => Chase(cx.$)",
        "after cx.$",
        "every cx.$\n enter {}",
        "let left: u32 = cx.$",
        "let left: u32 = cx.$\n enter {}",
        "let left: u32 = cx.$\n on Heard(_) => Fight;",
        "when cx.$\n pub let left: u32 = 1;",
        "on Heard(_) => best { cx.$ };",
        "on Heard(_) => best { 1 => Fight, cx.h$ };",
    ];
    assert_offers("Idle", &lines, &["hp", "is_near"]);
}

#[test]
#[ignore = "needs rust-analyzer"]
fn data_and_bindings_complete() {
    let lines = [
        "exit { $ }",
        "when s$ => Fight;",
        "when s$",
        "on Sees => { raise!(Event::Sees); if is_in!(Busy) { pass!() } $ }",
    ];
    assert_offers("Chase", &lines, &["cx", "steps", "target"]);
    assert_offers("Chase", &["on Heard(level) if l$ => Fight;"], &["level"]);
    assert_offers("Chase", &["on Hit { damage } if *da$", "on Hit { $ }"], &["damage"]);
    let lines =
        ["on Heard(level) if level.$", "when let Some(low) = cx.hp.checked_sub(1) for low.$"];
    assert_offers("Chase", &lines, &["count_ones"]);
    assert_offers("Chase", &["on Sees => Chase(move ta$);"], &["target"]);
    assert_offers("Chase", &["update(dt) { dt.$ }"], &["sqrt"]);
}

#[test]
#[ignore = "needs rust-analyzer"]
fn a_path_completes_before_a_letter_is_typed() {
    let lines = [
        "after f32::$ => Fight;",
        "after f32::$",
        "after f32::$\n on Heard(_) => Fight;",
        "when cx.hp == u32::$ => Fight;",
        "on Heard(_) => Chase(u32::$);",
        "let left: u32 = u32::$;",
    ];
    assert_offers("Idle", &lines, &["MAX"]);
    assert_offers("Idle", &["enter { raise!(Event::$); }"], &["Sees"]);
}

#[test]
#[ignore = "needs rust-analyzer"]
fn states_complete_wherever_one_is_named() {
    let lines = [
        "on Heard(_) => $;",
        "on Heard(_) => $",
        "on Heard(_) => Fi$;",
        "on Heard(_) => Fi$\n after 2.0 => Fight;",
        "on Heard(_) => push $;",
        "on Heard(_) => within $;",
        "on Heard(_) => Fight at $;",
        "on Heard(_) => best { 1 => $ };",
        "on Heard(_) => { goto!($) }",
        "on Heard(_) => { goto!(Fi$) }",
        "when is_in!($) => Fight;",
        "when is_in!(Fi$)",
        "initial $;",
        "initial Sw$",
    ];
    assert_offers("Idle", &lines, &["Fight", "Swing", "AsideEarly"]);
    assert_offers("Idle", &["when is_in!($) => Fight;"], &["Busy"]);
    let lines = ["on Heard(_) => $\n state Outer { initial Inner; state Inner; }"];
    assert_offers("Idle", &lines, &["Fight", "Outer", "Inner"]);
    let offers = offers(&edited("=> Fight at Swing", "=> $"));
    assert!(
        !offers.iter().any(|offer| ["World", "Busy", "cx", "ALL"].contains(&offer.as_str())),
        "{offers:?}"
    );
}

#[test]
#[ignore = "needs rust-analyzer"]
fn states_complete_inside_a_part_and_inside_a_function() {
    assert!(offers(&edited("is_in!(Dark)", "is_in!(O$)")).contains(&"Off".into()));
    assert!(offers(&edited("after N => On", "after N => $")).contains(&"On".into()));
    assert!(offers(&edited("after 1.0 => Late", "after 1.0 => $")).contains(&"Early".into()));
}

#[test]
#[ignore = "needs rust-analyzer"]
fn events_complete_after_on() {
    let lines = [
        "on $",
        "on H$",
        "on $ => Fight;",
        "on He$ => Fight;",
        "first on $",
        "on Sees | $ => Fight;",
        "on $\n after 2.0 => Fight;",
        "on Event::$",
        "on any @ $",
        "on any @ (Sees | $) => Fight;",
    ];
    assert_offers("Idle", &lines, &["Sees", "Hit", "Heard"]);
}

#[test]
#[ignore = "needs rust-analyzer"]
fn errors_complete_after_catch() {
    for line in ["catch $", "catch An$ => Fight;"] {
        let offers = offers(&edited("event Event;", &format!("event Event; error Mood; {line}")));
        assert!(offers.contains(&"Angry".into()) && !offers.contains(&"Sees".into()), "{offers:?}");
    }
}

#[test]
#[ignore = "needs rust-analyzer"]
fn generated_names_are_not_offered() {
    for (piece, name) in [
        ("guard.$update", "handle"),
        ("Guard::$new", "CHART"),
        ("= $Guard::new", "World"),
        ("guard::$State::Idle", "tree"),
        ("event $Event", "Mood"),
    ] {
        let offers = offers(&at(piece));
        assert!(offers.contains(&name.into()), "{piece}: {offers:?}");
        assert!(!offers.iter().any(|offer| offer.starts_with("__")), "{piece}: {offers:?}");
    }
}
