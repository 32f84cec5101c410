//! "initial": a name, a choice, or a list of those that is tried in order.

use jsonc_parser::ast::Value;

use super::names::Role;
use super::object::Entry;
use super::reader::Reader;
use super::shapes::INITIAL;
use crate::diagnostics::Reported;
use crate::syntax::facts::Name;
use crate::syntax::parser::Parsed;
use crate::syntax::tree::{Line, Place, State};

impl Reader<'_, '_> {
    pub fn add_initials(&mut self, entry: Entry<'_>, state: &mut State) -> Parsed<()> {
        let mut verdict = Ok(());
        for mut item in entry.items() {
            // Each line of a list needs a place of its own in errors.
            if matches!(entry.value, Value::Array(_)) {
                item.key_offset = item.offset();
            }
            match self.initial(item, &state.name) {
                Ok(line) => state.initials.extend(line),
                Err(reported) => verdict = Err(reported),
            }
        }
        verdict
    }

    /// `None` for a choice whose arms are all disabled.
    fn initial(&mut self, item: Entry<'_>, state: &Name) -> Parsed<Option<Line>> {
        let (choice, places) = match item.value {
            Value::StringLit(_) => (None, vec![Place::bare(self.first_child(item)?)]),
            Value::Object(_) => {
                let object = self.object(item.value, &INITIAL)?;
                if object.damaged {
                    return Err(Reported);
                }
                self.refuse_lone_roll(&object)?;
                let ((Some(arms), None) | (None, Some(arms))) =
                    (object.get("best"), object.get("random"))
                else {
                    let message = r#"this choice needs either "best" or "random""#.to_owned();
                    let help = format!("write it like {}", INITIAL.example);
                    return Err(self.fault(object.offset, message, help));
                };
                let (choice, goals) = self.choice(arms, &object)?;
                (Some(choice), goals.into_iter().flat_map(|goal| goal.places).collect())
            }
            _ => {
                let help = format!(r#"write it like "Idle", or [{}, "Idle"]"#, INITIAL.example);
                return Err(self.wrong_kind(item, "the name of a state or a choice", help));
            }
        };
        if places.is_empty() {
            return Ok(None);
        }
        let line = Line::initial(state, self.at(item.key_offset), choice, places);
        Ok(Some(Line { origin: self.parser.origin, attrs: self.attrs(), ..line }))
    }

    fn first_child(&mut self, entry: Entry<'_>) -> Parsed<Name> {
        if matches!(self.text(entry)?.trim(), "history" | "deep history" | "shallow history") {
            let message = r#""initial" must name a state"#.to_owned();
            let help = r#"name a child, and add "history" to the transitions that should resume"#;
            return Err(self.fault(entry.offset(), message, help));
        }
        self.name(entry, Role::State)
    }
}
