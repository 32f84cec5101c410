//! "best" and "random", with their arms.

use jsonc_parser::ast::Value;
use proc_macro2::Literal;
use quote::ToTokens;

use super::object::{Entry, Object};
use super::reader::Reader;
use super::shapes::ARM;
use crate::diagnostics::Reported;
use crate::syntax::parser::Parsed;
use crate::syntax::tree::{Choice, Expression, Goal, Score};

impl Reader<'_, '_> {
    /// `arms` is the object's "best" or "random". There are no goals if every arm is disabled.
    pub fn choice(
        &mut self,
        arms: Entry<'_>,
        object: &Object<'_>,
    ) -> Parsed<(Box<Choice>, Vec<Goal>)> {
        let roll = match (arms.key, object.get("roll")) {
            ("random", Some(roll)) => self.value_of_method(roll).map(Some),
            ("random", None) => {
                let help = r#"add "roll": "next_random", naming a method of the context that returns any u32"#;
                Err(self.fault(arms.key_offset, r#""random" needs a "roll""#.to_owned(), help))
            }
            _ => Ok(None),
        };
        let (mut scores, mut goals, mut verdict) = (Vec::new(), Vec::new(), Ok(()));
        let written = self.list(Some(arms), &ARM)?;
        for arm in written {
            match self.arm(arm) {
                Ok(Some((score, goal))) => {
                    scores.push(score);
                    goals.push(goal);
                }
                Ok(None) => {}
                Err(reported) => verdict = Err(reported),
            }
        }
        verdict?;
        let (at, has_disabled_arm) = (self.at(arms.key_offset), goals.len() < written.len());
        Ok((Box::new(Choice { at, roll: roll?, scores, has_disabled_arm }), goals))
    }

    pub fn refuse_lone_roll(&mut self, object: &Object<'_>) -> Parsed<()> {
        let (Some(roll), None) = (object.get("roll"), object.get("random")) else { return Ok(()) };
        let message = r#""roll" needs a "random""#.to_owned();
        Err(self.fault(roll.key_offset, message, r#"list the arms in "random", or remove "roll""#))
    }

    fn arm(&mut self, value: &Value<'_>) -> Parsed<Option<(Score, Goal)>> {
        let object = self.object(value, &ARM)?;
        if object.damaged || self.gave_up() {
            return Err(Reported);
        }
        if self.is_disabled(&object)? {
            self.note_disabled_targets(value);
            return Ok(None);
        }
        let (Some(score), Some(target)) = (object.get("score"), object.get("target")) else {
            let missing = if object.get("score").is_none() { "score" } else { "target" };
            let help = format!("write it like {}", ARM.example);
            return Err(self.fault(object.offset, format!("this arm has no {missing:?}"), help));
        };
        let (score, goal) = (self.score(score), self.goal(target, &object));
        Ok(Some((score?, goal?)))
    }

    fn score(&mut self, entry: Entry<'_>) -> Parsed<Score> {
        let Some(text) = self.number_unless_method(entry, "write a number such as 2")? else {
            return Ok(Score { value: self.score_of_method(entry)?, is_positive: false });
        };
        let number = text.parse().unwrap_or(f64::INFINITY);
        let (cause, help) = if number < 0.0 {
            ("is negative", "write a number above zero, or 0 to leave the arm out")
        } else if number.is_infinite() {
            ("is too large", "write a smaller number")
        } else {
            let literal = Literal::f64_suffixed(number.abs()).into_token_stream();
            let code = self.code(entry.offset(), literal.clone(), literal);
            let value = Expression { code, text: text.to_owned(), is_constant: true };
            return Ok(Score { value, is_positive: number > 0.0 });
        };
        Err(self.fault(entry.offset(), format!("this score {cause}"), help))
    }
}
