//! The headers of the impls, with what saving and loading ask of the machine's generics.

use std::collections::HashMap;

use hsm_chart::model::Type;
use hsm_chart::tokens::{is_op, list, stream};
use proc_macro2::{TokenStream, TokenTree};

use super::builds::Builds;
use super::field::{Job, SavedField};
use crate::emit::bounds::{has_twin, held_types, where_clause};
use crate::emit::interface::Interface;

pub fn saving_header(
    interface: &Interface<'_>,
    of_trait: &TokenStream,
    ty: &TokenStream,
) -> TokenStream {
    let (generics, bounds) = (&interface.impl_generics, bounds(interface, &[Job::Serialize]));
    code!(impl #generics #of_trait for #ty #bounds)
}

/// `'__de` is the lifetime of the input.
pub fn loading_header(
    interface: &Interface<'_>,
    of_trait: &TokenStream,
    ty: &TokenStream,
) -> TokenStream {
    let generics = list(interface.impl_generics.clone());
    let own = stream(generics.get(1..generics.len().saturating_sub(1)).unwrap_or_default());
    let bounds = bounds(interface, &[Job::Deserialize, Job::Default]);
    code!(impl<'__de, #own> #of_trait for #ty #bounds)
}

/// The machine's `where` clause, with what these jobs ask of the types that depend on its generics.
pub fn bounds(interface: &Interface<'_>, jobs: &[Job]) -> TokenStream {
    let (chart, held, loads) =
        (interface.chart, held_types(interface), jobs.first() == Some(&Job::Deserialize));
    let (mut all, mut seen) = (TokenStream::new(), HashMap::new());
    let mut add = |ty: &Type, bound: TokenStream| {
        if bound.is_empty()
            || !ty.can_be_stored
            || seen.insert(format!("{}: {bound}", ty.key()), 0_usize).is_some()
        {
            return;
        }
        // A type that borrows can be loaded only from input that outlives it.
        let (tokens, borrows) = (interface.ty(ty), loads && ty.text.contains('\''));
        if interface.is_generic(&ty.words) || (borrows && !has_twin(ty, &held)) {
            all.extend(code!(#tokens: #bound,));
        } else if borrows {
            outlive_references(&list(interface.written_type(ty)), &mut all);
        }
    };
    for field in &chart.fields {
        for &job in jobs {
            add(&field.ty, SavedField::new(interface, field).bound(job));
        }
    }
    if let (true, Some(event), Some(job)) =
        (chart.keeps_events(), &chart.settings.event, jobs.first())
    {
        add(event, job.bound(&Builds::All));
    }
    if let Some(time) = &chart.settings.time {
        add(time, code!(__hsm::save::SavedTime));
    }
    where_clause(interface, &all)
}

fn outlive_references(ty: &[TokenTree], bounds: &mut TokenStream) {
    for index in 0..ty.len() {
        if let TokenTree::Group(group) = &ty[index] {
            outlive_references(&list(group.stream()), bounds);
        } else if is_op(&ty[index..], "&") && is_op(&ty[index + 1..], "'") {
            let lifetime = stream(ty.get(index + 1..index + 3).unwrap_or_default());
            bounds.extend(code!('__de: #lifetime,));
        }
    }
}
