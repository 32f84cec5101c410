//! The draft of a machine.
//!
//! The draft has the machine's own fields, so the code that stores data serves both. But a save has the
//! root's data in two places, in either order, and a field may have moved between them. So the draft
//! keeps that apart until all is read, and holds the data below the root without the root's own enum.

use hsm_chart::model::ROOT;
use proc_macro2::TokenStream;

use crate::emit::interface::Interface;
use crate::emit::names;
use crate::emit::storage::{Member, declarations, enum_member, members};
use crate::plan::Plan;

pub fn draft_type(interface: &Interface<'_>) -> TokenStream {
    let generics = &interface.type_generics;
    code!(__Draft #generics)
}

/// Whether the draft has this field of the machine as it is.
pub fn is_in_draft(plan: &Plan<'_>, member: &Member) -> bool {
    let holds_root = member.name == names::data_member() && plan.data.enum_of[ROOT].is_some();
    !holds_root && !member.empty.is_empty()
}

pub fn draft_members(interface: &Interface<'_>, plan: &Plan<'_>) -> Vec<Member> {
    let mut all = Vec::new();
    for member in members(interface, plan) {
        if is_in_draft(plan, &member) {
            all.push(member);
        }
    }
    for &inner in &plan.data.inner_enums[ROOT] {
        all.push(enum_member(
            interface,
            names::inner_enum(inner),
            &names::data_type(plan.chart, inner),
        ));
    }
    for field in plan.chart.fields_of(ROOT) {
        let ty = interface.field_type(field.id);
        all.push(Member {
            name: names::field(field.id),
            ty: code!(__hsm::Option<#ty>),
            empty: code!(__hsm::None),
        });
    }
    all
}

pub fn draft(interface: &Interface<'_>, plan: &Plan<'_>) -> TokenStream {
    let Interface { impl_generics, where_clause, .. } = interface;
    let fields = declarations(&draft_members(interface, plan));
    code!(struct __Draft #impl_generics #where_clause { #fields })
}
