//! The chart.

use std::collections::BTreeSet;

use super::code::Code;
use super::items::has_trait;
use super::page::{Owner, Page, Paragraph};
use crate::import::model::{Action, Chart, Kind, ROOT, Remarks, StateId, Transition, Trigger};
use crate::import::names::Names;
use crate::import::note::Lines;

const DEFAULT_QUEUE: usize = 8;

pub fn print(chart: &Chart, names: &Names, lines: &Lines) -> Page {
    let mut printer = Printer { code: Code { chart, names }, lines, page: Page::default() };
    printer.page.depth = 1;
    printer.state(ROOT);
    printer.page
}

struct Printer<'c> {
    code: Code<'c>,
    lines: &'c Lines,
    page: Page,
}

impl Printer<'_> {
    fn state(&mut self, id: StateId) {
        let Code { chart, names } = self.code;
        let (state, name) = (&chart[id], &names.states[id]);
        self.page.owner = Owner { state: id, transition: None };
        // A name that has changed by more than its case and its gaps is worth a mention.
        let letters = |name: &str| name.replace([' ', '_', '-'], "").to_lowercase();
        let is_renamed = id != ROOT && !letters(name).ends_with(&letters(&state.name));
        self.preamble(&state.remarks, if is_renamed { &state.name } else { "" }, &state.docs);

        let head = match state.kind {
            _ if id == ROOT && has_trait(chart) => format!("pub machine {name}<Cx: Actions>"),
            _ if id == ROOT => format!("pub machine {name}"),
            Kind::Plain => format!("state {name}"),
            Kind::Parallel => format!("parallel {name}"),
            Kind::Final => format!("final {name}"),
        };
        let lines =
            state.tags.len() + state.entry.len() + state.exit.len() + state.transitions.len();
        if lines + state.children.len() == 0 {
            return self.page.line(&format!("{head};"));
        }
        self.page.open(&head);
        if id == ROOT {
            self.settings();
        }
        self.own_lines(id);
        for &child in &state.children {
            self.page.blank();
            self.state(child);
        }
        self.page.close();
    }

    fn settings(&mut self) {
        let chart = self.code.chart;
        if has_trait(chart) {
            self.page.line("context cx: Cx;");
        }
        if !chart.events.is_empty() {
            self.page.line("event Event;");
        }
        self.page.line("time u64; // milliseconds");
        let mut raises = 0;
        for state in &chart.states {
            state.each_action(&mut |action| {
                raises +=
                    usize::from(matches!(action, Action::Raise(_) | Action::CountRegion { .. }));
            });
            // A timer's own event is alone in the queue.
            let is_alone = |line: &&Transition| {
                line.trigger.is_after()
                    && matches!(line.actions[..], [Action::Raise(_)])
                    && line.goal.is_none()
            };
            raises -= state.transitions.iter().filter(is_alone).count();
        }
        // The file's queue has no end. This lets every raise run twice before any is delivered.
        if 2 * raises > DEFAULT_QUEUE {
            self.page.line(&format!("queue {};", 2 * raises));
        }
        for state in chart.ids().filter(|&state| chart[state].notes_leaving) {
            self.page.line(&format!("let {}: bool = false;", self.code.was_left(state)));
        }
        for (event, name) in chart.timers.iter().zip(&self.code.names.timers) {
            self.block(&format!("timer {name} =>"), &[self.code.raise(event)]);
        }
    }

    fn own_lines(&mut self, id: StateId) {
        let (code, state) = (self.code, &self.code.chart[id]);
        let tags = BTreeSet::from_iter(state.tags.iter().map(|tag| code.names.tags[tag].as_str()));
        if !tags.is_empty() {
            self.page.line(&format!("tag {};", Vec::from_iter(tags).join(", ")));
        }
        if state.counts_regions {
            self.page.line(&format!("let {}: u32 = 0;", code.regions_done(id)));
        }
        for line in &state.initial {
            self.preamble(&line.remarks, "", &line.docs);
            let own_history = code.history(line.targets[0]).filter(|_| line.targets[0].state == id);
            let below = own_history.map_or_else(|| code.places(&line.targets), str::to_owned);
            self.jump(&format!("initial {below}{}", self.guard(line)), line);
        }
        for (keyword, actions) in [("enter", &state.entry), ("exit", &state.exit)] {
            if !actions.is_empty() {
                self.block(keyword, &code.statements(actions));
            }
        }
        for (index, line) in state.transitions.iter().enumerate() {
            self.page.owner.transition = Some(index);
            self.preamble(&line.remarks, "", &line.docs);
            self.handler(line);
        }
    }

    fn handler(&mut self, line: &Transition) {
        let (code, guard) = (self.code, self.guard(line));
        let head = match &line.trigger {
            Trigger::On(patterns) => format!("on {}{guard}", code.patterns(patterns)),
            Trigger::After(delay) => format!("after {}", code.delay(*delay)),
            Trigger::Done => "done".to_owned(),
            Trigger::Always if line.goal.is_some() => format!("always{guard}"),
            Trigger::Always => format!("when {}", guard.strip_prefix(" if ").unwrap_or("true")),
        };
        match &line.goal {
            Some(goal) => self.jump(&format!("{head} => {}", code.goal(goal)), line),
            None => self.block(&format!("{head} =>"), &code.statements(&line.actions)),
        }
    }

    fn guard(&self, line: &Transition) -> String {
        line.guard.as_ref().map_or(String::new(), |it| format!(" if {}", self.code.condition(it)))
    }

    fn jump(&mut self, head: &str, line: &Transition) {
        if line.actions.is_empty() {
            self.page.line(&format!("{head};"));
        } else {
            self.block(&format!("{head} do"), &self.code.statements(&line.actions));
        }
    }

    fn block(&mut self, head: &str, statements: &[String]) {
        match statements {
            [] => self.page.line(&format!("{head} {{}}")),
            [only] if self.page.fits(head.len() + only.len() + " {  }".len()) => {
                self.page.line(&format!("{head} {{ {only} }}"));
            }
            _ => {
                self.page.open(head);
                statements.iter().for_each(|statement| self.page.line(statement));
                self.page.close();
            }
        }
    }

    /// What stands above a state or a line.
    fn preamble(&mut self, remarks: &Remarks, old_name: &str, docs: &[String]) {
        for warning in BTreeSet::from_iter(&remarks.warnings) {
            let line = self.lines.number(warning.at);
            self.page.comment(&format!("Warning, line {line}: {}.", warning.message));
        }
        let docs = docs.iter().map(|text| Paragraph::Prose(text));
        self.page.docs(&[Paragraph::Code(old_name)].into_iter().chain(docs).collect::<Vec<_>>());
        if !remarks.allowed.is_empty() {
            self.page.line(&format!("#[hsm(allow({}))]", remarks.allowed.join(", ")));
        }
    }
}
