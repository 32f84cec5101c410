//! Rust names for all that a chart names.
//!
//! They are ASCII. rustc warns of names that mix scripts or look alike, and only a whole crate can
//! turn that off.

use std::collections::HashMap;

use hsm_chart::words::is_keyword;

use super::model::{Chart, ROOT, Role, StateId};

const MAX_WORDS: usize = 8;
const MAX_LETTERS: usize = 48;

/// What the module or Rust's prelude has, and the modules that the machine's own must not hide.
const TYPES: &[&str] = &[
    "Actions", "Cx", "Event", "Box", "Clone", "Copy", "Debug", "Default", "Err", "None", "Ok",
    "Option", "Result", "Some", "String", "Vec", "Bool", "Core", "Hsm", "Std", "Str", "U32", "U64",
    "Usize",
];

/// Methods that a reference has itself, and names that would mislead.
const METHODS: &[&str] = &["clone", "drop", "into", "len", "new", "try_into"];

/// clippy expects methods that start so to take `self` in another way.
const CONVERSIONS: &[&str] = &["from_", "into_", "to_"];

pub struct Names {
    pub states: Vec<String>,
    pub tags: HashMap<String, String>,
    pub events: HashMap<String, String>,
    pub methods: Vec<String>,
    pub timers: Vec<String>,
}

impl Names {
    /// The machine is named after the file if it has no name of its own.
    pub fn new(chart: &Chart, file_stem: &str) -> Self {
        let mut taken = Taken::with(&["Self"]);
        let mut states = states(chart, &mut taken);
        states[ROOT] = machine(&chart[ROOT].name, file_stem, &mut taken);
        let mut tags = HashMap::new();
        for tag in chart.states.iter().flat_map(|state| &state.tags) {
            tags.entry(tag.clone()).or_insert_with(|| taken.claim_or(camel(tag, "Tag"), "Tag"));
        }
        let events = events(chart);
        let mut taken = Taken::default();
        let timer = |event| taken.claim(format!("{}_timer", snake(&events[event], "")));
        let timers = chart.timers.iter().map(timer).collect();
        Self { states, tags, events, methods: methods(chart), timers }
    }

    /// The name of a variable that says something about a state.
    pub fn variable(&self, state: StateId, suffix: &str) -> String {
        let mut name = String::new();
        for letter in self.states[state].chars() {
            name.extend((letter.is_ascii_uppercase() && !name.is_empty()).then_some('_'));
            name.push(letter.to_ascii_lowercase());
        }
        format!("{name}_{suffix}")
    }
}

/// States that share a name each get that of their parent before it.
fn states(chart: &Chart, taken: &mut Taken) -> Vec<String> {
    let own: Vec<_> = chart.states.iter().map(|state| camel(&state.name, "State")).collect();
    let mut uses = HashMap::<_, usize>::new();
    for name in &own[1..] {
        *uses.entry(name.to_ascii_lowercase()).or_default() += 1;
    }
    let is_shared = |state: &StateId| uses[&own[*state].to_ascii_lowercase()] > 1;
    let (shared, single): (Vec<_>, Vec<_>) = chart.ids().skip(1).partition(is_shared);

    let mut names = vec![String::new(); own.len()];
    for state in single {
        names[state] = taken.claim_or(own[state].clone(), "State");
    }
    for state in shared {
        let parent = chart[state].parent.filter(|&parent| !chart[parent].id.is_empty());
        let parent = &names[parent.unwrap_or(ROOT)];
        let parent = if parent.len() > MAX_LETTERS { "" } else { parent };
        names[state] = taken.claim(format!("{parent}{}", own[state]));
    }
    names
}

/// Its module has this name too, in snake case.
fn machine(name: &str, file_stem: &str, taken: &mut Taken) -> String {
    let name = camel(if name.is_empty() { file_stem } else { name }, "Machine");
    let is_reserved = TYPES.contains(&name.as_str()) || is_keyword(&name.to_ascii_lowercase());
    taken.claim_or(if is_reserved { format!("{name}Machine") } else { name }, "Machine")
}

fn events(chart: &Chart) -> HashMap<String, String> {
    // In a pattern, `Event` is the type.
    let mut taken = Taken::with(&["Self", "Event"]);
    let mut names = HashMap::new();
    for event in &chart.events {
        let hint = match (chart.event_hints.get(event), event.strip_suffix('*')) {
            (Some(hint), _) => hint.clone(),
            (_, Some(stem)) if stem.is_empty() || stem.ends_with('.') => format!("{stem} other"),
            _ => spell_symbol(event).to_owned(),
        };
        names.insert(event.clone(), taken.claim(camel(&hint, "Event")));
    }
    names
}

fn methods(chart: &Chart) -> Vec<String> {
    let (mut taken, mut names) = (Taken::default(), Vec::new());
    for method in &chart.methods {
        let role = match method.role {
            Role::Action => "action",
            Role::Guard => "guard",
            Role::Delay => "delay",
        };
        let hint = if method.role == Role::Guard {
            spell_operators(&method.hint)
        } else {
            method.hint.clone()
        };
        let name = snake(&hint, role);
        let is_reserved = is_keyword(&name)
            || METHODS.contains(&name.as_str())
            || CONVERSIONS.iter().any(|start| name.starts_with(start));
        names.push(taken.claim(if is_reserved { format!("{role}_{name}") } else { name }));
    }
    names
}

/// For the keys of a calculator or a telephone, which would differ only by a number.
fn spell_symbol(event: &str) -> &str {
    match event {
        "+" => "plus",
        "-" => "minus",
        "/" => "slash",
        "=" => "equals",
        "." => "dot",
        "," => "comma",
        "%" => "percent",
        "#" => "hash",
        _ => event,
    }
}

/// Without them, `!ready` and `ready` would differ only by a number.
fn spell_operators(condition: &str) -> String {
    const WORDS: &[(&str, &str)] = &[
        ("=>", ""),
        ("->", ""),
        ("!=", "is not"),
        (">=", "at least"),
        ("<=", "at most"),
        ("===", "is"),
        ("==", "is"),
        ("&&", "and"),
        ("||", "or"),
        ("!", "not"),
        (">", "above"),
        ("<", "below"),
    ];
    let condition = condition.trim_end_matches('!').to_owned();
    WORDS.iter().fold(condition, |text, (symbol, word)| text.replace(symbol, &format!(" {word} ")))
}

/// The names in one namespace, whatever their case, each with the last number that it was given.
#[derive(Default)]
struct Taken(HashMap<String, usize>);

impl Taken {
    fn with(names: &[&str]) -> Self {
        Self(names.iter().map(|name| (name.to_ascii_lowercase(), 1)).collect())
    }

    /// Adds a number if the name is taken.
    fn claim(&mut self, name: String) -> String {
        let key = name.to_ascii_lowercase();
        let is_snake = name.starts_with(|letter: char| letter.is_ascii_lowercase());
        let gap = if is_snake || name.ends_with(|it: char| it.is_ascii_digit()) { "_" } else { "" };
        let mut free = name.clone();
        while self.0.contains_key(&free.to_ascii_lowercase()) {
            let number = self.0.entry(key.clone()).and_modify(|number| *number += 1).or_default();
            free = format!("{name}{gap}{number}");
        }
        self.0.insert(free.to_ascii_lowercase(), 1);
        free
    }

    /// Tries a suffix before a number.
    fn claim_or(&mut self, name: String, suffix: &str) -> String {
        let is_taken = self.0.contains_key(&name.to_ascii_lowercase());
        self.claim(if is_taken { name + suffix } else { name })
    }
}

fn camel(text: &str, kind: &str) -> String {
    let mut name = String::new();
    for word in words(text, kind) {
        let is_digit = |letter: char| letter.is_ascii_digit();
        name.extend((name.ends_with(is_digit) && word.starts_with(is_digit)).then_some('_'));
        name += &(word[..1].to_ascii_uppercase() + &word[1..]);
    }
    // `State::ALL` is taken, and this comes of `a l l`.
    if name == "ALL" { "All".to_owned() } else { name }
}

fn snake(text: &str, kind: &str) -> String {
    words(text, kind).join("_")
}

/// The first few, in lowercase. `kind` goes before them unless they start with a letter.
fn words(text: &str, kind: &str) -> Vec<String> {
    let start: String = text.trim_start().chars().take(8 * MAX_LETTERS).collect();
    let ascii = deunicode::deunicode_with_tofu(&start, " ").replace('\'', "").into_bytes();
    let mut spaced = String::new();
    for (index, letter) in ascii.iter().enumerate() {
        let follows_small = index > 0 && !ascii[index - 1].is_ascii_uppercase();
        let ends_acronym = ascii.get(index + 1).is_some_and(u8::is_ascii_lowercase);
        spaced.extend(
            (letter.is_ascii_uppercase() && (follows_small || ends_acronym)).then_some(' '),
        );
        spaced.push(if letter.is_ascii_alphanumeric() {
            letter.to_ascii_lowercase().into()
        } else {
            ' '
        });
    }
    let (mut words, mut letters) = (Vec::new(), 0);
    for word in spaced.split_whitespace().take(MAX_WORDS) {
        letters += word.len();
        if letters > MAX_LETTERS && !words.is_empty() {
            break;
        }
        words.push(word[..word.len().min(MAX_LETTERS)].to_owned());
    }
    if !words.first().is_some_and(|word| word.starts_with(|it: char| it.is_ascii_alphabetic())) {
        words.insert(0, kind.to_ascii_lowercase());
    }
    words
}
