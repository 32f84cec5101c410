//! Goals, conditions and statements as text.

use crate::import::model::{Action, Chart, Delay, Depth, Goal, Guard, Pattern, StateId, Target};
use crate::import::names::Names;

#[derive(Clone, Copy)]
pub struct Code<'c> {
    pub chart: &'c Chart,
    pub names: &'c Names,
}

impl Code<'_> {
    pub fn was_left(self, state: StateId) -> String {
        self.names.variable(state, "was_left")
    }

    pub fn regions_done(self, parallel: StateId) -> String {
        self.names.variable(parallel, "regions_done")
    }

    pub fn patterns(self, patterns: &[Pattern]) -> String {
        let variant = |pattern: &Pattern| pattern.name().map_or("_", |it| &self.names.events[it]);
        patterns.iter().map(variant).collect::<Vec<_>>().join(" | ")
    }

    pub fn goal(self, goal: &Goal) -> String {
        let within = if goal.within { "within " } else { "" };
        let at = if goal.below.is_empty() { "" } else { " at " };
        format!("{within}{}{at}{}", self.place(goal.top), self.places(&goal.below))
    }

    pub fn places(self, targets: &[Target]) -> String {
        let list = targets.iter().map(|&it| self.place(it)).collect::<Vec<_>>().join(", ");
        if targets.len() > 1 { format!("({list})") } else { list }
    }

    fn place(self, target: Target) -> String {
        let name = &self.names.states[target.state];
        self.history(target).map_or(name.clone(), |history| format!("{name} at {history}"))
    }

    pub fn history(self, target: Target) -> Option<&'static str> {
        target.history.map(|history| match self.chart.histories[history].depth {
            Depth::Shallow => "history",
            Depth::Deep => "deep history",
        })
    }

    pub fn delay(self, delay: Delay) -> String {
        match delay {
            Delay::Milliseconds(milliseconds) => milliseconds.to_string(),
            Delay::Ask(method) => format!("cx.{}()", self.names.methods[method]),
        }
    }

    pub fn condition(self, guard: &Guard) -> String {
        let join = |parts: &[Guard], operator| {
            parts.iter().map(|part| self.operand(part)).collect::<Vec<_>>().join(operator)
        };
        match guard {
            Guard::Ask(method) => format!("cx.{}()", self.names.methods[*method]),
            Guard::IsIn(state) => format!("is_in!({})", self.names.states[*state]),
            Guard::WasLeft(state) => format!("*{}", self.was_left(*state)),
            Guard::Constant(value) => value.to_string(),
            Guard::Not(inner) => format!("!{}", self.operand(inner)),
            Guard::All(parts) | Guard::Any(parts) if parts.len() == 1 => self.condition(&parts[0]),
            Guard::All(parts) if parts.is_empty() => true.to_string(),
            Guard::Any(parts) if parts.is_empty() => false.to_string(),
            Guard::All(parts) => join(parts, " && "),
            Guard::Any(parts) => join(parts, " || "),
        }
    }

    fn operand(self, guard: &Guard) -> String {
        let text = self.condition(guard);
        if text.contains(' ') { format!("({text})") } else { text }
    }

    /// One item for each action.
    pub fn statements(self, actions: &[Action]) -> Vec<String> {
        actions.iter().filter_map(|action| self.statement(action)).collect()
    }

    fn statement(self, action: &Action) -> Option<String> {
        Some(match action {
            Action::Call(method) => format!("cx.{}();", self.names.methods[*method]),
            Action::Raise(event) => self.raise(event),
            Action::If(branches) => {
                let branch = |(guard, actions): &(Option<Guard>, Vec<Action>)| {
                    let head = guard.as_ref().map(|guard| format!("if {} ", self.condition(guard)));
                    format!(
                        "{}{{ {} }}",
                        head.unwrap_or_default(),
                        self.statements(actions).join(" ")
                    )
                };
                branches.iter().map(branch).collect::<Vec<_>>().join(" else ")
            }
            Action::StartTimer(timer, delay) => {
                format!("{}.start({});", self.names.timers[*timer], self.delay(*delay))
            }
            Action::StopTimer(timer) => format!("{}.stop();", self.names.timers[*timer]),
            Action::NoteLeft(state) => format!("*{} = true;", self.was_left(*state)),
            Action::CountRegion { parallel, regions } => {
                let (count, event) =
                    (self.regions_done(*parallel), self.chart.done_event(*parallel));
                format!("*{count} += 1; if *{count} == {regions} {{ {} }}", self.raise(&event))
            }
            Action::UncountRegion(parallel) => format!("*{} -= 1;", self.regions_done(*parallel)),
            Action::Send(_) | Action::Cancel(_) => return None,
        })
    }

    pub fn raise(self, event: &str) -> String {
        format!("raise!(Event::{});", self.names.events[event])
    }
}
