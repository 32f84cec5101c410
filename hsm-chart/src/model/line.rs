//! Lines, with their goals resolved.

use crate::diagnostics::Location;
use crate::ids::{LineId, OriginId, StateId};
use crate::syntax::facts::{Attrs, Code, Name};
use crate::syntax::pattern::Pattern;
use crate::syntax::tree::{Body, Choice, Condition, History, Stacking, Timer, Trigger};

/// A handler or an `initial` line.
pub struct Line {
    pub id: LineId,
    pub state: StateId,
    pub origin: OriginId,
    pub attrs: Attrs,
    /// The line up to its `=>`, or `initial` and its places.
    pub at: Location,
    /// The line up to its `=>`, or `initial` and its condition.
    pub head: String,
    pub trigger: Trigger,
    /// For an `on` or `catch` line.
    pub pattern: Option<Pattern>,
    pub condition: Option<Condition>,
    pub body: Body,
    /// One for a jump, one for each arm of a choice, and one for each `goto!` of a block.
    pub goals: Vec<Goal>,
    /// A cooldown can pass it over, or leave one of its arms out.
    pub heeds_cooldown: bool,
    /// Its code may fail before any transition.
    pub can_fail: bool,
}

pub struct Goal {
    pub text: String,
    pub within: bool,
    pub stacking: Stacking,
    /// Left to right, so the target is first.
    pub places: Vec<Place>,
    /// All the states that it names exist, as they do in a valid chart.
    pub is_known: bool,
}

pub struct Place {
    /// The root stands in for a state that does not exist.
    pub state: StateId,
    pub name: Name,
    /// The name and its arguments.
    pub at: Location,
    pub arguments: Vec<Code>,
    /// The index of the place whose `at` names this one.
    pub under: Option<usize>,
    pub history: Option<History>,
}

/// The two ways in which the machine goes through its active states from the root down.
#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub enum Pass {
    /// `update` and `when`.
    Update,
    /// `always` and `done`.
    Settle,
}

impl Line {
    /// Its goal, if its body is a jump, without a choice, to states that exist.
    pub fn jump(&self) -> Option<&Goal> {
        match (&self.body, &self.goals[..]) {
            (Body::Jump { choice: None, .. }, [goal]) if goal.is_known => Some(goal),
            _ => None,
        }
    }

    pub fn choice(&self) -> Option<&Choice> {
        match &self.body {
            Body::Jump { choice, .. } => choice.as_deref(),
            _ => None,
        }
    }

    /// The duration after its `for`.
    pub fn wait(&self) -> Option<&Code> {
        match &self.trigger {
            Trigger::When(wait) => wait.as_deref(),
            _ => None,
        }
    }

    /// Its `do` block.
    pub fn action(&self) -> Option<&Code> {
        match &self.body {
            Body::Jump { action, .. } => action.as_ref(),
            _ => None,
        }
    }

    /// Its own block, or its `do` block.
    pub fn block(&self) -> Option<&Code> {
        match &self.body {
            Body::Block(block) => Some(block),
            _ => self.action(),
        }
    }

    pub fn timer(&self) -> Option<&Timer> {
        match &self.trigger {
            Trigger::Timer(timer) => Some(timer),
            _ => None,
        }
    }

    /// Whether it is an `after`, an `every` or a `timer`.
    pub fn is_timed(&self) -> bool {
        matches!(self.trigger, Trigger::Timer(_) | Trigger::Named(_))
    }

    pub fn is_catch(&self) -> bool {
        matches!(self.trigger, Trigger::Catch(_))
    }

    /// The pattern of an `on` line.
    pub fn event_pattern(&self) -> Option<&Pattern> {
        self.pattern.as_ref().filter(|_| !self.is_catch())
    }

    pub fn is_initial(&self) -> bool {
        matches!(self.trigger, Trigger::Initial)
    }

    pub fn is_first_on(&self) -> bool {
        matches!(self.trigger, Trigger::On { first: true, .. })
    }

    /// For `initial history` and `initial deep history`.
    pub fn initial_history(&self) -> Option<&History> {
        if self.is_initial() { self.jump()?.places[0].history.as_ref() } else { None }
    }

    /// Whether it is a jump that can hold, and that one which holds can pass over.
    pub fn has_priority(&self) -> bool {
        matches!(
            (&self.trigger, &self.body),
            (Trigger::When(_) | Trigger::Always, Body::Jump { .. })
        )
    }

    pub fn pass(&self) -> Option<Pass> {
        match self.trigger {
            Trigger::Update { .. } | Trigger::When(_) => Some(Pass::Update),
            Trigger::Always | Trigger::Done => Some(Pass::Settle),
            _ => None,
        }
    }

    /// What runs before any state exits: all of its code but a `do` block and a timer's duration.
    pub fn deciding_code(&self) -> Vec<&Code> {
        let mut all = Vec::new();
        if let Some(condition) = &self.condition {
            all.push(&condition.code);
        }
        all.extend(self.wait());
        match &self.body {
            // Its facts include those of its `goto!`s.
            Body::Block(block) => all.push(block),
            Body::Buffer(duration) => all.push(&duration.code),
            Body::Defer => {}
            Body::Jump { choice, .. } => {
                if let Some(choice) = choice {
                    choice.add_code(&mut all);
                }
                for goal in &self.goals {
                    for place in &goal.places {
                        for argument in &place.arguments {
                            all.push(argument);
                        }
                    }
                }
            }
        }
        all
    }

    /// The line as an outline shows it, with nothing left of its blocks but their goals. The first
    /// part is a handler up to its `=>` or block, and the whole of an `initial` line.
    pub fn summary(&self) -> (String, String) {
        let (mut head, mut rest) = (self.head.clone(), String::new());
        match (&self.trigger, &self.body) {
            (Trigger::Initial, _) => {
                head.insert_str("initial".len(), &format!(" {}", self.goals_text()))
            }
            (_, Body::Jump { .. }) => rest = format!(" => {}", self.goals_text()),
            (_, Body::Defer) => rest += " => defer",
            (_, Body::Buffer(duration)) => rest = format!(" => buffer {}", duration.text),
            (trigger, Body::Block(_)) => {
                rest += if let Trigger::Update { .. } = trigger { " { .." } else { " => { .." };
                for goal in &self.goals {
                    rest += &format!(" goto!({}) ..", goal.text);
                }
                rest += " }";
            }
        }
        (head, rest)
    }

    /// The goal of a jump, or its whole choice.
    fn goals_text(&self) -> String {
        let Some(choice) = self.choice() else { return self.goals[0].text.clone() };
        let mut text =
            choice.roll.as_ref().map_or("best".to_owned(), |roll| format!("random({})", roll.text));
        for (index, score) in choice.scores.iter().enumerate() {
            let before = if index == 0 { " {" } else { "," };
            text += &format!("{before} {} => {}", score.value.text, self.goals[index].text);
        }
        text + " }"
    }

    pub fn can_pass(&self) -> bool {
        matches!(&self.body, Body::Block(block) if block.can_pass)
    }

    /// Whether it takes its trigger whenever it is tried, in every build.
    pub fn is_unconditional(&self) -> bool {
        let can_miss = self.condition.is_some() || self.choice().is_some() || self.heeds_cooldown;
        // After a failure a pass goes on, and a search does not.
        let goes_on = self.can_fail && self.pass().is_some();
        !can_miss && !goes_on && !self.attrs.is_conditional() && !self.can_pass()
    }
}

impl Choice {
    fn add_code<'c>(&'c self, all: &mut Vec<&'c Code>) {
        for score in &self.scores {
            all.push(&score.value.code);
        }
        if let Some(roll) = &self.roll {
            all.push(&roll.code);
        }
    }
}

impl Goal {
    pub fn target(&self) -> StateId {
        self.places[0].state
    }
}
