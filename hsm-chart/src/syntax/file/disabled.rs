//! "disabled": what little is read of a state, a transition or an arm that is switched off.

use jsonc_parser::ast::Value;

use super::names::normal_state_name;
use super::object::Object;
use super::reader::Reader;
use crate::syntax::parser::Parsed;
use crate::syntax::tree::{Cooldown, DisabledTarget, State};

impl Reader<'_, '_> {
    pub fn is_disabled(&mut self, object: &Object<'_>) -> Parsed<bool> {
        let Some(entry) = object.get("disabled") else { return Ok(false) };
        let help = r#"write "disabled": true; to ask a method while the game runs, use a "guard""#;
        entry.flag().ok_or_else(|| self.wrong_kind(entry, "true or false", help))
    }

    /// Stands in for the lines of a disabled state.
    pub fn fill_disabled(&mut self, object: &Object<'_>, state: &mut State) {
        if let Some(transitions) = object.get("transitions") {
            self.note_disabled_targets(transitions.value);
        }
        // The machine has `cooldown_left` only while some state has a cooldown.
        if let Some(entry) = object.get("cooldown") {
            if let Ok(duration) = self.constant_duration("0", entry) {
                let (attrs, at) = (self.attrs(), self.at(entry.key_offset));
                state.cooldowns.push(Cooldown { attrs, at, duration: duration.0 });
            }
        }
    }

    /// Notes where transitions or arms would lead. They may be half written, so nothing is a fault.
    pub fn note_disabled_targets(&mut self, value: &Value<'_>) {
        match value {
            Value::Array(list) => {
                list.elements.iter().for_each(|item| self.note_disabled_targets(item));
            }
            Value::Object(object) => {
                for property in &object.properties {
                    match (property.name.as_str(), &property.value) {
                        (key @ ("target" | "push"), Value::StringLit(text)) => {
                            let target = normal_state_name(&text.value)
                                .map(|name| DisabledTarget { name, is_pushed: key == "push" });
                            self.disabled_targets.extend(target);
                        }
                        ("best" | "random", arms) => self.note_disabled_targets(arms),
                        _ => {}
                    }
                }
            }
            _ => {}
        }
    }
}
