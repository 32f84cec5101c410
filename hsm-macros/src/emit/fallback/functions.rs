//! A faulty chart's checks as functions, each with all that its code can name.

use hsm_chart::model::{OriginId, StateId, Words};
use proc_macro2::TokenStream;

use crate::emit::attrs::builds_with;
use crate::emit::checks::{Check, checks, declare};
use crate::emit::imports::imports;
use crate::emit::interface::Interface;
use crate::emit::names;
use crate::emit::tokens::{ident, only_if, written};
use crate::emit::user_code::raised_event;

/// How much data is declared that the code does not name, for rustc and editors to suggest.
const MAX_SUGGESTED: usize = 16;

pub fn check_functions(interface: &Interface<'_>) -> TokenStream {
    let chart = interface.chart;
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
    for (index, check) in checks(interface).iter().enumerate() {
        let (name, check) = (ident(&format!("__hsm_check{index}")), in_scope(interface, check));
        functions.extend(
            code!(#is_async fn #name(_: &Self, #context #event #error) -> #returns { #check #end }),
        );
    }
    let header = interface.impl_header(&TokenStream::new());
    code!(#[allow(warnings)] #header { #functions })
}

fn in_scope(interface: &Interface<'_>, check: &Check<'_>) -> TokenStream {
    let &Check { state, origin, attrs, ref code, ref body } = check;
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
    let (builds, imports) = (builds_with(interface, attrs), imports(interface.user_code, origin));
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
