//! Every name that only generated code uses.
//!
//! Hygiene does not reach items, so a user's `const state` would break a local named `state`. Hence all
//! these start with two underscores, as do the locals that are written out in templates. That also
//! keeps rustc from looking into whether they are used, which in a large crate is slow.

use hsm_chart::model::{Chart, FieldId, ROOT, StateId};
use proc_macro2::{Ident, Span};

use super::tokens::{hygienic_at, ident};
use crate::lower::names::{Func, Local};
use crate::lower::program::Storage;

pub fn function(chart: &Chart, name: Func) -> Ident {
    ident(&format!("__hsm_{}", name.name(chart)))
}

pub fn local(local: Local) -> Ident {
    ident(&format!("__{}", local.name()))
}

/// The local that holds the answer to an `is_in!`.
pub fn is_in(name: &str, span: Span) -> Ident {
    Ident::new(&format!("__is_in_{name}"), hygienic_at(span))
}

/// A field of a data enum's variant, and the local that borrows it.
pub fn field(field: FieldId) -> Ident {
    ident(&format!("__field{}", field.0))
}

/// Likewise for an enum inside another.
pub fn inner_enum(index: usize) -> Ident {
    ident(&format!("__enum{index}"))
}

/// The private module round the machine's own. If `use super::*` brought in another of its name, rustc
/// would refuse to choose. So the name ends in a hash of the chart.
pub fn wrapper_module(chart: &Chart) -> Ident {
    let mut hash = 0;
    let mut add = |text: &str| hash = hashed(hash, text);
    add(chart.settings.module.as_ref().map_or("", |module| &module.text));
    for state in &chart.states {
        add(&state.name.text);
    }
    for line in &chart.lines {
        let (head, rest) = line.summary();
        add(&(head + &rest));
    }
    beside_machine(chart, &format!("_{:x}", hash as u32))
}

/// The alias of the event type, as the queue of deferred events names it.
pub fn deferred_type(chart: &Chart) -> Ident {
    beside_machine(chart, "Deferred")
}

/// See `imports`.
pub fn types_trait(chart: &Chart) -> Ident {
    beside_machine(chart, "Types")
}

/// A name that no other call of the macro gives, even one with the same `content`.
pub fn unique(what: &str, content: &str) -> Ident {
    let mut hash = hashed(0, &format!("{:?} {content}", Span::call_site()));
    for variable in ["CARGO_CRATE_NAME", "CARGO_PKG_VERSION"] {
        hash = hashed(hash, &std::env::var(variable).unwrap_or_default());
    }
    ident(&format!("__hsm_{what}_{hash:x}"))
}

/// By hand, since the standard library's hash may change between releases, and with it the snapshots.
fn hashed(mut hash: u64, text: &str) -> u64 {
    for byte in text.bytes() {
        hash = hash.wrapping_mul(31).wrapping_add(byte.into());
    }
    hash
}

pub fn lane_type(chart: &Chart, lane: usize) -> Ident {
    beside_machine(chart, &format!("Lane{lane}"))
}

pub fn data_type(chart: &Chart, index: usize) -> Ident {
    beside_machine(chart, &format!("Data{index}"))
}

/// The enum for the parameters in a composite's record.
pub fn kept_type(chart: &Chart, composite: StateId) -> Ident {
    beside_machine(chart, &format!("Kept{}", composite.0))
}

fn beside_machine(chart: &Chart, what: &str) -> Ident {
    ident(&format!("__{}{what}", chart[ROOT].name))
}

pub fn lane_member(lane: usize) -> Ident {
    ident(&format!("__hsm_lane{lane}"))
}

pub fn shelf_member(pushed: StateId, lane: usize) -> Ident {
    ident(&format!("__hsm_shelf{}_{lane}", pushed.0))
}

pub fn storage_member(storage: Storage) -> Ident {
    ident(&format!("__hsm_{}", storage.name()))
}

pub fn slot_member(slot: usize) -> Ident {
    ident(&format!("__hsm_slot{slot}"))
}

pub fn param_member(param: FieldId) -> Ident {
    ident(&format!("__hsm_param{}", param.0))
}

pub fn kept_member(composite: StateId) -> Ident {
    ident(&format!("__hsm_kept{}", composite.0))
}

pub fn data_member() -> Ident {
    ident("__hsm_data")
}
