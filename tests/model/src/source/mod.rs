//! Writes a chart as the input of `hsm!`, one item a line.
//!
//! To compile, the text needs `Duration` in scope, and what `tests/random` imports for it.

mod code;
mod goals;

use crate::chart::{
    Block, Body, Chart, DataType, EventType, Field, Handler, Hook, Initial, Kind, Origin, Pattern,
    ROOT, StateId, TimeType, Trace, Trigger, Value,
};

/// More attributes may be put before it.
pub fn machine(chart: &Chart) -> String {
    let attribute = if chart.traces_refusals { "#[hsm(trace(refusals))]\n" } else { "" };
    format!("{attribute}{}\n", Writer(chart, None).state(ROOT).join("\n"))
}

/// The text of each part that the machine uses, from `part` on.
pub fn parts(chart: &Chart) -> Vec<String> {
    let hosts = (0..chart.states.len()).filter(|&state| chart.states[state].part.is_some());
    hosts.map(|host| Writer(chart, Some(host)).part(host).join("\n") + "\n").collect()
}

/// A handler up to its `=>`, or up to its block if it is an `update`.
pub fn head(chart: &Chart, handler: &Handler) -> String {
    Writer(chart, handler.origin).head(handler)
}

pub fn event_type(chart: &Chart) -> &'static str {
    match chart.events {
        EventType::Enum => "Event",
        EventType::Byte => "u8",
    }
}

/// Writes one text: the machine's, or a part's.
struct Writer<'c>(&'c Chart, Origin);

impl Writer<'_> {
    fn state(&self, id: StateId) -> Vec<String> {
        let state = &self.0.states[id];
        let mut items = if id == ROOT { self.settings() } else { Vec::new() };
        items.extend(state.tags.iter().map(|tag| format!("tag T{tag};")));
        items.extend(state.resume_if.iter().map(|it| format!("resume if {};", self.condition(it))));
        items.extend(state.cooldown.iter().map(|it| format!("cooldown {};", self.duration(it, 0))));
        items.extend(self.members(id, 0));

        let keyword = match state.kind {
            _ if id == ROOT && self.0.is_async => "pub async machine",
            _ if id == ROOT => "pub machine",
            Kind::Leaf | Kind::Composite => "state",
            Kind::Parallel => "parallel",
            Kind::Final => "final",
        };
        let params = parenthesised(state.params.iter().map(|param| declaration(param, "")));
        let mut header = format!("{keyword} {}{params}", self.name(id));
        if state.part.is_some() {
            let args = parenthesised(self.part_params(id).map(|(_, value)| self.value(value)));
            header += &format!(" = {}{args}", self.0.name_in(Some(id), id));
        }
        with_body(&header, &items)
    }

    fn part(&self, host: StateId) -> Vec<String> {
        let mut items = Vec::from_iter(self.0.has_context.then(|| "context cx;".to_owned()));
        items.extend(self.members(host, self.part_params(host).count()));
        let params = parenthesised(self.part_params(host).map(|(field, _)| declaration(field, "")));
        with_body(&format!("part {}{params}", self.name(host)), &items)
    }

    /// Each with its argument.
    fn part_params(&self, host: StateId) -> impl Iterator<Item = &(Field, Value)> {
        let state = &self.0.states[host];
        let lets = state.lets.iter().filter(move |(field, _)| field.origin == Some(host));
        lets.take(state.part.map_or(0, |part| part.params))
    }

    /// What this text says of the state, leaving out the `let`s that are written as `params`.
    fn members(&self, id: StateId, params: usize) -> Vec<String> {
        let (state, origin) = (&self.0.states[id], self.1);
        let lets = state.lets.iter().filter(|(field, _)| field.origin == origin).skip(params);
        let initials = state.initials.iter().filter(|it| it.origin == origin);
        let hooks = [
            ("enter", &state.enter),
            ("exit", &state.exit),
            ("suspend", &state.suspend),
            ("wake", &state.wake),
        ];
        let handlers = state.handlers.iter().filter(|it| it.origin == origin);
        let children = state.children.iter().filter(|&&child| self.0.origin(child) == origin);

        let mut items = Vec::new();
        items.extend(lets.map(|(field, value)| {
            format!("{} = {};", declaration(field, "let "), self.value(value))
        }));
        items.extend(initials.map(|initial| self.initial(initial)));
        for (keyword, hooks) in hooks {
            let own = hooks.iter().filter(|it| it.origin == origin);
            items.extend(own.map(|hook| self.hook(keyword, hook)));
        }
        items.extend(handlers.map(|handler| self.handler(handler)));
        items.extend(children.flat_map(|&child| self.state(child)));
        items
    }

    fn name(&self, state: StateId) -> String {
        self.0.name_in(self.1, state)
    }

    fn settings(&self) -> Vec<String> {
        let chart = self.0;
        let lent = if chart.lends_events { "mut " } else { "" };
        let event = format!("event {lent}{};", event_type(chart));
        let error = chart.has_errors.then_some(match chart.events {
            EventType::Enum => "error Fault;",
            EventType::Byte => "error u16;",
        });
        let overflow = chart.drops_overflow.then_some("overflow drop;");
        let time = match chart.time {
            TimeType::F32 => None,
            TimeType::F64 => Some("time f64;"),
            TimeType::U32 => Some("time u32;"),
            TimeType::U64 => Some("time u64;"),
            TimeType::Duration => Some("time Duration;"),
        };
        let trace = chart.trace.map(|trace| match trace {
            Trace::Steps => "trace(step) { cx.step(step, None::<&u8>); }",
            Trace::StepsAndEvents => "trace(step, event) { cx.step(step, event); }",
        });
        let queue = chart.queue.map(|room| format!("queue {room};"));
        let context = chart.has_context.then_some("context cx: Cx;");
        [context, Some(&event), error, time, queue.as_deref(), overflow, trace]
            .into_iter()
            .flatten()
            .map(String::from)
            .collect()
    }

    fn initial(&self, initial: &Initial) -> String {
        let guard = self.guard(" if ", initial.condition.as_ref());
        let ending = self.ending(initial.action.as_ref());
        format!("initial {}{guard}{ending}", self.inner(&initial.inner))
    }

    fn hook(&self, keyword: &str, hook: &Hook) -> String {
        if hook.binds_endpoint {
            format!("{keyword}(end) {{ cx.endpoint(end); {} }}", self.statements(&hook.block))
        } else {
            format!("{keyword} {{ {} }}", self.statements(&hook.block))
        }
    }

    fn handler(&self, handler: &Handler) -> String {
        let arrow = if matches!(handler.trigger, Trigger::Update) { "" } else { " =>" };
        let body = match &handler.body {
            Body::Jump(goal, action) => self.goal(goal) + &self.ending(action.as_ref()),
            Body::Block(block) => format!("{{ {} }}", self.statements(block)),
            Body::Choice(choice, action) => self.choice(choice) + &self.ending(action.as_ref()),
            Body::Defer => "defer;".into(),
            Body::Buffer(duration) => format!("buffer {};", self.duration(duration, 0)),
        };
        let mut targets = handler.goals().into_iter().filter_map(|goal| goal.barred_target());
        let is_heedless =
            handler.ignores_cooldowns() && targets.any(|it| self.0.states[it].cooldown.is_some());
        let allowed = if is_heedless { "#[hsm(allow(cooling))] " } else { "" };
        let is_public = matches!(handler.trigger, Trigger::Timer(timer) if timer.is_public);
        let visibility = if is_public { "pub " } else { "" };
        format!("{allowed}{visibility}{}{arrow} {body}", self.head(handler))
    }

    fn head(&self, handler: &Handler) -> String {
        let trigger = match &handler.trigger {
            Trigger::On { first: true, pattern } => format!("first on {}", self.pattern(pattern)),
            Trigger::On { first: false, pattern } => format!("on {}", self.pattern(pattern)),
            Trigger::Update => "update(dt)".into(),
            Trigger::When(wait) => {
                let wait = wait.as_ref().map(|it| format!(" for {}", self.duration(it, 0)));
                return self.guard("when ", handler.condition.as_ref()) + &wait.unwrap_or_default();
            }
            Trigger::After(duration) => format!("after {}", self.duration(duration, 0)),
            Trigger::Every(duration) => format!("every {}", self.duration(duration, 1)),
            Trigger::Timer(timer) => format!("timer t{}", timer.id),
            Trigger::Catch(Pattern::BindWhole(all)) if matches!(**all, Pattern::Any) => {
                "catch whole".into()
            }
            Trigger::Catch(pattern) => format!("catch {}", self.pattern(pattern)),
            Trigger::Always => "always".into(),
            Trigger::Done => "done".into(),
        };
        trigger + &self.guard(" if ", handler.condition.as_ref())
    }

    fn pattern(&self, pattern: &Pattern) -> String {
        let prefix = if self.0.events == EventType::Enum { "E" } else { "" };
        match pattern {
            Pattern::Any => "_".into(),
            Pattern::Kinds(kinds) => {
                join(kinds.iter().map(|kind| format!("{prefix}{kind}")), " | ")
            }
            Pattern::Range(low, high) => format!("{low}..={high}"),
            Pattern::NumberIs(number) => format!("E3({number})"),
            Pattern::BindNumber => "E3(number)".into(),
            Pattern::BindWhole(pattern) => format!("whole @ ({})", self.pattern(pattern)),
        }
    }

    fn ending(&self, action: Option<&Block>) -> String {
        action.map_or(";".into(), |block| format!(" do {{ {} }}", self.statements(block)))
    }
}

fn with_body(header: &str, items: &[String]) -> Vec<String> {
    if items.is_empty() {
        return vec![format!("{header};")];
    }
    let indented = items.iter().map(|item| format!("    {item}"));
    [format!("{header} {{")].into_iter().chain(indented).chain(["}".into()]).collect()
}

fn declaration(field: &Field, keyword: &str) -> String {
    let ty = match field.ty {
        DataType::U8 => "u8",
        DataType::U32 => "u32",
        DataType::U64 => "u64",
        DataType::Token => "Token",
    };
    format!("{}{keyword}d{}: {ty}", if field.is_public { "pub " } else { "" }, field.id)
}

fn join(parts: impl Iterator<Item = String>, separator: &str) -> String {
    parts.collect::<Vec<_>>().join(separator)
}

/// Nothing, for an empty list.
fn parenthesised(parts: impl Iterator<Item = String>) -> String {
    let list = join(parts, ", ");
    if list.is_empty() { list } else { format!("({list})") }
}
