//! States and transitions. All states are declared first, so that a transition can name any.

use roxmltree::Node;

use super::content::script;
use super::reader::{Reader, attribute, elements, name};
use super::xml::place;
use crate::import::model::{
    Action, Depth, HistoryId, Kind, Method, Pattern, ROOT, Role, State, StateId, Target,
    Transition, Trigger,
};
use crate::import::note::{Note, quote};

/// The events by which an SCXML processor tells of its own failures.
const FAILURES: &[&str] = &["error.execution", "error.communication", "error.platform"];

impl Reader {
    pub fn machine(&mut self, root: Node) -> Result<(), Note> {
        self.has_code = root.descendants().any(|node| matches!(name(node), "assign" | "script"));
        let mut declared = Vec::new();
        self.declare(None, root, &mut declared)?;
        if attribute(root, "binding") == Some("late") {
            let message = "late binding is not imported: your data is there from the start";
            self.warn(place(root), message);
        }
        for (Target { state, history }, node) in declared {
            match history {
                Some(history) => self.history(history, node),
                None => self.state(state, node),
            }
            self.hand_warnings_to(state);
        }
        Ok(())
    }

    fn declare<'a, 't>(
        &mut self,
        parent: Option<StateId>,
        node: Node<'a, 't>,
        declared: &mut Vec<(Target, Node<'a, 't>)>,
    ) -> Result<(), Note> {
        let (at, id) = (place(node), attribute(node, "id").filter(|_| parent.is_some()));
        let target = match (name(node), parent) {
            ("history", Some(parent)) => {
                let is_deep = attribute(node, "type") == Some("deep");
                self.chart.add_history(parent, if is_deep { Depth::Deep } else { Depth::Shallow })
            }
            (element, _) => {
                let kind = match element {
                    "parallel" => Kind::Parallel,
                    "final" => Kind::Final,
                    _ => Kind::Plain,
                };
                let name = id.or(attribute(node, "name")).unwrap_or_default().to_owned();
                // No event can be spelt with a space.
                let id = id.map_or_else(|| format!("at {}", at.start), str::to_owned);
                self.chart
                    .add_state(State { name, id, at, kind, parent, ..State::default() })?
                    .into()
            }
        };
        if id.is_some_and(|id| *self.ids.entry(id.to_owned()).or_insert(target) != target) {
            self.chart.warn(target.state, at, "an earlier state has this id, so it names that one");
        }
        declared.push((target, node));
        for child in elements(node).filter(|&child| target.history.is_none() && is_state(child)) {
            self.declare(Some(target.state), child, declared)?;
        }
        Ok(())
    }

    fn history(&mut self, history: HistoryId, node: Node) {
        self.expect_attributes(node, &["id", "type"]);
        self.chart.histories[history].default = self.sole_transition(node);
    }

    fn state(&mut self, state: StateId, node: Node) {
        const OF_ROOT: &[&str] = &["initial", "name", "version", "datamodel", "binding", "profile"];
        self.expect_attributes(node, if state == ROOT { OF_ROOT } else { &["id", "initial"] });
        if attribute(node, "initial").is_some() {
            let targets = self.targets(node, "initial");
            let initial = Transition { at: place(node), targets, ..Transition::default() };
            self.chart[state].initial.push(initial);
        }
        for child in elements(node).filter(|&child| !is_state(child)) {
            match name(child) {
                "initial" if self.chart[state].initial.is_empty() => {
                    self.expect_attributes(child, &["id"]);
                    let initial = self.sole_transition(child);
                    self.chart[state].initial.extend(initial);
                }
                "transition" => {
                    self.hand_warnings_to(state);
                    let mut transition = self.transition(child);
                    transition.remarks.warnings.append(&mut self.warnings);
                    self.chart[state].transitions.push(transition);
                }
                hook @ ("onentry" | "onexit") => {
                    self.expect_attributes(child, &[]);
                    let actions = self.content(child);
                    let State { entry, exit, .. } = &mut self.chart[state];
                    if hook == "onentry" { entry } else { exit }.extend(actions);
                }
                "script" if state == ROOT => {
                    let action = self.action(child);
                    self.chart[ROOT].entry.push(action);
                }
                "datamodel" => self.chart.data.extend(elements(child).map(script)),
                "invoke" => {}
                _ => self.leave_out(child),
            }
        }
        // These start after the state's own entry, wherever they are written.
        for invoke in elements(node).filter(|&child| name(child) == "invoke") {
            self.invoke(state, invoke);
        }
    }

    fn invoke(&mut self, state: StateId, node: Node) {
        let words = attribute(node, "id").unwrap_or(&self.chart[state].name).to_owned();
        let mut call = |verb: &str| {
            let method = Method::new(Role::Action, &format!("{verb} {words}"), &script(node));
            Action::Call(self.chart.method(method))
        };
        let (start, stop) = (call("start"), call("stop"));
        self.chart[state].entry.push(start);
        self.chart[state].exit.push(stop);
        let message = "`<invoke>` runs no service: start and stop the work in this state's methods, \
                       and pass its result to `handle`";
        self.warn(place(node), message);
    }

    /// The transition of an `<initial>` or a `<history>`, which has no event and no condition.
    fn sole_transition(&mut self, node: Node) -> Option<Transition> {
        let mut found = None;
        for child in elements(node) {
            if name(child) != "transition" || found.is_some() {
                self.leave_out(child);
                continue;
            }
            self.expect_attributes(child, &["target", "type"]);
            let (targets, actions) = (self.targets(child, "target"), self.content(child));
            found =
                Some(Transition { at: place(child), targets, actions, ..Transition::default() });
        }
        found
    }

    fn transition(&mut self, node: Node) -> Transition {
        self.expect_attributes(node, &["event", "cond", "target", "type"]);
        let events = attribute(node, "event");
        let patterns: Option<Vec<_>> =
            events.map(|it| it.split_whitespace().map(pattern).collect());
        for event in patterns.iter().flatten().filter_map(Pattern::name) {
            if FAILURES.contains(&event) || (event == "error" && self.has_code) {
                let message = format!("no failure raises {}; pass it to `handle`", quote(event));
                self.warn(place(node), message);
            }
        }
        Transition {
            at: place(node),
            trigger: patterns.map_or(Trigger::Always, Trigger::On),
            guard: attribute(node, "cond").map(|text| self.condition(text, place(node))),
            targets: self.targets(node, "target"),
            is_internal: attribute(node, "type") == Some("internal"),
            actions: self.content(node),
            ..Transition::default()
        }
    }

    fn targets(&mut self, node: Node, key: &str) -> Vec<Target> {
        let list = attribute(node, key).unwrap_or_default();
        // Some editors allow spaces in an id.
        if let Some(&target) = self.ids.get(list) {
            return vec![target];
        }
        let mut targets = Vec::new();
        for id in list.split_whitespace() {
            match self.ids.get(id) {
                Some(&target) => targets.push(target),
                None => {
                    self.warn(place(node), format!("{} names no state, and is left out", quote(id)))
                }
            }
        }
        targets
    }
}

fn is_state(node: Node) -> bool {
    matches!(name(node), "state" | "parallel" | "final" | "history")
}

/// `error`, `error.` and `error.*` all mean the same.
fn pattern(descriptor: &str) -> Pattern {
    match descriptor.trim_end_matches(".*").trim_end_matches('.') {
        "*" | "" => Pattern::Any,
        stem => Pattern::Prefix(stem.to_owned()),
    }
}
