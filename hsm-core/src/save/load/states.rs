//! Reads the active and suspended states, and checks that a machine can hold them together.

use serde::Deserializer;
use serde::de::Error;

use super::drain::Value;
use super::parts::{Parts, read_list, read_map};
use super::{Load, Loader};
use crate::save::outline::{
    ROOT, children, find_state, is_parallel, is_pushed, missing_child, name, parent,
};
use crate::save::{Outline, Phase};

/// Reads a map whose keys are states, and returns its length.
pub fn read_by_state<'de, O: Outline, D: Deserializer<'de>>(
    map: D,
    parts: &mut impl Parts<'de>,
) -> Result<usize, D::Error> {
    read_map(map, format_args!("`{}` has no state", name::<O>(ROOT)), &find_state::<O>, parts)
}

impl<'de, L: Load<'de>> Loader<'_, L> {
    pub(super) fn read_states<D: Deserializer<'de>>(&mut self, list: D) -> Result<(), D::Error> {
        read_list(list, &mut StateList(self))
    }

    /// Makes a state active or suspended, and before it any ancestors that the chart has gained.
    fn hold<E: Error>(&mut self, state: usize) -> Result<(), E> {
        let own = name::<L>(state);
        if self.marks[state].is_held {
            refuse!("the save has `{own}` twice, or after a state that lies inside it")
        }
        if let Some(parent) = parent::<L>(state) {
            if !self.marks[ROOT].is_held {
                refuse!("the states of the save start with `{own}`, not `{}`", name::<L>(ROOT))
            }
            if !self.marks[parent].is_held {
                self.hold(parent)?;
                self.store_without_contents(parent)?;
            }
            if !is_parallel::<L>(parent) {
                self.check_siblings(state, parent)?;
            }
        }
        self.marks[state].is_held = true;
        if let Some(shelf) = self.shelf_of(state) {
            self.draft.swap_shelf(shelf);
            self.draft.rest_in(state);
            self.draft.swap_shelf(shelf);
        } else {
            self.draft.rest_in(state);
        }
        Ok(())
    }

    /// This cannot wait for the end, since siblings that nothing pushes share their space.
    fn check_siblings<E: Error>(&self, state: usize, parent: usize) -> Result<(), E> {
        for sibling in children::<L>(parent).filter(|&sibling| self.marks[sibling].is_held) {
            let (own, other) = (name::<L>(state), name::<L>(sibling));
            if self.cover(state).is_none() && self.cover(sibling).is_none() {
                refuse!("`{other}` and `{own}` cannot be active together")
            }
            if !is_pushed::<L>(state) && !is_pushed::<L>(sibling) {
                refuse!("`{other}` and `{own}` cannot be on one stack, since nothing pushes either")
            }
        }
        Ok(())
    }

    pub(super) fn check_states<E: Error>(&self) -> Result<(), E> {
        let is_held = |state: usize| self.marks[state].is_held;
        for state in (0..self.marks.len()).filter(|&state| is_held(state)) {
            let Some(child) = missing_child::<L>(state, is_held) else { continue };
            let (own, standing, child) = (name::<L>(state), self.standing(state), name::<L>(child));
            if is_parallel::<L>(state) {
                refuse!("`{own}` is {standing} in the save, and its region `{child}` is not")
            }
            refuse!("`{own}` is {standing} in the save, and none of its children is")
        }

        let phase = self.phase.name();
        let Some(top) =
            children::<L>(ROOT).find(|&child| is_held(child) && self.cover(child).is_none())
        else {
            if matches!(self.phase, Phase::Running | Phase::Over) {
                refuse!("the save is `{phase}`, and yet no state is active")
            }
            return Ok(());
        };
        let is_final = L::STATES[top].is_final;
        if self.phase != if is_final { Phase::Over } else { Phase::Running } {
            let (top, not) = (name::<L>(top), if is_final { "" } else { " not" });
            refuse!("the save is `{phase}`, and yet it is in `{top}`, which is{not} final")
        }
        Ok(())
    }
}

struct StateList<'l, 'a, L: Outline>(&'l mut Loader<'a, L>);

impl<'de, L: Load<'de>> Parts<'de> for StateList<'_, '_, L> {
    fn part<D: Deserializer<'de>>(&mut self, _: usize, entry: D) -> Result<(), D::Error> {
        match read_by_state::<L, _>(Value(entry, self.0.on_error), &mut Entry(self.0))? {
            1 => Ok(()),
            count => refuse!("each entry of `states` names one state, and one names {count}"),
        }
    }
}

struct Entry<'l, 'a, L: Outline>(&'l mut Loader<'a, L>);

impl<'de, L: Load<'de>> Parts<'de> for Entry<'_, '_, L> {
    fn part<D: Deserializer<'de>>(&mut self, state: usize, map: D) -> Result<(), D::Error> {
        let map = Value(map, self.0.on_error);
        if let Err(error) = self.0.hold(state) {
            return map.refuse(error);
        }
        self.0.read_contents(state, map)
    }
}
