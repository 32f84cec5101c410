//! A value that is a number, or the name of a method that gives one.

use jsonc_parser::ast::Value;

use super::json::number_in;
use super::object::Entry;
use super::reader::Reader;
use crate::syntax::parser::Parsed;

impl Reader<'_, '_> {
    /// The number as it is written, or `None` for what is meant as a name.
    pub fn number_unless_method<'j>(
        &mut self,
        entry: Entry<'j>,
        help: &str,
    ) -> Parsed<Option<&'j str>> {
        let number = match entry.value {
            Value::NumberLit(number) => Some(Ok(number.value)),
            Value::StringLit(text) => match number_in(&text.value) {
                None if !stands_for_no_number(text.value.trim()) => return Ok(None),
                number => number,
            },
            _ => None,
        };
        match number {
            Some(Ok(number)) => Ok(Some(number)),
            Some(Err(fault)) => Err(self.fault(entry.offset(), fault.message, fault.help)),
            None => Err(self.wrong_kind(entry, "a number or the name of a method", help)),
        }
    }
}

/// What programs write for a value that is missing or not finite.
fn stands_for_no_number(text: &str) -> bool {
    let text = text.trim_start_matches(['-', '+']);
    ["", "nan", "inf", "infinity"].iter().any(|word| text.eq_ignore_ascii_case(word))
}
