//! Random lines for a state.

use super::Generator;
use super::code::Scope;
use crate::chart::{
    Block, Body, Effect, EventType, Goal, Handler, Hook, Initial, Inner, Kind, Pattern, Probe,
    ROOT, Read, Signal, StateId, Statement, Trigger,
};

impl Generator {
    pub(super) fn write_lines(&mut self, state: StateId) {
        self.chart.states[state].enter = self.hook(state, self.features.endpoints);
        self.chart.states[state].exit = self.hook(state, self.features.endpoints);
        if state != ROOT && (self.features.stacks || self.chance(3)) {
            self.chart.states[state].suspend = self.hook(state, false);
            self.chart.states[state].wake = self.hook(state, false);
        }
        match self.chart.kind(state) {
            Kind::Final => return self.risk_ending(state),
            Kind::Composite => self.chart.states[state].initials = self.initials(state),
            Kind::Leaf | Kind::Parallel => {}
        }
        self.chart.states[state].handlers = self.handlers(state);

        let may_refuse = self.features.history && self.features.context;
        let parent = self.chart.states[state].parent.filter(|_| !self.chart.is_region(state));
        if let Some(parent) = parent.filter(|_| may_refuse && self.chance(30)) {
            let mut scope = self.data_scope(parent);
            scope.data.extend(self.chart.states[state].params.iter().map(|it| Read::Field(it.id)));
            self.chart.states[state].resume_if = Some(self.condition(&scope, 65));
        }
    }

    /// Few walks end the machine, so the way there must be likely to fail.
    fn risk_ending(&mut self, state: StateId) {
        if self.features.errors && self.chart.parent(state) == ROOT {
            let probe = Probe { may_fail: true, ..self.probe(&self.data_scope(state)) };
            let block = vec![Statement { guard: None, effect: Effect::Note(probe) }];
            self.chart.states[state].enter =
                vec![Hook { origin: self.origin, binds_endpoint: false, block }];
        }
    }

    fn hook(&mut self, state: StateId, may_bind: bool) -> Vec<Hook> {
        let percent = if self.features.sparse { 12 } else { 50 };
        Vec::from_iter((self.features.hooks && self.chance(percent)).then(|| Hook {
            origin: self.origin,
            binds_endpoint: may_bind && self.chance(40),
            block: self.block(&self.data_scope(state), Vec::new()),
        }))
    }

    fn initials(&mut self, state: StateId) -> Vec<Initial> {
        let mut initials = Vec::new();
        for _ in 0..2 {
            if self.features.history && self.chance(20) {
                let conditional = self.features.conditions && self.rng.bool();
                initials.push(self.initial(state, true, conditional));
            }
            if self.features.conditions && self.chance(20) {
                initials.push(self.initial(state, false, true));
            }
            if self.features.choices && self.chance(15) {
                initials.push(self.initial_choice(state));
            }
            // Only a cooldown lets the search get past such a line.
            if self.features.cooldowns && self.chance(10) {
                initials.push(self.initial(state, false, false));
            }
        }
        initials.push(self.initial(state, false, false));
        initials
    }

    fn initial(&mut self, state: StateId, resumes: bool, conditional: bool) -> Initial {
        let mut scope = self.data_scope(state);
        let condition = conditional.then(|| self.line_condition(&mut scope, 50));
        let inner = if resumes {
            self.history(state)
        } else {
            let mut places = self.places_below(state, &scope);
            // A machine that starts in a final state tests little.
            if self.chart.kind(places[0].state) == Kind::Final {
                places = self.places_below(state, &scope);
            }
            Inner::Places(places)
        };
        Initial { origin: self.origin, inner, condition, action: self.action(&scope) }
    }

    pub(super) fn action(&mut self, scope: &Scope) -> Option<Block> {
        (self.features.blocks && self.chance(25)).then(|| self.block(scope, Vec::new()))
    }

    fn handlers(&mut self, state: StateId) -> Vec<Handler> {
        let is_leaf = self.chart.kind(state) == Kind::Leaf;
        let mut triggers = Vec::new();
        for _ in 0..self.rng.usize(usize::from(is_leaf)..=2 + usize::from(is_leaf)) {
            let first = self.features.first && self.chance(20);
            let pattern = self.pattern();
            triggers.push(Trigger::On {
                first,
                pattern: self.bind(pattern, self.features.lent_events),
            });
        }
        while self.features.errors && self.chance(if is_leaf { 25 } else { 50 }) {
            let pattern = if self.rng.bool() { Pattern::Any } else { self.pattern() };
            triggers.push(Trigger::Catch(self.bind(pattern, true)));
        }
        triggers.extend(self.own_timers(state).map(Trigger::Timer));
        let (scope, zeal) = (self.data_scope(state), 1 + u32::from(self.features.clockwork));
        for _ in 0..2 {
            if self.features.timers && self.chance(20 * zeal) {
                triggers.push(Trigger::After(self.duration(&scope, true)));
            }
            if self.features.timers && self.chance(8 * zeal) {
                triggers.push(Trigger::Every(self.duration(&scope, false)));
            }
        }
        let can_be_done = state != ROOT && self.chart.is_done(state, &|it| self.can_name(it));
        let Self { features, rng, .. } = self;
        let mut maybe = |trigger: Trigger, allowed: bool, percent: u32| {
            // Lists of `when` and `always` lines on a parent hold each other back.
            let count = if is_leaf { 1 } else { rng.usize(1..=3) };
            if allowed && rng.u32(..100) < percent {
                triggers.extend(vec![trigger; count]);
            }
        };
        maybe(Trigger::Update, features.updates, 20);
        maybe(Trigger::When(None), features.updates, 25);
        maybe(Trigger::When(None), features.counts, 20);
        maybe(Trigger::Always, features.always, if features.context { 20 } else { 8 });
        maybe(Trigger::Done, can_be_done, 70);
        rng.shuffle(&mut triggers);
        let mut handlers: Vec<_> = triggers.into_iter().map(|it| self.handler(state, it)).collect();
        for handler in self.stack_handlers(state) {
            handlers.insert(self.rng.usize(..=handlers.len()), handler);
        }
        handlers
    }

    fn pattern(&mut self) -> Pattern {
        let kind = self.rng.u8(..Signal::KINDS);
        match (self.rng.u32(..20), self.chart.events) {
            (0, _) => Pattern::Any,
            (1..4, _) => Pattern::Kinds(vec![kind, (kind + 2) % Signal::KINDS]),
            (4..6, EventType::Byte) => Pattern::Range(kind, kind + 1),
            (6, EventType::Byte) => Pattern::Range(kind + 2, self.pick(&[127, 200, 255])),
            (4, EventType::Enum) => Pattern::NumberIs(self.rng.u32(..3)),
            (5..7, EventType::Enum) if self.features.context => Pattern::BindNumber,
            _ => Pattern::Kinds(vec![kind]),
        }
    }

    /// Some of the time, a pattern that binds in its place.
    fn bind(&mut self, pattern: Pattern, is_wanted: bool) -> Pattern {
        let may_bind =
            is_wanted && self.features.context && !matches!(pattern, Pattern::BindNumber);
        match self.rng.u32(..6) {
            0 if may_bind && self.chart.events == EventType::Enum => Pattern::BindNumber,
            1 if may_bind => Pattern::BindWhole(Box::new(pattern)),
            _ => pattern,
        }
    }

    fn handler(&mut self, state: StateId, mut trigger: Trigger) -> Handler {
        let mut scope = Scope { handler: Some(state), ..self.data_scope(state) };
        match trigger {
            Trigger::On { pattern: Pattern::BindNumber, .. } if self.features.lent_events => {
                scope.bindings.push(Read::ChangeNumber)
            }
            Trigger::On { pattern: Pattern::BindNumber, .. }
            | Trigger::Catch(Pattern::BindNumber) => scope.bindings.push(Read::Number),
            Trigger::On { pattern: Pattern::BindWhole(_), .. } => {
                scope.bindings.push(Read::ChangeKind)
            }
            Trigger::Catch(Pattern::BindWhole(_)) => scope.bindings.push(Read::Kind),
            Trigger::Update => scope.bindings.push(Read::Dt),
            _ => {}
        }
        let waits = matches!(trigger, Trigger::When(_)) && self.features.counts && self.chance(50);
        let percent = match trigger {
            Trigger::On { .. } | Trigger::Catch(_) => {
                (self.features.conditions && self.chance(35)).then_some(50)
            }
            Trigger::When(_) if waits => Some(75),
            Trigger::When(_) => Some(35),
            Trigger::Always => (self.features.context && self.chance(93)).then_some(20),
            Trigger::Done => (self.features.context && self.chance(70)).then_some(50),
            Trigger::Update | Trigger::After(_) | Trigger::Every(_) | Trigger::Timer(_) => None,
        };
        let condition = percent.map(|percent| self.line_condition(&mut scope, percent));
        if waits {
            trigger = Trigger::When(Some(self.duration(&scope, true)));
        }
        let body = self.body(state, &trigger, &scope);
        Handler { origin: self.origin, trigger, condition, body }
    }

    fn body(&mut self, state: StateId, trigger: &Trigger, scope: &Scope) -> Body {
        let is_on = matches!(trigger, Trigger::On { .. });
        if is_on && self.features.defer && self.chance(20) {
            return Body::Defer;
        }
        if is_on && self.features.buffers && self.chance(20) {
            return Body::Buffer(self.duration(scope, true));
        }
        let is_block = match trigger {
            Trigger::Update => true,
            Trigger::Always | Trigger::Done => false,
            Trigger::Every(_) | Trigger::Timer(_) => self.features.context && self.chance(65),
            _ => self.features.blocks && self.chance(35),
        };
        if is_block {
            let gotos = self.rng.usize(..3);
            let mut endings: Vec<_> =
                (0..gotos).map(|_| Effect::Goto(self.goal(state, scope))).collect();
            if (is_on || matches!(trigger, Trigger::Catch(_))) && self.chance(30) {
                endings.insert(self.rng.usize(..=gotos), Effect::Pass);
            }
            return Body::Block(self.block(scope, endings));
        }

        if self.features.choices && self.chance(25) {
            if let Some(choice) = self.choice_body(state, trigger, scope) {
                return choice;
            }
        }
        let rest = if trigger.may_hold() { self.place_to_rest(state, scope) } else { None };
        let goal = rest.map_or_else(|| self.goal(state, scope), Goal::Place);
        self.jump(state, goal, scope)
    }

    pub(super) fn jump(&mut self, state: StateId, goal: Goal, scope: &Scope) -> Body {
        let data = self.data_scope(self.sure_to_stay(state, &goal));
        Body::Jump(goal, self.action(&scope.after_exits(data)))
    }
}
