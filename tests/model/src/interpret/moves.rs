//! Arguments, and the way of those that `move` from one state to the next.

use super::transitions::Plan;
use super::{Interpreter, Rule};
use crate::Datum;
use crate::chart::{DataType, StateId};

#[derive(Clone, Copy)]
pub enum Argument {
    Made(Datum),
    /// With the id of the field that still holds it.
    Moved(usize),
}

impl Interpreter<'_> {
    pub(super) fn begin_moves(&mut self, plan: &Plan) {
        for argument in plan.values().flat_map(|(arguments, _)| arguments) {
            if let Argument::Moved(id) = *argument {
                self.moving.insert(id, None);
            }
        }
    }

    /// Takes what moves out of a state that is exiting.
    pub(super) fn move_out(&mut self, state: StateId) {
        let params = self.chart.states[state].params.len();
        for (index, field) in self.chart.states[state].fields().enumerate() {
            let Some(value) = self.moving.get_mut(&field.id) else { continue };
            *value = self.data.remove(&field.id).map(|(_, datum)| datum);
            self.coverage
                .note(if index < params { Rule::ParameterMoves } else { Rule::LetMoves }, true);
            self.coverage.note(Rule::TokenMoves, field.ty == DataType::Token);
        }
    }

    pub(super) fn receive(&mut self, argument: Argument) -> Datum {
        match argument {
            Argument::Made(datum) => datum,
            Argument::Moved(id) => {
                self.coverage.note(Rule::MoveOutlastsFailure, self.failure.is_some());
                self.moving.remove(&id).flatten().expect("its owner has exited")
            }
        }
    }
}
