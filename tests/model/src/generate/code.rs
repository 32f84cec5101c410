//! Random user code.

use super::Generator;
use crate::chart::{Block, Condition, DataType, Effect, Probe, Read, StateId, Statement, Value};
use crate::script::signal;

/// What a piece of user code may read.
#[derive(Clone, Default)]
pub struct Scope {
    pub data: Vec<Read>,
    /// By their ids.
    pub timers: Vec<usize>,
    pub bindings: Vec<Read>,
    /// The handler's own state, in its condition, block and arguments.
    pub handler: Option<StateId>,
    pub is_block: bool,
}

impl Scope {
    /// That of the `do` block of the line whose scope this is, given the `data` that stays.
    pub fn after_exits(&self, data: Self) -> Self {
        let mut bindings = self.bindings.clone();
        bindings.retain(|read| !matches!(read, Read::ChangeNumber | Read::ChangeKind));
        Self { bindings, ..data }
    }
}

impl Generator {
    /// The data declared so far at and above `state`, in the text that is being written.
    pub(super) fn data_scope(&self, state: StateId) -> Scope {
        let fields = self.chart.lineage(state).flat_map(|id| self.chart.states[id].fields());
        let fields = fields.filter(|field| field.origin == self.origin);
        let timers = self.chart.lineage(state).flat_map(|id| self.own_timers(id));
        Scope {
            data: fields.map(|field| Read::Field(field.id)).collect(),
            timers: timers.map(|timer| timer.id).collect(),
            ..Scope::default()
        }
    }

    pub(super) fn probe(&mut self, scope: &Scope) -> Probe {
        let mut reads = scope.bindings.clone();
        while !scope.data.is_empty() && self.chance(55) {
            reads.push(self.pick(&scope.data));
        }
        while !scope.timers.is_empty() && self.chance(35) {
            let id = self.pick(&scope.timers);
            reads.push(self.use_timer(id));
        }
        if scope.handler.is_some() && self.features.is_in && self.chance(30) {
            let states: Vec<_> =
                (0..self.chart.states.len()).filter(|&it| self.can_name(it)).collect();
            reads.push(Read::IsIn(self.pick(&states)));
        }
        if scope.handler.is_some() && self.features.tags {
            let state = self.rng.usize(..self.chart.states.len());
            reads.extend(self.chart.states[state].tags.iter().map(|&tag| Read::HasTag(tag)));
        }
        if scope.handler.is_some() && self.features.elapsed && self.chance(30) {
            reads.push(Read::Elapsed);
        }
        self.sites += 1;
        let may_fail =
            self.features.errors && (scope.is_block || scope.handler.is_some()) && self.chance(35);
        let awaits = self.features.awaits && self.chance(20);
        Probe { site: self.sites, may_fail, awaits, reads }
    }

    pub(super) fn condition(&mut self, scope: &Scope, percent: u32) -> Condition {
        Condition { probe: self.probe(scope), percent, binds: false }
    }

    /// The condition of a line, which may add a binding to the line's scope.
    pub(super) fn line_condition(&mut self, scope: &mut Scope, percent: u32) -> Condition {
        let condition = Condition { binds: self.chance(20), ..self.condition(scope, percent) };
        scope.bindings.extend(condition.binds.then_some(Read::Found));
        condition
    }

    pub(super) fn value(&mut self, ty: DataType, scope: &Scope) -> Value {
        if ty == DataType::Token || self.features.context && self.chance(70) {
            Value::Computed(self.probe(scope))
        } else {
            Value::Constant(self.rng.u32(..100))
        }
    }

    pub(super) fn duration(&mut self, scope: &Scope, may_be_zero: bool) -> Value {
        if self.features.computed_durations && self.chance(50) {
            Value::Computed(self.probe(&Scope { handler: None, ..scope.clone() }))
        } else if may_be_zero && self.chance(4) {
            Value::Constant(0)
        } else {
            Value::Constant(self.rng.u32(1..=6))
        }
    }

    /// A block that may raise, return and fail. In a handler it may also end with each of `endings`.
    pub(super) fn block(&mut self, scope: &Scope, endings: Vec<Effect>) -> Block {
        let (mut effects, scope) = (endings, &Scope { is_block: true, ..scope.clone() });
        if self.features.raise && self.chance(25) {
            let most = if self.features.drops_overflow { 3 } else { 1 };
            for _ in 0..self.rng.usize(1..=most) {
                effects.insert(0, Effect::Raise(signal(&mut self.rng, &self.chart)));
            }
        }
        if self.features.errors && self.chance(8) {
            let error = signal(&mut self.rng, &self.chart);
            effects.insert(self.rng.usize(..=effects.len()), Effect::Fail(error));
        }
        if self.chance(10) {
            effects.insert(self.rng.usize(..=effects.len()), Effect::Return);
        }
        let mut block = vec![self.note(scope)];
        for effect in effects {
            block.push(Statement { guard: Some(self.condition(scope, 45)), effect });
        }
        match &mut block[1..] {
            [.., Statement { effect: Effect::Goto(_) | Effect::Pass, guard }]
                if self.chance(30) =>
            {
                *guard = None;
            }
            [] => {}
            _ => block.push(self.note(scope)),
        }
        block
    }

    fn note(&mut self, scope: &Scope) -> Statement {
        Statement { guard: None, effect: Effect::Note(self.probe(scope)) }
    }
}
