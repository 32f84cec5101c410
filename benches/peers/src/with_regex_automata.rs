//! The lexer without user code as a dense DFA, with a pattern for the texts that end in each leaf.
//!
//! The patterns match only at the end, so no search stops on the way. The DFA is minimised and has no
//! byte classes, and it is built before the clock starts.

use std::sync::LazyLock;

use regex_automata::dfa::{Automaton, StartKind, dense};
use regex_automata::util::{start, syntax};
use regex_automata::{Anchored, Input, PatternID};
use world::{Machine, NoCode};

type Dfa = dense::DFA<Vec<u32>>;

#[derive(Clone, Copy, Debug)]
enum Leaf {
    Space,
    Symbol,
    Word,
    Integer,
    Fraction,
    Slash,
    Plain,
    Escape,
    Comment,
}

/// A regex could split `ab1` into three tokens. So the text is cut only after a space or a symbol,
/// or the end of a string or comment, where nothing that follows can join what came before.
fn patterns() -> [(Leaf, String); 9] {
    let (integer, fraction) = ("[0-9]+", r"[0-9]+\.[0-9]*");
    let word = format!("({integer}|{fraction})?[a-z_][a-z0-9_]*");
    let atom = format!("({integer}|{fraction}|{word})");
    let lead = format!("/?({atom}/)*");
    let slash = format!("(/|/?({atom}/)+)");
    let code = format!("{lead}{atom}?");
    let text = format!(r#"{code}"([^"\\]|\\.)*"#);
    let comment = format!(r"{slash}/[^\n]*");
    let space = format!(r#"({code}[ \n]|{text}"|{comment}\n)"#);
    let symbol = format!(r#"({code}[^a-z0-9_"/. \n]|{lead}({fraction}|{word})?\.)"#);
    let cuts = format!("({space}|{symbol})*");
    [
        (Leaf::Space, format!("({cuts}{space})?")),
        (Leaf::Symbol, format!("{cuts}{symbol}")),
        (Leaf::Word, format!("{cuts}{lead}{word}")),
        (Leaf::Integer, format!("{cuts}{lead}{integer}")),
        (Leaf::Fraction, format!("{cuts}{lead}{fraction}")),
        (Leaf::Slash, format!("{cuts}{slash}")),
        (Leaf::Plain, format!("{cuts}{text}")),
        (Leaf::Escape, format!(r"{cuts}{text}\\")),
        (Leaf::Comment, format!("{cuts}{comment}")),
    ]
}

static AUTOMATON: LazyLock<(Dfa, [Leaf; 9])> = LazyLock::new(|| {
    let patterns = patterns();
    let config =
        dense::Config::new().start_kind(StartKind::Anchored).minimize(true).byte_classes(false);
    let dfa = dense::Builder::new()
        .configure(config)
        .syntax(syntax::Config::new().unicode(false).utf8(false).dot_matches_new_line(true))
        .build_many(&patterns.each_ref().map(|(_, pattern)| format!(r"{pattern}\z")));
    (dfa.expect("the patterns are valid"), patterns.map(|(leaf, _)| leaf))
});

/// Each run starts afresh. It holds the pattern that the last one matched.
pub struct Lexer(PatternID);

impl Machine for Lexer {
    type Context = NoCode;

    fn start(_: &mut NoCode) -> Self {
        LazyLock::force(&AUTOMATON);
        Self(PatternID::ZERO)
    }

    fn checksum(&self, cx: &NoCode) -> u64 {
        world::checksum_with_leaf(cx, AUTOMATON.1[self.0])
    }
}

impl Lexer {
    /// The library's own loop, which is unrolled and leaps through comments and strings.
    pub fn search(&mut self, _: &mut NoCode, bytes: &[u8]) {
        let found = AUTOMATON.0.try_search_fwd(&Input::new(bytes).anchored(Anchored::Yes));
        self.0 = found.ok().flatten().expect("every text ends in a leaf").pattern();
    }

    /// A loop that tests nothing on the way.
    pub fn walk(&mut self, _: &mut NoCode, bytes: &[u8]) {
        let dfa = &AUTOMATON.0;
        let start = dfa.start_state(&start::Config::new().anchored(Anchored::Yes));
        let start = start.expect("the DFA is anchored");
        let end = bytes.iter().fold(start, |state, &byte| dfa.next_state(state, byte));
        self.0 = dfa.match_pattern(dfa.next_eoi_state(end), 0);
    }
}
