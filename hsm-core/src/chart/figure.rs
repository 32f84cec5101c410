//! Decides what a diagram shows, whatever its format.

use core::fmt::{self, Display, Formatter};
use core::iter::successors;

use super::Chart;
use super::rows::{Goal, GoalKind, Line, LineKind, Place, Resume, State, StateKind};

#[derive(Clone, Copy, PartialEq)]
pub(super) struct Node<'a> {
    pub(super) state: State<'a>,
    pub(super) role: Role,
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Role {
    /// The state's own box.
    Box,
    /// The dot that its `initial` lines start from, and that lines inside it return to.
    Start,
    /// Stands for a state with children inside its own box, since neither format can draw an arrow
    /// between a box and what it holds.
    Inside,
    History,
    DeepHistory,
    /// Stands for whichever child a `pop` wakes.
    Pop,
}

/// An identifier. It is never the state's name, which may be a keyword of the format.
impl Display for Node<'_> {
    #[inline]
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let letter = match self.role {
            Role::Box => 's',
            Role::Start => 'i',
            Role::Inside => 'n',
            Role::History => 'h',
            Role::DeepHistory => 'd',
            Role::Pop => 'p',
        };
        write!(f, "{letter}{}", self.state.index)
    }
}

impl<'a> Node<'a> {
    /// The states whose boxes are drawn around it, innermost first.
    #[inline]
    fn boxes(self) -> impl Iterator<Item = State<'a>> {
        let innermost = if self.role == Role::Box { self.state.parent() } else { Some(self.state) };
        successors(innermost, |state| state.parent())
    }

    /// The outermost parallel state whose border lies between this node and `other`.
    #[inline]
    fn wall_before(self, other: Self) -> Option<Self> {
        let walls = self.boxes().take_while(|state| !state.holds(other.state));
        let wall = walls.filter(|state| state.kind() == StateKind::Parallel).last();
        wall.map(|state| Node { state, role: Role::Box })
    }
}

/// Pieces of text, of which any may be empty.
pub(super) type Label = [&'static str; 6];

#[derive(Clone, Copy)]
pub(super) struct Arrow<'a> {
    pub(super) from: Node<'a>,
    pub(super) to: Node<'a>,
    line: Line<'a>,
    goal: Goal<'a>,
}

impl<'a> Arrow<'a> {
    /// What the line says, and what the arrow's ends do not.
    #[inline]
    pub(super) fn label(self) -> Label {
        let Self { from, to, line, goal } = self;
        let ends_at_tip = goal.tips().any(|tip| to == end(line, goal, tip));
        if line.kind() == LineKind::Initial {
            let sign = if ends_at_tip || goal.arm().is_empty() { "" } else { "=>" };
            let places = if ends_at_tip { "" } else { goal.text() };
            return [goal.arm(), sign, places, line.guard(), "", ""];
        }
        let source = line.state();
        let [word, name] = if from.state == source { ["", ""] } else { ["from", source.name()] };
        let shows_goal = ends_at_tip
            && !matches!(to.role, Role::Inside | Role::Start)
            && to != from
            && to.state == goal.target()
            && matches!(goal.kind(), GoalKind::Plain | GoalKind::Pop);
        let [sign, places] = if shows_goal { ["", ""] } else { ["=>", goal.text()] };
        [word, name, line.head(), goal.arm(), sign, places]
    }

    /// Whether it is a `push` or a `pop`.
    #[inline]
    pub(super) fn uses_stack(self) -> bool {
        matches!(self.goal.kind(), GoalKind::Push | GoalKind::Pop)
    }

    /// The innermost state whose box is drawn around both ends.
    #[inline]
    pub(super) fn common_box(self) -> Option<State<'a>> {
        self.from.boxes().find(|&state| self.to.boxes().any(|other| other == state))
    }

    #[inline]
    pub(super) fn has_label(self) -> bool {
        self.label().iter().any(|part| !part.is_empty())
    }
}

#[inline]
fn end<'a>(line: Line<'a>, goal: Goal<'a>, tip: Place<'a>) -> Node<'a> {
    let source = line.state();
    let role = match tip.resume {
        _ if goal.kind() == GoalKind::Pop => Role::Pop,
        Resume::Shallow => Role::History,
        Resume::Deep => Role::DeepHistory,
        Resume::No if !tip.state.has_children() || !tip.state.holds(source) => Role::Box,
        Resume::No if tip.state.kind() == StateKind::Composite && tip.state != source => {
            Role::Start
        }
        Resume::No => Role::Inside,
    };
    Node { state: tip.state, role }
}

#[inline]
fn start<'a>(line: Line<'a>, tip: Place<'a>) -> Node<'a> {
    let state = line.state();
    let role = match line.kind() {
        LineKind::Initial => Role::Start,
        _ if state.has_children() && state.holds(tip.state) => Role::Inside,
        _ => Role::Box,
    };
    Node { state, role }
}

#[derive(Clone, Copy)]
pub(super) struct Figure<'a> {
    pub(super) chart: &'a Chart,
    /// Whether arrows stop at the border of a parallel state, for a format that lays out those
    /// that cross it badly.
    pub(super) has_walls: bool,
}

impl<'a> Figure<'a> {
    /// An arrow to each state in which the line may end.
    #[inline]
    fn arrows_of(self, line: Line<'a>) -> impl Iterator<Item = Arrow<'a>> {
        let mut previous = None;
        let arrows = line.goals().flat_map(move |goal| {
            goal.tips().map(move |tip| {
                let (from, to) = (start(line, tip), end(line, goal, tip));
                let stop = |node: Node<'a>, other| {
                    self.has_walls.then(|| node.wall_before(other)).flatten().unwrap_or(node)
                };
                Arrow { from: stop(from, to), to: stop(to, from), line, goal }
            })
        });
        arrows.filter(move |arrow| {
            let key = Some((arrow.to, arrow.goal.text(), arrow.goal.arm()));
            core::mem::replace(&mut previous, key) != key
        })
    }

    /// The arrows of a state's lines, without its loops.
    #[inline]
    pub(super) fn arrows(self, state: State<'a>) -> impl Iterator<Item = Arrow<'a>> {
        let arrows = state.lines().flat_map(move |line| self.arrows_of(line));
        arrows.filter(|arrow| arrow.from != arrow.to)
    }

    /// The nodes other than boxes that stand in the box of a state with children.
    #[inline]
    pub(super) fn marks(self, state: State<'a>) -> impl Iterator<Item = Node<'a>> {
        let mut used = [false; 6];
        used[Role::Inside as usize] = self.notes(state).next().is_some();
        for line in self.chart.lines() {
            let names_it = |goal: Goal<'a>| goal.places().any(|place| place.state == state);
            if line.state() == state || line.goals().any(names_it) {
                for node in self.arrows_of(line).flat_map(|arrow| [arrow.from, arrow.to]) {
                    used[node.role as usize] |= node.state == state;
                }
            }
        }
        let roles =
            [Role::Start, Role::Inside, Role::History, Role::DeepHistory, Role::Pop].into_iter();
        roles.filter(move |&role| used[role as usize]).map(move |role| Node { state, role })
    }

    /// A state's part, tags and note, and the labels of its lines that have no arrow. A loop is one: Mermaid
    /// draws only the last loop of a state, and Graphviz draws them through each other's labels.
    #[inline]
    pub(super) fn notes(self, state: State<'a>) -> impl Iterator<Item = Label> {
        let part = state.part().map(|part| ["part", part, "", "", "", ""]);
        let facts =
            state.tag_line().into_iter().chain(state.note()).map(|it| [it, "", "", "", "", ""]);
        let lines = state.lines().flat_map(move |line| {
            let keeps_event = matches!(line.kind(), LineKind::Defer | LineKind::Buffer);
            let ending = if keeps_event { line.ending() } else { "" };
            let plain = (!line.has_goals()).then(|| [line.head(), ending, "", "", "", ""]);
            let loops = self.arrows_of(line).filter(|arrow| arrow.from == arrow.to);
            plain.into_iter().chain(loops.map(Arrow::label))
        });
        part.into_iter().chain(facts).chain(lines)
    }
}
