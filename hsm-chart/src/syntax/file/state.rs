//! States.

use jsonc_parser::ast::Value;

use super::names::Role;
use super::object::{Entry, Object};
use super::reader::Reader;
use super::shapes::{STATE, TOP, TRANSITION};
use crate::diagnostics::Reported;
use crate::syntax::facts::Name;
use crate::syntax::parser::Parsed;
use crate::syntax::tree::{
    Body, Cooldown, Hook, Keyword, Line, Lost, Resume, State, Tagging, Trigger,
};
use crate::tokens::ident_at;
use crate::words::Item;

#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Kind {
    keyword: Keyword,
    has_children: bool,
}

pub const TYPES: &[(&str, Kind)] = &[
    ("leaf", Kind { keyword: Keyword::State, has_children: false }),
    ("composite", Kind { keyword: Keyword::State, has_children: true }),
    ("parallel", Kind { keyword: Keyword::Parallel, has_children: true }),
    ("final", Kind { keyword: Keyword::Final, has_children: false }),
];

impl Reader<'_, '_> {
    /// The top object stands for the state that includes the file.
    pub fn top(&mut self, value: &Value<'_>, host: &mut State, level: usize) -> Parsed<()> {
        let mut object = self.object(value, &TOP)?;
        for label in ["$schema", "name"].map(|key| object.get(key)).into_iter().flatten() {
            object.damaged |= self.text(label).is_err();
        }
        let keyword =
            self.keyword(&object).and_then(|keyword| match (keyword, object.get("type")) {
                (keyword, Some(entry)) if keyword != host.keyword => {
                    Err(self.wrong_host(entry, keyword, host, level))
                }
                _ => Ok(()),
            });
        self.fill(&object, host, level, keyword.is_ok());
        Ok(())
    }

    fn wrong_host(
        &mut self,
        entry: Entry<'_>,
        wanted: Keyword,
        host: &State,
        level: usize,
    ) -> Reported {
        let word = |keyword| match keyword {
            Keyword::State => Item::State.word(),
            Keyword::Parallel => Item::Parallel.word(),
            Keyword::Final => Item::Final.word(),
        };
        let actual = if level == 0 { "machine" } else { word(host.keyword) };
        let message = format!(
            r#"this "type" does not agree with `{actual} {}`, which includes the file"#,
            host.name
        );
        let help = format!(
            r#"remove "type", or in Rust put the `include` inside `{} Name {{ .. }}`"#,
            word(wanted)
        );
        self.fault(entry.offset(), message, help)
    }

    fn child(&mut self, value: &Value<'_>, parent: &State, level: usize) -> Parsed<State> {
        let object = self.object(value, &STATE)?;
        let name = match object.get("name") {
            Some(name) => self.name(name, Role::State)?,
            None if object.damaged => return Err(Reported),
            None => {
                let message = r#"this state has no "name""#.to_owned();
                return Err(self.fault(object.offset, message, r#"add one, like "name": "Idle""#));
            }
        };
        self.parser.count_state(&name, level)?;
        let (keyword, is_disabled) = (self.keyword(&object), self.is_disabled(&object));
        let is_sound = keyword.is_ok() && is_disabled.is_ok();
        let mut state = State::new(self.attrs(), keyword.unwrap_or(Keyword::State), name);
        state.is_disabled = parent.is_disabled || is_disabled.unwrap_or_default();
        self.fill(&object, &mut state, level, is_sound);
        Ok(state)
    }

    fn keyword(&mut self, object: &Object<'_>) -> Parsed<Keyword> {
        let Some(entry) = object.get("type") else { return Ok(Keyword::State) };
        let (kind, word) = (self.one_of(entry, TYPES)?, self.text(entry)?.trim().to_lowercase());
        let (fault, help) = match (kind.has_children, object.get("children").is_some()) {
            (true, false) if object.damaged => return Err(Reported),
            (true, false) => ("must have", r#"add some, or remove "type""#),
            (false, true) => ("cannot have", r#"remove either "type" or "children""#),
            _ => return Ok(kind.keyword),
        };
        Err(self.fault(entry.offset(), format!(r#"a {word} state {fault} "children""#), help))
    }

    /// Adds all but the name and the type, and marks the state if any of it is lost.
    fn fill(&mut self, object: &Object<'_>, state: &mut State, level: usize, type_is_sound: bool) {
        let (earlier_errors, mut is_sound) = (self.parser.diagnostics.list.len(), type_is_sound);
        if let Some(description) = object.get("description") {
            is_sound &= self.describe(description, &mut state.attrs).is_ok();
        }
        if state.is_disabled {
            self.fill_disabled(object, state);
        } else {
            is_sound &= self.add_lines(object, state);
        }
        if !is_sound || self.parser.diagnostics.list.len() > earlier_errors {
            state.lost = Lost::Declaration;
        }
        if object.get("tags").is_some_and(|tags| self.add_tags(tags, state).is_err()) {
            self.parser.lose(Lost::Interface);
        }
        // A key that was refused may have held children.
        if self.add_children(object, state, level).is_err() || object.damaged {
            state.lost = Lost::Declaration;
            self.parser.lose(Lost::Interface);
        }
    }

    /// Returns whether all could be read.
    fn add_lines(&mut self, object: &Object<'_>, state: &mut State) -> bool {
        let mut is_sound = true;
        for key in ["initial", "enter", "update", "exit", "suspend", "wake", "resume", "cooldown"] {
            if let Some(entry) = object.get(key) {
                is_sound &= self.add_line(entry, state).is_ok();
            }
        }
        for transition in self.list(object.get("transitions"), &TRANSITION).unwrap_or_default() {
            match self.transition(transition) {
                Ok(line) => state.handlers.extend(line),
                Err(Reported) => is_sound = false,
            }
        }
        is_sound
    }

    fn add_tags(&mut self, entry: Entry<'_>, state: &mut State) -> Parsed<()> {
        let Value::Array(list) = entry.value else {
            return Err(self.wrong_kind(entry, "a list", r#"write it like ["Armoured"]"#));
        };
        for value in &list.elements {
            if !matches!(value, Value::StringLit(_)) {
                let help = r#"write it like ["Armoured", "Loud"]"#;
                return Err(self.wrong_kind(Entry { value, ..entry }, "a list of names", help));
            }
            let name = self.name(Entry { value, ..entry }, Role::Tag)?;
            state.tags.push(Tagging { attrs: self.attrs(), name });
        }
        Ok(())
    }

    fn add_children(&mut self, object: &Object<'_>, state: &mut State, level: usize) -> Parsed<()> {
        let mut verdict = Ok(());
        for child in self.list(object.get("children"), &STATE)? {
            if self.gave_up() {
                return Err(Reported);
            }
            match self.child(child, state, level + 1) {
                Ok(child) => state.children.push(child),
                Err(reported) => verdict = Err(reported),
            }
        }
        verdict
    }

    fn add_line(&mut self, entry: Entry<'_>, state: &mut State) -> Parsed<()> {
        let (attrs, at) = (self.attrs(), self.at(entry.key_offset));
        match entry.key {
            "initial" => self.add_initials(entry, state)?,
            "cooldown" => {
                state.cooldowns.push(Cooldown { attrs, at, duration: self.duration(entry)? })
            }
            "resume" => {
                state.resumes.push(Resume { attrs, at, condition: self.condition(entry, None)?.0 });
            }
            "update" => {
                // Hygiene does not keep a constant of the user's from meeting this name.
                let dt = Name { text: "__dt".to_owned(), at: self.hidden_span().into() };
                let body = Body::Block(self.block(entry, Some(&ident_at(&dt.text, dt.at.first)))?);
                let (head, trigger) = ("update(dt)".to_owned(), Trigger::Update { dt: Some(dt) });
                state.handlers.push(Line {
                    origin: self.parser.origin,
                    attrs,
                    at,
                    head,
                    trigger,
                    condition: None,
                    body,
                    goals: Vec::new(),
                });
            }
            key => {
                let hooks = match key {
                    "enter" => &mut state.enters,
                    "exit" => &mut state.exits,
                    "suspend" => &mut state.suspends,
                    _ => &mut state.wakes,
                };
                hooks.push(Hook { attrs, at, endpoint: None, block: self.block(entry, None)? });
            }
        }
        Ok(())
    }
}
