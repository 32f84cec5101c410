//! Each piece of the user's code with what its line binds, for a compiler to check and never to run.

use hsm_chart::model::{
    Attrs, AttrsId, Body, Choice, Code, Condition, Cooldown, Goal, Line, Name, OWN_TEXT, OriginId,
    State, StateId, Trigger,
};
use proc_macro2::TokenStream;

use super::interface::Interface;
use super::patterns::if_matches;
use super::tokens::written;
use super::user_code::{expression, if_holds, queue_room, run_block};
use crate::lower::program::{Failure, UserBlock};

pub struct Check<'c> {
    /// Whose data it sees.
    pub state: Option<StateId>,
    pub origin: OriginId,
    pub attrs: AttrsId,
    pub code: Vec<&'c Code>,
    pub body: TokenStream,
}

pub fn checks<'c>(interface: &Interface<'c>) -> Vec<Check<'c>> {
    let (chart, mut checks) = (interface.chart, Vec::new());
    of_settings(interface, &mut checks);
    for state in &chart.states {
        of_state(interface, state, &mut checks);
    }
    for line in &chart.lines {
        of_line(interface, line, &mut checks);
    }
    checks
}

fn of_settings<'c>(interface: &Interface<'c>, checks: &mut Vec<Check<'c>>) {
    let event = &interface.event;
    for trace in &interface.chart.settings.traces {
        let mut body = declare(Some(&trace.step), &code!(__hsm::Step<__State>));
        body.extend(declare(trace.event.as_ref(), &code!(__hsm::Option<&#event>)));
        body.extend(run(interface, &trace.block, Vec::new()));
        checks.push(Check {
            state: None,
            origin: OWN_TEXT,
            attrs: trace.attrs.id,
            code: vec![&trace.block],
            body,
        });
    }
    if interface.chart.settings.queue.is_some() {
        let room = queue_room(interface);
        let (attrs, body) = (AttrsId::default(), code!(let _ = #room;));
        checks.push(Check { state: None, origin: OWN_TEXT, attrs, code: Vec::new(), body });
    }
}

fn of_state<'c>(interface: &Interface<'c>, state: &'c State, checks: &mut Vec<Check<'c>>) {
    let mut add = |attrs: &Attrs, code: &[&'c Code], body| {
        let origin = code.first().map_or(OWN_TEXT, |code| code.origin);
        checks.push(Check {
            state: Some(state.id),
            origin,
            attrs: attrs.id,
            code: code.to_vec(),
            body,
        });
    };
    for field in interface.chart.fields_of(state.id) {
        let ty = interface.field_type(field.id);
        match &field.value {
            Some(value) => add(&field.attrs, &[value], typed(interface, &ty, value)),
            None => add(&field.attrs, &[], code!(let _: #ty;)),
        }
    }
    for Cooldown { attrs, duration, .. } in &state.cooldowns {
        add(attrs, &[&duration.code], typed(interface, &interface.time, &duration.code));
    }
    for (_, hooks) in state.hooks() {
        for hook in hooks {
            let mut body = declare(hook.endpoint.as_ref(), &code!(__hsm::Endpoint<__State>));
            body.extend(run(interface, &hook.block, Vec::new()));
            add(&hook.attrs, &[&hook.block], body);
        }
    }
    for resume in &state.resumes {
        add(
            &resume.attrs,
            &[&resume.condition.code],
            guarded(interface, &resume.condition, &code!()),
        );
    }
}

fn of_line<'c>(interface: &Interface<'c>, line: &'c Line, checks: &mut Vec<Check<'c>>) {
    let (mut code, mut gotos) = (line.deciding_code(), Vec::new());
    code.extend(line.action());
    for goal in &line.goals {
        gotos.push(arguments(interface, goal));
    }
    let mut body = match (&line.body, line.action()) {
        (Body::Block(block), _) => run(interface, block, gotos),
        (Body::Buffer(duration), _) => typed(interface, &interface.time, &duration.code),
        (_, action) => {
            let mut body =
                line.choice().map_or(TokenStream::new(), |choice| scores(interface, choice));
            // Only one arm is taken, so each may move the same value.
            for arguments in &gotos {
                body.extend(if line.choice().is_some() {
                    code!(if true { #arguments loop {} })
                } else {
                    arguments.clone()
                });
            }
            body.extend(
                action.map(|action| run(interface, action, Vec::new())).unwrap_or_default(),
            );
            body
        }
    };
    if let Some(wait) = line.wait() {
        let wait = typed(interface, &interface.time, wait);
        body = code!(#wait #body);
    }
    if let Some(condition) = &line.condition {
        body = guarded(interface, condition, &body);
    }
    let knows_event = matches!(interface.chart.subject(line), Some(event) if !event.is_unknown());
    let mut bindings = TokenStream::new();
    match (&line.pattern, &line.trigger) {
        (Some(pattern), _) if pattern.is_faulty || !knows_event => {
            for binding in &pattern.bindings {
                // Another may be a constant, which no `let` can hide.
                if binding.is_variable() {
                    bindings.extend(declare(Some(&binding.name), &code!(__Faulty)));
                }
            }
        }
        (Some(_), _) => body = if_matches(interface, line, &body),
        (None, Trigger::Update { dt }) => bindings = declare(dt.as_ref(), &interface.time),
        (None, _) => {}
    }
    let mut add = |code, body| {
        checks.push(Check {
            state: Some(line.state),
            origin: line.origin,
            attrs: line.attrs.id,
            code,
            body,
        })
    };
    if !code.is_empty() || line.pattern.is_some() {
        add(code, code!(#bindings #body));
    }
    match line.timer() {
        // One from a chart file is a bare number, and could only repeat a fault in `time`.
        Some(timer) if timer.duration.at.in_file.is_some() => {}
        Some(timer) if !timer.duration.is_faulty || interface.is_for_editor => {
            add(vec![&timer.duration], typed(interface, &interface.time, &timer.duration));
        }
        _ => {}
    }
}

fn scores(interface: &Interface<'_>, choice: &Choice) -> TokenStream {
    let mut all = TokenStream::new();
    for score in &choice.scores {
        let value = expression(interface, score.value.code.id);
        all.extend(code!(__hsm::Score::value(#value);));
    }
    all.extend(choice.roll.as_ref().map(|roll| typed(interface, &code!(__hsm::u32), &roll.code)));
    all
}

/// A fault in the goal leaves the types of its arguments in doubt.
fn arguments(interface: &Interface<'_>, goal: &Goal) -> TokenStream {
    let (chart, mut all) = (interface.chart, TokenStream::new());
    let is_sound = goal.is_known
        && goal.places.iter().all(|place| {
            let count = place.arguments.len();
            count == 0
                || (count == chart.params(place.state).len() && !chart[place.state].shares_name)
        });
    for place in &goal.places {
        for (index, argument) in place.arguments.iter().enumerate() {
            let ty = if is_sound {
                interface.field_type(chart.params(place.state)[index].id)
            } else {
                code!(__Faulty)
            };
            match &argument.moved {
                Some(name) if interface.is_for_editor => {
                    let name = written(name);
                    all.extend(code!(let _ = #name;));
                }
                _ => all.extend(typed(interface, &ty, argument)),
            }
        }
    }
    all
}

fn run(interface: &Interface<'_>, block: &Code, gotos: Vec<TokenStream>) -> TokenStream {
    let block =
        UserBlock::new(interface.chart, block, Vec::new(), !gotos.is_empty(), Failure::Returned);
    run_block(interface, &block, gotos)
}

fn guarded(interface: &Interface<'_>, condition: &Condition, then: &TokenStream) -> TokenStream {
    if_holds(interface, condition.code.id, (&condition.keyword, &condition.code.at), then)
}

fn typed(interface: &Interface<'_>, ty: &TokenStream, value: &Code) -> TokenStream {
    let value = expression(interface, value.id);
    code!(let _: #ty = #value;)
}

pub fn declare(name: Option<&Name>, ty: &TokenStream) -> TokenStream {
    let Some(name) = name.map(written) else { return TokenStream::new() };
    code!(let #name: #ty = __hsm::faulty();)
}
