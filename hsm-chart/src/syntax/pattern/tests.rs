use proc_macro2::{Group, TokenStream, TokenTree};

use super::{Cover, Matches, Pattern, condition_bindings};
use crate::syntax::facts::Binding;
use crate::syntax::user_code::{PatternCode, Piece};
use crate::tokens::{list, text_of};

fn tokens(source: &str) -> TokenStream {
    source.parse().unwrap()
}

fn read<T>(event: &str, pattern: &str, look: impl Fn(&Pattern, &PatternCode) -> T) -> T {
    let input = tokens(&format!("machine Root {{ event {event}; on {pattern} => {{}} }}"));
    let (machine, mut code, mut diagnostics) = crate::syntax::tests::parse_tokens(input);
    let chart = crate::model::build(machine, &mut code, &mut diagnostics);
    let pattern = chart.lines[0].pattern.as_ref().unwrap();
    assert_eq!(pattern.is_faulty, diagnostics.has_errors());
    look(pattern, &code.patterns[pattern.id])
}

/// With `a::Ev` as the event type.
fn printed(pieces: &[Piece]) -> TokenStream {
    let print = |piece: &Piece| match piece {
        Piece::Token(token) => token.clone().into(),
        Piece::Group { delimiter, pieces, .. } => {
            TokenTree::from(Group::new(*delimiter, printed(pieces))).into()
        }
        Piece::EventType(_) => tokens("a::Ev"),
        _ => panic!("a pattern has no forms"),
    };
    pieces.iter().map(print).collect()
}

/// A `!` follows those that are certain.
fn shown(bindings: &[Binding]) -> String {
    let show = |binding: &Binding| {
        format!("{}{}", binding.name, if binding.is_certain { "!" } else { "" })
    };
    bindings.iter().map(show).collect::<Vec<_>>().join(", ")
}

#[test]
fn only_variants_get_the_event_path() {
    for (written, meant) in [
        ("Hit", "a::Ev::Hit { .. }"),
        ("e @ (Hit { damage } | Sees(_))", "e @ (a::Ev::Hit { damage } | a::Ev::Sees(_))"),
        (
            "Ev { x } | Key::Up | LOW..=HIGH | &MAX | true",
            "Ev { x } | Key::Up | LOW..=HIGH | &MAX | true",
        ),
    ] {
        let text = read("a::Ev<'_>", written, |_, code| text_of(&list(printed(&code.rust))));
        assert_eq!(text, meant);
    }
}

#[test]
fn each_variant_has_a_pattern_for_all_its_events() {
    let written = "Hit | Sees(1) | _ | a::Ev::At { x } | a::Ev::Stop | a::Ev::ANY";
    let variants = read("a::Ev", written, |_, code| {
        code.variants.iter().map(|whole| text_of(&list(printed(whole)))).collect::<Vec<_>>()
    });
    let meant = ["a::Ev::Hit { .. }", "a::Ev::Sees(..)", "", "a::Ev::At { .. }", "a::Ev::Stop", ""];
    assert_eq!(variants, meant);
}

#[test]
fn a_payload_covers_its_variant_only_if_it_cannot_fail() {
    for (written, cover) in [
        ("Hit(..)", Cover::All),
        ("Ev::Hit", Cover::All),
        ("Hit { a, b: (_, ref c), .. }", Cover::AllByBinding),
        ("Hit(None)", Cover::Part),
        ("Hit { a: 1 }", Cover::Part),
        ("Hit(true)", Cover::Part),
    ] {
        assert_eq!(read("Ev", written, |it, _| it.alternatives[0].cover), cover, "{written}");
    }
}

#[test]
fn only_what_rustc_need_not_check_counts_as_bytes() {
    let bytes = |written| {
        read("u8", written, |pattern, _| match pattern.alternatives[0].matches {
            Matches::Bytes(low, high) => Some((low, high)),
            _ => None,
        })
    };
    let fitting = ["b'0'..=b'9'", "7u8", "..10", "(250..)"];
    assert_eq!(fitting.map(bytes), [(48, 57), (7, 7), (0, 9), (250, 255)].map(Some));
    for written in ["256", "0..256", "1..1", "-0", "7u16", "'a'", "(5..=)", "0..=u8::MAX", "&1"] {
        assert_eq!(bytes(written), None, "{written}");
    }
}

#[test]
fn every_lone_name_may_be_a_binding() {
    for (written, bound) in [
        ("Hit(HP, Foe, 上, x, r#type)", "HP, Foe, 上, x, type"),
        ("e @ Hit(ref a, mut b, ref mut c, &mut d, _f)", "e!, a!, b!, c!, d, _f!"),
        ("At { x, mut y, z: w, #[cfg(a)] v, .. }", "x!, y!, w, v!"),
        ("Hit(x, A(y) | B(y)) | Sees(x, y)", "x, y"),
        ("Hit(X, X, [first, rest @ ..])", "X, X, first, rest!"),
        ("Hit(pair!(a => B; m::C, f(mut d), E::<F, G, H>))", "a, B, d!"),
        ("Hit(true, false, _, None, a::B, low..=HIGH, Ev)", ""),
        ("Hit(x), Sees", "x"),
        ("Hit | Ev", ""),
        ("&LIMIT", "LIMIT"),
    ] {
        assert_eq!(read("Ev", written, |pattern, _| shown(&pattern.bindings)), bound, "{written}");
    }
}

#[test]
fn finds_what_a_let_chain_binds() {
    let source = "x > y && let Some(m::P { a, b: ref c, d: e @ 1..=u8::MAX, .. }) = f(g) \
                  && let [mut h, None, _] = if let Ok(i) = j { k } else { l }";
    assert_eq!(shown(&condition_bindings(&list(tokens(source)))), "a!, c!, e!, h!");
}

#[test]
fn a_condition_may_bind_any_name_but_the_standard_unit_values() {
    let source = "let Idle = a && let (Pending, Unbounded, PhantomData, Foe) = b && let 上 = c";
    assert_eq!(shown(&condition_bindings(&list(tokens(source)))), "Idle, Foe, 上");
}
