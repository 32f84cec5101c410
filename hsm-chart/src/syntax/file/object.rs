//! An object's keys, and the kinds of their values.

use jsonc_parser::ast::Value;
use jsonc_parser::common::Ranged;

use super::messages::{quoted, shown};
use super::reader::Reader;
use super::shapes::{Shape, TRANSITION};
use crate::diagnostics::Reported;
use crate::syntax::parser::Parsed;
use crate::words::closest;

/// A key and its value.
#[derive(Clone, Copy)]
pub struct Entry<'j> {
    pub key: &'static str,
    pub key_offset: usize,
    pub value: &'j Value<'j>,
}

impl Entry<'_> {
    /// Each value of a list, or else the one value.
    pub fn items(self) -> Vec<Self> {
        match self.value {
            Value::Array(list) => {
                list.elements.iter().map(|value| Self { value, ..self }).collect()
            }
            _ => vec![self],
        }
    }

    pub fn offset(&self) -> usize {
        self.value.start()
    }

    /// `true` or `false`, in quotes or not.
    pub fn flag(&self) -> Option<bool> {
        match self.value {
            Value::BooleanLit(flag) => Some(flag.value),
            Value::StringLit(text) => {
                [true, false].into_iter().find(|flag| spells(&text.value, &flag.to_string()))
            }
            _ => None,
        }
    }
}

pub struct Object<'j> {
    pub offset: usize,
    entries: Vec<Entry<'j>>,
    /// A key was refused, so one that seems missing may not be.
    pub damaged: bool,
}

impl<'j> Object<'j> {
    /// `null` and an empty list stand for a key that is absent.
    pub fn get(&self, key: &str) -> Option<Entry<'j>> {
        self.entries.iter().copied().find(|entry| entry.key == key).filter(|entry| {
            match entry.value {
                Value::NullKeyword(_) => false,
                Value::Array(list) => !list.elements.is_empty(),
                _ => true,
            }
        })
    }

    /// Those of the keys that it has, in written order. A flag that is `false` counts as absent.
    pub fn those_of(&self, keys: &[&str]) -> Vec<Entry<'j>> {
        let is_off = |entry: &Entry<'_>| {
            matches!((entry.key, entry.flag()), ("always" | "done" | "catch" | "pop", Some(false)))
        };
        let written = self.entries.iter().filter(|entry| keys.contains(&entry.key));
        written.filter_map(|entry| self.get(entry.key)).filter(|entry| !is_off(entry)).collect()
    }
}

impl Reader<'_, '_> {
    pub fn object<'j>(&mut self, value: &'j Value<'j>, shape: &Shape) -> Parsed<Object<'j>> {
        let Value::Object(written) = value else {
            let message = format!("{} must be an object, not {}", shape.noun, kind_of(value));
            return Err(self.fault(
                value.start(),
                message,
                format!("write it like {}", shape.example),
            ));
        };
        let mut object = Object { offset: value.start(), entries: Vec::new(), damaged: false };
        for property in &written.properties {
            let (name, key_offset) = (property.name.as_str(), property.start());
            let earlier = object.entries.iter().find(|entry| entry.key == name);
            match (shape.keys.iter().find(|key| **key == name), earlier) {
                (Some(key), None) => {
                    object.entries.push(Entry { key, key_offset, value: &property.value });
                    continue;
                }
                _ if self.gave_up() => return Err(Reported),
                (_, Some(earlier)) => self.repeated_key(earlier, key_offset),
                (None, _) => {
                    let message = format!("{} has no key {}", shape.noun, shown(name));
                    self.fault(key_offset, message, shape.help_for_unknown(name));
                }
            }
            object.damaged = true;
        }
        Ok(object)
    }

    fn repeated_key(&mut self, earlier: &Entry<'_>, offset: usize) {
        let (line, column) = self.source.position(earlier.key_offset);
        let remedy = match earlier.key {
            "children" | "transitions" => "join the two lists",
            key if key != "disabled" && TRANSITION.keys.contains(&key) => {
                "remove one, or make two transitions"
            }
            _ => "remove one",
        };
        let help = format!("{remedy}; the first is at line {line}, column {column}");
        self.fault(offset, format!("the key {:?} is repeated", earlier.key), help);
    }

    pub fn wrong_kind(
        &mut self,
        entry: Entry<'_>,
        wanted: &str,
        help: impl AsRef<str>,
    ) -> Reported {
        let message = format!("{:?} must be {wanted}, not {}", entry.key, kind_of(entry.value));
        self.fault(entry.offset(), message, help)
    }

    pub fn text<'j>(&mut self, entry: Entry<'j>) -> Parsed<&'j str> {
        let help = match entry.value {
            Value::StringLit(text) => return Ok(&text.value),
            Value::Array(_) => "write one value, without `[ ]`",
            _ => "write it in double quotes, or leave the key out",
        };
        Err(self.wrong_kind(entry, "text", help))
    }

    pub fn list<'j>(&mut self, entry: Option<Entry<'j>>, of: &Shape) -> Parsed<&'j [Value<'j>]> {
        let Some(entry) = entry else { return Ok(&[]) };
        match entry.value {
            Value::Array(list) => Ok(&list.elements),
            _ => Err(self.wrong_kind(entry, "a list", format!("write it like [{}]", of.example))),
        }
    }

    pub fn one_of<T: Copy>(&mut self, entry: Entry<'_>, choices: &[(&str, T)]) -> Parsed<T> {
        let words: Vec<_> = choices.iter().map(|(word, _)| *word).collect();
        let all = format!("write one of {}", quoted(&words));
        let Value::StringLit(text) = entry.value else {
            return Err(self.wrong_kind(entry, "text", all));
        };
        if let Some((_, choice)) = choices.iter().find(|(word, _)| spells(&text.value, word)) {
            return Ok(*choice);
        }
        let help =
            closest(&text.value, &words).map_or(all, |meant| format!("did you mean {meant:?}?"));
        Err(self.fault(
            entry.offset(),
            format!("{:?} cannot be {}", entry.key, shown(&text.value)),
            help,
        ))
    }
}

/// A fixed word means the same in any letter case, and with spaces around it.
fn spells(text: &str, word: &str) -> bool {
    text.trim().eq_ignore_ascii_case(word)
}

fn kind_of(value: &Value<'_>) -> String {
    match value {
        Value::StringLit(text) => format!("the text {}", shown(&text.value)),
        Value::NumberLit(_) => "a number".to_owned(),
        Value::BooleanLit(flag) => flag.value.to_string(),
        Value::Object(_) => "an object".to_owned(),
        Value::Array(_) => "a list".to_owned(),
        Value::NullKeyword(_) => "null".to_owned(),
    }
}
