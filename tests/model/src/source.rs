//! Writes a chart as the input of `hsm!`, one item a line.
//!
//! To compile, the text needs `Cx`, `Event`, `Token`, `Duration`, `touch` and `ticks` in scope.

use crate::chart::{
    Block, Body, Chart, Condition, DataType, Depth, Effect, EventType, Field, Goal, Handler, Hook,
    Initial, Inner, Kind, Origin, Pattern, Place, Probe, ROOT, Read, Signal, StateId, TimeType,
    Trace, Trigger, Value,
};

/// The text from `pub machine` on. Attributes may be put before it.
pub fn machine(chart: &Chart) -> String {
    Writer(chart, None).state(ROOT).join("\n") + "\n"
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

/// Writes one text: the machine's, or a part's.
struct Writer<'c>(&'c Chart, Origin);

impl Writer<'_> {
    fn state(&self, id: StateId) -> Vec<String> {
        let state = &self.0.states[id];
        let mut items = if id == ROOT { self.settings() } else { Vec::new() };
        items.extend(state.tags.iter().map(|tag| format!("tag T{tag};")));
        items.extend(state.resume_if.iter().map(|it| format!("resume if {};", self.condition(it))));
        items.extend(self.members(id, 0));

        let keyword = match state.kind {
            _ if id == ROOT => "pub machine",
            Kind::Leaf | Kind::Composite => "state",
            Kind::Parallel => "parallel",
            Kind::Final => "final",
        };
        let params = parenthesised(state.params.iter().map(declaration));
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
        let params = parenthesised(self.part_params(host).map(|(field, _)| declaration(field)));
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
        let enter = state.enter.iter().filter(|it| it.origin == origin);
        let exit = state.exit.iter().filter(|it| it.origin == origin);
        let handlers = state.handlers.iter().filter(|it| it.origin == origin);
        let children = state.children.iter().filter(|&&child| self.0.origin(child) == origin);

        let mut items = Vec::new();
        items.extend(
            lets.map(|(field, value)| {
                format!("let {} = {};", declaration(field), self.value(value))
            }),
        );
        items.extend(initials.map(|initial| self.initial(initial)));
        items.extend(enter.map(|hook| self.hook("enter", hook)));
        items.extend(exit.map(|hook| self.hook("exit", hook)));
        items.extend(handlers.map(|handler| self.handler(handler)));
        items.extend(children.flat_map(|&child| self.state(child)));
        items
    }

    fn name(&self, state: StateId) -> String {
        self.0.name_in(self.1, state)
    }

    fn settings(&self) -> Vec<String> {
        let chart = self.0;
        let event = match chart.events {
            EventType::Enum => "event Event;",
            EventType::Byte => "event u8;",
        };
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
        [context, Some(event), time, queue.as_deref(), trace]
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
            Body::Defer => "defer;".into(),
        };
        format!("{}{arrow} {body}", self.head(handler))
    }

    fn head(&self, handler: &Handler) -> String {
        let trigger = match &handler.trigger {
            Trigger::On { first: true, pattern } => format!("first on {}", self.pattern(pattern)),
            Trigger::On { first: false, pattern } => format!("on {}", self.pattern(pattern)),
            Trigger::Update => "update(dt)".into(),
            Trigger::When => return self.guard("when ", handler.condition.as_ref()),
            Trigger::After(duration) => format!("after {}", self.duration(duration, 0)),
            Trigger::Every(duration) => format!("every {}", self.duration(duration, 1)),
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
        }
    }

    fn ending(&self, action: Option<&Block>) -> String {
        action.map_or(";".into(), |block| format!(" do {{ {} }}", self.statements(block)))
    }

    fn goal(&self, goal: &Goal) -> String {
        match goal {
            Goal::Place(place) => self.place(place),
            Goal::Within(state, places) => {
                let name = self.name(*state);
                match places.as_slice() {
                    [] => format!("within {name}"),
                    places => format!("within {name} at {}", self.places(places)),
                }
            }
        }
    }

    fn place(&self, place: &Place) -> String {
        let args = parenthesised(place.args.iter().map(|arg| self.value(arg)));
        let at = place.at.as_ref().map(|inner| format!(" at {}", self.inner(inner)));
        format!("{}{args}{}", self.name(place.state), at.unwrap_or_default())
    }

    fn places(&self, places: &[Place]) -> String {
        match places {
            [place] => self.place(place),
            _ => parenthesised(places.iter().map(|place| self.place(place))),
        }
    }

    fn inner(&self, inner: &Inner) -> String {
        match inner {
            Inner::History(Depth::Shallow) => "history".into(),
            Inner::History(Depth::Deep) => "deep history".into(),
            Inner::Places(places) => self.places(places),
        }
    }

    fn statements(&self, block: &Block) -> String {
        let statements = block.iter().map(|statement| {
            let effect = match &statement.effect {
                Effect::Note(probe) => format!("cx.note({});", self.probe(probe)),
                Effect::Raise(signal) => format!("raise!({});", self.event(*signal)),
                Effect::Goto(goal) => format!("goto!({});", self.goal(goal)),
                Effect::Pass => "pass!();".into(),
                Effect::Return => "return;".into(),
            };
            match &statement.guard {
                Some(guard) => format!("if {} {{ {effect} }}", self.condition(guard)),
                None => effect,
            }
        });
        join(statements, " ")
    }

    fn event(&self, Signal { kind, payload }: Signal) -> String {
        match kind {
            _ if self.0.events == EventType::Byte => kind.to_string(),
            Signal::WITH_NUMBER => format!("Event::E3({payload})"),
            Signal::WITH_PARCEL => format!("Event::E4 {{ parcel: Token::parcel({payload}) }}"),
            _ => format!("Event::E{kind}"),
        }
    }

    fn guard(&self, keyword: &str, condition: Option<&Condition>) -> String {
        condition.map(|it| format!("{keyword}{}", self.condition(it))).unwrap_or_default()
    }

    fn condition(&self, Condition { probe, percent, binds }: &Condition) -> String {
        let call = if *binds { "let Some(found) = cx.find" } else { "cx.holds" };
        format!("{call}({}, {percent})", self.probe(probe))
    }

    fn value(&self, value: &Value) -> String {
        match value {
            Value::Constant(number) => number.to_string(),
            Value::Computed(probe) => format!("cx.make({})", self.probe(probe)),
        }
    }

    fn duration(&self, duration: &Value, least: u32) -> String {
        match (duration, self.0.time) {
            (Value::Computed(probe), _) => format!("cx.duration({}, {least})", self.probe(probe)),
            (Value::Constant(ticks), TimeType::F32 | TimeType::F64) => format!("{ticks}.0"),
            (Value::Constant(ticks), TimeType::U32 | TimeType::U64) => ticks.to_string(),
            (Value::Constant(ticks), TimeType::Duration) => format!("Duration::from_secs({ticks})"),
        }
    }

    fn probe(&self, probe: &Probe) -> String {
        let reads = probe.reads.iter().map(|read| match read {
            Read::Field(id) => format!("touch(d{id})"),
            Read::IsIn(state) => format!("u32::from(is_in!({}))", self.name(*state)),
            Read::HasTag(tag) => format!("u32::from(is_in!(T{tag}))"),
            Read::Elapsed => "ticks(elapsed!())".into(),
            Read::Number => "*number".into(),
            Read::Found => "found".into(),
            Read::Dt => "ticks(dt)".into(),
        });
        format!("{}, &[{}]", probe.site, join(reads, ", "))
    }
}

fn with_body(header: &str, items: &[String]) -> Vec<String> {
    if items.is_empty() {
        return vec![format!("{header};")];
    }
    let indented = items.iter().map(|item| format!("    {item}"));
    [format!("{header} {{")].into_iter().chain(indented).chain(["}".into()]).collect()
}

fn declaration(field: &Field) -> String {
    let ty = match field.ty {
        DataType::U8 => "u8",
        DataType::U32 => "u32",
        DataType::U64 => "u64",
        DataType::Token => "Token",
    };
    format!("d{}: {ty}", field.id)
}

fn join(parts: impl Iterator<Item = String>, separator: &str) -> String {
    parts.collect::<Vec<_>>().join(separator)
}

/// Nothing, for an empty list.
fn parenthesised(parts: impl Iterator<Item = String>) -> String {
    let list = join(parts, ", ");
    if list.is_empty() { list } else { format!("({list})") }
}
