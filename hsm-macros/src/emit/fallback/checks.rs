//! A faulty chart's user code, each piece with all that it can name, for rustc to check.

use hsm_chart::model::{
    Attrs, Body, Choice, Code, Condition, Cooldown, Goal, Line, Name, OWN_TEXT, OriginId, State,
    StateId, Trigger, Words,
};
use proc_macro2::TokenStream;

use crate::emit::attrs::builds_with;
use crate::emit::imports::imports;
use crate::emit::interface::Interface;
use crate::emit::names;
use crate::emit::patterns::if_matches;
use crate::emit::tokens::{ident, only_if, written};
use crate::emit::user_code::{expression, if_holds, queue_room, raised_event, run_block};
use crate::lower::program::{Failure, UserBlock};

/// How much data is declared that the code does not name, for editors to suggest.
const MAX_SUGGESTED: usize = 16;

pub fn checks(interface: &Interface<'_>) -> TokenStream {
    let (chart, mut checks) = (interface.chart, Vec::new());
    of_settings(interface, &mut checks);
    for state in &chart.states {
        of_state(interface, state, &mut checks);
    }
    for line in &chart.lines {
        of_line(interface, line, &mut checks);
    }
    let (context, event, mut functions) =
        (&interface.context, &interface.event, TokenStream::new());
    let context = only_if(context.is_some(), code!(__context: &mut #context,));
    let Interface { event_borrow, error, .. } = interface;
    let event = only_if(event.is_some(), code!(__event: #event_borrow #event,));
    let is_async = only_if(chart.settings.is_async, code!(async));
    let (returns, end) = match error {
        Some(error) => (code!(__hsm::Result<(), #error>), code!(__hsm::Ok(()))),
        None => (code!(()), code!()),
    };
    let error = only_if(error.is_some(), code!(__error: &#error));
    // A function each, since a fault in one silences rustc for the rest of it.
    for (index, check) in checks.iter().enumerate() {
        let name = ident(&format!("__hsm_check{index}"));
        functions.extend(
            code!(#is_async fn #name(_: &Self, #context #event #error) -> #returns { #check #end }),
        );
    }
    let header = interface.impl_header(&TokenStream::new());
    code!(#[allow(warnings)] #header { #functions })
}

fn of_settings(interface: &Interface<'_>, checks: &mut Vec<TokenStream>) {
    let event = &interface.event;
    for trace in &interface.chart.settings.traces {
        let mut body = declare(Some(&trace.step), &code!(__hsm::Step<__State>));
        body.extend(declare(trace.event.as_ref(), &code!(__hsm::Option<&#event>)));
        body.extend(run(interface, &trace.block, Vec::new()));
        checks.push(in_scope(interface, None, OWN_TEXT, &trace.attrs, &[&trace.block], &body));
    }
    if interface.chart.settings.queue.is_some() {
        let room = queue_room(interface);
        checks.push(code!(let _ = #room;));
    }
}

fn of_state(interface: &Interface<'_>, state: &State, checks: &mut Vec<TokenStream>) {
    let mut add = |attrs: &Attrs, code: &[&Code], body| {
        let origin = code.first().map_or(OWN_TEXT, |code| code.origin);
        checks.push(in_scope(interface, Some(state.id), origin, attrs, code, &body));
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

fn of_line(interface: &Interface<'_>, line: &Line, checks: &mut Vec<TokenStream>) {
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
    if !code.is_empty() || line.pattern.is_some() {
        checks.push(in_scope(
            interface,
            Some(line.state),
            line.origin,
            &line.attrs,
            &code,
            &code!(#bindings #body),
        ));
    }
    // One from a chart file is a bare number, and could only repeat a fault in `time`.
    match line.timer() {
        Some(timer) if !timer.duration.is_faulty && timer.duration.at.in_file.is_none() => {
            let body = typed(interface, &interface.time, &timer.duration);
            checks.push(in_scope(
                interface,
                Some(line.state),
                line.origin,
                &line.attrs,
                &[&timer.duration],
                &body,
            ));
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
            all.extend(typed(interface, &ty, argument));
        }
    }
    all
}

fn in_scope(
    interface: &Interface<'_>,
    state: Option<StateId>,
    origin: OriginId,
    attrs: &Attrs,
    code: &[&Code],
    body: &TokenStream,
) -> TokenStream {
    let (chart, time, event) = (interface.chart, &interface.time, raised_event(interface));
    let (mut locals, mut words) = (
        code!(let (__elapsed, mut __passed): (#time, _) = (__hsm::faulty(), false);),
        Words::default(),
    );
    for code in code {
        if code.first_raise.is_some() {
            locals.extend(code!(let __raised: &mut __hsm::Raised<#event, 1> = __hsm::faulty();));
        }
        for asked in &code.is_in {
            let local = names::is_in(&asked.written.text, asked.written.at.first);
            locals.extend(code!(let #local = true;));
        }
        for word in code.words.all() {
            words.insert(word);
        }
    }
    if let Some(context) = &chart.origins[origin].context {
        let name = written(context);
        locals.extend(code!(let #name = __context;));
    }
    if let (Some(state), false) = (state, code.is_empty()) {
        locals.extend(data(interface, state, origin, words));
    }
    let (builds, imports) =
        (builds_with(interface, attrs.id), imports(interface.user_code, origin));
    code!(#[cfg(#builds)] { #imports #locals #body })
}

/// Declares the data that the words name, and some more.
fn data(
    interface: &Interface<'_>,
    state: StateId,
    origin: OriginId,
    mut words: Words,
) -> TokenStream {
    let (chart, mut suggested, mut all) = (interface.chart, 0, TokenStream::new());
    for &holder in chart[state].path.iter().rev() {
        let fields = chart.fields_of(holder);
        for field in &fields[..fields.len().min(MAX_SUGGESTED - suggested)] {
            words.insert(&field.name.text);
            suggested += 1;
        }
    }
    for word in words.all() {
        let (mut nearest, mut count) = (None, 0);
        for &field in chart.fields_named(origin, word) {
            if chart[chart[field].state].holds(state) {
                (nearest, count) = (Some(field), count + 1);
            }
        }
        let Some(field) = nearest else { continue };
        // A repeated name may have been meant for any of its owners.
        let is_repeated = count > 1 || chart.is_context(origin, word);
        let ty = if is_repeated { code!(__Faulty) } else { interface.field_type(field) };
        all.extend(declare(Some(&chart[field].name), &code!(&mut #ty)));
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

fn declare(name: Option<&Name>, ty: &TokenStream) -> TokenStream {
    let Some(name) = name.map(written) else { return TokenStream::new() };
    code!(let #name: #ty = __hsm::faulty();)
}
