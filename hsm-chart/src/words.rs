//! The words that Rust and the chart language keep for themselves, and questions about spelling.

/// Spells each word once. The parser matches on these enums, so rustc asks for a new word's arm.
macro_rules! keywords {
    ($($(#[$doc:meta])* $name:ident { $($variant:ident = $word:literal,)* })*) => {$(
        $(#[$doc])*
        #[derive(Clone, Copy, PartialEq, Eq)]
        pub enum $name {
            $($variant,)*
        }

        impl $name {
            pub const WORDS: &[&str] = &[$($word),*];

            pub fn named(word: &str) -> Option<Self> {
                match word {
                    $($word => Some(Self::$variant),)*
                    _ => None,
                }
            }

            pub const fn word(self) -> &'static str {
                Self::WORDS[self as usize]
            }
        }
    )*};
}

keywords! {
    /// What starts a line in the body of a state.
    Item {
        State = "state",
        Parallel = "parallel",
        Final = "final",
        Initial = "initial",
        Let = "let",
        Tag = "tag",
        Enter = "enter",
        Exit = "exit",
        Suspend = "suspend",
        Wake = "wake",
        Resume = "resume",
        Cooldown = "cooldown",
        First = "first",
        On = "on",
        Update = "update",
        When = "when",
        After = "after",
        Every = "every",
        Timer = "timer",
        Always = "always",
        Done = "done",
        Catch = "catch",
        Include = "include",
    }

    /// What starts a line that holds for the whole machine.
    Setting {
        Context = "context",
        Event = "event",
        Time = "time",
        Error = "error",
        Queue = "queue",
        Overflow = "overflow",
        Module = "module",
        Trace = "trace",
    }

    /// What user code writes like a macro, and the compiler expands.
    Form {
        Goto = "goto",
        Pass = "pass",
        Raise = "raise",
        IsIn = "is_in",
        Elapsed = "elapsed",
    }
}

/// In any edition from 2021 on. Sorted.
const RUST_KEYWORDS: &[&str] = &[
    "Self", "abstract", "as", "async", "await", "become", "box", "break", "const", "continue",
    "crate", "do", "dyn", "else", "enum", "extern", "false", "final", "fn", "for", "gen", "if",
    "impl", "in", "let", "loop", "macro", "match", "mod", "move", "mut", "override", "priv", "pub",
    "ref", "return", "self", "static", "struct", "super", "trait", "true", "try", "type", "typeof",
    "unsafe", "unsized", "use", "virtual", "where", "while", "yield",
];

/// Comparing two words takes the product of their lengths.
const MAX_MISSPELT_LEN: usize = 64;

/// Whether Rust keeps the word.
pub fn is_keyword(word: &str) -> bool {
    RUST_KEYWORDS.binary_search(&word).is_ok()
}

/// Whether an operand, not an operator, comes after this word.
pub fn precedes_operand(word: &str) -> bool {
    is_keyword(word) && !matches!(word, "Self" | "await" | "false" | "gen" | "self" | "true")
}

pub fn starts_item(word: &str) -> bool {
    word == "pub" || Item::named(word).is_some() || Setting::named(word).is_some()
}

/// False for a name that could not be capitalised, which is as caseless as a Chinese one.
pub fn starts_lowercase(name: &str) -> bool {
    let Some(first) = name.chars().next() else { return false };
    // Unicode calls these lowercase, but their capitals are only for writing whole words in.
    let is_georgian = matches!(first, '\u{10D0}'..='\u{10FF}');
    first.is_lowercase() && !is_georgian && first.to_uppercase().next() != Some(first)
}

pub fn starts_uppercase(name: &str) -> bool {
    matches!(name.chars().next(), Some(first) if first.is_uppercase())
}

/// The candidate that `word` is most likely a misspelling of.
pub fn closest<'a>(word: &str, candidates: &[&'a str]) -> Option<&'a str> {
    let word = lowercase_letters(word);
    if word.len() > MAX_MISSPELT_LEN {
        return None;
    }
    let tolerance = word.len().div_ceil(3).min(word.len().saturating_sub(1)).min(3);
    let (mut best, mut least) = (None, tolerance + 1);
    for &candidate in candidates {
        if candidate.chars().count().abs_diff(word.len()) <= tolerance {
            let distance = edit_distance(&word, &lowercase_letters(candidate));
            if distance < least {
                (best, least) = (Some(candidate), distance);
            }
        }
    }
    best
}

fn lowercase_letters(word: &str) -> Vec<char> {
    let mut letters = Vec::new();
    for letter in word.to_lowercase().chars() {
        letters.push(letter);
    }
    letters
}

/// Counts insertions, deletions, replacements and swaps of neighbours.
fn edit_distance(a: &[char], b: &[char]) -> usize {
    let (mut two_above, mut above) = (Vec::new(), Vec::new());
    for j in 0..b.len() + 1 {
        above.push(j);
    }
    for i in 0..a.len() {
        let mut row = vec![i + 1];
        for j in 0..b.len() {
            let mut best = (above[j] + usize::from(a[i] != b[j])).min(above[j + 1].min(row[j]) + 1);
            if i > 0 && j > 0 && a[i] == b[j - 1] && a[i - 1] == b[j] {
                best = best.min(two_above[j - 1] + 1);
            }
            row.push(best);
        }
        (two_above, above) = (above, row);
    }
    above[b.len()]
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn suggests_only_near_names() {
        let names = &["Combat", "Idle", "A"];
        assert_eq!(closest("Combta", names), Some("Combat"));
        assert_eq!(closest("idle", names), Some("Idle"));
        assert_eq!(closest("Stagger", names), None);
        assert_eq!(closest("B", names), None);
    }

    #[test]
    fn a_name_that_cannot_be_capitalised_has_no_case() {
        let case = |name| (starts_lowercase(name), starts_uppercase(name));
        assert_eq!(["idle", "élan", "ждать"].map(case), [(true, false); 3]);
        assert_eq!(["Idle", "Élan", "Ждать"].map(case), [(false, true); 3]);
        assert_eq!(["ლოდინი", "ĸa", "待机", "_a", ""].map(case), [(false, false); 5]);
    }
}
