//! Decides which saved timer belongs to which line, among a state's lines of one kind.
//!
//! The right way to pair them is known only once the list has ended, and the list cannot be read
//! twice. So each line notes what every way would give it.

use serde::de::Error;

use crate::save::{TimerKind, TimerOutline};

#[derive(Clone, Copy)]
pub(super) struct Saved<T> {
    pub clock: T,
    /// `None` once it has fired, and for a count until it starts.
    pub due: Option<T>,
}

/// What the save has said of one timer of the state that is being read.
#[derive(Clone, Copy)]
pub struct TimerMark<T> {
    /// The saved timer that it goes on from. Until the list has ended, the one with its label.
    pub(super) saved: Option<Saved<T>>,
    /// For the `n`th line with a head, the `n`th saved timer with that head.
    by_head: Option<Saved<T>>,
    /// For the `n`th line, the `n`th saved timer.
    by_position: Option<Saved<T>>,
    /// Whether `by_position` has the label of a line that `cfg` left out.
    replaces_disabled: bool,
    /// How many saved timers have its head.
    head_count: usize,
}

impl<T> TimerMark<T> {
    pub const NONE: Self = Self {
        saved: None,
        by_head: None,
        by_position: None,
        replaces_disabled: false,
        head_count: 0,
    };
}

/// What a saved label has in common with a state's timers.
#[derive(Clone, Copy, Default)]
pub(super) struct Likeness {
    same_label: Option<usize>,
    same_head: Option<&'static str>,
}

impl Likeness {
    pub fn of(label: &str, timers: &[TimerOutline]) -> Self {
        let mut heads = timers.iter().map(|timer| head(timer.label));
        Self {
            same_label: timers.iter().position(|timer| is_same(timer.label, label)),
            same_head: heads.find(|own| is_same(own, head(label))),
        }
    }
}

pub(super) struct Pairing<'a, T> {
    marks: &'a mut [TimerMark<T>],
    timers: &'static [TimerOutline],
    kind: TimerKind,
    count: usize,
    has_unknown_label: bool,
}

impl<'a, T: Copy> Pairing<'a, T> {
    pub fn new(
        marks: &'a mut [TimerMark<T>],
        timers: &'static [TimerOutline],
        kind: TimerKind,
    ) -> Self {
        Self { marks, timers, kind, count: 0, has_unknown_label: false }
    }

    /// Takes the next timer of the saved list.
    pub fn add<E: Error>(&mut self, saved: Saved<T>, like: Likeness, state: &str) -> Result<(), E> {
        let own = like.same_label.filter(|&line| self.timers[line].kind == self.kind);
        if let Some(line) = own {
            if self.marks[line].saved.replace(saved).is_some() {
                refuse!("the save has `{}` of `{state}` twice", self.timers[line].label)
            }
        }
        self.has_unknown_label |= own.is_none();
        if let Some(head) = like.same_head {
            for (nth, line) in self.lines_with(head).enumerate() {
                let mark = &mut self.marks[line];
                if mark.head_count == nth {
                    mark.by_head = Some(saved);
                }
                mark.head_count += 1;
            }
        }
        if let Some(line) = self.lines().nth(self.count) {
            self.marks[line].by_position = Some(saved);
            self.marks[line].replaces_disabled =
                own.is_some_and(|own| !self.timers[own].is_enabled);
        }
        self.count += 1;
        Ok(())
    }

    /// Leaves in each mark the saved timer that its line goes on from.
    pub fn finish(self) {
        let is_as_long = self.count == self.lines().count();
        let is_retuned = is_as_long && !self.lines().all(|line| self.is_head_as_common(line));
        let is_same_chart = !self.has_unknown_label
            && (self.lines())
                .all(|line| self.marks[line].saved.is_some() || self.timers[line].has_cfg);
        for line in self.lines() {
            let TimerMark { saved: by_label, by_head, by_position, replaces_disabled, head_count } =
                self.marks[line];
            self.marks[line].saved = if is_same_chart {
                // At most `cfg` differs, and it may have put one line in the place of another.
                let replaced = by_position.filter(|_| is_as_long && replaces_disabled);
                let only_one = by_head.filter(|_| head_count == 1 && self.is_head_as_common(line));
                by_label.or(only_one).or(replaced)
            } else if is_retuned {
                // A head that is still there proves nothing: it may be another line's new duration.
                by_position
            } else if self.is_head_as_common(line) {
                // The number in a label counts lines that `cfg` left out, so it may have changed.
                by_head
            } else {
                by_label
            };
        }
    }

    /// The lines of this kind that this build has.
    fn lines(&self) -> impl Iterator<Item = usize> + use<T> {
        let (timers, kind) = (self.timers, self.kind);
        (0..timers.len()).filter(move |&line| timers[line].is_enabled && timers[line].kind == kind)
    }

    fn lines_with(&self, wanted: &'static str) -> impl Iterator<Item = usize> + use<T> {
        let timers = self.timers;
        self.lines().filter(move |&line| is_same(head(timers[line].label), wanted))
    }

    /// Whether the save has the line's head as many times as the chart has.
    fn is_head_as_common(&self, line: usize) -> bool {
        self.marks[line].head_count == self.lines_with(head(self.timers[line].label)).count()
    }
}

/// A label without the `#2` of a repeat.
fn head(label: &str) -> &str {
    match label.rsplit_once('#') {
        Some((head, number)) if number.trim().parse::<usize>().is_ok() => head,
        _ => label,
    }
}

/// Spaces do not count, so that the compiler may change how it prints a line.
pub(super) fn is_same(a: &str, b: &str) -> bool {
    let [a, b] = [a, b].map(|label| label.chars().filter(|letter| !letter.is_whitespace()));
    a.eq(b)
}
