//! Exits, entries and history.

use std::collections::BTreeMap;

use super::code::Bindings;
use super::moves::Argument;
use super::{Activation, Clock, Interpreter, Rule, Run};
use crate::chart::{
    Block, DataType, Depth, Field, Goal, Hook, Inner, Kind, Place, ROOT, StateId, Value,
};
use crate::{Datum, Endpoint, Entry, Step};

type Args = Vec<(DataType, Datum)>;

/// The states that some places name, each with its evaluated arguments and the history asked of it.
pub type Plan = BTreeMap<StateId, (Vec<Argument>, Option<Depth>)>;

pub struct Record {
    child: StateId,
    pub args: Args,
}

impl<'c> Interpreter<'c> {
    /// Evaluates the arguments of `places`, left to right.
    pub(super) fn plan(&mut self, places: &[Place], bindings: Bindings) -> Run<Plan> {
        let mut plan = Plan::new();
        let result = self.add_places(&mut plan, places, bindings);
        if result.is_err() {
            for argument in plan.values().flat_map(|(args, _)| args) {
                let Argument::Made(datum) = argument else { continue };
                self.coverage.note(Rule::FailureDropsArgument, true);
                self.forgotten.insert(datum.serial);
            }
        }
        result.map(|()| plan)
    }

    fn add_places(&mut self, plan: &mut Plan, places: &[Place], bindings: Bindings) -> Run {
        for place in places {
            let (args, history) = plan.entry(place.state).or_default();
            for arg in &place.args {
                args.push(match arg {
                    Value::Moved(id) => Argument::Moved(*id),
                    _ => Argument::Made(self.value(arg, bindings)?),
                });
            }
            match &place.at {
                Some(Inner::History(depth)) => *history = Some(*depth),
                Some(Inner::Places(below)) => self.add_places(plan, below, bindings)?,
                Some(Inner::Choice(_)) => unreachable!("no choice follows `at`"),
                None => {}
            }
        }
        Ok(())
    }

    pub(super) fn force_transition(&mut self, target: StateId) -> Run {
        let goal = Goal::Place(Place { state: target, args: Vec::new(), at: None });
        let plan = self.plan(goal.places(), Bindings::default())?;
        self.transition(&goal, &plan, None, Bindings::default())
    }

    pub(super) fn transition(
        &mut self,
        goal: &Goal,
        plan: &Plan,
        action: Option<&'c Block>,
        bindings: Bindings,
    ) -> Run {
        let (target, skipped) = match goal {
            Goal::Place(place) | Goal::Push(place) => (place.state, 1),
            Goal::Within(state, _) => (*state, 0),
            Goal::Pop => (self.chart.parent(self.popped(bindings.state)), 0),
        };
        let lca = self.chart.lineage(target).skip(skipped).find(|&state| self.is_active(state));
        let lca = lca.expect("the root is active");
        let in_region = self.chart.kind(lca) == Kind::Parallel;
        let leaving = if in_region { target } else { self.active_children(lca)[0] };
        let from = self.active_leaves(leaving);
        let to: Vec<_> = [target].into_iter().chain(plan.keys().copied()).collect();

        self.transitions += 1;
        self.begin_moves(plan);
        self.trace(Step::Transition { source: bindings.state, target, lca });
        match goal {
            Goal::Push(_) => self.make_room_for(target, &to)?,
            Goal::Pop => self.exit(leaving, false, &to)?,
            _ => self.unwind(leaving, &self.stack(lca), false, &to)?,
        }
        if let Some(action) = action {
            self.run_in_transition(action, bindings)?;
        }
        if matches!(goal, Goal::Pop) {
            if let Some(&newest) = self.stack(lca).last() {
                self.coverage.note(Rule::PopWakes, true);
                return self.wake(newest);
            }
            self.coverage.note(Rule::PopChoosesAnew, true);
        }
        if in_region {
            self.enter(target, None, plan, &from)
        } else {
            self.enter_child(lca, None, plan, &from)
        }
    }

    pub(super) fn exit(&mut self, id: StateId, parent_records: bool, to: &[StateId]) -> Run {
        let state = &self.chart.states[id];
        for child in self.active_children(id).into_iter().rev() {
            self.unwind(child, &self.stack(id), self.keeps_record.contains(&id), to)?;
        }
        self.trace(Step::Exit(id));
        self.hooks(id, &state.exit, to)?;
        self.start_cooldown(id);
        self.active.remove(&id);
        self.named_timers.retain(|&timer, _| state.timers.iter().all(|it| it.id != timer));
        self.move_out(id);
        let lets = self.take_data(state.lets.iter().map(|(field, _)| field));
        self.drop_last_first(lets);

        let Some(parent) = state.parent else { return Ok(()) };
        let args = self.take_data(&state.params);
        if parent_records && state.kind != Kind::Final {
            self.records.insert(parent, Record { child: id, args });
        } else {
            self.drop_last_first(args);
        }
        Ok(())
    }

    /// `resuming` is the deep history that is being resumed from above, if any.
    pub(super) fn enter(
        &mut self,
        id: StateId,
        resuming: Option<Depth>,
        plan: &Plan,
        from: &[StateId],
    ) -> Run {
        let state = &self.chart.states[id];
        let (args, history) = plan.get(&id).cloned().unwrap_or((Vec::new(), resuming));
        self.coverage.entered.insert(id);
        self.trace(Step::Enter(id));
        self.end_cooldown(id);
        let args = state
            .params
            .iter()
            .zip(args)
            .map(|(param, arg)| (param.ty, self.receive(arg)))
            .collect();
        self.bind_params(id, args);
        self.named_timers.extend(state.timers.iter().map(|timer| (timer.id, None)));
        for (field, value) in &state.lets {
            let datum = self.value(value, Bindings::default())?;
            self.data.insert(field.id, (field.ty, datum));
        }
        self.hooks(id, &state.enter, from)?;
        let (age, mut timers) = (self.overdue, BTreeMap::new());
        for (line, handler) in state.handlers.iter().enumerate() {
            timers.extend(
                self.duration(&handler.trigger).map(|duration| (line, Clock { age, duration })),
            );
        }
        let activation =
            Activation { since_transition: self.transitions, age, timers, counts: BTreeMap::new() };
        self.active.insert(id, activation);

        match state.kind {
            Kind::Leaf | Kind::Final => Ok(()),
            Kind::Composite => self.enter_child(id, history, plan, from),
            Kind::Parallel => state
                .children
                .iter()
                .try_for_each(|&region| self.enter(region, history, plan, from)),
        }
    }

    fn enter_child(
        &mut self,
        id: StateId,
        history: Option<Depth>,
        plan: &Plan,
        from: &[StateId],
    ) -> Run {
        let mut record = self.records.remove(&id);
        if let Some(child) = self.child_towards(id, plan) {
            self.forget(record);
            return self.enter(child, None, plan, from);
        }
        if let Some(depth) = history {
            if let Some(child) = self.resume(record.take())? {
                return self.enter_resumed(child, depth, from);
            }
        }
        let initials = &self.chart.states[id].initials;
        for (line, initial) in initials.iter().enumerate() {
            let (mut bindings, mut arms) =
                (Bindings { state: id, ..Bindings::default() }, Vec::new());
            let is_passed_over = match &initial.inner {
                Inner::History(_) => record.is_none(),
                Inner::Places(places) => {
                    let is_barred = line + 1 < initials.len() && self.is_cooling(places[0].state);
                    self.coverage.note(Rule::CoolingBarsInitial, is_barred);
                    is_barred
                }
                Inner::Choice(choice) => {
                    arms = self.open_arms(choice, Self::is_cooling);
                    arms.is_empty()
                }
            };
            if is_passed_over || !self.test(initial.condition.as_ref(), &mut bindings)? {
                continue;
            }
            let (resumed, plan) = match &initial.inner {
                Inner::Places(places) => (None, self.plan(places, bindings)?),
                Inner::Choice(choice) => {
                    let Some(place) = self.pick(choice, &arms, bindings)? else { continue };
                    self.coverage.note(Rule::InitialChooses, true);
                    (None, self.plan(std::slice::from_ref(place), bindings)?)
                }
                Inner::History(depth) => match self.resume(record.take())? {
                    Some(child) => (Some((child, *depth)), Plan::new()),
                    None => continue,
                },
            };
            self.coverage.initials.insert((id, line));
            self.forget(record);
            if let Some(action) = &initial.action {
                self.run_in_transition(action, bindings)?;
            }
            return match resumed {
                Some((child, depth)) => self.enter_resumed(child, depth, from),
                None => self.enter_child(id, None, &plan, from),
            };
        }
        unreachable!("a composite's last `initial` line is always taken")
    }

    fn child_towards(&self, id: StateId, plan: &Plan) -> Option<StateId> {
        let mut children = self.chart.states[id].children.iter().copied();
        children.find(|&child| plan.keys().any(|&named| self.chart.holds(child, named)))
    }

    /// Restores the recorded child's parameters, unless its `resume if` refuses.
    fn resume(&mut self, record: Option<Record>) -> Run<Option<StateId>> {
        let Some(Record { child, args }) = record else { return Ok(None) };
        let state = &self.chart.states[child];
        self.bind_params(child, args);
        if self.test(state.resume_if.as_ref(), &mut Bindings::default())? {
            return Ok(Some(child));
        }
        let args = self.take_data(&state.params);
        self.forget(Some(Record { child, args }));
        Ok(None)
    }

    fn enter_resumed(&mut self, child: StateId, depth: Depth, from: &[StateId]) -> Run {
        self.enter(child, Some(depth).filter(|&it| it == Depth::Deep), &Plan::new(), from)
    }

    pub(super) fn forget(&mut self, record: Option<Record>) {
        let args = record.into_iter().flat_map(|record| record.args);
        self.forgotten.extend(args.map(|(_, datum)| datum.serial));
    }

    pub(super) fn hooks(&mut self, state: StateId, hooks: &'c [Hook], end: &[StateId]) -> Run {
        hooks.iter().try_for_each(|hook| self.hook(state, hook, end))
    }

    fn hook(&mut self, state: StateId, hook: &'c Hook, end: &[StateId]) -> Run {
        if hook.binds_endpoint {
            let is_in = (ROOT..self.chart.states.len())
                .filter(|&outer| end.iter().any(|&inner| self.chart.holds(outer, inner)))
                .collect();
            self.world.log.push(Entry::Endpoint(Endpoint { state: end.first().copied(), is_in }));
        }
        self.run_in_transition(&hook.block, Bindings { state, ..Bindings::default() })
    }

    fn bind_params(&mut self, id: StateId, args: Args) {
        self.data.extend(self.chart.states[id].params.iter().map(|param| param.id).zip(args));
    }

    fn take_data(&mut self, fields: impl IntoIterator<Item = &'c Field>) -> Args {
        fields.into_iter().filter_map(|field| self.data.remove(&field.id)).collect()
    }

    fn drop_last_first(&mut self, data: Args) {
        let tokens = data.into_iter().rev().filter(|(ty, _)| *ty == DataType::Token);
        self.world.log.extend(tokens.map(|(_, datum)| Entry::Dropped { token: datum.serial }));
    }
}
