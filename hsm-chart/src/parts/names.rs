//! Puts the host's name in front of a part's states.

use crate::syntax::Parser;
use crate::syntax::facts::{Alias, Code, Name, Words};
use crate::syntax::tree::{Body, Line, Lost, Stacking, State};
use crate::words::closest;

struct Renaming<'a> {
    host: &'a str,
    host_aliases: &'a [Alias],
    part: String,
    /// The part's states, and those of the parts that it uses.
    states: Words,
}

/// The inner parts must be in the `part` already.
pub fn put_host_in_front(part: &mut State, host: &State, parser: &mut Parser<'_>) {
    let mut states = Vec::new();
    add_names(part, &mut states);
    let (host, host_aliases) = (&host.name.text, &host.attrs.aliases);
    Renaming { host, host_aliases, part: part.name.text.clone(), states: Words::from(states) }
        .state(part, parser);
}

fn add_names(state: &State, names: &mut Vec<String>) {
    for child in &state.children {
        names.push(child.name.text.clone());
        add_names(child, names);
    }
}

impl Renaming<'_> {
    fn state(&self, state: &mut State, parser: &mut Parser<'_>) {
        for line in &mut state.initials {
            self.line(line, true, parser);
        }
        for line in &mut state.handlers {
            self.line(line, false, parser);
        }
        state.disabled_targets.retain(|target| self.states.has(&target.name));
        for target in &mut state.disabled_targets {
            target.name.insert_str(0, self.host);
        }
        for child in &mut state.children {
            child.attrs.aliases = self.aliases(child);
            child.name.text.insert_str(0, self.host);
            self.state(child, parser);
        }
    }

    /// A save may be from before the host was renamed, or the state, or both.
    fn aliases(&self, state: &State) -> Vec<Alias> {
        let mut all = Vec::new();
        let mut add = |host: &str, own: &Name, only_if| {
            let name = Name { text: format!("{host}{own}"), at: own.at.clone() };
            all.push(Alias { name, only_if, is_derived: true });
        };
        for own in &state.attrs.aliases {
            add(self.host, &own.name, own.only_if.clone());
        }
        for host in self.host_aliases {
            add(&host.name.text, &state.name, host.only_if.clone());
            for own in &state.attrs.aliases {
                add(&host.name.text, &own.name, [&host.only_if[..], &own.only_if].concat());
            }
        }
        all
    }

    fn line(&self, line: &mut Line, is_initial: bool, parser: &mut Parser<'_>) {
        if let Some(condition) = &mut line.condition {
            self.code(&mut condition.code);
        }
        match &mut line.body {
            Body::Block(block) => self.code(block),
            Body::Jump { choice: Some(choice), .. } => {
                if let Some(roll) = &mut choice.roll {
                    self.code(&mut roll.code);
                }
                for score in &mut choice.scores {
                    self.code(&mut score.value.code);
                }
            }
            Body::Jump { .. } | Body::Defer | Body::Buffer(_) => {}
        }
        for goal in &mut line.goals {
            if goal.stacking == Stacking::Pop {
                continue;
            }
            for place in &mut goal.places {
                for argument in &mut place.arguments {
                    self.code(argument);
                }
                let name = &mut place.name;
                if self.states.has(&name.text) {
                    name.text.insert_str(0, self.host);
                } else if name.text == self.part {
                    name.text = self.host.to_owned();
                } else if parser.lost < Lost::Interface {
                    let message = format!("there is no state named `{name}` in `{}`", self.part);
                    parser.error(&name.at, &message).help(&self.help(&name.text));
                    parser.lose(Lost::Interface);
                }
            }
            goal.text = goal.spelt(is_initial);
        }
    }

    fn code(&self, code: &mut Code) {
        for asked in &mut code.is_in {
            asked.must_be_tag |= !self.states.has(&asked.name);
            if !asked.must_be_tag {
                asked.name.insert_str(0, self.host);
            }
        }
    }

    fn help(&self, unknown: &str) -> String {
        let mut known = Vec::new();
        for name in self.states.all() {
            known.push(name.as_str());
        }
        match closest(unknown, &known) {
            Some(meant) => format!("did you mean `{meant}`?"),
            None => "name one of its own states, or one of a part that it uses".to_owned(),
        }
    }
}
