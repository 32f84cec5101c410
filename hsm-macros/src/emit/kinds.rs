//! The function that finds an event's kind.

use hsm_chart::model::LineId;
use proc_macro2::TokenStream;

use super::attrs::builds_with;
use super::interface::Interface;
use super::patterns::{FromFile, Printed, pattern};
use super::tokens::{ident, number, only_if};
use crate::plan::{Columns, EventKinds};

pub fn kind_function(interface: &Interface<'_>, kinds: &EventKinds) -> TokenStream {
    let Some(event) = &interface.event else { return code!() };
    let body = match &kinds.columns {
        Columns::One => code!(0),
        Columns::Variants(variants) if !has_events_from_files(interface) => {
            kind_of_variant(interface, variants, FromFile::Pattern)
        }
        Columns::Variants(variants) => {
            // A row of guards costs three instructions more, even once it is optimised.
            let checked = kind_of_variant(interface, variants, FromFile::Guard);
            let fast = kind_of_variant(interface, variants, FromFile::Pattern);
            code!(#[cfg(debug_assertions)] { #checked } #[cfg(not(debug_assertions))] { #fast })
        }
        Columns::Bytes(of_byte) => {
            // An enum tells the optimiser the range of what the table holds.
            let (mut all, mut table) = (TokenStream::new(), TokenStream::new());
            for kind in 0..kinds.takers.len() {
                let kind = ident(&format!("K{kind}"));
                all.extend(code!(#kind,));
            }
            for kind in of_byte {
                let kind = ident(&format!("K{kind}"));
                table.extend(code!(__Kind::#kind,));
            }
            code! {
                #[derive(::core::clone::Clone, ::core::marker::Copy)]
                enum __Kind { #all }
                (&[#table])[*__event as __hsm::usize] as __hsm::usize
            }
        }
    };
    code! {
        #[cfg_attr(not(debug_assertions), inline(always))]
        fn __hsm_kind(__event: &#event) -> __hsm::usize { #body }
    }
}

fn has_events_from_files(interface: &Interface<'_>) -> bool {
    interface.user_code.patterns.iter().any(|pattern| pattern.tracer.is_some())
}

fn kind_of_variant(
    interface: &Interface<'_>,
    variants: &[Vec<(LineId, usize)>],
    from_file: FromFile,
) -> TokenStream {
    let (mut alias, mut tracers, mut arms) = (code!(), code!(), code!());
    for (kind, namers) in variants.iter().enumerate() {
        // A variant that only `#[cfg]` lines name need not exist in a build without them.
        let sure = namers.iter().position(|namer| !interface.chart[namer.0].attrs.is_conditional());
        let (line, alternative) = namers[sure.unwrap_or(0)];
        let mut builds = TokenStream::new();
        for namer in &namers[..if sure.is_none() { namers.len() } else { 0 }] {
            let predicate = builds_with(interface, interface.chart[namer.0].attrs.id);
            builds.extend(code!(#predicate,));
        }
        let (line, cfg) =
            (&interface.chart[line], only_if(sure.is_none(), code!(#[cfg(any(#builds))])));
        let (Printed { alias: own, tracer, pattern }, kind) =
            (pattern(interface, line, Some(alternative), from_file), number(kind));
        if alias.is_empty() {
            alias = own;
        }
        tracers.extend(tracer);
        arms.extend(code!(#cfg #pattern => #kind,));
    }
    let other = number(variants.len());
    code!(#alias #tracers match __event { #arms _ => #other })
}
