//! Turns some arguments into `move`s. That waits for all lines, since any may bring history.

use std::mem::take;

use super::Generator;
use crate::chart::{Body, Effect, Field, Goal, Inner, Origin, Place, StateId, Value};
use crate::history::record_keepers;

/// A field that may move, and the state that owns it.
type Owned = (StateId, Field);

impl Generator {
    pub(super) fn move_arguments(&mut self) {
        if !self.features.moves {
            return;
        }
        let keepers = record_keepers(&self.chart);
        let mut movable = Vec::new();
        for (id, state) in self.chart.states.iter().enumerate() {
            let recorded =
                if keepers.contains(&self.chart.parent(id)) { state.params.len() } else { 0 };
            movable.extend(state.fields().skip(recorded).map(|&field| (id, field)));
        }
        for state in 0..self.chart.states.len() {
            let mut handlers = take(&mut self.chart.states[state].handlers);
            for handler in &mut handlers {
                let seen = self.seen_from(state, handler.origin, &movable);
                self.move_in_body(&mut handler.body, &seen);
            }
            self.chart.states[state].handlers = handlers;
        }
    }

    fn seen_from(&self, state: StateId, origin: Origin, fields: &[Owned]) -> Vec<Owned> {
        let is_seen =
            |(owner, field): &Owned| self.chart.holds(*owner, state) && field.origin == origin;
        fields.iter().copied().filter(is_seen).collect()
    }

    fn move_in_body(&mut self, body: &mut Body, seen: &[Owned]) {
        match body {
            Body::Jump(goal, _) => self.move_in_goal(goal, seen),
            Body::Choice(choice, _) => {
                for arm in &mut choice.arms {
                    let mut goal = Goal::Place(arm.place.clone());
                    self.move_in_goal(&mut goal, seen);
                    arm.place = goal.places()[0].clone();
                }
            }
            Body::Block(block) => {
                for statement in block {
                    if let Effect::Goto(goal) = &mut statement.effect {
                        self.move_in_goal(goal, seen);
                    }
                }
            }
            Body::Defer | Body::Buffer(_) => {}
        }
    }

    fn move_in_goal(&mut self, goal: &mut Goal, seen: &[Owned]) {
        let is_sure_to_exit = |owner| match &*goal {
            Goal::Place(place) => !self.chart.is_above(owner, place.state),
            Goal::Within(stays, _) => self.chart.is_above(*stays, owner),
            Goal::Push(place) => self.chart.holds(place.state, owner),
            Goal::Pop => false,
        };
        let mut free = seen.iter().filter(|it| is_sure_to_exit(it.0)).map(|it| it.1).collect();
        match goal {
            Goal::Place(place) | Goal::Push(place) => self.move_in_place(place, &mut free),
            Goal::Within(_, places) => {
                places.iter_mut().for_each(|it| self.move_in_place(it, &mut free))
            }
            Goal::Pop => {}
        }
    }

    fn move_in_place(&mut self, place: &mut Place, free: &mut Vec<Field>) {
        self.rng.shuffle(free);
        for (param, arg) in self.chart.states[place.state].params.iter().zip(&mut place.args) {
            let fitting = free.iter().position(|field| field.ty == param.ty);
            if let Some(index) = fitting.filter(|_| self.rng.u32(..4) > 0) {
                *arg = Value::Moved(free.swap_remove(index).id);
            }
        }
        if let Some(Inner::Places(below)) = &mut place.at {
            below.iter_mut().for_each(|it| self.move_in_place(it, free));
        }
    }
}
