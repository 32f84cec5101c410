//! Where a transition leads.

use jsonc_parser::ast::Value;

use super::names::Role;
use super::object::{Entry, Object};
use super::reader::Reader;
use crate::syntax::facts::Name;
use crate::syntax::parser::Parsed;
use crate::syntax::tree::{Goal, History, Place, Stacking};

/// Each with whether it is deep.
pub const HISTORIES: &[(&str, bool)] = &[("shallow", false), ("deep", true)];

impl Reader<'_, '_> {
    /// For a "target" or a "push", with the object's "history".
    pub fn goal(&mut self, target: Entry<'_>, object: &Object<'_>) -> Parsed<Goal> {
        let is_push = target.key == "push";
        if is_push && matches!(target.value, Value::BooleanLit(_)) {
            let help = r#"write "push": "Stunned" in place of "target": "Stunned""#;
            return Err(self.wrong_kind(target, "the name of a state", help));
        }
        let mut place = Place::bare(self.name(target, Role::State)?);
        if place.name.text == "pop" && object.get("score").is_none() {
            let message = r#""pop" is a key of its own, not a state"#.to_owned();
            let help = format!(r#"write "pop": true in place of {:?}"#, target.key);
            return Err(self.fault(target.offset(), message, help));
        }
        if let Some(history) = object.get("history") {
            let deep = self.one_of(history, HISTORIES)?;
            place.history = Some(History { deep, at: self.at(history.offset()) });
        }
        let stacking = if is_push { Stacking::Push } else { Stacking::Clear };
        let goal = Goal { text: String::new(), within: false, stacking, places: vec![place] };
        Ok(Goal { text: goal.spelt(false), ..goal })
    }

    pub fn pop(&mut self, entry: Entry<'_>) -> Parsed<Goal> {
        if entry.flag().is_none() {
            let help = r#"write "pop": true; it goes back to the state that was suspended"#;
            return Err(self.wrong_kind(entry, "true", help));
        }
        let name = Name { text: "pop".to_owned(), at: self.at(entry.key_offset) };
        let (text, places) = (name.text.clone(), vec![Place::bare(name)]);
        Ok(Goal { text, within: true, stacking: Stacking::Pop, places })
    }
}
