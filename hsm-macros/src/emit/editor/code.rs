//! All the user's code in one function, nested as the states are. The context and each field are declared
//! once, so that an editor finds all their uses.

use hsm_chart::model::{CodeId, LostLine, OWN_TEXT, ROOT, StateId};
use hsm_chart::syntax::user_code::PatternCode;
use hsm_chart::tokens::{find, is_word, list};
use proc_macro2::{TokenStream, TokenTree};
use quote::TokenStreamExt;

use crate::emit::attrs::builds_with;
use crate::emit::checks::{checks, declare};
use crate::emit::interface::Interface;
use crate::emit::patterns::path_of_subject;
use crate::emit::tokens::{only_if, rewritten};
use crate::emit::user_code::{Fillers, expand, expression, raised_event};

/// For each state its pieces of code, each with a number that rises through the chart's text.
type Pieces = Vec<Vec<(usize, TokenStream)>>;

pub fn all_code(interface: &Interface<'_>) -> TokenStream {
    let (chart, krate, context) = (interface.chart, &interface.krate, &interface.context);
    let (mut pieces, mut traces) = (vec![Vec::new(); chart.states.len()], TokenStream::new());
    for check in &checks(interface) {
        let (builds, body) = (builds_with(interface, check.attrs), &check.body);
        let (body, first) = (code!(#[cfg(#builds)] { #body };), check.code.first());
        match check.state {
            _ if check.origin != OWN_TEXT => {}
            Some(state) => {
                add(&mut pieces[state], first.map_or(usize::MAX, |code| 2 * code.id.0 + 1), body)
            }
            None => traces.extend(body),
        }
    }
    for state in &chart.states {
        for line in &state.lost_lines {
            // If it has no code yet, it goes before the line that has that number.
            add(&mut pieces[state.id], 2 * line.code.start, lost_line(interface, line));
        }
    }
    let context = declare(chart.origins[OWN_TEXT].context.as_ref(), &code!(&mut #context));
    let (states, is_async) =
        (in_state(interface, ROOT, &pieces), only_if(chart.settings.is_async, code!(async)));
    let header = interface.impl_header(&code!(#krate::__private::Code for));
    let body = spelt_out(interface, code!(#context #traces #states));
    code!(#[allow(warnings)] #header { #is_async fn code() { #body } })
}

/// Each piece of code sees what the line has bound before it.
fn lost_line(interface: &Interface<'_>, line: &LostLine) -> TokenStream {
    let mut body = TokenStream::new();
    for id in line.code.clone().rev() {
        let lost = expression(interface, CodeId(id));
        let binds = find(&list(lost.clone()), &|rest| is_word(rest, "let")).is_some();
        body = if binds { code!(if #lost { #body }) } else { code!(let _ = #lost; #body) };
    }
    let has_type = |it: &&PatternCode| interface.chart.settings.subject(it.is_for_error).is_some();
    let Some(pattern) = line.pattern.map(|id| &interface.user_code.patterns[id]).filter(has_type)
    else {
        return code!({ #body };);
    };
    let subject = if pattern.is_for_error { code!(__error) } else { code!(__event) };
    let event_type = path_of_subject(interface, pattern.is_for_error).unwrap_or_default();
    let pattern = expand(interface, &pattern.rust, &Fillers { event_type, ..Fillers::default() });
    code!(match #subject { #pattern => { #body } _ => {} };)
}

fn add(pieces: &mut Vec<(usize, TokenStream)>, number: usize, piece: TokenStream) {
    pieces.insert(pieces.partition_point(|other| other.0 <= number), (number, piece));
}

fn in_state(interface: &Interface<'_>, state: StateId, pieces: &Pieces) -> TokenStream {
    let mut all = TokenStream::new();
    for field in interface.chart.fields_of(state) {
        let ty = interface.field_type(field.id);
        all.extend(only_if(field.origin == OWN_TEXT, declare(Some(&field.name), &code!(&mut #ty))));
    }
    for (_, piece) in &pieces[state] {
        all.extend(piece.clone());
    }
    for &child in &interface.chart[state].children {
        all.extend(in_state(interface, child, pieces));
    }
    code!({ #all };)
}

/// Puts paths and values in place of the names that generated code goes by. rust-analyzer knows no hygiene
/// for this kind of macro, and would offer them all.
fn spelt_out(interface: &Interface<'_>, code: TokenStream) -> TokenStream {
    let Interface { krate, module, time, event, event_borrow, error, .. } = interface;
    let value = |ty: TokenStream| code!(#krate::__private::faulty::<#ty>());
    let replace = |token: TokenTree, output: &mut TokenStream| {
        let name =
            if let TokenTree::Ident(name) = &token { name.to_string() } else { String::new() };
        output.extend(match name.as_str() {
            "__hsm" => code!(#krate::__private),
            "__State" => code!(#module::State),
            "__Faulty" | "__passed" => code!(_),
            "__event" => value(code!(#event_borrow #event)),
            "__error" => value(code!(&#error)),
            "__elapsed" => value(time.clone()),
            "__raised" => {
                let event = raised_event(interface);
                value(code!(&mut #krate::__private::Raised<#event, 1>))
            }
            _ if name.starts_with("__is_in_") => code!(true),
            _ => return output.append(token),
        });
    };
    rewritten(code, &replace)
}
