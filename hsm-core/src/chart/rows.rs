//! Reads the tables that `data` describes.

use core::iter::successors;
use core::ops::Range;

use super::Chart;
pub(crate) use super::data::{GoalKind, LineKind, Resume, StateKind};

impl Chart {
    #[inline]
    pub(crate) fn root(&self) -> State<'_> {
        self.state(0)
    }

    #[inline]
    pub(crate) fn state(&self, index: usize) -> State<'_> {
        State { chart: self, index }
    }

    #[inline]
    pub(crate) fn line(&self, index: usize) -> Line<'_> {
        Line { chart: self, index }
    }

    #[inline]
    pub(crate) fn states(&self) -> impl Iterator<Item = State<'_>> {
        (0..self.root().inside().end).map(|index| self.state(index))
    }

    /// The lines of this build.
    #[inline]
    pub(crate) fn lines(&self) -> impl Iterator<Item = Line<'_>> {
        self.states().flat_map(State::lines)
    }

    #[inline]
    fn text(&self, row: Row) -> &'static str {
        &self.text[row.range(0)]
    }
}

#[derive(Clone, Copy)]
struct Row(&'static [u8]);

impl Row {
    #[inline]
    fn new(table: &'static [u8], words: usize, index: usize) -> Self {
        Self(&table[index * words * 4..])
    }

    #[inline]
    fn word(self, column: usize) -> usize {
        let bytes = &self.0[column * 4..][..4];
        u32::from_le_bytes([bytes[0], bytes[1], bytes[2], bytes[3]]) as usize
    }

    #[inline]
    fn range(self, column: usize) -> Range<usize> {
        self.word(column)..self.word(column + 1)
    }
}

#[derive(Clone, Copy)]
pub(crate) struct State<'a> {
    chart: &'a Chart,
    pub(crate) index: usize,
}

impl PartialEq for State<'_> {
    #[inline]
    fn eq(&self, other: &Self) -> bool {
        self.index == other.index
    }
}

impl<'a> State<'a> {
    #[inline]
    fn row(self) -> Row {
        Row::new(self.chart.states, 7, self.index)
    }

    #[inline]
    pub(crate) fn name(self) -> &'static str {
        self.chart.text(self.row())
    }

    #[inline]
    pub(crate) fn kind(self) -> StateKind {
        StateKind::ALL[self.row().word(2)]
    }

    #[inline]
    pub(crate) fn parent(self) -> Option<Self> {
        (self.index > 0).then(|| self.chart.state(self.row().word(3)))
    }

    /// The indices of its descendants.
    #[inline]
    pub(crate) fn inside(self) -> Range<usize> {
        self.index + 1..self.row().word(4) + 1
    }

    #[inline]
    pub(crate) fn has_children(self) -> bool {
        !self.inside().is_empty()
    }

    /// Whether `other` is this state or lies inside it.
    #[inline]
    pub(crate) fn holds(self, other: Self) -> bool {
        (self.index..self.inside().end).contains(&other.index)
    }

    #[inline]
    pub(crate) fn children(self) -> impl Iterator<Item = Self> {
        let child = move |index| self.inside().contains(&index).then(|| self.chart.state(index));
        successors(child(self.index + 1), move |previous| child(previous.inside().end))
    }

    #[inline]
    pub(crate) fn depth(self) -> usize {
        successors(self.parent(), |state| state.parent()).count()
    }

    /// Its tags, as in `tag Armoured, Loud`.
    #[inline]
    pub(crate) fn tag_line(self) -> Option<&'static str> {
        self.text_in(self.chart.tags)
    }

    /// The name of the part that it uses.
    #[inline]
    pub(crate) fn part(self) -> Option<&'static str> {
        self.text_in(self.chart.parts)
    }

    /// `cooldown 5.0`, or `disabled`.
    #[inline]
    pub(crate) fn note(self) -> Option<&'static str> {
        self.text_in(self.chart.notes)
    }

    #[inline]
    fn text_in(self, table: &'static [u8]) -> Option<&'static str> {
        let mut rows = table.chunks(3 * 4).map(Row);
        rows.find(|row| row.word(2) == self.index).map(|row| self.chart.text(row))
    }

    /// Its lines of this build.
    #[inline]
    pub(crate) fn lines(self) -> impl Iterator<Item = Line<'a>> {
        self.row().range(5).map(|index| self.chart.line(index)).filter(|line| line.is_enabled())
    }
}

#[derive(Clone, Copy)]
pub(crate) struct Line<'a> {
    chart: &'a Chart,
    pub(crate) index: usize,
}

impl<'a> Line<'a> {
    #[inline]
    fn row(self) -> Row {
        Row::new(self.chart.lines, 8, self.index)
    }

    #[inline]
    fn is_enabled(self) -> bool {
        !self.chart.switches.iter().any(|&(line, on)| !on && line as usize == self.index)
    }

    /// A handler up to its `=>` or block; the whole of an `initial` line but its `do`.
    #[inline]
    pub(crate) fn head(self) -> &'static str {
        self.chart.text(self.row())
    }

    /// The line as written, with nothing left of its blocks but their goals.
    #[inline]
    pub(crate) fn summary(self) -> &'static str {
        &self.chart.text[self.row().word(0)..self.row().word(6)]
    }

    /// What follows the head in its summary, as in ` => buffer 150`.
    #[inline]
    pub(crate) fn ending(self) -> &'static str {
        &self.chart.text[self.row().word(1)..self.row().word(6)]
    }

    /// The `if` and the condition of an `initial` line, if it has them.
    #[inline]
    pub(crate) fn guard(self) -> &'static str {
        &self.chart.text[self.row().word(7)..self.row().word(1)]
    }

    #[inline]
    pub(crate) fn kind(self) -> LineKind {
        LineKind::ALL[self.row().word(2)]
    }

    #[inline]
    pub(crate) fn state(self) -> State<'a> {
        self.chart.state(self.row().word(3))
    }

    #[inline]
    pub(crate) fn goals(self) -> impl Iterator<Item = Goal<'a>> {
        let chart = self.chart;
        self.row().range(4).map(move |index| Goal { chart, row: Row::new(chart.goals, 6, index) })
    }

    #[inline]
    pub(crate) fn has_goals(self) -> bool {
        !self.row().range(4).is_empty()
    }
}

#[derive(Clone, Copy)]
pub(crate) struct Goal<'a> {
    chart: &'a Chart,
    row: Row,
}

impl<'a> Goal<'a> {
    /// As written: `Combat(*enemy) at Dodge`, `within Combat`, `deep history`.
    #[inline]
    pub(crate) fn text(self) -> &'static str {
        self.chart.text(self.row)
    }

    /// For an arm of a choice, as in `best: cx.fear()`; otherwise empty.
    #[inline]
    pub(crate) fn arm(self) -> &'static str {
        &self.chart.text[self.row.word(1)..self.row.word(5)]
    }

    #[inline]
    pub(crate) fn kind(self) -> GoalKind {
        GoalKind::ALL[self.row.word(2)]
    }

    #[inline]
    pub(crate) fn target(self) -> State<'a> {
        self.place(self.row.word(3)).state
    }

    /// Every state that it names, each before those that it names inside it.
    #[inline]
    pub(crate) fn places(self) -> impl Iterator<Item = Place<'a>> {
        self.row.range(3).map(move |index| self.place(index))
    }

    /// The places inside which it names no other.
    #[inline]
    pub(crate) fn tips(self) -> impl Iterator<Item = Place<'a>> {
        self.places().filter(move |place| {
            !self.places().any(|other| place.state.inside().contains(&other.state.index))
        })
    }

    #[inline]
    fn place(self, index: usize) -> Place<'a> {
        let row = Row::new(self.chart.places, 2, index);
        let resume = Resume::ALL[row.word(1)];
        Place { state: self.chart.state(row.word(0)), resume }
    }
}

#[derive(Clone, Copy)]
pub(crate) struct Place<'a> {
    pub(crate) state: State<'a>,
    pub(crate) resume: Resume,
}
