//! Exits, entries and history.

use std::collections::{BTreeMap, BTreeSet};

use super::code::Bindings;
use super::{Activation, Clock, Interpreter, Rule, Run};
use crate::chart::{
    Block, Chart, DataType, Depth, Field, Goal, Handler, Hook, Inner, Kind, Place, ROOT, StateId,
};
use crate::{Datum, Endpoint, Entry, Step};

type Args = Vec<(DataType, Datum)>;

/// The states that some places name, each with its evaluated arguments and the history asked of it.
pub type Plan = BTreeMap<StateId, (Args, Option<Depth>)>;

pub struct Record {
    child: StateId,
    pub args: Args,
}

/// The composites that some line can resume.
pub fn record_keepers(chart: &Chart) -> BTreeSet<StateId> {
    fn resumed(state: StateId, inner: Option<&Inner>) -> Vec<(StateId, Depth)> {
        match inner {
            None => Vec::new(),
            Some(Inner::History(depth)) => vec![(state, *depth)],
            Some(Inner::Places(places)) => places.iter().flat_map(resumed_by).collect(),
            Some(Inner::Choice(choice)) => choice.places().flat_map(resumed_by).collect(),
        }
    }
    fn resumed_by(place: &Place) -> Vec<(StateId, Depth)> {
        resumed(place.state, place.at.as_ref())
    }

    let mut named = Vec::new();
    for (id, state) in chart.states.iter().enumerate() {
        named.extend(state.initials.iter().flat_map(|line| resumed(id, Some(&line.inner))));
        named.extend(state.handlers.iter().flat_map(Handler::places).flat_map(resumed_by));
    }
    let is_resumed = |state| {
        named.iter().any(|&(top, depth)| match depth {
            Depth::Shallow => top == state,
            Depth::Deep => chart.holds(top, state),
        })
    };
    (0..chart.states.len())
        .filter(|&it| chart.kind(it) == Kind::Composite && is_resumed(it))
        .collect()
}

impl<'c> Interpreter<'c> {
    /// Evaluates the arguments of `places`, left to right.
    pub(super) fn plan(&mut self, places: &[Place], bindings: Bindings) -> Plan {
        let mut plan = Plan::new();
        for place in places {
            let typed = self.chart.states[place.state].params.iter().zip(&place.args);
            let args = typed.map(|(param, arg)| (param.ty, self.value(arg, bindings))).collect();
            let mut history = None;
            match &place.at {
                Some(Inner::History(depth)) => history = Some(*depth),
                Some(Inner::Places(below)) => plan.extend(self.plan(below, bindings)),
                Some(Inner::Choice(_)) => unreachable!("no choice follows `at`"),
                None => {}
            }
            plan.insert(place.state, (args, history));
        }
        plan
    }

    pub(super) fn force_transition(&mut self, target: StateId) -> Run {
        let goal = Goal::Place(Place { state: target, args: Vec::new(), at: None });
        let plan = self.plan(goal.places(), Bindings::default());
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
        self.trace(Step::Transition { source: bindings.state, target, lca });
        match goal {
            Goal::Push(_) => self.make_room_for(target, &to)?,
            Goal::Pop => self.exit(leaving, false, &to)?,
            _ => self.unwind(leaving, &self.stack(lca), false, &to)?,
        }
        if let Some(action) = action {
            self.run(action, bindings)?;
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
        self.hooks(&state.exit, to)?;
        self.start_cooldown(id);
        self.active.remove(&id);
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
        self.bind_params(id, args);
        for (field, value) in &state.lets {
            let datum = self.value(value, Bindings::default());
            self.data.insert(field.id, (field.ty, datum));
        }
        self.hooks(&state.enter, from)?;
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
            if let Some(child) = self.resume(record.take()) {
                return self.enter_resumed(child, depth, from);
            }
        }
        let initials = &self.chart.states[id].initials;
        for (line, initial) in initials.iter().enumerate() {
            let (mut bindings, mut arms) = (Bindings::default(), Vec::new());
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
            if is_passed_over || !self.test(initial.condition.as_ref(), &mut bindings) {
                continue;
            }
            let (resumed, plan) = match &initial.inner {
                Inner::Places(places) => (None, self.plan(places, bindings)),
                Inner::Choice(choice) => {
                    let Some(place) = self.pick(choice, &arms, bindings) else { continue };
                    self.coverage.note(Rule::InitialChooses, true);
                    (None, self.plan(std::slice::from_ref(place), bindings))
                }
                Inner::History(depth) => match self.resume(record.take()) {
                    Some(child) => (Some((child, *depth)), Plan::new()),
                    None => continue,
                },
            };
            self.coverage.initials.insert((id, line));
            self.forget(record);
            if let Some(action) = &initial.action {
                self.run(action, bindings)?;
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
    fn resume(&mut self, record: Option<Record>) -> Option<StateId> {
        let Record { child, args } = record?;
        let state = &self.chart.states[child];
        self.bind_params(child, args);
        if self.test(state.resume_if.as_ref(), &mut Bindings::default()) {
            return Some(child);
        }
        let args = self.take_data(&state.params);
        self.forget(Some(Record { child, args }));
        None
    }

    fn enter_resumed(&mut self, child: StateId, depth: Depth, from: &[StateId]) -> Run {
        self.enter(child, Some(depth).filter(|&it| it == Depth::Deep), &Plan::new(), from)
    }

    pub(super) fn forget(&mut self, record: Option<Record>) {
        let args = record.into_iter().flat_map(|record| record.args);
        self.forgotten.extend(args.map(|(_, datum)| datum.serial));
    }

    pub(super) fn hooks(&mut self, hooks: &'c [Hook], end: &[StateId]) -> Run {
        hooks.iter().try_for_each(|hook| self.hook(hook, end))
    }

    fn hook(&mut self, hook: &'c Hook, end: &[StateId]) -> Run {
        if hook.binds_endpoint {
            let is_in = (ROOT..self.chart.states.len())
                .filter(|&outer| end.iter().any(|&inner| self.chart.holds(outer, inner)))
                .collect();
            self.world.log.push(Entry::Endpoint(Endpoint { state: end.first().copied(), is_in }));
        }
        self.run(&hook.block, Bindings::default()).map(drop)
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
