//! The states and lines of a chart, packed as `hsm_core::__private::chart` describes.

use hsm_core::__private::{GoalKind, LineKind, Resume, StateKind};

use crate::model::{Body, Chart, Goal, Kind, Line, ROOT, Stacking, Trigger};

/// The text, and the tables that point into it.
pub fn pack(chart: &Chart) -> (String, [Vec<u8>; 7]) {
    let mut tables = Tables::default();
    for state in &chart.states {
        let (start, end) = tables.add_text(&state.name.text);
        let kind = match state.kind {
            Kind::Leaf => StateKind::Leaf,
            Kind::Composite => StateKind::Composite,
            Kind::Parallel => StateKind::Parallel,
            Kind::Final => StateKind::Final,
        };
        if let Some(tags) = state.tag_line() {
            let (start, end) = tables.add_text(&tags);
            tables.tags.push(&[start, end, state.id.0]);
        }
        if let Some(part) = &state.part {
            let (start, end) = tables.add_text(part);
            tables.parts.push(&[start, end, state.id.0]);
        }
        if let Some(note) = state.note() {
            let (start, end) = tables.add_text(&note);
            tables.notes.push(&[start, end, state.id.0]);
        }
        let (parent, first_line) = (state.parent.unwrap_or(ROOT).0, tables.lines.rows);
        for line in chart.lines_of(state.id) {
            tables.add_line(line);
        }
        tables.states.push(&[
            start,
            end,
            kind as usize,
            parent,
            state.last.0,
            first_line,
            tables.lines.rows,
        ]);
    }
    let Tables { text, states, lines, goals, places, tags, parts, notes } = tables;
    (
        text,
        [
            states.bytes,
            lines.bytes,
            goals.bytes,
            places.bytes,
            tags.bytes,
            parts.bytes,
            notes.bytes,
        ],
    )
}

#[derive(Default)]
struct Table {
    bytes: Vec<u8>,
    rows: usize,
}

impl Table {
    fn push(&mut self, row: &[usize]) {
        for &word in row {
            self.bytes.extend_from_slice(&(word as u32).to_le_bytes());
        }
        self.rows += 1;
    }
}

#[derive(Default)]
struct Tables {
    text: String,
    states: Table,
    lines: Table,
    goals: Table,
    places: Table,
    tags: Table,
    parts: Table,
    notes: Table,
}

impl Tables {
    fn add_text(&mut self, text: &str) -> (usize, usize) {
        self.text += text;
        (self.text.len() - text.len(), self.text.len())
    }

    fn add_line(&mut self, line: &Line) {
        let (head, rest) = line.summary();
        let ((start, middle), (_, end)) = (self.add_text(&head), self.add_text(&rest));
        let kind = match (&line.trigger, &line.body) {
            (Trigger::Initial, _) => LineKind::Initial,
            (Trigger::Update { .. }, _) => LineKind::Update,
            (_, Body::Jump { .. }) => LineKind::Jump,
            (_, Body::Block(_)) => LineKind::Block,
            (_, Body::Defer) => LineKind::Defer,
            (_, Body::Buffer(_)) => LineKind::Buffer,
        };
        let first_goal = self.goals.rows;
        for (index, goal) in line.goals.iter().enumerate() {
            if goal.is_known {
                self.add_goal(goal, &arm_label(line, index));
            }
        }
        let guard_len = if line.is_initial() { line.head.len() - "initial".len() } else { 0 };
        self.lines.push(&[
            start,
            middle,
            kind as usize,
            line.state.0,
            first_goal,
            self.goals.rows,
            end,
            middle - guard_len,
        ]);
    }

    fn add_goal(&mut self, goal: &Goal, arm: &str) {
        let ((start, end), first_place) = (self.add_text(&goal.text), self.places.rows);
        for place in &goal.places {
            let resume = match &place.history {
                None => Resume::No,
                Some(history) if history.deep => Resume::Deep,
                Some(_) => Resume::Shallow,
            };
            self.places.push(&[place.state.0, resume as usize]);
        }
        let kind = match goal.stacking {
            Stacking::Clear if goal.within => GoalKind::Within,
            Stacking::Clear => GoalKind::Plain,
            Stacking::Push => GoalKind::Push,
            Stacking::Pop => GoalKind::Pop,
        };
        let (_, arm_end) = self.add_text(arm);
        self.goals.push(&[start, end, kind as usize, first_place, self.places.rows, arm_end]);
    }
}

fn arm_label(line: &Line, arm: usize) -> String {
    let Some(choice) = line.choice() else { return String::new() };
    let word = if choice.roll.is_some() { "random" } else { "best" };
    format!("{word}: {}", choice.scores[arm].value.text)
}
