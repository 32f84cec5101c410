//! Random XState charts. Each uses only some features, so that many need no warning.

use fastrand::Rng;
use serde_json::{Map, Value, json};

const KEYS: &[&str] = &[
    "idle",
    "Idle",
    "busy",
    "on hold",
    "self",
    "ALL",
    "2",
    "10",
    "ждать",
    "type",
    "State",
    "Event",
    "Option",
    "tree",
    "crate",
    "Copy",
    "m",
    "Cx",
    "a-b",
    "a_b",
    "🚀",
    "?",
];
const EVENTS: &[&str] =
    &["go", "GO", "stop", "key", "key.up", "key.up.left", "event", "self", "3 ways"];
const WILDCARDS: &[&str] = &["*", "key.*", "key.up.*"];
const CODE: &[&str] =
    &["save", "Save", "fn", "into", "clone", "x > 1", "!x", "да", "is ready?", "gen"];

#[derive(Clone, Copy, PartialEq)]
enum Kind {
    Leaf,
    Composite,
    Parallel,
    Final,
    History,
}

struct Node {
    path: Vec<&'static str>,
    kind: Kind,
    children: Vec<usize>,
}

struct Maker {
    rng: Rng,
    nodes: Vec<Node>,
    features: Vec<&'static str>,
}

pub fn chart(seed: u64) -> String {
    let mut rng = Rng::with_seed(seed);
    let mut features = vec![
        "parallel", "final", "history", "always", "after", "raise", "wildcard", "hooks", "reenter",
        "initial", "invoke", "far",
    ];
    features.retain(|_| rng.bool());
    let mut maker = Maker { rng, nodes: Vec::new(), features };
    let kind = if maker.uses("parallel", 30) { Kind::Parallel } else { Kind::Composite };
    maker.grow(Vec::new(), kind);
    let mut root = maker.state(0);
    root["id"] = "m".into();
    format!("{root:#}")
}

impl Maker {
    fn chance(&mut self, percent: u8) -> bool {
        self.rng.u8(..100) < percent
    }

    fn uses(&mut self, feature: &str, percent: u8) -> bool {
        self.features.contains(&feature) && self.chance(percent)
    }

    fn pick<T: Copy>(&mut self, items: &[T]) -> T {
        items[self.rng.usize(..items.len())]
    }

    fn grow(&mut self, path: Vec<&'static str>, kind: Kind) -> usize {
        let id = self.nodes.len();
        self.nodes.push(Node { path: path.clone(), kind, children: Vec::new() });
        if !matches!(kind, Kind::Composite | Kind::Parallel) {
            return id;
        }
        let mut keys = KEYS.to_vec();
        self.rng.shuffle(&mut keys);
        let count = self.rng.usize(2..4);
        for (index, &key) in keys[..=count].iter().enumerate() {
            let has_room = path.len() < 3 && self.nodes.len() < 12;
            let child = match () {
                _ if index == count && self.uses("history", 60) => Kind::History,
                _ if index == count => continue,
                _ if has_room && self.uses("parallel", 20) => Kind::Parallel,
                _ if has_room && self.chance(if kind == Kind::Parallel { 85 } else { 40 }) => {
                    Kind::Composite
                }
                _ if index > 0 && self.uses("final", if id == 0 { 15 } else { 55 }) => Kind::Final,
                _ => Kind::Leaf,
            };
            let child = self.grow([&path[..], &[key]].concat(), child);
            self.nodes[id].children.push(child);
        }
        id
    }

    fn key(&self, id: usize) -> &'static str {
        self.nodes[id].path[self.nodes[id].path.len() - 1]
    }

    fn state(&mut self, id: usize) -> Value {
        let (kind, children) = (self.nodes[id].kind, self.nodes[id].children.clone());
        let mut state = match kind {
            Kind::Leaf => json!({}),
            Kind::Composite => json!({ "initial": self.initial(&children) }),
            Kind::Parallel => json!({ "type": "parallel" }),
            Kind::Final => json!({ "type": "final" }),
            Kind::History => return self.history(id),
        };
        for hook in ["entry", "exit"] {
            if self.uses("hooks", 45) {
                state[hook] = self.action();
            }
        }
        if kind != Kind::Final || self.chance(20) {
            self.handlers(id, &mut state);
        }
        for child in children {
            let key = self.key(child);
            state["states"][key] = self.state(child);
        }
        state
    }

    fn initial(&mut self, children: &[usize]) -> Value {
        let last = children[children.len() - 1];
        let is_history = self.nodes[last].kind == Kind::History && self.uses("initial", 40);
        let key = self.key(if is_history { last } else { children[0] });
        if self.uses("initial", 15) {
            json!({ "target": key, "actions": self.action() })
        } else {
            key.into()
        }
    }

    fn history(&mut self, id: usize) -> Value {
        let mut history = json!({ "type": "history", "history": self.pick(&["shallow", "deep"]) });
        // XState overflows its stack if `initial` names a history without a default.
        if self.features.contains(&"initial") || self.chance(50) {
            let parent = self.nodes.iter().find(|node| node.children.contains(&id)).unwrap();
            let siblings = parent.children[..2].to_vec();
            let default = self.pick(&siblings);
            history["target"] = self.key(default).into();
        }
        history
    }

    fn handlers(&mut self, id: usize, state: &mut Value) {
        let is_leaf = self.nodes[id].children.is_empty();
        let mut on = Map::new();
        for _ in 0..self.rng.usize(usize::from(is_leaf)..3) {
            let events = if self.uses("wildcard", 20) { WILDCARDS } else { EVENTS };
            on.insert(self.pick(events).to_owned(), self.transitions(id));
        }
        state["on"] = on.into();
        if self.uses("always", if is_leaf { 25 } else { 5 }) {
            state["always"] = self.transition(id);
            state["always"]["guard"] = self.guard();
        }
        if self.uses("after", 35) {
            // Delays that seldom tie: JavaScript's timers do not keep to the millisecond either.
            let delay = self.rng.u32(500..9000).to_string();
            let key = if self.chance(15) { format!("wait {id}") } else { delay };
            state["after"][key] = self.transitions(id);
        }
        if id > 0 && !is_leaf && self.uses("final", 70) {
            state["onDone"] = self.transitions(id);
        }
        if self.uses("invoke", 10) {
            state["invoke"] = json!({ "src": "load", "onDone": self.transitions(id) });
        }
    }

    fn transitions(&mut self, source: usize) -> Value {
        let mut list = Vec::new();
        while list.is_empty() || (list.len() < 3 && self.chance(15)) {
            list.push(self.transition(source));
        }
        for index in 0..list.len() {
            if index + 1 < list.len() || self.chance(20) {
                list[index]["guard"] = self.guard();
            }
        }
        list.into()
    }

    fn transition(&mut self, source: usize) -> Value {
        let mut transition = json!({});
        if self.chance(90) {
            transition["target"] = self.target(source);
        }
        if self.chance(40) {
            transition["actions"] = json!([self.action()]);
        }
        if self.uses("reenter", if source == 0 { 5 } else { 30 }) {
            transition["reenter"] = true.into();
        }
        transition
    }

    fn target(&mut self, source: usize) -> Value {
        let target = self.rng.usize(..self.nodes.len());
        let is_inside = self.nodes[source].path.starts_with(&self.nodes[target].path);
        if self.nodes[target].kind == Kind::Parallel && (!is_inside || self.uses("far", 30)) {
            let regions = self.nodes[target].children[..2].to_vec();
            let inside = |region: usize| *self.nodes[region].children.get(1).unwrap_or(&region);
            return regions.into_iter().map(|region| self.id(inside(region))).collect();
        }
        let parent = self.nodes.iter().position(|node| node.children.contains(&source));
        let children = self.nodes[source].children.clone();
        // Only a far target is a neighbouring region, or the history of the line's own parent.
        let is_region = parent.is_some_and(|parent| self.nodes[parent].kind == Kind::Parallel);
        match parent {
            _ if self.uses("far", 30) => self.id(target).into(),
            _ if is_region && children.is_empty() => self.key(source).into(),
            Some(parent) if !is_region && (children.is_empty() || self.chance(70)) => {
                let mut siblings = self.nodes[parent].children.clone();
                siblings.retain(|&sibling| self.nodes[sibling].kind != Kind::History);
                let sibling = self.pick(&siblings);
                match self.nodes[sibling].children.last().copied() {
                    Some(inner) if self.chance(40) => {
                        format!("{}.{}", self.key(sibling), self.key(inner)).into()
                    }
                    _ => self.key(sibling).into(),
                }
            }
            _ => {
                let child = self.pick(&children[..2]);
                format!(".{}", self.key(child)).into()
            }
        }
    }

    fn id(&self, node: usize) -> String {
        [&["#m"], &self.nodes[node].path[..]].concat().join(".")
    }

    fn action(&mut self) -> Value {
        match self.pick(CODE) {
            _ if self.uses("raise", 15) => {
                json!({ "type": "xstate.raise", "event": { "type": self.pick(EVENTS) } })
            }
            name if self.chance(20) => json!({ "type": name, "params": { "n": self.rng.u8(..3) } }),
            name => name.into(),
        }
    }

    fn guard(&mut self) -> Value {
        match self.rng.u8(..12) {
            0 => json!({ "type": "not", "guards": [self.guard()] }),
            1 => {
                json!({ "type": self.pick(&["and", "or"]), "guards": [self.guard(), self.guard()] })
            }
            2 => {
                let state = self.rng.usize(..self.nodes.len());
                let state = if self.nodes[state].kind == Kind::History { 0 } else { state };
                json!({ "type": "stateIn", "params": { "stateValue": self.id(state) } })
            }
            _ => self.pick(CODE).into(),
        }
    }
}
