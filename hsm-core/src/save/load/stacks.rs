//! Reads which states are suspended and under which, and checks that `push` lines can do that.
//!
//! A stack stands in the map of a state above its members. So by the time that a state is read, it is
//! known whether it is suspended.

use core::iter::successors;

use serde::Deserializer;
use serde::de::Error;

use super::drain::Value;
use super::parts::{Parts, read_list, read_name};
use super::{Link, Load, Loader};
use crate::save::Outline;
use crate::save::outline::{
    ROOT, children, find_state, is_above, is_pushed, lineage, name, parent,
};

impl<'de, L: Load<'de>> Loader<'_, L> {
    pub(super) fn read_stack<D: Deserializer<'de>>(
        &mut self,
        owner: usize,
        list: D,
    ) -> Result<(), D::Error> {
        read_list(list, &mut Stack { loader: self, owner, top: None })
    }

    /// The sibling that has suspended the state.
    pub(super) fn cover(&self, state: usize) -> Option<usize> {
        self.marks[state].cover.get()
    }

    /// The state on whose shelf this one lies, if it is suspended.
    pub(super) fn shelf_of(&self, state: usize) -> Option<usize> {
        lineage::<L>(state).find_map(|state| self.cover(state))
    }

    /// The word for a state that is held.
    pub(super) fn standing(&self, state: usize) -> &'static str {
        if self.shelf_of(state).is_some() { "suspended" } else { "active" }
    }

    /// The chart may have gained ancestors of either state. Then those of them that are siblings count.
    fn suspend<E: Error>(&mut self, lower: usize, upper: usize) -> Result<(), E> {
        let beside = |own: usize, other: usize| {
            let is_below_both = |&state: &usize| {
                parent::<L>(state).is_some_and(|parent| is_above::<L>(parent, other))
            };
            lineage::<L>(own).find(is_below_both).unwrap_or(own)
        };
        let (under, over) = (beside(lower, upper), beside(upper, lower));
        let (lower, upper) = if under == over { (lower, upper) } else { (under, over) };
        let fault = if under == over {
            "one lies inside the other"
        } else if !is_pushed::<L>(upper) {
            "nothing pushes that"
        } else if !can_suspend::<L>(upper, lower) {
            "no `push` can put it there"
        } else if self.is_at_odds(lower, upper) {
            "also has them in another order"
        } else {
            self.marks[lower].cover = Link::to(upper);
            return Ok(());
        };
        let (lower, upper) = (name::<L>(lower), name::<L>(upper));
        refuse!("the save has `{lower}` suspended under `{upper}`, and {fault}")
    }

    /// Whether it would make the stack of these siblings fork, or go round in a circle.
    fn is_at_odds(&self, lower: usize, upper: usize) -> bool {
        let mut siblings = children::<L>(parent::<L>(lower).unwrap_or(ROOT));
        self.cover(lower).is_some()
            || siblings.any(|sibling| self.cover(sibling) == Some(upper))
            || successors(Some(upper), |&state| self.cover(state)).any(|state| state == lower)
    }

    pub(super) fn check_stacks<E: Error>(&self) -> Result<(), E> {
        let absent = self.marks.iter().position(|mark| mark.is_stacked && !mark.is_held);
        let Some(absent) = absent else { return Ok(()) };
        refuse!("the save has `{}` on a stack, and not among its states", name::<L>(absent))
    }
}

fn can_suspend<O: Outline>(upper: usize, lower: usize) -> bool {
    let parent = parent::<O>(lower).unwrap_or(ROOT);
    let ends_machine = parent == ROOT && O::STATES[lower].is_final;
    let mut pushes = O::PUSHES.iter().filter(|push| push.target == upper);
    !ends_machine && pushes.any(|push| push.source == lower || push.source == parent)
}

struct Stack<'l, 'a, L: Outline> {
    loader: &'l mut Loader<'a, L>,
    owner: usize,
    top: Option<usize>,
}

impl<'de, L: Load<'de>> Parts<'de> for Stack<'_, '_, L> {
    fn part<D: Deserializer<'de>>(&mut self, _: usize, value: D) -> Result<(), D::Error> {
        let (value, machine) = (Value(value, self.loader.on_error), name::<L>(ROOT));
        let state = read_name(value, format_args!("`{machine}` has no state"), &find_state::<L>)?;
        let (owner, own) = (name::<L>(self.owner), name::<L>(state));
        if !is_above::<L>(self.owner, state) {
            refuse!("the stack of `{owner}` has `{own}`, which does not lie inside it")
        }
        if core::mem::replace(&mut self.loader.marks[state].is_stacked, true) {
            refuse!("the save has `{own}` on a stack twice")
        }
        self.top.replace(state).map_or(Ok(()), |lower| self.loader.suspend(lower, state))
    }
}
