//! Mutated charts: the macro must answer each with Rust that parses, and without a panic.
//!
//! A longer run: `HSM_FUZZ_CHARTS=1000000 HSM_FUZZ_SEED=7 cargo test --release -p hsm-macros mutated`

use std::env;
use std::panic::{self, AssertUnwindSafe};

use fastrand::Rng;
use hsm_chart::Verdict;
use hsm_chart::syntax::user_code::{Piece, UserCode};
use hsm_chart::tokens::{is_op, is_word, stream};
use proc_macro2::{Delimiter, Group, TokenStream, TokenTree};
use quote::{ToTokens, quote};
use syn::parse::Parser;

use super::{charts_in, compile, compile_among, messages_in, read, relay_among, ui_cases};
use crate::compile_with;

/// Uses every part of the language, so that many mutants reach `plan` and `emit`.
const VALID: &str = r#"
    /// A hero.
    #[derive(Clone, Debug, PartialEq, Eq, Hash)]
    #[hsm(allow(unreachable, shadowed, endless), state_derive(serde::Serialize))]
    pub machine Hero<'a, T: Clone, const N: usize>(pub name: &'a str, gear: T) where T: Sized {
        context cx: World<'_>; event Event; time u32; queue N; module states;
        #[cfg(test)] trace(step, event) { cx.log(step, event); }
        initial Live(1) at (Run, Aim) if cx.ready() do { raise!(Event::Go); }
        initial Menu;
        let deaths: u8 = 0;
        first on Hit { damage } if *damage > 9 => Dead;
        state Menu { on Go => Live(2) at deep history; on _ => defer; every cx.roll() => {} }
        parallel Live(pub lives: u8) {
            enter(from) { cx.seen(from); } exit(to) { return; }
            done => Menu do { *deaths += 1; }
            state Legs {
                initial history; initial Walk;
                when cx.fast() => Run; always if is_in!(Aim) || is_in!(Busy) => Walk;
                state Walk { update(dt) { if elapsed!() > dt { goto!(Jump(Vec::new())) } } }
                state Run { after 2 => within Legs at Walk; on e @ (Go | Sees(_)) => { pass!() } }
                state Jump(path: Vec<u8>) {
                    resume if path.is_empty(); initial Up;
                    state Up { let height: f32 = 0.0; after 1 => Down; }
                    final Down;
                    done if cx.low() => Rest;
                }
                final Rest;
            }
            state Arms {
                initial deep history; initial Aim;
                state Aim { tag Busy, Loud; #[cfg(test)] when let Some(x) = cx.near() => Fire(x) do { cx.shot(x); } }
                final Fire(at: u32);
            }
        }
        final Dead;
    }"#;

const WORDS: &str = r#"
    machine state parallel final initial let tag enter exit resume first on update when after every always done
    context event time queue module trace defer within at history deep do if pub where goto pass raise is_in
    elapsed return await async move fn dyn impl self Self super crate r#type _ __ ALL Hero Live Legs Walk Dead
    怪物 İ ǅ u8 str 0 2s 1e999 b'a' 256 "{x}" 'a ; , : :: . .. ..= = => -> < > | || & ! ? @ # $ - () [] {}"#;

fn setting(name: &str, default: u64) -> u64 {
    env::var(name).map_or(default, |value| value.parse().unwrap())
}

fn count(tokens: &[TokenTree]) -> usize {
    tokens.iter().map(|token| 1 + inside(token).map_or(0, |inner| count(&inner))).sum()
}

fn inside(token: &TokenTree) -> Option<Vec<TokenTree>> {
    let TokenTree::Group(group) = token else { return None };
    Some(group.stream().into_iter().collect())
}

/// Calls `edit` with the list that holds the `nth` token, counted through all groups, and its index.
fn edit_at(
    tokens: &mut Vec<TokenTree>,
    mut nth: usize,
    edit: &mut dyn FnMut(&mut Vec<TokenTree>, usize),
) {
    for index in 0..tokens.len() {
        if nth == 0 {
            return edit(tokens, index);
        }
        nth -= 1;
        let (Some(mut inner), TokenTree::Group(group)) = (inside(&tokens[index]), &tokens[index])
        else {
            continue;
        };
        let size = count(&inner);
        if nth < size {
            edit_at(&mut inner, nth, edit);
            tokens[index] = Group::new(group.delimiter(), inner.into_iter().collect()).into();
            return;
        }
        nth -= size;
    }
}

/// From the start of the line that holds `index`, to its end.
fn line_round(tokens: &[TokenTree], index: usize) -> std::ops::Range<usize> {
    let ends = |&index: &usize| {
        let is_block = matches!(&tokens[index], TokenTree::Group(group) if group.delimiter() == Delimiter::Brace);
        let goes_on = is_op(&tokens[index + 1..], "=>") || is_word(&tokens[index + 1..], "if");
        is_op(&tokens[index..], ";") || (is_block && !goes_on)
    };
    let after = |end: usize| end + 1;
    (0..index).rfind(ends).map_or(0, after)
        ..(index..tokens.len()).find(ends).map_or(tokens.len(), after)
}

fn mutate(chart: &mut Vec<TokenTree>, rng: &mut Rng) {
    let Some([from, to]) =
        (!chart.is_empty()).then(|| count(chart)).map(|all| [rng.usize(..all), rng.usize(..all)])
    else {
        return;
    };
    let (mut token, mut line) = (Vec::new(), Vec::new());
    edit_at(chart, from, &mut |tokens, index| {
        (token, line) =
            (tokens[index..=index].to_vec(), tokens[line_round(tokens, index)].to_vec());
    });
    let words: Vec<_> = WORDS.split_whitespace().collect();
    let word: TokenStream = words[rng.usize(..words.len())].parse().unwrap();
    edit_at(chart, to, &mut |tokens, index| {
        let (own_line, end) = (line_round(tokens, index), rng.usize(index..tokens.len()) + 1);
        let wrap = |delimiter| {
            vec![Group::new(delimiter, tokens[index..end].iter().cloned().collect()).into()]
        };
        let (range, new) = match rng.u8(..12) {
            0 => (index..index + 1, Vec::new()),
            1 => (index..end, Vec::new()),
            2 => (index..index, word.clone().into_iter().collect()),
            3 => (index..index + 1, word.clone().into_iter().collect()),
            4 => (index..index + 1, token.clone()),
            5 => (index..end, wrap(Delimiter::None)),
            6 => (
                index..end,
                wrap(if rng.bool() { Delimiter::Brace } else { Delimiter::Parenthesis }),
            ),
            7 => (index..index + 1, inside(&tokens[index]).unwrap_or_default()),
            8 => (own_line, Vec::new()),
            9 => (own_line, line.clone()),
            _ => (own_line.start..own_line.start, line.clone()),
        };
        tokens.splice(range, new);
    });
}

/// Whether each piece of user code parses on its own. The macro leaves the rest for rustc to report.
fn is_rust(user_code: &UserCode, is_for_editor: bool) -> bool {
    fn written(pieces: &[Piece], is_for_editor: bool) -> TokenStream {
        let tokens = |pieces: &[Piece]| written(pieces, is_for_editor);
        let each = |piece: &Piece| match piece {
            Piece::Token(token) => quote!(#token),
            Piece::Group { delimiter, pieces, .. } => {
                Group::new(*delimiter, tokens(pieces)).into_token_stream()
            }
            Piece::Raise { event, .. } => {
                let event = tokens(event);
                quote!({ let _ = #event; })
            }
            Piece::Goto { .. } | Piece::Pass(_) => quote!({
                break;
            }),
            Piece::Return(_) => quote!(return),
            Piece::Try(token) => quote!(#token),
            Piece::Await(tokens) => stream(tokens),
            Piece::Unfinished(pieces) if is_for_editor => tokens(pieces),
            Piece::Faulty | Piece::Unfinished(_) => quote!(hsm::faulty::<T>()),
            _ => quote!((value)),
        };
        pieces.iter().map(each).collect()
    }
    let is_pattern = |tokens| syn::Pat::parse_multi_with_leading_vert.parse2(tokens).is_ok();
    let mut attrs = user_code.attrs.iter().flat_map(|attrs| &attrs.forwarded);
    user_code.code.iter().all(|code| syn::parse2::<syn::Expr>(written(code, is_for_editor)).is_ok())
        && user_code.patterns.iter().all(|pattern| is_pattern(stream(&pattern.written)))
        && attrs.all(|attr| syn::parse2::<syn::Meta>(stream(&attr.tokens)).is_ok())
        && syn::parse2::<syn::File>(user_code.stray_items.clone()).is_ok()
}

#[test]
fn mutated_charts_give_rust_and_never_panic() {
    let valid: TokenStream = VALID.parse().unwrap();
    assert_eq!(messages_in(compile(valid.clone())), [""; 0]);
    let faulty: Vec<_> = ui_cases().iter().flat_map(|path| charts_in(&read(path))).collect();
    let verdict = |chart: &TokenStream| hsm_chart::read(chart.clone(), &[]).verdict;
    let is_part = |chart: &TokenStream| matches!(verdict(chart), Verdict::Part(..));
    let parts: Vec<_> = faulty.iter().filter(|chart| is_part(chart)).cloned().collect();
    let hosts: Vec<_> =
        faulty.iter().filter(|it| matches!(verdict(it), Verdict::Incomplete(_))).collect();
    let (charts, mut accepted, mut parsed) = (setting("HSM_FUZZ_CHARTS", 600), 0, 0);
    let mut rng = Rng::with_seed(setting("HSM_FUZZ_SEED", 1));
    for _ in 0..charts {
        let seed = if rng.u8(..3) == 0 { &valid } else { &faulty[rng.usize(..faulty.len())] };
        let mut chart = seed.clone().into_iter().collect();
        for _ in 0..rng.usize(1..=4) {
            mutate(&mut chart, &mut rng);
        }
        let chart: TokenStream = chart.into_iter().collect();
        // A mutated part comes before its original, for the machines that use it.
        let among = [std::slice::from_ref(&chart), &parts].concat();
        let output = panic::catch_unwind(AssertUnwindSafe(|| {
            if is_part(&chart) {
                hosts.iter().for_each(|host| drop(compile_among(host, &among)));
            }
            let relay = relay_among(&chart, &among);
            (compile_with(&relay, false), compile_with(&relay, true))
        }));
        let (output, for_editor) =
            output.unwrap_or_else(|_| panic!("the macro panicked on: {chart}"));
        assert!(!output.is_empty(), "neither a machine nor an error for: {chart}");
        let user_code = hsm_chart::read(chart.clone(), &[]).user_code;
        for (output, is_for_editor) in [(&output, false), (&for_editor, true)] {
            if is_rust(&user_code, is_for_editor) {
                if let Err(error) = syn::parse2::<syn::File>(output.clone()) {
                    panic!("the output does not parse, {error}, for: {chart}");
                }
                parsed += 1;
            }
        }
        accepted += u64::from(messages_in(output).is_empty());
    }
    println!("{accepted} of {charts} mutants passed the checks");
    assert!(parsed > charts, "most of the outputs, two for each mutant, must be parsed");
    assert!(0 < accepted && accepted < charts, "mutants must reach both `emit` and its fallback");
}
