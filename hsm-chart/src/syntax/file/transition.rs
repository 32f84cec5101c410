//! Transitions.

use jsonc_parser::ast::Value;
use quote::quote_spanned;

use super::messages::quoted;
use super::names::Role;
use super::object::{Entry, Object};
use super::reader::Reader;
use super::shapes::TRANSITION;
use crate::diagnostics::Reported;
use crate::ids::PatternId;
use crate::syntax::facts::{Code, Name};
use crate::syntax::parser::Parsed;
use crate::syntax::tree::{Body, Condition, Goal, Line, Trigger};
use crate::tokens::ident_at;
use crate::tokens::list;

const TRIGGERS: &[&str] = &["event", "after", "every", "when", "always", "done", "catch"];

/// The keys that stand for what follows a line's `=>`.
const OUTCOMES: &[&str] = &["target", "push", "pop", "best", "random", "buffer"];

/// A line up to its `=>`.
struct Head {
    trigger: Trigger,
    condition: Option<Condition>,
    text: String,
}

impl Reader<'_, '_> {
    /// `None` if it is disabled, or all its arms are.
    pub fn transition(&mut self, value: &Value<'_>) -> Parsed<Option<Line>> {
        let object = self.object(value, &TRANSITION)?;
        if object.damaged || self.gave_up() {
            return Err(Reported);
        }
        if self.is_disabled(&object)? {
            self.note_disabled_targets(value);
            return Ok(None);
        }
        let trigger = self.only_trigger(&object)?;
        let (head, body) = (self.head(trigger, &object), self.body(trigger, &object));
        let (attrs, at) = (self.attrs(), self.at(trigger.key_offset));
        let (Head { trigger, condition, text }, (body, goals)) = (head?, body?);
        if goals.is_empty() && matches!(body, Body::Jump { .. }) {
            return Ok(None);
        }
        Ok(Some(Line {
            origin: self.parser.origin,
            attrs,
            at,
            head: text,
            trigger,
            condition,
            body,
            goals,
        }))
    }

    fn only_trigger<'j>(&mut self, object: &Object<'j>) -> Parsed<Entry<'j>> {
        match object.those_of(TRIGGERS)[..] {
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

    fn head(&mut self, entry: Entry<'_>, object: &Object<'_>) -> Parsed<Head> {
        let (guard, wait) = (object.get("guard"), object.get("for"));
        if let Some(wait) = wait.filter(|_| entry.key != "when") {
            let message = format!(r#""for" goes only with "when", not with {:?}"#, entry.key);
            let help =
                r#"it says how long a condition must hold, as in "when": "is_lost", "for": 3"#;
            return Err(self.fault(wait.key_offset, message, help));
        }
        let (trigger, text) = match entry.key {
            "event" => {
                let (name, pattern) = self.variant(entry, Role::Event)?;
                (Trigger::On { first: false, pattern }, format!("on {name}"))
            }
            "catch" if entry.flag().is_some() => {
                let any = list(quote_spanned!(self.hidden_span()=> _));
                (Trigger::Catch(self.parser.add_pattern(&any, true)), "catch _".to_owned())
            }
            "catch" => {
                let (name, pattern) = self.variant(entry, Role::Error)?;
                (Trigger::Catch(pattern), format!("catch {name}"))
            }
            "when" => return self.when_head(entry, guard, wait),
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

    fn variant(&mut self, entry: Entry<'_>, role: Role) -> Parsed<(Name, PatternId)> {
        let name = self.name(entry, role)?;
        let variant = ident_at(&name.text, self.source.span);
        // The braces keep a name that is no variant from being a binding, which takes anything.
        let written = list(quote_spanned!(self.hidden_span()=> #variant { .. }));
        let pattern = self.parser.add_pattern(&written, matches!(role, Role::Error));
        self.parser.user_code.patterns[pattern].tracer = Some(self.tracer(&name, entry));
        Ok((name, pattern))
    }

    fn when_head(
        &mut self,
        entry: Entry<'_>,
        guard: Option<Entry<'_>>,
        wait: Option<Entry<'_>>,
    ) -> Parsed<Head> {
        let (condition, wait) = (self.condition(entry, guard), wait.map(|it| self.duration(it)));
        let ((condition, test), wait) = (condition?, wait.transpose()?);
        let ending = wait.as_ref().map_or(String::new(), |wait| format!(" for {}", wait.text));
        let (trigger, text) =
            (Trigger::When(wait.map(|it| Box::new(it.code))), format!("when {test}{ending}"));
        Ok(Head { trigger, condition: Some(condition), text })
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
        let outcome = self.only_outcome(object)?;
        let (choice, goals) = match outcome {
            None => return self.body_without_goal(trigger, object, action?),
            Some(entry) => match entry.key {
                "buffer" => return Ok((self.buffer(entry, trigger, object)?, Vec::new())),
                "best" | "random" => {
                    let (choice, goals) = self.choice(entry, object)?;
                    (Some(choice), goals)
                }
                "pop" => (None, vec![self.pop(entry)?]),
                _ => (None, vec![self.goal(entry, object)?]),
            },
        };
        Ok((Body::Jump { action: action?, choice }, goals))
    }

    /// Also refuses the keys that need another outcome.
    fn only_outcome<'j>(&mut self, object: &Object<'j>) -> Parsed<Option<Entry<'j>>> {
        let outcomes = object.those_of(OUTCOMES);
        if let [first, second, ..] = outcomes[..] {
            let message = format!("this transition has both {:?} and {:?}", first.key, second.key);
            let help = match (first.key, second.key) {
                ("target", "push") | ("push", "target") => {
                    r#"write "push": "Stunned" in place of "target": "Stunned""#
                }
                _ => "keep one, or make a transition for each",
            };
            return Err(self.fault(second.key_offset, message, help));
        }
        self.refuse_lone_roll(object)?;
        let outcome = outcomes.first().copied();
        let (history, help) = match (object.get("history"), outcome.map(|entry| entry.key)) {
            (None, _) | (_, Some("target" | "push")) => return Ok(outcome),
            (Some(history), Some("best" | "random")) => (history, "move it into an arm"),
            (Some(history), _) => (history, r#"name the state to resume, or remove "history""#),
        };
        Err(self.fault(history.key_offset, r#""history" needs a "target""#.to_owned(), help))
    }

    fn buffer(
        &mut self,
        entry: Entry<'_>,
        trigger: Entry<'_>,
        object: &Object<'_>,
    ) -> Parsed<Body> {
        let (offset, message, help) = match object.get("action") {
            _ if trigger.key != "event" => (
                entry.key_offset,
                r#"only a transition with an "event" has something to "buffer""#,
                r#"write it like { "event": "Jump", "buffer": 2 }"#,
            ),
            Some(action) => (
                action.key_offset,
                r#""buffer" only keeps the event for later, so it takes no "action""#,
                "move the action to the transition that takes the event in the end",
            ),
            None => return Ok(Body::Buffer(self.duration(entry)?)),
        };
        Err(self.fault(offset, message.to_owned(), help))
    }

    fn body_without_goal(
        &mut self,
        trigger: Entry<'_>,
        object: &Object<'_>,
        action: Option<Code>,
    ) -> Parsed<(Body, Vec<Goal>)> {
        let (message, help) = match (trigger.key, action) {
            (key @ ("always" | "done"), _) => {
                (format!(r#"{key:?} needs a "target""#), "name the state to go to")
            }
            (_, Some(action)) => return Ok((Body::Block(action), Vec::new())),
            // Taking an event or an error keeps it from the states above.
            ("event" | "catch", None) => {
                let empty = quote_spanned!(self.hidden_span()=> {});
                let nothing = self.code(object.offset, empty.clone(), empty);
                return Ok((Body::Block(nothing), Vec::new()));
            }
            _ => ("this transition does nothing".to_owned(), r#"add a "target" or an "action""#),
        };
        Err(self.fault(trigger.key_offset, message, help))
    }
}
