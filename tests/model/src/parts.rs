//! Which text a state stands in, the machine's or a part's, and what each text calls it.
//!
//! A [`Chart`] holds its parts written out, so the interpreter needs only their names.

use crate::chart::{Chart, Origin, ROOT, StateId};

impl Chart {
    /// Its name in the whole machine.
    pub fn state_name(&self, state: StateId) -> String {
        self.name_in(None, state)
    }

    /// The text that declares the state.
    pub fn origin(&self, state: StateId) -> Origin {
        let parent = self.states[state].parent?;
        match self.states[parent].part {
            Some(part) if state >= part.first_child => Some(parent),
            _ => self.origin(parent),
        }
    }

    /// Whether the state is one of that text's own, or of a part that it uses.
    pub fn can_name(&self, text: Origin, state: StateId) -> bool {
        let origin = self.origin(state);
        origin == text || origin.is_some_and(|host| self.can_name(text, host))
    }

    /// What the text calls the state. A part calls its host by its own name.
    pub fn name_in(&self, text: Origin, state: StateId) -> String {
        match self.origin(state) {
            _ if state == ROOT => self.name.clone(),
            _ if text == Some(state) => format!("{}Part{state}", self.name),
            Some(host) if text != Some(host) => format!("{}S{state}", self.name_in(text, host)),
            _ => format!("S{state}"),
        }
    }
}
