//! The `where` clauses of derived impls. They ask nothing of generics that the data does not use.

use std::collections::HashMap;

use hsm_chart::model::{ROOT, Type};
use proc_macro2::TokenStream;

use super::interface::Interface;

/// The types that a machine can hold, each once.
pub fn held_types<'i>(interface: &Interface<'i>) -> Vec<&'i Type> {
    let (chart, mut seen, mut types) = (interface.chart, HashMap::new(), Vec::new());
    let mut add = |ty: &'i Type| {
        if seen.insert(ty.key(), 0_usize).is_none() {
            types.push(ty);
        }
    };
    for field in &chart.fields {
        add(&field.ty);
    }
    if let (true, Some(event)) = (chart.keeps_events(), &chart.settings.event) {
        add(event);
    }
    types
}

/// Whether another of the types differs from this one only in its lifetimes. Given a bound on each of
/// two such types, rustc cannot choose between them.
pub fn has_twin(ty: &Type, all: &[&Type]) -> bool {
    ty.text.contains('\'')
        && all
            .iter()
            .any(|other| other.text != ty.text && without_lifetimes(other) == without_lifetimes(ty))
}

fn without_lifetimes(ty: &Type) -> String {
    let (mut text, mut in_lifetime) = (String::new(), false);
    for letter in ty.text.chars() {
        in_lifetime =
            letter == '\'' || (in_lifetime && (letter.is_alphanumeric() || letter == '_'));
        if !in_lifetime {
            text.push(letter);
        }
    }
    text
}

/// The machine's `where` clause, with these bounds added.
pub fn where_clause(interface: &Interface<'_>, bounds: &TokenStream) -> TokenStream {
    let mut own = TokenStream::new();
    if let Some(clause) = &interface.user_code.generics.where_clause {
        for predicate in &clause.predicates {
            own.extend(code!(#predicate,));
        }
    }
    code!(where #own #bounds)
}

/// A `where` clause with `bound` on each held type that depends on the machine's generics. Twins, and
/// types that hold the machine itself, put it on their type parameters instead.
pub fn data_bounds(interface: &Interface<'_>, bound: &TokenStream) -> TokenStream {
    let (held, mut bounds) = (held_types(interface), TokenStream::new());
    for ty in &held {
        if !interface.is_generic(&ty.words) {
            continue;
        }
        if !has_twin(ty, &held) && !ty.words.has(&interface.chart[ROOT].name.text) {
            let ty = interface.ty(ty);
            bounds.extend(code!(#ty: #bound,));
            continue;
        }
        for param in interface.user_code.generics.type_params() {
            if ty.words.has(&param.ident.to_string()) {
                let name = &param.ident;
                bounds.extend(code!(#name: #bound,));
            }
        }
    }
    where_clause(interface, &bounds)
}
