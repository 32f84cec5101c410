//! Picking an arm of a choice.

use super::code::Bindings;
use super::{Interpreter, Rule, Run};
use crate::chart::{Arm, Choice, Place, Score, StateId, Value};

impl<'c> Interpreter<'c> {
    pub(super) fn open_arms(
        &mut self,
        choice: &'c Choice,
        is_barred: impl Fn(&mut Self, StateId) -> bool,
    ) -> Vec<&'c Arm> {
        let open: Vec<_> =
            choice.arms.iter().filter(|arm| !is_barred(self, arm.place.state)).collect();
        self.coverage.note(Rule::ArmLeftOut, (1..choice.arms.len()).contains(&open.len()));
        open
    }

    /// `None` if all the `open` arms are out.
    pub(super) fn pick(
        &mut self,
        choice: &Choice,
        open: &[&'c Arm],
        bindings: Bindings,
    ) -> Run<Option<&'c Place>> {
        let scored = open.iter().map(|arm| Ok((self.score(&arm.score, bindings)?, &arm.place)));
        let mut arms = scored.collect::<Run<Vec<_>>>()?;
        arms.retain(|(score, _)| *score > 0.0);
        self.coverage.note(Rule::AllArmsOut, arms.is_empty());
        let best = arms.iter().reduce(|best, arm| if arm.0 > best.0 { arm } else { best });
        let Some(&(highest, best)) = best else { return Ok(None) };
        let Some(roll) = &choice.roll else {
            self.coverage.note(Rule::BestPicks, arms.len() > 1);
            return Ok(Some(best));
        };
        if highest.is_infinite() {
            self.coverage.note(Rule::InfiniteScoreSkipsRoll, true);
            return Ok(Some(best));
        }
        self.coverage.note(Rule::RandomPicks, arms.len() > 1);
        let total: f64 = arms.iter().map(|(score, _)| score).sum();
        let mark = f64::from(self.roll(roll, bindings)?) / (f64::from(u32::MAX) + 1.0) * total;
        let mut sum = 0.0;
        let picked = arms.iter().find(|(score, _)| {
            sum += score;
            sum > mark
        });
        Ok(picked.or(arms.last()).map(|(_, place)| *place))
    }

    fn score(&mut self, score: &Score, bindings: Bindings) -> Run<f64> {
        match score {
            Score::Literal(number) => Ok((*number).into()),
            Score::Whole(probe) => {
                self.risk(probe)?;
                let reads = self.reads(probe, bindings);
                Ok(self.world.whole_score(probe.site, &reads).into())
            }
            Score::Real(probe) => {
                self.risk(probe)?;
                let reads = self.reads(probe, bindings);
                Ok(self.world.real_score(probe.site, &reads).into())
            }
        }
    }

    fn roll(&mut self, roll: &Value, bindings: Bindings) -> Run<u32> {
        match roll {
            Value::Constant(roll) => Ok(*roll),
            Value::Computed(probe) => {
                self.risk(probe)?;
                let reads = self.reads(probe, bindings);
                Ok(self.world.roll(probe.site, &reads))
            }
            Value::Moved(_) => unreachable!("only arguments move"),
        }
    }
}
