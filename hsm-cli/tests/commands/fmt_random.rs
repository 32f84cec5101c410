//! Formats the random charts, with their white space scrambled and comments put between any tokens.
//! `HSM_SEED` and `HSM_CHARTS` choose others.

use fastrand::Rng;
use hsm_cli::fmt::format_text;
use hsm_model::{generate, source};
use proc_macro2::{Delimiter, Spacing, TokenStream, TokenTree};

const BEFORE: &str = "\u{feff}// é \t\nfn  f( ) { }\n";
const AFTER: &str = "  \n\n\nstruct  S ;";

fn seeds() -> std::ops::Range<u64> {
    let setting = |name, default| std::env::var(name).map_or(default, |it| it.parse().unwrap());
    setting("HSM_SEED", 0)..setting("HSM_SEED", 0) + setting("HSM_CHARTS", 10)
}

fn charts(seed: u64) -> Vec<String> {
    let chart = generate(seed);
    [source::parts(&chart), vec![source::machine(&chart)]].concat()
}

fn in_a_file(charts: &[String]) -> String {
    let calls: Vec<_> = charts.iter().map(|chart| format!("hsm::hsm! {{{chart}}}")).collect();
    format!("{BEFORE}{}{AFTER}", calls.join("\n"))
}

fn is_one_word(text: &str) -> bool {
    let operators = ":: => -> == != <= >= && || << .. ..= += -= *= /= %= ^= &= |=";
    text.starts_with('\'') || operators.split(' ').any(|operator| operator == text)
}

/// Operators such as `=>` come whole.
fn words(tokens: TokenStream) -> Vec<String> {
    let (mut all, mut is_joined) = (Vec::<String>::new(), false);
    for token in tokens {
        match (&token, all.last_mut()) {
            (TokenTree::Group(group), _) => {
                let (open, close) = match group.delimiter() {
                    Delimiter::Brace => ("{", "}"),
                    Delimiter::Bracket => ("[", "]"),
                    _ => ("(", ")"),
                };
                all.extend([vec![open.into()], words(group.stream()), vec![close.into()]].concat());
            }
            (_, Some(last)) if is_joined && is_one_word(&format!("{last}{token}")) => {
                *last += &token.to_string();
            }
            _ => all.push(token.to_string()),
        }
        is_joined = matches!(token, TokenTree::Punct(it) if it.spacing() == Spacing::Joint);
    }
    all
}

/// One gap in `rarity` gets a comment.
fn scramble(chart: &str, gaps: &[&str], rarity: u32, rng: &mut Rng) -> String {
    let mut text = String::new();
    for word in words(chart.parse().unwrap()).into_iter().chain([String::new()]) {
        text += rng.choice(gaps).unwrap();
        while rng.u32(..rarity) == 0 {
            let comments = ["// {#,\n", "/* }#; */", "/* \"#\n\t /* é */ */", "\n//#  x\n\n"];
            text += &rng.choice(comments).unwrap().replace('#', &rng.u32(..).to_string());
            text += rng.choice(gaps).unwrap();
        }
        text += &word;
    }
    text
}

#[track_caller]
fn format(text: &str, seed: u64) -> String {
    format_text(text).unwrap_or_else(|error| panic!("seed {seed}:\n{text}\n{error}"))
}

#[test]
fn only_white_space_in_the_macro_changes_and_only_once() {
    for seed in seeds() {
        let rng = &mut Rng::with_seed(seed);
        let rarity = rng.choice([4, 30, 300]).unwrap();
        let gaps = [" ", " ", " ", " ", "  ", "\t", "\n", "\n\n\n   ", " \n\t"];
        let gaps = &gaps[..rng.usize(5..=gaps.len())];
        let charts: Vec<_> =
            charts(seed).iter().map(|it| scramble(it, gaps, rarity, rng)).collect();
        let ending = rng.choice(["\n", "\r\n"]).unwrap();
        let text = in_a_file(&charts).replace('\n', ending);

        let formatted = format(&text, seed);
        let visible = |text: &str| text.split_whitespace().collect::<String>();
        assert_eq!(visible(&formatted), visible(&text), "seed {seed}");
        assert_eq!(words(formatted.parse().unwrap()), words(text.parse().unwrap()), "seed {seed}");
        assert!(formatted.starts_with(&BEFORE.replace('\n', ending)), "seed {seed}");
        assert!(formatted.ends_with(&AFTER.replace('\n', ending)), "seed {seed}");
        assert_eq!(formatted.matches(ending).count(), formatted.matches('\n').count());
        assert_eq!(format(&formatted, seed), formatted, "seed {seed}");
    }
}

/// A formatter that did nothing would pass the test above.
#[test]
fn spaces_and_indents_make_no_difference() {
    for seed in seeds() {
        let rng = &mut Rng::with_seed(seed);
        let mut scrambled = |gaps: &[&str]| {
            let charts = charts(seed).into_iter().map(|it| scramble(&it, gaps, u32::MAX, rng));
            format(&in_a_file(&charts.collect::<Vec<_>>()), seed)
        };
        assert_eq!(scrambled(&[" "]), scrambled(&[" ", "   ", "\t"]), "seed {seed}");
        assert_eq!(scrambled(&["\n"]), scrambled(&["\n", " \n\t", "\n     "]), "seed {seed}");
    }
}
