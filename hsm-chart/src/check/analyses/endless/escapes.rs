//! Every way in which a machine may get away from its restless leaves, as a graph.

use super::jumps::is_plain_always;
use crate::check::analyses::shadowed::among_settling_lines;
use crate::check::analyses::steps::{Step, choices, steps};
use crate::check::goals::clear_jump;
use crate::check::recovery::may_hide_a_jump;
use crate::check::states::{has_default, is_done_line};
use crate::model::{
    Chart, Entry, Goal, Kind, Line, LineId, Onward, Pass, ROOT, Stacking, State, StateId,
};

/// How many of the regions that a goal enters without naming them are searched for a trap.
const MAX_UNNAMED_REGIONS: usize = 16;

/// When, with regard to some state, the machine may get away.
#[derive(Clone, Copy)]
enum When {
    Active,
    Done,
    /// While a sibling before it is active. With `After`, this says "any child but one" in two steps.
    Before,
    After,
    /// Once it is entered by its `initial` lines.
    Entered,
    /// Once it is entered with any states below it.
    Resumed,
}

const WHENS: usize = When::Resumed as usize + 1;

/// There is one for each `When` and state, then one for each line, then those for parts of goals.
type NodeId = usize;

/// A way of escape. It is open if any of its inputs is, or with `needs_all` if all are.
#[derive(Clone, Default)]
struct Node {
    inputs: Vec<NodeId>,
    needs_all: bool,
}

pub struct Escapes<'c> {
    chart: &'c Chart,
    nodes: Vec<Node>,
    always_open: NodeId,
    /// For each state, its children that hold a restless leaf.
    restless_children: Vec<Vec<StateId>>,
}

impl<'c> Escapes<'c> {
    pub fn new(chart: &'c Chart, sure_jumps: &[Option<LineId>]) -> Self {
        let always_open = WHENS * chart.states.len() + chart.lines.len();
        let mut nodes = vec![Node::default(); always_open + 1];
        nodes[always_open].needs_all = true;
        let restless_children = vec![Vec::new(); chart.states.len()];
        let mut escapes = Self { chart, nodes, always_open, restless_children };
        for state in chart.states.iter().rev() {
            let is_restless =
                sure_jumps[state.id.0].is_some() || !escapes.restless_children[state.id].is_empty();
            match state.parent {
                Some(parent) if is_restless => escapes.restless_children[parent].push(state.id),
                _ if state.is_leaf() => escapes.opens(always_open, When::Active, state.id),
                _ => {}
            }
            escapes.add_family(state);
            escapes.add_entry(state);
        }
        escapes.add_lines();
        escapes
    }

    fn node(&self, when: When, state: StateId) -> NodeId {
        when as usize * self.chart.states.len() + state.0
    }

    fn line_node(&self, line: LineId) -> NodeId {
        WHENS * self.chart.states.len() + line.0
    }

    fn opens(&mut self, input: NodeId, when: When, state: StateId) {
        let node = self.node(when, state);
        self.nodes[node].inputs.push(input);
    }

    fn link(&mut self, (from, input): (When, StateId), (when, state): (When, StateId)) {
        self.opens(self.node(from, input), when, state);
    }

    fn opens_beside(&mut self, input: NodeId, child: StateId) {
        self.opens(input, When::Before, child);
        self.opens(input, When::After, child);
    }

    /// Passes what holds for a state on to its children.
    fn add_family(&mut self, state: &State) {
        for &child in &state.children {
            self.link((When::Active, state.id), (When::Active, child));
            if self.chart[child].kind == Kind::Final {
                self.link((When::Done, state.id), (When::Active, child));
            } else if state.kind == Kind::Parallel {
                self.link((When::Done, state.id), (When::Done, child));
            }
        }
        for index in 1..state.children.len() {
            let (left, right) = (state.children[index - 1], state.children[index]);
            for &(side, from, to) in &[(When::Before, right, left), (When::After, left, right)] {
                self.link((side, from), (side, to));
                self.link((side, from), (When::Active, to));
            }
        }
    }

    fn add_entry(&mut self, state: &State) {
        let (chart, id) = (self.chart, state.id);
        for &when in &[When::Entered, When::Resumed] {
            let node = self.node(when, id);
            self.nodes[node].needs_all = state.kind == Kind::Parallel;
            match (state.kind, when) {
                (Kind::Leaf | Kind::Final, _) => self.link((When::Active, id), (when, id)),
                (Kind::Composite, When::Entered) if has_default(chart, id) => {
                    for line in chart.initials(id).iter().rev() {
                        self.opens(self.line_node(line.id), when, id);
                    }
                }
                (Kind::Composite, When::Entered) => self.opens(self.always_open, when, id),
                _ => {
                    for &child in &state.children {
                        self.link((when, child), (when, id));
                    }
                }
            }
        }
    }

    fn add_lines(&mut self) {
        let chart = self.chart;
        // Lines that are reported as shadowed count, since mending that may break the cycle.
        let shadows = among_settling_lines(chart);
        let mut never_passed = vec![false; chart.states.len()];
        for state in &chart.states {
            for line in chart.initials(state.id) {
                self.add_goal(line);
            }
            let may_catch = chart
                .handlers(state.id)
                .iter()
                .any(|line| line.is_catch() && !line.goals.is_empty());
            if may_hide_a_jump(chart, state) || may_catch {
                self.add_exit(self.always_open, When::Active, state.id, ROOT);
            }
            let mut has_jumped = matches!(state.parent, Some(parent) if never_passed[parent]);
            for line in chart.handlers(state.id) {
                if line.pass() == Some(Pass::Settle) && (!has_jumped || shadows.has(line.id)) {
                    self.add_settling_line(line);
                    has_jumped |= is_plain_always(line) && chart.held_target(line).is_none();
                }
            }
            never_passed[state.id] = has_jumped;
        }
    }

    fn add_settling_line(&mut self, line: &Line) {
        let (chart, node) = (self.chart, self.line_node(line.id));
        let Some(goal) = self.add_goal(line) else {
            return self.add_exit(node, When::Active, line.state, ROOT);
        };
        if let Some(target) = chart.held_target(line) {
            for choice in &choices(chart, line.state, target) {
                self.opens_beside(node, choice.child);
            }
        } else {
            let when = if is_done_line(line) { When::Done } else { When::Active };
            self.add_exit(node, when, line.state, chart.scope(line.state, goal));
        }
    }

    /// A transition from `source` exits the regions beside it too, as far up as `stays`.
    fn add_exit(&mut self, node: NodeId, when: When, source: StateId, stays: StateId) {
        self.opens(node, when, source);
        for &Step { parent, child } in &steps(self.chart, stays, source) {
            if parent.kind == Kind::Parallel && parent.id != stays {
                self.opens_beside(node, child);
            }
        }
    }

    /// Ties the line's node to the states that it is sure to enter. Returns its goal, if clear.
    fn add_goal<'l>(&mut self, line: &'l Line) -> Option<&'l Goal> {
        let (chart, node) = (self.chart, self.line_node(line.id));
        // A `pop` may wake any state.
        let Some(goal) = clear_jump(chart, line).filter(|goal| goal.stacking != Stacking::Pop)
        else {
            self.nodes[node].inputs.push(self.always_open);
            return None;
        };
        let target = goal.target();
        let top = match chart.way_down(chart.scope(line.state, goal), target) {
            // The states between a line and a target below it may be active already, and stay.
            [top, ..] if !chart[line.state].holds(target) => *top,
            _ => target,
        };
        let input = self.entered(&chart.entries(goal, top));
        self.nodes[node].inputs.push(input);
        Some(goal)
    }

    /// The node for the first of the entries. The others lie inside it.
    fn entered(&mut self, entries: &[Entry]) -> NodeId {
        let (Entry { state, onward }, mut below) = (entries[0], &entries[1..]);
        match onward {
            Onward::Initial => return self.node(When::Entered, state),
            Onward::History { .. } => return self.node(When::Resumed, state),
            Onward::Named if self.chart[state].kind != Kind::Parallel => {
                return self.entered(below);
            }
            Onward::Named => {}
        }
        let mut inputs = Vec::new();
        for &region in &self.restless_children[state] {
            if inputs.len() == MAX_UNNAMED_REGIONS {
                break;
            }
            if Entry::search(entries, region).is_err() {
                inputs.push(self.node(When::Entered, region));
            }
        }
        while let [region, ..] = below {
            let after_region = StateId(self.chart[region.state].last.0 + 1);
            let (Ok(end) | Err(end)) = Entry::search(below, after_region);
            inputs.push(self.entered(&below[..end]));
            below = &below[end..];
        }
        self.nodes.push(Node { inputs, needs_all: true });
        self.nodes.len() - 1
    }

    /// Which nodes are open.
    pub fn solve(&self) -> Vec<bool> {
        let (mut outputs, mut missing) = (vec![Vec::new(); self.nodes.len()], Vec::new());
        for node in &self.nodes {
            for &input in &node.inputs {
                outputs[input].push(missing.len());
            }
            missing.push(if node.needs_all { node.inputs.len() } else { 1 });
        }
        let (mut open, mut opened) = (vec![false; self.nodes.len()], Vec::new());
        opened.push(self.always_open);
        while let Some(node) = opened.pop() {
            open[node] = true;
            for &output in &outputs[node] {
                if missing[output] == 1 {
                    opened.push(output);
                }
                missing[output] = missing[output].saturating_sub(1);
            }
        }
        open
    }

    /// A leaf of the trap that the line enters, if it is sure to enter one.
    pub fn trapped_leaf(&self, open: &[bool], line: LineId) -> Option<StateId> {
        let mut node = self.line_node(line);
        // The nodes for `When::Active` come first, so each has the number of its state.
        while node >= self.chart.states.len() {
            node = *self.nodes[node].inputs.iter().find(|&&input| !open[input])?;
        }
        (!open[self.line_node(line)]).then_some(StateId(node))
    }
}
