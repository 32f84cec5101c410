//! Patterns as sets of events that can be compared without knowing any types.
//!
//! Each position in an event has two axes: its number, and the name of its variant or constant.
//! Names are numbered, and there are always more of them, as the macro cannot see an enum's variants.

use std::collections::HashMap;

use super::assumed::{Assumed, is_surely_binding};
use crate::model::{Binding, Chart, Line};
use crate::syntax::pattern::{Field, Interval, Node};
use crate::words::starts_lowercase;

/// A pattern that needs more than these is taken to match events of its own that no other names.
pub const MAX_TESTS: usize = 32;
const MAX_COMBINATIONS: usize = 256;

pub type Axis = usize;

#[derive(Clone, Copy)]
pub struct Test {
    pub axis: Axis,
    pub interval: Interval,
}

/// The events that pass all its tests, each of which has an axis of its own.
pub type Case = Vec<Test>;

/// The events that a line matches.
pub struct Matched {
    /// None unless it is an `on` line that could be read.
    pub cases: Vec<Case>,
    pub assumed: Assumed,
}

/// What to make of the lowercase names that could be either.
#[derive(Clone, Copy)]
pub enum TakeNamesFor {
    Bindings,
    Constants,
}

/// For each line.
pub fn matched(chart: &Chart, names: TakeNamesFor) -> Vec<Matched> {
    let (mut all, mut ids) = (Vec::new(), Ids { by_key: HashMap::new(), last: EVENT });
    for line in &chart.lines {
        let mut reader = Reader { chart, line, names, ids: &mut ids, assumed: Assumed::default() };
        let cases = match line.event_pattern() {
            Some(pattern) if !pattern.is_faulty => reader.cases(&pattern.tree, EVENT),
            _ => Vec::new(),
        };
        all.push(Matched { cases, assumed: reader.assumed });
    }
    all
}

/// A position, or a name at a position.
type Id = usize;

const EVENT: Id = 0;

struct Ids {
    by_key: HashMap<String, Id>,
    last: Id,
}

impl Ids {
    fn unused(&mut self) -> Id {
        self.last += 1;
        self.last
    }

    fn of(&mut self, owner: Id, key: &str) -> Id {
        let key = format!("{owner} {key}");
        if let Some(&id) = self.by_key.get(key.as_str()) {
            return id;
        }
        let id = self.unused();
        self.by_key.insert(key, id);
        id
    }
}

struct Reader<'a> {
    chart: &'a Chart,
    line: &'a Line,
    names: TakeNamesFor,
    ids: &'a mut Ids,
    assumed: Assumed,
}

impl Reader<'_> {
    fn cases(&mut self, node: &Node, position: Id) -> Vec<Case> {
        match self.comparable_cases(node, position) {
            Some(cases) => cases,
            None => only(&[is_named(position, self.ids.unused())]),
        }
    }

    /// `None` for what cannot be compared, such as a macro.
    fn comparable_cases(&mut self, node: &Node, position: Id) -> Option<Vec<Case>> {
        match node {
            Node::Wildcard | Node::Rest => Some(only(&[])),
            Node::Name(name) if self.takes_anything(name) => Some(only(&[])),
            Node::Name(name) => self.named(&name.name.text, &[], position),
            Node::Prefixed(_, inner) => self.comparable_cases(inner, position),
            Node::Or(alternatives) => {
                let mut cases = Vec::new();
                for alternative in alternatives {
                    cases.append(&mut self.cases(alternative, position));
                }
                Some(cases)
            }
            Node::Tuple(fields) => {
                let owner = self.ids.of(position, "");
                self.with_fields(&[], owner, fields)
            }
            Node::Slice(fields) => {
                let owner = self.ids.of(position, "");
                self.with_fields(&[is_among(position, lengths(fields))], owner, fields)
            }
            Node::Range(range) => match range.values(self.type_at(position)) {
                Some(values) => Some(only(&[is_among(position, values)])),
                None => self.named(&range.text, &[], position),
            },
            Node::Path(path) => {
                self.named(&path.text, path.fields.as_deref().unwrap_or(&[]), position)
            }
            Node::Opaque(_) => None,
        }
    }

    /// A name in a script without capitals may well be a constant or a variant.
    fn takes_anything(&mut self, binding: &Binding) -> bool {
        if !starts_lowercase(binding.name.text.trim_start_matches('_')) {
            return false;
        }
        match self.names {
            _ if is_surely_binding(self.chart, self.line, binding) => true,
            TakeNamesFor::Constants => false,
            TakeNamesFor::Bindings => {
                self.assumed.add(&binding.name.text);
                true
            }
        }
    }

    /// Empty if it is not known.
    fn type_at(&self, position: Id) -> &str {
        match &self.chart.settings.event {
            Some(event) if position == EVENT => &event.text,
            _ => "",
        }
    }

    fn named(&mut self, path: &str, fields: &[Field], position: Id) -> Option<Vec<Case>> {
        if is_name_of(self.type_at(position), path) {
            let owner = self.ids.of(position, "");
            return self.with_fields(&[], owner, fields);
        }
        let name = self.ids.of(position, path);
        self.with_fields(&[is_named(position, name)], name, fields)
    }

    fn with_fields(&mut self, tests: &[Test], owner: Id, fields: &[Field]) -> Option<Vec<Case>> {
        // An attribute may be a `#[cfg]`.
        if fields.iter().any(|field| field.has_attribute) {
            return None;
        }
        let (mut cases, rest) = (only(tests), rest_index(fields));
        for (index, field) in fields.iter().enumerate() {
            let position = match &field.name {
                Some(name) => self.ids.of(owner, name),
                None if index < rest => self.ids.of(owner, &format!("{index}")),
                None if index == rest => continue,
                // Those after a `..` count from the end.
                None => self.ids.of(owner, &format!("-{}", fields.len() - index)),
            };
            cases = combined(&cases, &self.cases(&field.pattern, position))?;
        }
        Some(cases)
    }
}

/// Whether the path is the type's, or its last name.
fn is_name_of(ty: &str, path: &str) -> bool {
    let own = &ty[..ty.as_bytes().iter().position(|&byte| byte == b'<').unwrap_or(ty.len())];
    own.ends_with(path)
        && (own.len() == path.len() || own[..own.len() - path.len()].ends_with("::"))
}

/// Each case with each choice, unless that is too much.
fn combined(cases: &[Case], choices: &[Case]) -> Option<Vec<Case>> {
    if cases.len() > 1 && choices.len() > 1 && cases.len() * choices.len() > MAX_COMBINATIONS {
        return None;
    }
    let mut all = Vec::new();
    for case in cases {
        for choice in choices {
            if case.len() + choice.len() > MAX_TESTS {
                return None;
            }
            let mut both = case.clone();
            for &test in choice {
                both.push(test);
            }
            all.push(both);
        }
    }
    Some(all)
}

/// Where the `..` stands, or else the number of fields.
fn rest_index(fields: &[Field]) -> usize {
    fields.iter().position(|field| field.pattern.is_rest()).unwrap_or(fields.len())
}

/// Those of the slices that the fields match.
fn lengths(fields: &[Field]) -> Interval {
    let has_rest = rest_index(fields) < fields.len();
    let count = fields.len() as i128 - i128::from(has_rest);
    let low = if count == 0 { i128::MIN } else { count };
    Interval { low, high: if has_rest { i128::MAX } else { count } }
}

fn only(tests: &[Test]) -> Vec<Case> {
    vec![tests.to_vec()]
}

fn is_named(position: Id, name: Id) -> Test {
    Test { axis: 2 * position, interval: Interval { low: name as i128, high: name as i128 } }
}

fn is_among(position: Id, interval: Interval) -> Test {
    Test { axis: 2 * position + 1, interval }
}
