//! What the lines of a chart hold.

use crate::chart::{
    Body, Chart, Choice, Effect, Field, Goal, Handler, Place, State, StateId, Timer, Trigger,
};

impl Goal {
    pub fn places(&self) -> &[Place] {
        match self {
            Self::Place(place) | Self::Push(place) => std::slice::from_ref(place),
            Self::Within(_, places) => places,
            Self::Pop => &[],
        }
    }

    /// The target, if this kind of goal is one that a cooldown bars.
    pub fn barred_target(&self) -> Option<StateId> {
        match self {
            Self::Place(place) | Self::Push(place) => Some(place.state),
            Self::Within(..) | Self::Pop => None,
        }
    }
}

impl Choice {
    pub fn places(&self) -> impl Iterator<Item = &Place> {
        self.arms.iter().map(|arm| &arm.place)
    }
}

impl Trigger {
    pub fn is_timer(&self) -> bool {
        matches!(self, Self::After(_) | Self::Every(_) | Self::Timer(_))
    }

    pub fn may_hold(&self) -> bool {
        matches!(self, Self::When(_) | Self::Always)
    }
}

impl Handler {
    /// Its jump's goal, or those of its `goto!`s.
    pub fn goals(&self) -> Vec<&Goal> {
        match &self.body {
            Body::Jump(goal, _) => vec![goal],
            Body::Block(block) => block
                .iter()
                .filter_map(|statement| match &statement.effect {
                    Effect::Goto(goal) => Some(goal),
                    _ => None,
                })
                .collect(),
            Body::Choice(..) | Body::Defer | Body::Buffer(_) => Vec::new(),
        }
    }

    /// Those of its goals or its arms.
    pub fn places(&self) -> Vec<&Place> {
        match &self.body {
            Body::Choice(choice, _) => choice.places().collect(),
            _ => self.goals().into_iter().flat_map(Goal::places).collect(),
        }
    }

    /// Whether its goals are taken even if their targets are cooling.
    pub fn ignores_cooldowns(&self) -> bool {
        self.trigger.is_timer()
            || matches!(self.trigger, Trigger::Catch(_))
            || matches!(self.body, Body::Block(_))
    }
}

impl State {
    /// Its parameters, and then its `let`s.
    pub fn fields(&self) -> impl Iterator<Item = &Field> {
        self.params.iter().chain(self.lets.iter().map(|(field, _)| field))
    }
}

impl Chart {
    pub fn handlers(&self) -> impl Iterator<Item = &Handler> {
        self.states.iter().flat_map(|state| &state.handlers)
    }

    /// The target of each `push`.
    pub fn pushed(&self) -> Vec<StateId> {
        let goals = self.handlers().flat_map(Handler::goals);
        goals.filter(|goal| matches!(goal, Goal::Push(_))).filter_map(Goal::barred_target).collect()
    }

    pub fn has_cooldown(&self) -> bool {
        self.states.iter().any(|state| state.cooldown.is_some())
    }

    /// Each with its state.
    pub fn public_fields(&self) -> Vec<(StateId, Field)> {
        let mut fields = Vec::new();
        for (id, state) in self.states.iter().enumerate() {
            fields.extend(state.fields().filter(|field| field.is_public).map(|&field| (id, field)));
        }
        fields
    }

    /// Each with its state.
    pub fn public_timers(&self) -> Vec<(StateId, Timer)> {
        let mut timers = Vec::new();
        for (id, state) in self.states.iter().enumerate() {
            timers.extend(state.timers.iter().filter(|it| it.is_public).map(|&timer| (id, timer)));
        }
        timers
    }
}
