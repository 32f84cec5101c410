//! States. All are declared first, so that a transition can name any of them.

use super::json::{Json, Object};
use super::reader::Reader;
use crate::import::model::{Depth, HistoryId, Kind, ROOT, State, StateId, Target, Transition};
use crate::import::note::{Note, Span, quote};

/// Keys of the machine that do not bear on what it does.
const INERT: &[&str] = &["$schema", "schema", "schemas", "tsTypes", "types", "version"];

/// What has been declared, and its keys that are yet to be read.
type Declared<'t> = Vec<(Target, Object<'t>)>;

impl Reader {
    pub fn machine(&mut self, json: Json) -> Result<(), Note> {
        let mut object = self.object(json);
        object.entries.retain(|entry| !INERT.contains(&entry.key.as_str()));
        for key in ["predictableActionArguments", "preserveActionOrder"] {
            self.take_old(&mut object, key);
        }
        if let Some(context) = object.take("context") {
            let text = context.string().unwrap_or_else(|| format!("{:#}", context.value()));
            self.chart.data.extend(Some(text).filter(|text| text != "{}"));
        }
        let key = self.name(&mut object, "key").unwrap_or_default();
        let mut declared = Vec::new();
        self.declare(None, &key, json.at(), object, &mut declared)?;

        for (Target { state, history }, object) in declared {
            match history {
                Some(history) => self.history(history, object),
                None => self.state(state, object),
            }
            self.hand_warnings_to(state);
        }
        Ok(())
    }

    fn declare<'t>(
        &mut self,
        parent: Option<StateId>,
        key: &str,
        at: Span,
        mut object: Object<'t>,
        declared: &mut Declared<'t>,
    ) -> Result<(), Note> {
        let own_id = self.name(&mut object, "id").filter(|id| !id.is_empty());
        let id = own_id.unwrap_or_else(|| self.default_id(parent, key));
        let kind = self.name(&mut object, "type");
        let is_history = kind.as_ref().map_or(object.has("history"), |kind| kind == "history");
        let target = match parent {
            Some(parent) if is_history && !object.has("states") => {
                let depth = object.take("history").and_then(Json::string);
                let is_deep = depth.is_some_and(|depth| depth == "deep");
                self.chart.add_history(parent, if is_deep { Depth::Deep } else { Depth::Shallow })
            }
            _ => {
                let name = if parent.is_none() && id != "(machine)" { &id } else { key }.to_owned();
                let kind = self.kind(kind.as_deref(), at, &mut object);
                let state = State { name, id: id.clone(), at, kind, parent, ..State::default() };
                self.chart.add_state(state)?.into()
            }
        };
        if !self.paths.add(parent, key, &id, target) {
            self.warn(at, format!("an earlier state has the id {} too; it names this", quote(&id)));
        }

        let is_state = target.history.is_none();
        let children = if is_state { self.entries(&mut object, "states") } else { Vec::new() };
        self.hand_warnings_to(target.state);
        declared.push((target, object));
        for child in children {
            let object = self.object(child.value);
            self.declare(Some(target.state), &child.key, child.key_at, object, declared)?;
        }
        Ok(())
    }

    /// The machine's id and the keys down to the state, with dots between.
    fn default_id(&self, parent: Option<StateId>, key: &str) -> String {
        let Some(parent) = parent else {
            return if key.is_empty() { "(machine)" } else { key }.to_owned();
        };
        let mut path = vec![key];
        for state in self.chart.upwards(parent) {
            path.push(if state == ROOT { &self.chart[ROOT].id } else { &self.chart[state].name });
        }
        path.reverse();
        path.join(".")
    }

    fn kind(&mut self, kind: Option<&str>, at: Span, object: &mut Object) -> Kind {
        let is_parallel = self.take_old(object, "parallel");
        match kind {
            Some("parallel") => Kind::Parallel,
            Some("final") => Kind::Final,
            None if self.flag(is_parallel) == Some(true) => Kind::Parallel,
            None | Some("atomic" | "compound" | "normal") => Kind::Plain,
            Some(other) => {
                self.warn(at, format!("the type {} is not imported", quote(other)));
                Kind::Plain
            }
        }
    }

    fn history(&mut self, history: HistoryId, mut object: Object) {
        let parent = self.chart.histories[history].parent;
        if let Some(json) = object.take("target") {
            let targets = self.targets(json, |paths, chart, path| paths.below(chart, parent, path));
            let default = Transition { at: json.at(), targets, ..Transition::default() };
            self.chart.histories[history].default = Some(default);
        }
        let docs = self.finish(object);
        self.chart[parent].docs.extend(docs);
    }

    fn state(&mut self, state: StateId, mut object: Object) {
        self.initial(state, object.take("initial"));
        for json in [object.take("entry"), self.take_old(&mut object, "onEntry")] {
            let actions = self.actions(json);
            self.chart[state].entry.extend(actions);
        }
        for json in [object.take("exit"), self.take_old(&mut object, "onExit")] {
            let actions = self.actions(json);
            self.chart[state].exit.extend(actions);
        }
        self.actors(state, &mut object);
        self.handlers(state, &mut object);
        for json in object.take_items("tags") {
            let tag = self.expect(json, "a name", json.name());
            self.chart[state].tags.extend(tag);
        }
        let docs = self.finish(object);
        self.chart[state].docs.extend(docs);
    }

    fn initial(&mut self, state: StateId, json: Option<Json>) {
        let State { at, kind, .. } = self.chart[state];
        let Some(json) = json.filter(|_| kind != Kind::Parallel) else {
            if self.chart[state].is_composite() {
                self.warn(at, "this state has no `initial`, so its first child is taken");
            }
            return;
        };
        let mut object = json.object();
        let target = if json.is_object() { object.take("target") } else { Some(json) };
        let targets = self.targets(target.unwrap_or(json), |paths, chart, path| {
            paths.child(state, path).or_else(|| paths.below(chart, state, path))
        });
        let actions = self.actions(object.take("actions"));
        let docs = self.finish(object);
        let initial = Transition { at: json.at(), targets, actions, docs, ..Transition::default() };
        self.chart[state].initial.push(initial);
    }
}
