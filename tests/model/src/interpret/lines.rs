//! Tries a handler whose trigger has come.

use super::code::{Bindings, Ending};
use super::events::Keeper;
use super::{Interpreter, Line, Reply, Rule, Run};
use crate::chart::{Block, Body, Goal, Handler, Kind, StateId, Trigger};
use crate::{Step, source};

impl<'c> Interpreter<'c> {
    /// `Unhandled` means that the line did not apply, passed or held. `held` has the targets at
    /// which the state's earlier lines hold, and gains this line's.
    pub(super) fn try_line(
        &mut self,
        index: usize,
        bindings: Bindings,
        held: &mut Vec<StateId>,
    ) -> Run<Reply> {
        let reply = self.attempt(index, bindings, held)?;
        let catch_moved = self.catch()?;
        self.coverage.note(Rule::CatchMovesForHandler, catch_moved && reply == Reply::Handled);
        Ok(if catch_moved { Reply::Transitioned } else { reply })
    }

    /// The same, but an error is not yet offered to `catch` lines.
    pub(super) fn attempt(
        &mut self,
        index: usize,
        bindings: Bindings,
        held: &mut Vec<StateId>,
    ) -> Run<Reply> {
        let result = self.run_line(index, bindings, held);
        let reply = self.contain(bindings.state, result)?;
        if reply.is_none() {
            self.coverage.handlers.insert((bindings.state, index));
            let rule = match self.handler((bindings.state, index)).trigger {
                Trigger::Always | Trigger::Done => Rule::FailsInRound,
                Trigger::Update | Trigger::When(_) => Rule::FailsInUpdatePass,
                Trigger::After(_) | Trigger::Every(_) | Trigger::Timer(_) => Rule::FailsOnTimer,
                Trigger::On { .. } => Rule::FailsOnEvent,
                Trigger::Catch(_) => Rule::CatchLineFails,
            };
            self.coverage.note(rule, true);
        }
        Ok(reply.unwrap_or(Reply::Handled))
    }

    fn run_line(
        &mut self,
        index: usize,
        mut bindings: Bindings,
        held: &mut Vec<StateId>,
    ) -> Run<Reply> {
        let line = (bindings.state, index);
        let handler = self.handler(line);
        let is_barred = |this: &mut Self, target| this.is_barred(line, target, held);
        let mut arms = Vec::new();
        let is_passed_over = match &handler.body {
            Body::Choice(choice, _) => {
                arms = self.open_arms(choice, is_barred);
                arms.is_empty()
            }
            Body::Jump(goal, _) if !handler.ignores_cooldowns() => {
                goal.barred_target().is_some_and(|target| is_barred(self, target))
            }
            _ => false,
        };
        if is_passed_over {
            self.clear_count(line, Rule::CountPassedOver);
            return Ok(self.refuse(line, true));
        }
        self.coverage.tried.insert(line);
        if !self.test(handler.condition.as_ref(), &mut bindings)? {
            self.clear_count(line, Rule::CountBroken);
            return Ok(self.refuse(line, false));
        }
        if self.count_down(line, bindings) > 0 {
            return Ok(Reply::Unhandled);
        }

        let (goal, action) = match &handler.body {
            Body::Jump(goal, action) => (goal, action),
            Body::Choice(choice, action) => match self.pick(choice, &arms, bindings)? {
                Some(place) => (&Goal::Place(place.clone()), action),
                None => return Ok(self.refuse(line, false)),
            },
            Body::Block(block) => return self.take_block(line, block, bindings),
            Body::Defer => return Ok(self.put_off(line, Keeper::Queue)),
            Body::Buffer(duration) => {
                let duration = self.ticks(duration, 0, bindings);
                return Ok(self.put_off(line, Keeper::Buffer { line, duration }));
            }
        };
        let is_choice = matches!(handler.body, Body::Choice(..));
        let Some(target) = goal.barred_target().filter(|&it| self.would_rest(line, it)) else {
            let has_args = goal.places().iter().any(|place| !place.args.is_empty());
            self.coverage.note(Rule::ChoiceWithArguments, is_choice && has_args);
            self.coverage.note(Rule::ChoiceWithDo, is_choice && action.is_some());
            return self.take_goal(line, goal, action.as_ref(), bindings);
        };
        self.coverage
            .note(Rule::RestsAtCoolingTarget, self.chart.states[target].cooldown.is_some());
        match handler.trigger {
            Trigger::When(_) | Trigger::Always => {
                self.coverage.note(Rule::ChoiceHolds, is_choice);
                held.push(target);
                Ok(Reply::Unhandled)
            }
            Trigger::Done => Ok(Reply::Unhandled),
            _ => {
                self.coverage.note(Rule::ChoiceStays, true);
                self.fired(line);
                Ok(Reply::Handled)
            }
        }
    }

    fn handler(&self, (state, index): Line) -> &'c Handler {
        &self.chart.states[state].handlers[index]
    }

    /// Whether the line would hold or stay at the target, and not enter it again.
    fn would_rest(&self, line: Line, target: StateId) -> bool {
        let handler = self.handler(line);
        let may_rest = match &handler.body {
            Body::Jump(Goal::Place(_), _) => handler.trigger.may_hold(),
            Body::Choice(choice, _) => choice.roll.is_none(),
            _ => false,
        };
        may_rest && self.chart.is_above(line.0, target) && self.is_active(target)
    }

    /// Whether a holding line or a cooldown keeps the line from the target.
    fn is_barred(&mut self, line: Line, target: StateId, held: &[StateId]) -> bool {
        let handler = self.handler(line);
        let yields = handler.trigger.may_hold()
            && !matches!(handler.body, Body::Jump(Goal::Push(_), _))
            && self.chart.is_above(line.0, target);
        if yields && held.iter().any(|&it| self.chart.fork(it, target) == Some(Kind::Composite)) {
            return true;
        }
        let is_cooling = self.is_cooling(target) && !self.would_rest(line, target);
        self.coverage.note(Rule::CoolingBarsLine, is_cooling);
        is_cooling
    }

    /// Returns what is left of the line's `for`; zero if it has none.
    fn count_down(&mut self, line @ (state, index): Line, bindings: Bindings) -> u32 {
        let Trigger::When(Some(wait)) = &self.handler(line).trigger else { return 0 };
        let before = self.active[&state].counts.get(&index).copied();
        let left = match before {
            Some(left) => left.saturating_sub(bindings.dt),
            None => self.ticks(wait, 0, bindings),
        };
        self.coverage.note(Rule::CountRunsOut, before > Some(0) && left == 0);
        self.activation(state).counts.insert(index, left);
        left
    }

    fn clear_count(&mut self, (state, index): Line, why: Rule) {
        let was_counting = self.activation(state).counts.remove(&index).is_some();
        self.coverage.note(why, was_counting);
    }

    fn put_off(&mut self, line: Line, keeper: Keeper) -> Reply {
        self.keeper.get_or_insert(keeper);
        self.fired(line);
        Reply::Deferred
    }

    fn take_block(&mut self, line: Line, block: &'c Block, bindings: Bindings) -> Run<Reply> {
        self.coverage.handlers.insert(line);
        match self.run(block, bindings)? {
            Ending::Pass => Ok(Reply::Unhandled),
            Ending::Stay => {
                self.fired(line);
                Ok(Reply::Handled)
            }
            Ending::Goto(goal) => {
                self.coverage.note(Rule::PushInGoto, matches!(goal, Goal::Push(_)));
                self.coverage.note(Rule::PopInGoto, matches!(goal, Goal::Pop));
                self.take_goal(line, goal, None, bindings)
            }
        }
    }

    fn take_goal(
        &mut self,
        line: Line,
        goal: &Goal,
        action: Option<&'c Block>,
        bindings: Bindings,
    ) -> Run<Reply> {
        let plan = self.plan(goal.places(), bindings)?;
        self.fired(line);
        self.transition(goal, &plan, action, bindings).map(|()| Reply::Transitioned)
    }

    fn refuse(&mut self, line: Line, cooling: bool) -> Reply {
        let handler = self.handler(line);
        if self.chart.traces_refusals && matches!(handler.trigger, Trigger::On { .. }) {
            self.coverage
                .note(if cooling { Rule::CoolingIsTraced } else { Rule::RefusalIsTraced }, true);
            self.trace(Step::refused(line.0, &source::head(self.chart, handler), cooling));
        }
        Reply::Unhandled
    }

    fn fired(&mut self, line: Line) {
        let handler = self.handler(line);
        self.coverage.handlers.insert(line);
        self.trace_lost_events();
        if self.chart.trace.is_some() && !matches!(handler.trigger, Trigger::Update) {
            let write = || Step::fired(line.0, &source::head(self.chart, handler));
            let step = self.fired_steps.entry(line).or_insert_with(write).clone();
            self.trace(step);
        }
    }
}
