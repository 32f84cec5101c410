//! Transitions.

use jsonc_parser::ast::Value;
use quote::quote_spanned;

use super::names::Role;
use super::object::{Entry, Object, TRANSITION, quoted};
use super::reader::Reader;
use crate::diagnostics::Reported;
use crate::syntax::parser::Parsed;
use crate::syntax::tree::{Body, Condition, Goal, History, Line, Place, Stacking, Trigger};
use crate::tokens::ident_at;
use crate::tokens::list;

pub const TRIGGERS: &[&str] = &["event", "after", "every", "when", "always", "done"];

/// Each with whether it is deep.
pub const HISTORIES: &[(&str, bool)] = &[("shallow", false), ("deep", true)];

/// A line up to its `=>`.
struct Head {
    trigger: Trigger,
    condition: Option<Condition>,
    text: String,
}

impl Reader<'_, '_> {
    pub fn transition(&mut self, value: &Value<'_>) -> Parsed<Line> {
        let object = self.object(value, &TRANSITION)?;
        if object.damaged || self.gave_up() {
            return Err(Reported);
        }
        let trigger = self.only_trigger(&object)?;
        let (head, body) = (self.head(trigger, object.get("guard")), self.body(trigger, &object));
        let (attrs, at) = (self.attrs(), self.at(trigger.key_offset));
        let (Head { trigger, condition, text }, (body, goals)) = (head?, body?);
        Ok(Line {
            origin: self.parser.origin,
            attrs,
            at,
            head: text,
            trigger,
            condition,
            body,
            goals,
        })
    }

    fn only_trigger<'j>(&mut self, object: &Object<'j>) -> Parsed<Entry<'j>> {
        let is_switched_off = |entry: &Entry<'_>| {
            matches!((entry.key, entry.flag()), ("always" | "done", Some(false)))
        };
        let present = TRIGGERS.iter().filter_map(|key| object.get(key));
        let mut triggers: Vec<_> = present.filter(|entry| !is_switched_off(entry)).collect();
        triggers.sort_by_key(|entry| entry.key_offset);
        match triggers[..] {
            [only] => Ok(only),
            [] => {
                let help = format!(
                    r#"give a value to one of {}; to leave at once, write "always": true"#,
                    quoted(TRIGGERS)
                );
                Err(self.fault(object.offset, "this transition has no trigger".to_owned(), help))
            }
            [first, second, ..] => {
                let message = format!(
                    "this transition has two triggers, {:?} and {:?}",
                    first.key, second.key
                );
                let help = r#"make a transition for each; a further condition is a "guard""#;
                Err(self.fault(second.key_offset, message, help))
            }
        }
    }

    fn head(&mut self, entry: Entry<'_>, guard: Option<Entry<'_>>) -> Parsed<Head> {
        let (trigger, text) = match entry.key {
            "event" => {
                // The braces keep a name that is no variant from being a binding, which takes any event.
                let name = self.name(entry, Role::Event)?;
                let variant = ident_at(&name.text, self.source.span);
                let written = list(quote_spanned!(self.hidden_span()=> #variant { .. }));
                let pattern = self.parser.add_pattern(&written);
                self.parser.user_code.patterns[pattern].tracer = Some(self.tracer(&name, entry));
                (Trigger::On { first: false, pattern }, format!("on {name}"))
            }
            "when" => {
                let (condition, text) = self.condition(entry, guard)?;
                return Ok(Head {
                    trigger: Trigger::When(None),
                    condition: Some(condition),
                    text: format!("when {text}"),
                });
            }
            "after" | "every" => return self.timer_head(entry, guard),
            _ if entry.flag().is_none() => {
                let help = format!(
                    r#"write {:?}: true; a condition is a "guard", and a state a "target""#,
                    entry.key
                );
                return Err(self.wrong_kind(entry, "true", help));
            }
            "always" => (Trigger::Always, "always".to_owned()),
            _ => (Trigger::Done, "done".to_owned()),
        };
        let Some(guard) = guard else { return Ok(Head { trigger, condition: None, text }) };
        let (condition, test) = self.condition(guard, None)?;
        Ok(Head { trigger, condition: Some(condition), text: format!("{text} if {test}") })
    }

    fn timer_head(&mut self, entry: Entry<'_>, guard: Option<Entry<'_>>) -> Parsed<Head> {
        let (timer, text) = self.timer(entry)?;
        if let Some(guard) = guard {
            let message =
                r#"a timer takes no "guard", which could mean to test once or to wait for both"#;
            let help = r#"let the timer lead to a state that tests once, with "always" and "guard", or that waits, with "when""#;
            return Err(self.fault(guard.key_offset, message.to_owned(), help));
        }
        let text = format!("{} {text}", entry.key);
        Ok(Head { trigger: Trigger::Timer(Box::new(timer)), condition: None, text })
    }

    fn body(&mut self, trigger: Entry<'_>, object: &Object<'_>) -> Parsed<(Body, Vec<Goal>)> {
        let action = object.get("action").map(|action| self.block(action, None)).transpose();
        if let Some(target) = object.get("target") {
            let goal = self.goal(target, object.get("history"))?;
            return Ok((Body::Jump { action: action?, choice: None }, vec![goal]));
        }
        if let Some(history) = object.get("history") {
            let message = r#""history" needs a "target""#.to_owned();
            return Err(self.fault(
                history.key_offset,
                message,
                r#"name the state to resume, or remove "history""#,
            ));
        }
        let (message, help) = match (trigger.key, action?) {
            (key @ ("always" | "done"), _) => {
                (format!(r#"{key:?} needs a "target""#), "name the state to go to")
            }
            (_, Some(action)) => return Ok((Body::Block(action), Vec::new())),
            // Taking an event keeps it from the states above.
            ("event", None) => {
                let empty = quote_spanned!(self.hidden_span()=> {});
                let nothing = self.code(object.offset, empty.clone(), empty);
                return Ok((Body::Block(nothing), Vec::new()));
            }
            _ => ("this transition does nothing".to_owned(), r#"add a "target" or an "action""#),
        };
        Err(self.fault(trigger.key_offset, message, help))
    }

    fn goal(&mut self, target: Entry<'_>, history: Option<Entry<'_>>) -> Parsed<Goal> {
        let mut place = Place::bare(self.name(target, Role::State)?);
        let mut text = place.name.text.clone();
        if let Some(history) = history {
            let deep = self.choice(history, HISTORIES)?;
            place.history = Some(History { deep, at: self.at(history.offset()) });
            text += if deep { " at deep history" } else { " at history" };
        }
        Ok(Goal { text, within: false, stacking: Stacking::Clear, places: vec![place] })
    }
}
