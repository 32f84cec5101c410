//! The facts that the parser works out. Its messages are tested in `tests/ui`.

use proc_macro2::{Delimiter, Group, TokenStream, TokenTree};
use quote::quote;

use super::facts::{Code, Lint};
use super::tree::{Body, Duration, Input, Lost, Machine, Timer, Trigger};
use super::user_code::{SerdeKey, UserCode};
use crate::Verdict;
use crate::diagnostics::Diagnostics;
use crate::ids::AttrsId;

pub fn parse_tokens(input: TokenStream) -> (Machine, UserCode, Diagnostics) {
    let (mut user_code, mut diagnostics) = Default::default();
    let mut parser = super::Parser::new(&mut user_code, &mut diagnostics);
    let Ok(Input::Machine(root)) = super::parse(input, &mut parser) else { panic!("no machine") };
    let machine = crate::parts::splice(root, &[], parser).ok().unwrap();
    (machine, user_code, diagnostics)
}

fn parse(body: &str) -> (Machine, UserCode, Diagnostics) {
    parse_tokens(format!("machine Root {{ {body} }}").parse().unwrap())
}

fn block(code: &str) -> Code {
    match parse(&format!("update {{ {code} }}")).0.root.handlers.remove(0).body {
        Body::Block(block) => block,
        _ => panic!("`update` has a block"),
    }
}

fn timer(duration: &str) -> Timer {
    match parse(&format!("after {duration} => A;")).0.root.handlers.remove(0).trigger {
        Trigger::Timer(timer) => *timer,
        _ => panic!("`after` is a timer"),
    }
}

#[test]
fn only_what_cannot_change_is_constant() {
    use Duration::{Computed, Constant, Positive};
    for (source, expected) in [
        ("2.0", Positive),
        ("1_000u32", Positive),
        ("Duration::from_millis(5)", Positive),
        ("0", Constant),
        ("1e-60", Constant),
        ("2 * (T::DELAY + 1)", Constant),
        ("*LAZY", Computed),
        ("N", Computed),
        ("CONFIG.delay", Computed),
        ("roll(6)", Computed),
        ("x as T", Computed),
    ] {
        let chart = format!("machine Root {{ state A(N: u32) {{ after {source} => A(1); }} }}");
        let (machine, mut user_code, mut diagnostics) = parse_tokens(chart.parse().unwrap());
        let chart = crate::model::build(machine, &mut user_code, &mut diagnostics);
        assert_eq!(chart.lines[0].timer().unwrap().kind, expected, "{source}");
    }
}

#[test]
fn a_literal_duration_has_a_value() {
    for (source, expected) in [
        ("1_500u32", Some(1500.0)),
        ("0x10", Some(16.0)),
        ("(0.1f32)", Some(0.1)),
        ("Duration::from_secs(2)", Some(2.0)),
        ("std::time::Duration::from_millis(300)", Some(0.3)),
        ("Duration::from_micros(300_000)", Some(0.3)),
        ("Duration::from_nanos(300_000_000)", Some(0.3)),
        ("Duration::from_secs(2 * 60)", None),
        ("DELAY", None),
        ("2s", None),
    ] {
        assert_eq!(timer(source).value, expected, "{source}");
    }
}

#[test]
fn a_types_spelling_tells_what_it_can_be() {
    // Its name, its size, and whether it can be stored and can be time.
    for (source, expected) in [
        ("u32", (Some("u32"), Some(4), true, true)),
        ("bool", (Some("bool"), Some(1), true, false)),
        ("a::Event<'_, T>", (Some("Event"), None, false, false)),
        ("Box<dyn Fn(&u8)>", (Some("Box"), None, true, true)),
        ("str", (Some("str"), None, false, false)),
        ("dyn Trait", (None, None, false, false)),
        ("&'static str", (None, None, true, false)),
        ("(u8, &u8)", (None, None, false, false)),
        ("[u8]", (None, None, false, false)),
        ("[u8; A & B]", (None, None, true, false)),
        ("()", (None, None, true, false)),
    ] {
        let ty = parse(&format!("event {source};")).0.settings.event.unwrap();
        let found = (ty.name.as_deref(), ty.primitive_size, ty.can_be_stored, ty.may_be_time);
        assert_eq!(found, expected, "{source}");
    }
    let ty = parse("event Map<'a, [r#T; N]>;").0.settings.event.unwrap();
    assert_eq!(ty.words.all(), ["Map", "N", "T"]);
}

#[test]
fn two_different_types_for_one_setting_leave_it_unknown() {
    let (machine, user_code, _) = parse("event A; event B; time u32; time u32;");
    let (event, time) = (machine.settings.event.unwrap(), machine.settings.time.unwrap());
    assert!(event.is_unknown() && user_code.types[event.id].is_empty());
    assert_eq!(time.text, "u32");
}

#[test]
fn a_literal_queue_must_be_a_usize_above_zero() {
    let has_room = |room| parse(&format!("queue {room};")).0.settings.queue.unwrap().may_have_room;
    assert_eq!(["1", "0x10usize", "N", "1 - 1"].map(has_room), [true; 4]);
    assert_eq!(["0", "4u8", "2.0", "99999999999999999999"].map(has_room), [false; 4]);
}

#[test]
fn code_tells_which_words_it_may_change() {
    let code = block("a = b; *c += d * e; f(&mut g, h[i]); j.k(l..m); if n == *o {} *p = q >= r;");
    assert_eq!(code.changed_words.all(), ["a", "c", "f", "g", "h", "j", "p"]);
    assert_eq!(code.dereferenced_words.all(), ["c", "o", "p"]);
    assert!(code.words.has("m") && !code.words.has("k"));
    assert_eq!(block("goto!(A(*x, y.pop()))").changed_words.all(), ["y"]);
}

#[test]
fn a_word_from_another_macro_is_seen_through_its_group() {
    let word = TokenTree::from(Group::new(Delimiter::None, quote!(count)));
    let (machine, ..) = parse_tokens(quote!(machine Root { enter { *#word += 1; } }));
    let code = &machine.root.enters[0].block;
    assert!(code.changed_words.has("count") && code.dereferenced_words.has("count"));
}

#[test]
fn only_the_standard_macros_are_known() {
    for (source, expected) in [
        ("raise!(A); if !(a) { goto!(B) }", (false, false)),
        ("vec![1]; ::std::println!(); core::ptr::addr_of!(a);", (true, false)),
        ("defmt::println!();", (true, true)),
        ("my::goto!(A);", (true, true)),
        ("assert!(mine!());", (true, true)),
        ("goto!(A(mine!()))", (true, true)),
    ] {
        let code = block(source);
        assert_eq!((code.calls_macro, code.calls_unknown_macro), expected, "{source}");
    }
}

#[test]
fn macros_can_name_variables_inside_strings() {
    for (source, expected) in [
        (r#"format!("{a} {b:0c$.d$x} {{e}} {{{f}}} g {0} {:{<h$}")"#, "a b c d f h"),
        (r#"vec![(1, format!(r"\{नमस्ते}"))]"#, "नमस्ते"),
        (r#"dbg!(); "{a}""#, ""),
        (r#"mine!([" a,\nb {c}"]); "d""#, "a b c nb"),
    ] {
        assert_eq!(block(source).words.all().join(" "), expected, "{source}");
    }
}

#[test]
fn a_block_may_have_very_many_words() {
    let words: Vec<_> = (0..100_000).rev().map(|n| format!("w{n:06}")).collect();
    assert_eq!(block(&words.join(";")).words.all().len(), words.len());
}

#[test]
fn a_fault_says_how_much_was_lost() {
    for (body, in_state, in_machine) in [
        ("on A => B", Lost::Nothing, Lost::Nothing),
        ("on => B;", Lost::Code, Lost::Nothing),
        ("initial; on => B;", Lost::Declaration, Lost::Nothing),
        ("let;", Lost::Code, Lost::Declaration),
        ("state;", Lost::Declaration, Lost::Interface),
    ] {
        let machine = parse(body).0;
        assert_eq!((machine.root.lost, machine.lost), (in_state, in_machine), "{body}");
    }
}

#[test]
fn attributes_reach_the_side_table_only_if_they_hold_rust() {
    let (machine, user_code, diagnostics) = parse(
        r#"#[hsm(allow(self_history, dead_timer))] enter {}
           #[cfg_attr(a, cfg(b))] exit {}
           #[serde(skip, with = 1)] #[cfg_attr(a, serde(default))] pub(crate) let x: u8 = 0;"#,
    );
    assert!(diagnostics.list.is_empty());
    let (enter, field) = (&machine.root.enters[0].attrs, &machine.root.lets[0]);
    assert!(enter.id == AttrsId::default());
    assert!(enter.allowed == [Lint::SelfHistory, Lint::DeadTimer]);
    assert_eq!(machine.root.exits[0].attrs.cfg, ["any(not(all(a)), b)"]);

    let options: Vec<_> = field
        .serde
        .iter()
        .map(|option| (&*option.name, option.is_known, option.is_conditional))
        .collect();
    assert_eq!(options, [("skip", true, false), ("with", false, false), ("default", true, true)]);
    let code = &user_code.attrs[field.attrs.id];
    assert!(matches!(code.serde[2].key, Some(SerdeKey::Default(None))));
    assert_eq!(code.vis.to_string(), quote!(pub(crate)).to_string());
}

#[test]
fn states_may_have_georgian_names() {
    let chart = "machine მცველი { module guard; initial ლოდინი; \
                 state ლოდინი { after 1.0 => ბრძოლა; } state ბრძოლა; }";
    let reading = crate::read(chart.parse().unwrap(), &[]);
    assert!(matches!(reading.verdict, Verdict::Valid(_)));
}
