//! Reads each part anew for each host, and adds its lines and children to the host's own.

use super::names::put_host_in_front;
use super::own_crate::{Lengths, OwnCrate};
use super::request::{Request, Source, Supplied};
use crate::diagnostics::{Reported, wrong_count};
use crate::ids::{AttrsId, OWN_TEXT, OriginId};
use crate::syntax::facts::{Attrs, Lint};
use crate::syntax::tree::{Lost, MAX_STATES, Machine, Origin, Part, PartCall, PartSettings, State};
use crate::syntax::user_code::UserCode;
use crate::syntax::{Parser, parse_part};

/// The whole machine, unless it takes a further part to tell.
pub fn splice(
    mut root: State,
    supplied: &[Supplied],
    parser: Parser<'_>,
) -> Result<Machine, Request> {
    let context = parser.settings.context.as_ref().map(|context| context.name.clone());
    let origins = vec![Origin { context, has_imports: false }];
    let mut splicer = Splicer { parser, supplied, origins, open: Vec::new() };
    splicer.fill_children(&mut root, 0, OWN_TEXT)?;
    let Splicer { parser, origins, .. } = splicer;
    Ok(Machine { settings: parser.settings, root, lost: parser.lost, origins, is_part: false })
}

struct Splicer<'a, 's> {
    parser: Parser<'a>,
    supplied: &'s [Supplied],
    origins: Vec<Origin>,
    /// The parts that are being put in, outermost first, each with its name.
    open: Vec<(&'s Source, String)>,
}

impl<'s> Splicer<'_, 's> {
    fn fill_children(
        &mut self,
        state: &mut State,
        level: usize,
        origin: OriginId,
    ) -> Result<(), Request> {
        for child in &mut state.children {
            self.fill_children(child, level + 1, origin)?;
            let Some(call) = child.call.take() else { continue };
            let Ok(source) = self.find(&call, origin)? else {
                self.lose(child);
                continue;
            };
            let Ok(Part { mut body, settings }) = self.read(source, level + 1) else {
                self.lose(child);
                continue;
            };
            self.require_context(&call, &body, &settings);
            let inner = self.add_origin(settings);
            self.open.push((source, body.name.text.clone()));
            self.fill_children(&mut body, level + 1, inner)?;
            self.open.pop();
            put_host_in_front(&mut body, child, &mut self.parser);
            self.set_params(call, &mut body, child);
            pass_down_attrs(&mut body, self.parser.user_code);
            append(body, child);
        }
        Ok(())
    }

    fn lose(&mut self, host: &mut State) {
        host.lost = Lost::Declaration;
        self.parser.lose(Lost::Interface);
    }

    fn find(
        &mut self,
        call: &PartCall,
        origin: OriginId,
    ) -> Result<Result<&'s Source, Reported>, Request> {
        let (mut path, mut owner) = (call.path.clone(), "");
        if let Some((source, _)) = self.open.last() {
            OwnCrate(&source.own_crate).name_in(&mut path);
            owner = &source.id;
        }
        let request = Request::new(&path, owner, &self.parser.user_code.imports[origin]);
        let Some(answer) = self.supplied.iter().find(|it| it.key == request.key) else {
            return Err(request);
        };
        let Some(source) = &answer.source else { return Ok(Err(Reported)) };
        if let Some(first) = self.open.iter().position(|(open, _)| open.id == source.id) {
            let mut circle = Vec::new();
            for (_, name) in &self.open[first..] {
                circle.push(name.as_str());
            }
            refuse_circle(call, &circle, &mut self.parser);
            return Ok(Err(Reported));
        }
        Ok(Ok(self.first_copy(source)))
    }

    /// Each copy of a part has spans of its own, and rustc would report a fault once for each.
    fn first_copy(&self, source: &'s Source) -> &'s Source {
        for supplied in self.supplied {
            match &supplied.source {
                Some(copy) if copy.id == source.id => return copy,
                _ => {}
            }
        }
        source
    }

    fn read(&mut self, source: &Source, level: usize) -> Result<Part, Reported> {
        if self.parser.state_count > MAX_STATES {
            return Err(Reported);
        }
        let (lengths, own_crate) =
            (Lengths::of(self.parser.user_code), OwnCrate(&source.own_crate));
        let settings =
            PartSettings { level, files: source.files.clone(), ..PartSettings::default() };
        self.parser.origin = OriginId(self.origins.len());
        let mut part = parse_part(&source.tokens, settings, &mut self.parser)?;
        own_crate.name_in_table(self.parser.user_code, lengths);
        for import in &mut part.settings.imports {
            own_crate.name_in(import);
        }
        Ok(part)
    }

    fn add_origin(&mut self, PartSettings { context, imports, .. }: PartSettings) -> OriginId {
        self.origins.push(Origin { context, has_imports: !imports.is_empty() });
        self.parser.user_code.imports.push(imports);
        OriginId(self.origins.len() - 1)
    }

    fn require_context(&mut self, call: &PartCall, part: &State, settings: &PartSettings) {
        let is_missing =
            self.parser.settings.context.is_none() && self.parser.lost < Lost::Declaration;
        if is_missing && settings.context.is_some() {
            let message = format!("`{}` needs a context, and this machine has none", part.name);
            self.parser
                .error(&call.at, &message)
                .help("add `context cx: YourType;` to the machine's body");
            self.parser.lose(Lost::Declaration);
        }
    }

    /// The part's parameters become `let`s of the host.
    fn set_params(&mut self, call: PartCall, part: &mut State, host: &mut State) {
        if call.arguments.len() != part.params.len() {
            let mut names = Vec::new();
            for param in &part.params {
                names.push(param.name.text.as_str());
            }
            let (message, help) = wrong_count(&part.name.text, &names, call.arguments.len());
            self.parser.error(&call.at, &message).help(&help);
        } else {
            for (index, argument) in call.arguments.into_iter().enumerate() {
                part.params[index].value = Some(argument);
            }
        }
        host.lets.append(&mut part.params);
    }
}

/// `circle` names the parts that lead back to the first.
pub(super) fn refuse_circle(call: &PartCall, circle: &[&str], parser: &mut Parser<'_>) {
    let mut message = format!("the part `{}` uses itself", circle[0]);
    if circle.len() > 1 {
        message += &format!(", through `{}`", circle[1..].join("` and `"));
    }
    let help = "a part is written out in its host, so this would never end; to start again, use a transition";
    parser.error(&call.at, &message).help(help);
}

/// The part itself is no state, so its members take over its lint levels and what it allows. A host may
/// override them, which makes none of them a fault.
fn pass_down_attrs(part: &mut State, user_code: &mut UserCode) {
    let mut levels = Vec::new();
    for attr in &user_code.attrs[part.attrs.id].forwarded {
        if attr.is_lint_level() && attr.name != "expect" {
            levels.push(attr.clone());
        }
    }
    let mut pass_down = |attrs: &mut Attrs, lints: &[Lint]| {
        attrs.allowed.extend_from_slice(&part.attrs.allowed);
        attrs.allowed.extend_from_slice(lints);
        if !levels.is_empty() {
            let mut code = user_code.attrs[attrs.id].clone();
            code.forwarded = [&levels[..], &code.forwarded].concat();
            attrs.id = AttrsId(user_code.attrs.len());
            user_code.attrs.push(code);
        }
    };
    for child in &mut part.children {
        pass_down(&mut child.attrs, &[Lint::Unreachable, Lint::Shadowed]);
    }
    for lines in [&mut part.initials, &mut part.handlers] {
        for line in lines {
            pass_down(&mut line.attrs, &[Lint::Shadowed]);
        }
    }
    for hooks in [&mut part.enters, &mut part.exits, &mut part.suspends, &mut part.wakes] {
        for hook in hooks {
            pass_down(&mut hook.attrs, &[]);
        }
    }
    for field in &mut part.lets {
        pass_down(&mut field.attrs, &[]);
    }
}

/// The host comes first in all but leaving.
fn append(mut part: State, host: &mut State) {
    host.lets.append(&mut part.lets);
    host.tags.append(&mut part.tags);
    host.initials.append(&mut part.initials);
    host.handlers.append(&mut part.handlers);
    host.children.append(&mut part.children);
    host.enters.append(&mut part.enters);
    part.exits.append(&mut host.exits);
    host.exits = part.exits;
    host.wakes.append(&mut part.wakes);
    part.suspends.append(&mut host.suspends);
    host.suspends = part.suspends;
    host.disabled_targets.append(&mut part.disabled_targets);
    host.lost = host.lost.max(part.lost);
    host.part = Some(part.name.text);
}
