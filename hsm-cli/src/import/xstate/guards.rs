//! Guards.

use super::actions::Call;
use super::json::Json;
use super::reader::{Reader, prose};
use crate::import::model::{Guard, ROOT, Role, StateId, Target};
use crate::import::note::quote;

impl Reader {
    /// `None` for an empty name, which XState takes for no guard.
    pub fn guard(&mut self, json: Json) -> Option<Guard> {
        let mut call = Call::new(json);
        if let Some(name) = call.argument("name").filter(|_| call.name == "xstate.guard") {
            call = Call::new(name);
        }
        let operands = ["guards", "children", "guard"].iter().find_map(|key| call.argument(key));
        let state = ["stateValue", "stateId", "state"].iter().find_map(|key| call.argument(key));
        Some(match (call.name.trim_start_matches("xstate."), operands, state) {
            ("", ..) => return None,
            ("and", Some(operands), _) => Guard::All(self.guards(operands)),
            ("or", Some(operands), _) => Guard::Any(self.guards(operands)),
            ("not", Some(operands), _) => Guard::All(self.guards(operands)).negated(),
            ("stateIn", _, Some(state)) => self.state_in(ROOT, state),
            _ => {
                if call.name.starts_with("xstate.") {
                    let message = format!("{} is left to a method of yours", quote(&call.name));
                    self.warn(call.at, message);
                }
                Guard::Ask(self.method(Role::Guard, call))
            }
        })
    }

    fn guards(&mut self, json: Json) -> Vec<Guard> {
        json.items().into_iter().filter_map(|json| self.guard(json)).collect()
    }

    /// The paths of version 4's `in` start two levels above the transition's state.
    pub fn old_in(&mut self, state: StateId, value: Json) -> Guard {
        let start = self.chart.upwards(state).nth(2).unwrap_or(ROOT);
        self.state_in(start, value)
    }

    /// The value is a path, or nested objects such as `{ "a": { "b": "c" } }`.
    fn state_in(&mut self, parent: StateId, value: Json) -> Guard {
        if !value.is_object() {
            let found = self.paths.below(&self.chart, parent, &prose(value));
            return self.active_state(found, value).map_or(Guard::Constant(false), Guard::IsIn);
        }
        let mut all = vec![];
        for entry in value.object().entries {
            all.push(match self.active_state(self.paths.child(parent, &entry.key), value) {
                Some(child) => self.state_in(child, entry.value),
                None => Guard::Constant(false),
            });
        }
        if all.is_empty() { Guard::IsIn(parent) } else { Guard::All(all) }
    }

    fn active_state(&mut self, found: Option<Target>, value: Json) -> Option<StateId> {
        let state = found.filter(|target| target.history.is_none()).map(|target| target.state);
        if state.is_none() {
            self.warn(value.at(), "this names no state, so it never holds");
        }
        state
    }
}
