//! Reads the history records.

use serde::Deserializer;
use serde::de::Error;

use super::drain::Value;
use super::parts::Parts;
use super::states::read_by_state;
use super::{Link, Load, Loader, fields};
use crate::save::outline::{ROOT, is_parallel, name, parent};
use crate::save::{Holding, Outline};

impl<'de, L: Load<'de>> Loader<'_, L> {
    pub(super) fn read_history<D: Deserializer<'de>>(&mut self, map: D) -> Result<(), D::Error> {
        read_by_state::<L, D>(map, &mut Records(self)).map(drop)
    }

    /// Stores only the records that some line can resume, since the others may share their space.
    pub(super) fn store_records<E: Error>(&mut self) -> Result<(), E> {
        for composite in 0..self.marks.len() {
            let Some(child) = self.recorded_child(composite) else { continue };
            let own = name::<L>(composite);
            if self.marks[composite].is_held {
                refuse!(
                    "`{own}` is {} in the save, and so can have no history",
                    self.standing(composite)
                )
            }
            if !self.marks[ROOT].is_held {
                refuse!("the save is `{}`, and yet has a history of `{own}`", self.phase.name())
            }
            if self.can_be_resumed(composite) {
                self.draft.record(child);
            }
        }
        Ok(())
    }

    fn recorded_child(&self, composite: usize) -> Option<usize> {
        self.marks[composite].recorded_child.get()
    }

    fn can_be_resumed(&self, state: usize) -> bool {
        let leads_here =
            |parent| is_parallel::<L>(parent) || self.recorded_child(parent) == Some(state);
        L::STATES[state].is_resumed
            || parent::<L>(state)
                .is_some_and(|parent| leads_here(parent) && self.can_be_resumed(parent))
    }
}

struct Records<'l, 'a, L: Outline>(&'l mut Loader<'a, L>);

impl<'de, L: Load<'de>> Parts<'de> for Records<'_, '_, L> {
    fn part<D: Deserializer<'de>>(&mut self, composite: usize, map: D) -> Result<(), D::Error> {
        let map = Value(map, self.0.on_error);
        if read_by_state::<L, _>(map, &mut Record { loader: self.0, composite })? == 0 {
            refuse!("the history of `{}` names no state", name::<L>(composite))
        }
        Ok(())
    }
}

struct Record<'l, 'a, L: Outline> {
    loader: &'l mut Loader<'a, L>,
    composite: usize,
}

impl<'de, L: Load<'de>> Parts<'de> for Record<'_, '_, L> {
    fn part<D: Deserializer<'de>>(&mut self, child: usize, params: D) -> Result<(), D::Error> {
        let fault = if parent::<L>(child) != Some(self.composite) {
            "is not its child"
        } else if is_parallel::<L>(self.composite) {
            "is a region"
        } else if L::STATES[child].is_final {
            "is final"
        } else if self.loader.recorded_child(self.composite).is_some() {
            "is not the first that it names"
        } else {
            self.loader.marks[self.composite].recorded_child = Link::to(child);
            let Loader { draft, on_error, .. } = self.loader;
            return fields::read(*draft, child, Holding::Kept, Value(params, *on_error), *on_error);
        };
        let (composite, child) = (name::<L>(self.composite), name::<L>(child));
        let error = Error::custom(format_args!(
            "the history of `{composite}` names `{child}`, which {fault}"
        ));
        Value(params, self.loader.on_error).refuse(error)
    }
}
