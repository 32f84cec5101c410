//! A lexer of nine leaves, whose events are bytes.

use peers::{boxed, hand, with_logos, with_regex_automata, with_statig};
use world::{Handle, NoCode};

use super::systems::{runs, systems};
use crate::inputs;
use crate::loops::OneMachine;
use crate::target::Bound::TimesAsFast;
use crate::target::Measure::Time;
use crate::target::Target;
use crate::workload::Workload;

pub fn all() -> Vec<Workload> {
    vec![
        bare(),
        bare_inlined(),
        Workload {
            targets: vec![Target::of("hsm-all", Time, TimesAsFast(2.0), "logos")],
            ..words(
                "lexer-words-short",
                "one action, at each word; short tokens",
                inputs::short_tokens,
            )
        },
        Workload {
            targets: vec![Target::of("hsm-all", Time, TimesAsFast(1.0), "logos")],
            ..words(
                "lexer-words-long",
                "one action, at each word; long comments",
                inputs::long_comments,
            )
        },
        tokens(
            "lexer-tokens-short",
            "an action for each kind of token; short tokens",
            inputs::short_tokens,
        ),
        tokens(
            "lexer-tokens-long",
            "an action for each kind of token; long comments",
            inputs::long_comments,
        ),
    ]
}

type Input = fn() -> &'static [u8];

fn bare() -> Workload {
    Workload {
        name: "bare-lexer",
        about: "a byte lexer without user code, random source text",
        systems: systems! {
            OneMachine, inputs::short_tokens, NoCode;
            "hand-match": hand::BareLexer,
            "hsm": charts::Lexer,
            "statig": with_statig::Lexer,
            "boxed": boxed::Lexer,
        },
        rivals: &["hand-match", "hsm"],
        left_out: vec![("hsmc", "its events must be an enum's variants")],
        targets: vec![Target::of_hsm(Time, TimesAsFast(2.0), "hand-match"), Target::OneByte],
    }
}

fn bare_inlined() -> Workload {
    Workload {
        name: "bare-lexer-inlined",
        about: "runs of bytes, no user code; short tokens",
        systems: runs! {
            inputs::short_tokens;
            "hand-match": hand::BareLexer::handle_each,
            "hand-table": hand::BareLexer::run_by_table,
            "hand-shifts": hand::BareLexer::run_by_shifts,
            "regex-search": with_regex_automata::Lexer::search,
            "regex-walk": with_regex_automata::Lexer::walk,
            "hsm": charts::Lexer::handle_each,
            "hsm-all": charts::handle_all_bare::<charts::Lexer, _>,
        },
        rivals: &["regex", "hand", "hsm"],
        left_out: Vec::new(),
        targets: vec![Target::of("hsm-all", Time, TimesAsFast(3.5), "regex")],
    }
}

fn words(name: &'static str, about: &'static str, input: Input) -> Workload {
    Workload {
        name,
        about,
        systems: runs! {
            input;
            "hand-match": hand::WordLexer::handle_each,
            "hand-table": hand::WordLexer::run_by_table,
            "hand-shifts": hand::WordLexer::run_by_shifts,
            "hand-scanner": hand::scan_words,
            "logos": with_logos::words,
            "hsm": charts::WordLexer::handle_each,
            "hsm-all": charts::handle_all::<charts::WordLexer, _, _>,
        },
        rivals: &["logos", "hand", "hsm"],
        left_out: Vec::new(),
        targets: Vec::new(),
    }
}

fn tokens(name: &'static str, about: &'static str, input: Input) -> Workload {
    Workload {
        name,
        about,
        systems: runs! {
            input;
            "hand-match": hand::TokenLexer::handle_each,
            "hand-table": hand::TokenLexer::run_by_table,
            "hand-scanner": hand::scan_tokens,
            "logos": with_logos::tokens,
            "hsm": charts::TokenLexer::handle_each,
            "hsm-all": charts::handle_all::<charts::TokenLexer, _, _>,
        },
        rivals: &["logos", "hand", "hsm"],
        left_out: vec![("hand-shifts", "marking each start would take over ten states")],
        targets: Vec::new(),
    }
}
