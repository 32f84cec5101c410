//! The draft of a machine, and the tables that describe its chart.
//!
//! The draft has the machine's own fields, so the code that stores data serves both. But a save has the
//! root's data in two places, in either order, and a field may have moved between them. So the draft
//! keeps that apart until all is read, and holds the data below the root without the root's own enum.

use std::collections::HashMap;

use hsm_chart::model::{Kind, ROOT, State};
use proc_macro2::TokenStream;

use super::bounds::bounds;
use super::field::SavedField;
use crate::emit::attrs::is_enabled;
use crate::emit::interface::Interface;
use crate::emit::names;
use crate::emit::storage::{Member, declarations, enum_member, members};
use crate::plan::{Plan, TimerSlots};

pub fn draft_type(interface: &Interface<'_>) -> TokenStream {
    let generics = &interface.type_generics;
    code!(__Draft #generics)
}

/// The first enum of data that the draft has as a field, if there is such an enum.
pub fn top_enum(plan: &Plan<'_>) -> usize {
    usize::from(plan.data.enum_of[ROOT].is_some())
}

pub fn draft_members(interface: &Interface<'_>, plan: &Plan<'_>) -> Vec<Member> {
    let (mut all, top) = (Vec::new(), top_enum(plan));
    for member in members(interface, plan) {
        if member.name != names::data_member() && !member.empty.is_empty() {
            all.push(member);
        }
    }
    if top == 0 && !plan.data.enums.is_empty() {
        all.push(enum_member(interface, names::data_member(), &names::data_type(plan.chart, top)));
    }
    for &inner in &plan.data.inner_enums[ROOT] {
        let ty = names::data_type(plan.chart, inner);
        all.push(enum_member(interface, names::inner_enum(inner), &ty));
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

pub fn outline(interface: &Interface<'_>, plan: &Plan<'_>) -> TokenStream {
    let Interface { impl_generics, machine_type, time, .. } = interface;
    let (draft, bounds, mut states) =
        (draft_type(interface), bounds(interface, &[]), TokenStream::new());
    for state in &plan.chart.states {
        let state = state_outline(interface, plan, state);
        states.extend(code!(#state,));
    }
    code! {
        impl #impl_generics __hsm::save::Outline for #draft #bounds {
            type Machine = #machine_type;
            type State = __State;
            type Time = #time;

            const STATES: &'static [__hsm::save::StateOutline] = &[#states];
        }
    }
}

fn state_outline(interface: &Interface<'_>, plan: &Plan<'_>, state: &State) -> TokenStream {
    let (chart, mut fields, mut timers, mut counts) =
        (plan.chart, code!(), code!(), HashMap::new());
    for field in chart.fields_of(state.id) {
        let (name, saved) = (chart.label(field), SavedField::new(interface, field));
        let (is_skipped, has_default) =
            (saved.skipped.hold_this_one(), saved.defaulted.hold_this_one());
        fields.extend(code!(__hsm::save::FieldOutline { name: #name, is_skipped: #is_skipped, has_default: #has_default },));
    }
    for timer in &plan.clocks.timers[state.id] {
        let (head, mut unspaced) = (&chart[timer.line].head, chart[timer.line].head.clone());
        unspaced.retain(|letter| !letter.is_whitespace());
        let count: usize = counts.get(unspaced.as_str()).map_or(1, |count| count + 1);
        counts.insert(unspaced, count);
        let label = if count == 1 { head.clone() } else { format!("{head} #{count}") };
        timers.extend(timer_outline(interface, timer, &label));
    }
    let (age, is_resumed, is_final) =
        (plan.clocks.age[state.id], plan.records.is_named[state.id], state.kind == Kind::Final);
    if fields.is_empty() && timers.is_empty() && age.is_none() && !is_resumed && !is_final {
        return code!(__hsm::save::StateOutline::BARE);
    }
    let (param_count, age) = (chart.params(state.id).len(), optional(age));
    code!(__hsm::save::StateOutline {
        fields: &[#fields],
        param_count: #param_count,
        age: #age,
        timers: &[#timers],
        is_resumed: #is_resumed,
        is_final: #is_final,
    })
}

fn timer_outline(interface: &Interface<'_>, timer: &TimerSlots, label: &str) -> TokenStream {
    let (TimerSlots { repeats, clock, is_constant, .. }, attrs) =
        (timer, &interface.chart[timer.line].attrs);
    let (is_enabled, has_cfg) = (is_enabled(interface, attrs), attrs.is_conditional());
    let (due, fired) = (optional(timer.due), optional(timer.fired));
    code!(__hsm::save::TimerOutline {
        label: #label,
        repeats: #repeats,
        is_enabled: #is_enabled,
        has_cfg: #has_cfg,
        is_constant: #is_constant,
        clock: #clock,
        due: #due,
        fired: #fired,
    },)
}

fn optional(slot: Option<usize>) -> TokenStream {
    slot.map_or(code!(__hsm::None), |slot| code!(__hsm::Some(#slot)))
}
