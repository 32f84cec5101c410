//! Names of states, events and methods.

use proc_macro2::Span;
use unicode_ident::{is_xid_continue, is_xid_start};

use super::messages::{full_width_help, shown};
use super::object::Entry;
use super::reader::Reader;
use crate::syntax::facts::Name;
use crate::syntax::parser::Parsed;
use crate::tokens::{ident_at, unraw};
use crate::words::starts_lowercase;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Role {
    State,
    Tag,
    Event,
    Error,
    Method,
}

impl Reader<'_, '_> {
    pub fn name(&mut self, entry: Entry<'_>, role: Role) -> Parsed<Name> {
        let text = self.text(entry)?;
        self.name_in(text, entry, role)
    }

    /// `text` is the entry's, or a part of it.
    pub fn name_in(&mut self, text: &str, entry: Entry<'_>, role: Role) -> Parsed<Name> {
        let text = text.trim();
        if let Some((cause, help)) = flaw(text, role) {
            let noun = match role {
                Role::State => "a state",
                Role::Tag => "a tag",
                Role::Event => "an event",
                Role::Error => "an error",
                Role::Method => "a method",
            };
            let message = format!("{} cannot name {noun}: {cause}", shown(text));
            return Err(self.fault(entry.offset(), message, help));
        }
        Ok(Name { text: normal_form(text), at: self.at(entry.offset()) })
    }
}

/// `None` if the text cannot name a state.
pub fn normal_state_name(text: &str) -> Option<String> {
    flaw(text.trim(), Role::State).is_none().then(|| normal_form(text.trim()))
}

/// The compiler brings each identifier into one normal form, which names must share to be equal.
fn normal_form(name: &str) -> String {
    unraw(&ident_at(name, Span::call_site()))
}

/// Why the text cannot be such a name, and what to do.
fn flaw(text: &str, role: Role) -> Option<(String, String)> {
    let (example, remedy) = match role {
        Role::State => ("WalkHome", "a state is named without a path or arguments"),
        Role::Tag => ("Armoured", "write each tag on its own in the list"),
        Role::Event => {
            ("SeeEnemy", "write one variant of the event enum, without a path or fields")
        }
        Role::Error => {
            ("Timeout", "write true, or one variant of the error enum, without a path or fields")
        }
        Role::Method => {
            ("draw_sword", "a chart file holds no code, only the name of a method of the context")
        }
    };
    let say = |cause: &str, help: &str| Some((cause.to_owned(), help.to_owned()));
    let like = format!("write a name like {example:?}");
    let Some(first) = text.chars().next() else {
        return say("it is empty", &format!("{like}, or leave the key out"));
    };
    if let Some(letter) = text.chars().find(|&letter| !can_stand_in_name(letter)) {
        let help = if first == '!' && role == Role::Method {
            r#"one `!` may stand before a condition: a "guard", a "when" or a "resume""#.to_owned()
        } else if " -".contains(letter) || !letter.is_ascii() {
            format!("use only letters, digits and `_`, as in {example:?}")
        } else {
            format!("{remedy}, such as {example:?}")
        };
        say(&format!("it contains {letter:?}"), &full_width_help(letter).unwrap_or(help))
    } else if first != '_' && !is_xid_start(first) {
        say("it does not start with a letter", &like)
    } else if matches!(text, "_" | "Self" | "crate" | "self" | "super") {
        say("Rust keeps that word for itself", &like)
    } else if matches!(role, Role::Event | Role::Error) && (starts_lowercase(text) || first == '_')
    {
        // As a pattern it would match everything.
        say(
            &format!("it starts with {first:?}"),
            &format!("spell it as its enum does, like {example:?}"),
        )
    } else {
        None
    }
}

fn can_stand_in_name(letter: char) -> bool {
    // The standard library escapes what is invisible, or newer than the compiler's Unicode, on which
    // `Ident::new` would panic. It also escapes a combining mark that comes first, hence the `a`.
    let is_known = || format!("a{letter}").escape_debug().count() == 2;
    is_xid_continue(letter)
        && (letter.is_ascii() || (is_known() && full_width_help(letter).is_none()))
}
