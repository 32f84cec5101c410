//! A history in the file has a default of its own. One here falls back on the `initial` lines.

use std::mem::take;

use crate::import::model::{
    Action, Chart, Depth, Dialect, Guard, HistoryId, Kind, ROOT, StateId, Target, Transition,
};
use crate::import::note::quote;

pub fn spell_out_defaults(chart: &mut Chart) {
    for state in chart.ids() {
        end_initial_plainly(chart, state);
    }
    let differs: Vec<_> = (0..chart.histories.len()).map(|it| has_own_default(chart, it)).collect();
    for source in chart.ids() {
        for is_initial in [true, false] {
            let mut rewriter = Rewriter { chart, differs: &differs, source, is_initial };
            let mut new = Vec::new();
            for line in take(rewriter.lines()) {
                rewriter.rewrite(line, &mut new);
            }
            *rewriter.lines() = new;
        }
    }
}

/// An `initial` that names the state's own history needs a second line, for when there is no record.
fn end_initial_plainly(chart: &mut Chart, state: StateId) {
    let Some(first) = chart[state].initial.first() else { return };
    let Some(history) = first.targets[0].history.filter(|_| first.targets[0].state == state) else {
        return;
    };
    let default = chart.histories[history].default.clone();
    let mut last = default.unwrap_or(Transition::to(chart[state].children[0], first.at));
    last.actions.splice(..0, first.actions.iter().cloned());
    if state == ROOT {
        // The root is never left, so it has no record.
        last.remarks = first.remarks.clone();
        chart[state].initial.clear();
    }
    chart[state].initial.push(last);
}

/// Whether its default does anything else than the `initial` lines.
fn has_own_default(chart: &Chart, history: HistoryId) -> bool {
    let history = &chart.histories[history];
    match (&history.default, chart[history.parent].initial.last()) {
        (Some(default), Some(initial)) => {
            default.targets != initial.targets || default.actions.len() + initial.actions.len() > 0
        }
        (default, _) => default.is_some(),
    }
}

struct Rewriter<'c> {
    chart: &'c mut Chart,
    differs: &'c [bool],
    source: StateId,
    is_initial: bool,
}

impl Rewriter<'_> {
    fn lines(&mut self) -> &mut Vec<Transition> {
        let state = &mut self.chart[self.source];
        if self.is_initial { &mut state.initial } else { &mut state.transitions }
    }

    /// Where a default differs, puts a line for the first visit before this one.
    fn rewrite(&mut self, mut line: Transition, lines: &mut Vec<Transition>) {
        if line.is_internal && line.targets.iter().any(|&it| self.defaults_to_source(it)) {
            line.warn(
                "this history leads to the line's own state, which XState enters without an exit",
            );
        }
        let special: Vec<_> = line.targets.iter().filter(|it| self.needs_default(**it)).collect();
        match special[..] {
            [] => {}
            [&target] if target.state == ROOT => {
                return self.rewrite(self.with_default(&line, target), lines);
            }
            [&target] => {
                let mut first = self.with_default(&line, target);
                first.guard = Guard::and(Some(self.is_new(target.state)), first.guard);
                self.rewrite(first, lines);
            }
            _ => line
                .warn("without a record, these histories go by `initial`, not by their defaults"),
        }
        for target in &mut line.targets {
            target.history = target.history.filter(|&history| self.restores_anything(history));
        }
        lines.push(line);
    }

    /// Only for the root. Of any other history that is named from inside, `goals` warns.
    fn defaults_to_source(&self, target: Target) -> bool {
        let is_judged = target.state == ROOT && self.chart.dialect == Dialect::XState;
        target.history.filter(|_| is_judged).is_some_and(|history| {
            let default = self.chart.histories[history].default.as_ref();
            let default = default.or(self.chart[ROOT].initial.last());
            default.is_some_and(|line| line.targets.contains(&self.source.into()))
        })
    }

    fn needs_default(&self, target: Target) -> bool {
        // From inside, the state is left first, and so has a record.
        let may_be_new = target.state == ROOT || !self.chart.holds(target.state, self.source);
        may_be_new && target.history.is_some_and(|history| self.differs[history])
    }

    fn with_default(&self, line: &Transition, target: Target) -> Transition {
        let mut line = line.clone();
        line.targets.retain(|other| *other != target);
        for default in target.history.iter().flat_map(|&it| &self.chart.histories[it].default) {
            line.targets.extend(&default.targets);
            if !default.actions.is_empty() {
                let name = quote(&self.chart[target.state].name);
                line.warn(format!(
                    "this does not run the content of the history's default in {name}"
                ));
            }
        }
        line
    }

    /// A guard that holds while the state has no record, and will not get one by this line.
    fn is_new(&mut self, state: StateId) -> Guard {
        if !std::mem::replace(&mut self.chart[state].notes_leaving, true) {
            self.chart[state].exit.push(Action::NoteLeft(state));
        }
        let may_be_active = !self.is_initial
            && (self.chart.holds(self.source, state)
                || self.chart.lie_side_by_side(self.source, state));
        let mut all = vec![Guard::WasLeft(state).negated()];
        all.extend(may_be_active.then(|| Guard::IsIn(state).negated()));
        Guard::All(all)
    }

    fn restores_anything(&self, history: HistoryId) -> bool {
        let history = &self.chart.histories[history];
        let parent = &self.chart[history.parent];
        let is_deep_parallel = parent.kind == Kind::Parallel && history.depth == Depth::Deep;
        history.parent != ROOT && (parent.is_composite() || is_deep_parallel)
    }
}
