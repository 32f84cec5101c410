//! The whole chart, and questions about its tree.

use std::collections::HashMap;
use std::ops::Index;

use super::line::Line;
use super::state::{Field, Kind, State};
use super::tag::Tag;
use crate::ids::{FieldId, LineId, OriginId, ROOT, StateId, TagId};
use crate::syntax::facts::{Code, Type};
use crate::syntax::tree::{Body, Lost, Origin, Settings, Trigger};

pub struct Chart {
    pub settings: Settings,
    pub states: Vec<State>,
    pub lines: Vec<Line>,
    pub fields: Vec<Field>,
    pub tags: Vec<Tag>,
    pub lost: Lost,
    pub origins: Vec<Origin>,
    /// The root is a part on its own, which is only checked.
    pub is_part: bool,
    /// The number of the first state of each name.
    pub(super) by_name: HashMap<String, usize>,
    /// The fields, grouped by origin and name, and the index of each name's group.
    pub(super) namesakes: Vec<Vec<FieldId>>,
    pub(super) namesakes_by_name: HashMap<String, usize>,
}

pub(super) fn namesake_key(origin: OriginId, name: &str) -> String {
    format!("{} {name}", origin.0)
}

impl Index<StateId> for Chart {
    type Output = State;

    fn index(&self, id: StateId) -> &State {
        &self.states[id]
    }
}

impl Index<LineId> for Chart {
    type Output = Line;

    fn index(&self, id: LineId) -> &Line {
        &self.lines[id]
    }
}

impl Index<FieldId> for Chart {
    type Output = Field;

    fn index(&self, id: FieldId) -> &Field {
        &self.fields[id]
    }
}

impl Chart {
    /// The first state of that name.
    pub fn find(&self, name: &str) -> Option<StateId> {
        Some(StateId(*self.by_name.get(name)?))
    }

    pub fn find_tag(&self, name: &str) -> Option<TagId> {
        self.tags.binary_search_by(|tag| tag.name.text.as_str().cmp(name)).ok().map(TagId)
    }

    /// All fields of that origin and name, in any state.
    pub fn fields_named(&self, origin: OriginId, name: &str) -> &[FieldId] {
        self.namesakes_by_name
            .get(namesake_key(origin, name).as_str())
            .map_or(&[], |&group| &self.namesakes[group])
    }

    /// The field of that origin and name, in the state or above it.
    pub fn find_field(&self, state: StateId, origin: OriginId, name: &str) -> Option<&Field> {
        // No field of a valid chart has a namesake below it, so only the last before can fit.
        let all = self.fields_named(origin, name);
        let before = all.partition_point(|&field| self[field].state <= state);
        let field = &self[all[before.checked_sub(1)?]];
        self[field.state].holds(state).then_some(field)
    }

    /// Whether any part has `use` lines.
    pub fn has_imports(&self) -> bool {
        self.origins.iter().any(|origin| origin.has_imports)
    }

    /// The type that the line's pattern is matched against.
    pub fn subject(&self, line: &Line) -> Option<&Type> {
        self.settings.subject(line.is_catch())
    }

    /// The field of a `timer` line.
    pub fn named_timer(&self, line: &Line) -> Option<&Field> {
        let Trigger::Named(name) = &line.trigger else { return None };
        self.find_field(line.state, line.origin, &name.text)
    }

    /// The field that an argument of the line moves.
    pub fn moved_field(&self, line: &Line, argument: &Code) -> Option<&Field> {
        self.find_field(line.state, line.origin, &argument.moved.as_ref()?.text)
    }

    pub fn is_context(&self, origin: OriginId, name: &str) -> bool {
        matches!(&self.origins[origin].context, Some(context) if context.text == name)
    }

    /// Whether code of that origin, in that state, has data or the context under the name.
    pub fn is_variable(&self, state: StateId, origin: OriginId, name: &str) -> bool {
        self.is_context(origin, name) || self.find_field(state, origin, name).is_some()
    }

    /// What looks like a constant may be the context or a field with a name in capitals.
    pub fn reads_variable(&self, state: StateId, code: &Code) -> bool {
        code.words.all().iter().any(|word| self.is_variable(state, code.origin, word))
    }

    pub fn params(&self, state: StateId) -> &[Field] {
        &self.fields[self[state].params.clone()]
    }

    pub fn lets(&self, state: StateId) -> &[Field] {
        &self.fields[self[state].lets.clone()]
    }

    /// Parameters, then `let`s.
    pub fn fields_of(&self, state: StateId) -> &[Field] {
        &self.fields[self[state].params.start..self[state].lets.end]
    }

    pub fn initials(&self, state: StateId) -> &[Line] {
        &self.lines[self[state].initials.clone()]
    }

    pub fn handlers(&self, state: StateId) -> &[Line] {
        &self.lines[self[state].handlers.clone()]
    }

    /// `initial` lines, then handlers.
    pub fn lines_of(&self, state: StateId) -> &[Line] {
        &self.lines[self[state].initials.start..self[state].handlers.end]
    }

    pub fn parent(&self, state: StateId) -> Option<&State> {
        Some(&self[self[state].parent?])
    }

    /// The deepest state that holds both.
    pub fn common(&self, mut a: StateId, b: StateId) -> &State {
        while !self[a].holds(b) {
            a = self[a].parent.unwrap_or(ROOT);
        }
        &self[a]
    }

    /// The states below `above` down to and including `below`. None unless `below` lies inside it.
    pub fn way_down(&self, above: StateId, below: StateId) -> &[StateId] {
        if self[above].holds(below) { &self[below].path[self[above].path.len()..] } else { &[] }
    }

    /// The states strictly between the two, highest first.
    pub fn between(&self, above: StateId, below: StateId) -> &[StateId] {
        let way = self.way_down(above, below);
        &way[..way.len().saturating_sub(1)]
    }

    /// Whether the two can never be active together.
    pub fn exclude_each_other(&self, a: StateId, b: StateId) -> bool {
        let common = self.common(a, b);
        common.kind == Kind::Composite && common.id != a && common.id != b
    }

    /// Whether the two are in different regions of one parallel state.
    pub fn lie_side_by_side(&self, a: StateId, b: StateId) -> bool {
        let common = self.common(a, b);
        common.kind == Kind::Parallel && common.id != a && common.id != b
    }

    pub fn is_region(&self, state: StateId) -> bool {
        matches!(self.parent(state), Some(parent) if parent.kind == Kind::Parallel)
    }

    /// Whether the machine is over once this state is entered.
    pub fn ends_machine(&self, state: StateId) -> bool {
        self[state].kind == Kind::Final && self[state].parent == Some(ROOT)
    }

    /// How many parallel states there are at or above this one.
    pub fn parallel_nesting(&self, state: StateId) -> usize {
        let mut count = 0;
        for &above in &self[state].path {
            count += usize::from(self[above].kind == Kind::Parallel);
        }
        count
    }

    /// The most leaves that can be active at once inside this state.
    pub fn most_active_leaves(&self, state: StateId) -> usize {
        let (mut sum, mut most) = (0, 1);
        for &child in &self[state].children {
            let leaves = self.most_active_leaves(child);
            (sum, most) = (sum + leaves, most.max(leaves));
        }
        if self[state].kind == Kind::Parallel { sum } else { most }
    }

    pub fn first_defer(&self) -> Option<&Line> {
        self.lines.iter().find(|line| matches!(line.body, Body::Defer))
    }

    pub fn first_buffer(&self) -> Option<&Line> {
        self.lines.iter().find(|line| matches!(line.body, Body::Buffer(_)))
    }

    /// Whether a machine holds events between calls.
    pub fn keeps_events(&self) -> bool {
        self.first_defer().is_some() || self.first_buffer().is_some()
    }

    /// Whether its methods fit `hsm::Drive`.
    pub fn has_drive(&self) -> bool {
        self.settings.error.is_none() && !self.settings.is_async
    }

    pub fn has_push(&self) -> bool {
        self.states.iter().any(|state| state.has_stack)
    }

    pub fn has_cooldown(&self) -> bool {
        self.states.iter().any(|state| !state.cooldowns.is_empty())
    }

    /// The blocks of a state that may hold a `raise!`.
    pub fn blocks_of(&self, state: StateId) -> Vec<&Code> {
        let mut blocks = Vec::new();
        for (_, hooks) in self[state].hooks() {
            for hook in hooks {
                blocks.push(&hook.block);
            }
        }
        for line in self.lines_of(state) {
            if let Some(block) = line.block() {
                blocks.push(block);
            }
        }
        blocks
    }

    /// The first block that has a `raise!`.
    pub fn first_raising_block(&self) -> Option<&Code> {
        for state in &self.states {
            for block in self.blocks_of(state.id) {
                if block.first_raise.is_some() {
                    return Some(block);
                }
            }
        }
        None
    }
}
