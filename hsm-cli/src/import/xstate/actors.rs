//! Work that lasts as long as its state: `invoke`, and the `activities` of version 4. One method
//! starts it, and another stops it.

use super::actions::{Call, detail};
use super::json::{Json, Object};
use super::reader::Reader;
use crate::import::model::{Action, Method, Role, StateId, Trigger};
use crate::import::note::quote;

impl Reader {
    pub fn actors(&mut self, state: StateId, object: &mut Object) {
        for json in self.take_old(object, "activities").map(Json::items).unwrap_or_default() {
            let Call { name, rest, .. } = Call::new(json);
            self.start_and_stop(state, &name, &format!("the activity {name}"), &detail(rest));
        }
        let invokes = object.take_items("invoke");
        for (index, &json) in invokes.iter().enumerate() {
            self.invoke(state, index, json, invokes.len() > 1);
        }
    }

    fn invoke(&mut self, state: StateId, index: usize, json: Json, is_one_of_many: bool) {
        let mut object = json.object();
        let source = object.take("src").or((!json.is_object()).then_some(json)).map(Call::new);
        let Call { name: source, at, rest } =
            source.unwrap_or(Call { name: String::new(), at: json.at(), rest: Object::default() });
        let id = self.name(&mut object, "id");
        let id = id.unwrap_or_else(|| format!("{index}.{}", self.chart[state].id));

        // Two may run the same source, and then only their ids tell them apart.
        let names = is_one_of_many.then_some(&id).into_iter().chain([&source]);
        let mut names = names.filter(|name| !name.is_empty() && !name.contains([':', '.', '{']));
        let words: String =
            names.next().unwrap_or(&self.chart[state].name).chars().take(64).collect();
        for (key, prefix, suffix) in [
            ("onDone", "xstate.done.actor", "done"),
            ("onError", "xstate.error.actor", "error"),
            ("onSnapshot", "xstate.snapshot", "snapshot"),
        ] {
            let event = format!("{prefix}.{id}");
            self.chart.event_hints.insert(event.clone(), format!("{words} {suffix}"));
            if let Some(entry) = object.take_entry(key) {
                self.transitions(state, &Trigger::on(event), &entry);
            }
        }

        let which = if is_one_of_many { format!(" with the id {id}") } else { String::new() };
        let detail = [detail(rest), detail(object)].join("\n");
        self.start_and_stop(state, &words, &format!("the actor {source}{which}"), detail.trim());
        let message = format!(
            "`invoke` of {} runs no actor: start and stop the work in this state's methods, \
             and pass its result to `handle`",
            quote(&source)
        );
        self.warn(at, message);
    }

    fn start_and_stop(&mut self, state: StateId, words: &str, work: &str, detail: &str) {
        let [start, stop] = ["start", "stop"].map(|verb| {
            let (hint, text) = (format!("{verb} {words}"), format!("{verb} {work}"));
            let method = Method { role: Role::Action, hint, text, detail: detail.to_owned() };
            Action::Call(self.chart.method(method))
        });
        self.chart[state].entry.push(start);
        self.chart[state].exit.push(stop);
    }
}
