//! The machine's fields, and the private enums that they are made of.

use hsm_chart::model::{ROOT, StateId};
use proc_macro2::{Ident, TokenStream};

use super::attrs::machine_lints;
use super::interface::Interface;
use super::names;
use super::tokens::{ident, number, only_if};
use super::user_code::{queue_room, stored_event};
use crate::lower::program::Storage;
use crate::plan::{EMPTY_SHELF, Home, Idle, Plan};

/// A field of the machine's struct.
pub struct Member {
    pub name: Ident,
    pub ty: TokenStream,
    /// Its value in a new machine; nothing for a parameter of the root.
    pub empty: TokenStream,
}

/// An enum of data, or of the parameters that a record keeps. It also has the variant `vacant`.
pub struct DataEnum {
    pub name: Ident,
    pub variants: Vec<(StateId, Vec<Member>)>,
}

fn member(name: Ident, ty: TokenStream, empty: TokenStream) -> Member {
    Member { name, ty, empty }
}

pub fn vacant(interface: &Interface<'_>, data_enum: &Ident) -> TokenStream {
    let marker = only_if(!interface.marker.is_empty(), code!(::core::marker::PhantomData));
    code!(#data_enum::vacant(#marker))
}

/// A field that holds such an enum.
pub fn enum_member(interface: &Interface<'_>, name: Ident, data_enum: &Ident) -> Member {
    let generics = &interface.type_generics;
    member(name, code!(#data_enum #generics), vacant(interface, data_enum))
}

pub fn lane_value(
    interface: &Interface<'_>,
    plan: &Plan<'_>,
    lane: usize,
    position: usize,
) -> TokenStream {
    let (ty, variant) =
        (names::lane_type(plan.chart, lane), lane_variant(interface, plan, lane, position));
    code!(#ty::#variant)
}

fn lane_variant(interface: &Interface<'_>, plan: &Plan<'_>, lane: usize, position: usize) -> Ident {
    if let Some(leaf) = plan.lanes.leaf_at(lane, position) {
        return interface.variants[leaf].clone();
    }
    // No state starts with a lowercase letter.
    ident(match plan.lanes.idle(lane)[position] {
        Idle::Vacant => "vacant",
        Idle::New => "new",
        Idle::Stopped => "stopped",
    })
}

/// Fields are declared in the order in which they are dropped: descendants first, then last first.
pub fn data_enums(interface: &Interface<'_>, plan: &Plan<'_>) -> Vec<DataEnum> {
    let (chart, data, mut enums) = (plan.chart, &plan.data, Vec::new());
    let add_fields = |fields: &[hsm_chart::model::Field], members: &mut Vec<Member>| {
        for field in fields.iter().rev() {
            if data.home[field.id] == Home::Enum {
                members.push(member(
                    names::field(field.id),
                    interface.field_type(field.id),
                    code!(),
                ));
            }
        }
    };
    for states in &data.enums {
        let mut variants = Vec::new();
        for &state in states {
            let mut members = Vec::new();
            for &inner in data.inner_enums[state].iter().rev() {
                members.push(enum_member(
                    interface,
                    names::inner_enum(inner),
                    &names::data_type(chart, inner),
                ));
            }
            add_fields(chart.fields_of(state), &mut members);
            variants.push((state, members));
        }
        enums.push(DataEnum { name: names::data_type(chart, enums.len()), variants });
    }
    for composite in &chart.states {
        let mut variants = Vec::new();
        for &child in &data.kept[composite.id] {
            let mut members = Vec::new();
            add_fields(chart.params(child), &mut members);
            variants.push((child, members));
        }
        if !variants.is_empty() {
            enums.push(DataEnum { name: names::kept_type(chart, composite.id), variants });
        }
    }
    enums
}

pub fn storage_types(interface: &Interface<'_>, plan: &Plan<'_>) -> TokenStream {
    let Interface { impl_generics, where_clause, marker, .. } = interface;
    let (lints, mut types) = (machine_lints(interface), TokenStream::new());
    for lane in 0..plan.lanes.leaves.len() {
        let (name, mut variants) = (names::lane_type(plan.chart, lane), TokenStream::new());
        for position in 0..plan.lanes.position_count(lane) {
            let variant = lane_variant(interface, plan, lane, position);
            variants.extend(code!(#variant,));
        }
        types.extend(code!(#[doc(hidden)] #[derive(::core::clone::Clone, ::core::marker::Copy)] enum #name { #variants }));
    }
    for (index, DataEnum { name, variants }) in data_enums(interface, plan).iter().enumerate() {
        // With a tag of its own, a vacant one is all zeros, and a new machine takes no flash.
        let (is_member, mut all) =
            (index == 0 || index >= plan.data.enums.len(), TokenStream::new());
        let tag = ident(if variants.len() < 256 { "u8" } else { "u16" });
        let layout = only_if(is_member, code!(#[cfg_attr(target_os = "none", repr(#tag))]));
        for (state, members) in variants {
            let (variant, fields) = (&interface.variants[*state], declarations(members));
            all.extend(code!(#variant { #fields },));
        }
        types.extend(code!(#[doc(hidden)] #lints #layout enum #name #impl_generics #where_clause { vacant(#marker), #all }));
    }
    if plan.chart.keeps_events() && aliases_event(interface) {
        let (alias, event) = (names::deferred_type(plan.chart), stored_event(interface));
        types.extend(code!(#lints type #alias = #event;));
    }
    types
}

/// rustc words the error for a misspelt type differently inside a struct, and would then show it twice.
fn aliases_event(interface: &Interface<'_>) -> bool {
    interface.user_code.generics.params.is_empty()
}

pub fn declarations(members: &[Member]) -> TokenStream {
    let mut fields = TokenStream::new();
    for Member { name, ty, .. } in members {
        // rustc points at the field if its type lacks `Copy`.
        let mut name = name.clone();
        if let Some(first) = ty.clone().into_iter().next() {
            name.set_span(name.span().located_at(first.span()));
        }
        fields.extend(code!(#name: #ty,));
    }
    fields
}

/// `name: empty,` for each that has an empty value.
pub fn empty_values(members: &[Member]) -> TokenStream {
    let mut fields = TokenStream::new();
    for Member { name, empty, .. } in members {
        fields.extend(only_if(!empty.is_empty(), code!(#name: #empty,)));
    }
    fields
}

/// Makes `__machine` hold what a new one does.
pub fn reset(interface: &Interface<'_>, plan: &Plan<'_>) -> TokenStream {
    let mut all = TokenStream::new();
    for Member { name, empty, .. } in &members(interface, plan) {
        all.extend(only_if(!empty.is_empty(), code!(__machine.#name = #empty;)));
    }
    all
}

/// In the order in which they are dropped.
pub fn members(interface: &Interface<'_>, plan: &Plan<'_>) -> Vec<Member> {
    let (chart, krate, time, mut members) =
        (plan.chart, &interface.krate, &interface.time, Vec::new());
    for lane in 0..plan.lanes.leaves.len() {
        let (ty, idle) =
            (names::lane_type(chart, lane), if lane == 0 { Idle::New } else { Idle::Vacant });
        let empty = lane_value(interface, plan, lane, plan.lanes.idle_position(lane, idle));
        members.push(member(names::lane_member(lane), code!(#ty), empty));
    }
    for state in &chart.states {
        for lane in plan.lanes.shelf[state.id].clone() {
            let ty = names::lane_type(chart, lane);
            members.push(member(
                names::shelf_member(state.id, lane),
                code!(#ty),
                lane_value(interface, plan, lane, EMPTY_SHELF),
            ));
        }
    }
    let mut add_array = |storage, ty: &TokenStream, empty: &TokenStream, count: usize| {
        let length = number(count);
        if count > 0 {
            members.push(member(
                names::storage_member(storage),
                code!([#ty; #length]),
                code!([#empty; #length]),
            ));
        }
    };
    let zero = code!(<#time as __hsm::Clock>::__ZERO);
    add_array(Storage::Clocks, time, &zero, plan.clocks.clock_count);
    add_array(Storage::Paused, time, &zero, plan.clocks.paused_count);
    add_array(Storage::Dues, time, &zero, plan.clocks.due_count);
    add_array(
        Storage::Fired,
        &code!(::core::primitive::bool),
        &code!(false),
        plan.clocks.flag_count,
    );
    let is_wide = chart
        .states
        .iter()
        .any(|state| plan.records.slot[state.id].is_some() && state.children.len() > 255);
    let record = ident(if is_wide { "u16" } else { "u8" });
    add_array(
        Storage::Records,
        &code!(::core::primitive::#record),
        &code!(0),
        plan.records.slot_count,
    );

    for (slot, &like) in plan.data.slots.iter().enumerate() {
        members.push(member(
            names::slot_member(slot),
            interface.field_type(like),
            code!(__hsm::Number::ZERO),
        ));
    }
    if !plan.data.enums.is_empty() {
        members.push(enum_member(interface, names::data_member(), &names::data_type(chart, 0)));
    }
    for state in &chart.states {
        if !plan.data.kept[state.id].is_empty() {
            members.push(enum_member(
                interface,
                names::kept_member(state.id),
                &names::kept_type(chart, state.id),
            ));
        }
    }
    let alias = names::deferred_type(chart);
    let event = if aliases_event(interface) { code!(#alias) } else { stored_event(interface) };
    if let count @ 1.. = plan.features.buffers.len() {
        let ty = code!(#krate::__private::Buffers<#event, #time, #count>);
        members.push(member(
            names::storage_member(Storage::Buffers),
            ty,
            code!(__hsm::Buffers::empty()),
        ));
    }
    if plan.features.defers {
        let room = queue_room(interface);
        let ty = code!(#krate::__private::Deferred<#event, #room>);
        members.push(member(
            names::storage_member(Storage::Deferred),
            ty,
            code!(__hsm::Deferred::empty()),
        ));
    }
    for param in chart.params(ROOT).iter().rev() {
        members.push(member(
            names::param_member(param.id),
            interface.field_type(param.id),
            code!(),
        ));
    }
    if !interface.marker.is_empty() {
        members.push(member(
            ident("__hsm_marker"),
            interface.marker.clone(),
            code!(::core::marker::PhantomData),
        ));
    }
    members
}
