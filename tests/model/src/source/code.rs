//! Writes blocks and expressions.

use super::{Writer, event_type, join};
use crate::chart::{
    Block, Condition, Effect, EventType, Probe, Read, Signal, TimeType, TimerAction, Value,
};

impl Writer<'_> {
    pub(super) fn statements(&self, block: &Block) -> String {
        let statements = block.iter().map(|statement| {
            let effect = match &statement.effect {
                Effect::Note(probe) => format!("cx.note({});", self.probe(probe)),
                Effect::Raise(signal) => format!("raise!({});", self.event(*signal)),
                Effect::Goto(goal) => format!("goto!({});", self.goal(goal)),
                Effect::Pass => "pass!();".into(),
                Effect::Return => "return;".into(),
                Effect::Fail(signal) if self.0.events == EventType::Byte => {
                    format!("return Err({});", signal.kind)
                }
                Effect::Fail(signal) => {
                    format!("return Err(Fault::from({}));", self.event(*signal))
                }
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

    pub(super) fn guard(&self, keyword: &str, condition: Option<&Condition>) -> String {
        condition.map(|it| format!("{keyword}{}", self.condition(it))).unwrap_or_default()
    }

    pub(super) fn condition(&self, Condition { probe, percent, binds }: &Condition) -> String {
        let call = if *binds { "let Some(found) = cx.find" } else { "cx.holds" };
        format!("{call}({}, {percent})", self.probe(probe))
    }

    pub(super) fn value(&self, value: &Value) -> String {
        match value {
            Value::Constant(number) => number.to_string(),
            Value::Computed(probe) => format!("cx.make({})", self.probe(probe)),
            Value::Moved(id) => format!("move d{id}"),
        }
    }

    pub(super) fn duration(&self, duration: &Value, least: u32) -> String {
        match (duration, self.0.time) {
            (Value::Computed(probe), _) => format!("cx.duration({}, {least})", self.probe(probe)),
            (Value::Constant(ticks), TimeType::F32 | TimeType::F64) => format!("{ticks}.0"),
            (Value::Constant(ticks), TimeType::U32 | TimeType::U64) => ticks.to_string(),
            (Value::Constant(ticks), TimeType::Duration) => format!("Duration::from_secs({ticks})"),
            (Value::Moved(_), _) => unreachable!("only arguments move"),
        }
    }

    pub(super) fn probe(&self, probe: &Probe) -> String {
        let reads = probe.reads.iter().map(|read| match read {
            Read::Field(id) => format!("touch(d{id})"),
            Read::IsIn(state) => format!("u32::from(is_in!({}))", self.name(*state)),
            Read::HasTag(tag) => format!("u32::from(is_in!(T{tag}))"),
            Read::Elapsed => "ticks(elapsed!())".into(),
            Read::Number => "*number".into(),
            Read::Kind => "kind(whole)".into(),
            Read::ChangeNumber => "change_number(number)".into(),
            Read::ChangeKind => "change_kind(whole)".into(),
            Read::Timer(id, TimerAction::Leave) => format!("remaining(t{id})"),
            Read::Timer(id, TimerAction::Start(ticks)) => format!("start(t{id}, {ticks})"),
            Read::Timer(id, TimerAction::Stop) => format!("stop(t{id})"),
            Read::Found => "found".into(),
            Read::Dt => "ticks(dt)".into(),
        });
        let mut site = probe.site.to_string();
        if probe.may_fail {
            site = format!("risk::<{}>({site})?", event_type(self.0));
        }
        if probe.awaits {
            site = format!("delay({site}).await");
        }
        format!("{site}, &[{}]", join(reads, ", "))
    }
}
