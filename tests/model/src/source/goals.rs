//! Writes goals and choices.

use super::{Writer, join, parenthesised};
use crate::chart::{Choice, Depth, Goal, Inner, Place, Score, Value};

impl Writer<'_> {
    pub(super) fn goal(&self, goal: &Goal) -> String {
        match goal {
            Goal::Place(place) => self.place(place),
            Goal::Push(place) => format!("push {}", self.place(place)),
            Goal::Pop => "pop".into(),
            Goal::Within(state, places) => {
                let name = self.name(*state);
                match places.as_slice() {
                    [] => format!("within {name}"),
                    places => format!("within {name} at {}", self.places(places)),
                }
            }
        }
    }

    fn place(&self, place: &Place) -> String {
        let args = parenthesised(place.args.iter().map(|arg| self.value(arg)));
        let at = place.at.as_ref().map(|inner| format!(" at {}", self.inner(inner)));
        format!("{}{args}{}", self.name(place.state), at.unwrap_or_default())
    }

    fn places(&self, places: &[Place]) -> String {
        match places {
            [place] => self.place(place),
            _ => parenthesised(places.iter().map(|place| self.place(place))),
        }
    }

    pub(super) fn inner(&self, inner: &Inner) -> String {
        match inner {
            Inner::History(Depth::Shallow) => "history".into(),
            Inner::History(Depth::Deep) => "deep history".into(),
            Inner::Places(places) => self.places(places),
            Inner::Choice(choice) => self.choice(choice),
        }
    }

    pub(super) fn choice(&self, choice: &Choice) -> String {
        let arms = choice.arms.iter().map(|arm| {
            let score = match &arm.score {
                Score::Literal(number) => number.to_string(),
                Score::Whole(probe) => format!("cx.whole_score({})", self.probe(probe)),
                Score::Real(probe) => format!("cx.real_score({})", self.probe(probe)),
            };
            format!("{score} => {}", self.place(&arm.place))
        });
        let head = match &choice.roll {
            None => "best".into(),
            Some(Value::Constant(roll)) => format!("random({roll})"),
            Some(Value::Computed(probe)) => format!("random(cx.roll({}))", self.probe(probe)),
            Some(Value::Moved(_)) => unreachable!("only arguments move"),
        };
        format!("{head} {{ {} }}", join(arms, ", "))
    }
}
