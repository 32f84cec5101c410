//! `Deserialize`, which fills a draft and then makes the machine of it.

use hsm_chart::model::{Field, ROOT, StateId};
use proc_macro2::TokenStream;

use super::bounds::loading_header;
use super::draft::{draft_members, draft_type, is_in_draft};
use super::events::loading_events;
use super::field::{Job, SavedField};
use super::outline::further_timers;
use super::stacks::loading_stacks;
use crate::emit::access::Access;
use crate::emit::interface::Interface;
use crate::emit::names;
use crate::emit::storage::{Member, empty_values, lane_value, members};
use crate::emit::tokens::{ident, number, only_if};
use crate::lower::names::{Func, Local};
use crate::lower::program::Storage;
use crate::plan::{Idle, Plan};

pub fn deserialize_body(interface: &Interface<'_>, plan: &Plan<'_>) -> TokenStream {
    let (draft, states, mut timers) = (draft_type(interface), plan.chart.states.len(), 0);
    for state in &plan.chart.states {
        let own = plan.clocks.timers[state.id].len() + further_timers(plan, state.id).len();
        timers = own.max(timers);
    }
    code!(__hsm::save::load::<#draft, __D>(
        __deserializer,
        &mut [__hsm::save::Mark::NONE; #states],
        &mut [__hsm::save::TimerMark::NONE; #timers],
    ))
}

pub fn load_impls(interface: &Interface<'_>, plan: &Plan<'_>) -> TokenStream {
    let (chart, access) = (plan.chart, Access { interface, plan, is_draft: true });
    let (mut fields, mut leaves, mut records, mut readers) = (code!(), code!(), code!(), code!());
    for state in &chart.states {
        let (id, lane) = (state.id.0, plan.lanes.lane[state.id]);
        if !chart.fields_of(state.id).is_empty() || plan.data.enum_of[state.id].is_some() {
            // A closure has a frame of its own, so a debug build's stack does not grow with the chart.
            let body = load_fields(access, state.id);
            fields.extend(code!(#id => __hsm::apart(|| -> __hsm::Result<(), __A::Error> { #body __hsm::Ok(()) }),));
        }
        if state.is_leaf() {
            let (member, value) = (
                names::lane_member(lane),
                lane_value(interface, plan, lane, plan.lanes.range[state.id].start),
            );
            leaves.extend(code!(#id => self.#member = #value,));
        }
        if let Some(value) = plan.records.value[state.id] {
            let (member, slot) = (
                names::storage_member(Storage::Records),
                plan.records.slot[state.parent.unwrap_or(ROOT)],
            );
            let value = number(value);
            records.extend(code!(#id => self.#member[#slot] = #value,));
        }
    }
    for field in &chart.fields {
        readers.extend(custom_reader(interface, field));
    }
    let header =
        loading_header(interface, &code!(__hsm::save::Load<'__de>), &draft_type(interface));
    let start_timer = start_timer(access);
    let (empty, clocks) = (empty_values(&draft_members(interface, plan)), clocks(plan));
    let (stacks, events, finish) =
        (loading_stacks(plan), loading_events(interface, plan), finish_body(interface, plan));
    code!(const _: () = {
        #header {
            fn empty() -> Self { Self { #empty } }
            fn fields<__A: __hsm::save::MapAccess<'__de>>(&mut self, __state: __hsm::usize, __fields: &mut __hsm::save::Fields<__A>)
                -> __hsm::Result<(), __A::Error>
            {
                let __machine = self;
                match __state { #fields _ => __fields.expect_none() }
            }
            fn rest_in(&mut self, __state: __hsm::usize) { match __state { #leaves _ => {} } }
            fn record(&mut self, __child: __hsm::usize) { match __child { #records _ => {} } }
            fn clocks(&mut self) -> __hsm::save::Clocks<'_, Self::Time> { __hsm::save::Clocks { #clocks } }
            #start_timer
            #stacks
            #events
            fn finish<__E: __hsm::save::LoadError>(self, __phase: __hsm::save::Phase) -> __hsm::Result<Self::Machine, __E> { #finish }
        }
        #readers
    };)
}

fn start_timer(access: Access<'_>) -> TokenStream {
    let (plan, mut arms) = (access.plan, TokenStream::new());
    for state in &plan.chart.states {
        for (index, line) in further_timers(plan, state.id) {
            let Some(field) = plan.chart.named_timer(line) else { continue };
            let (id, name) = (state.id.0, names::field(field.id));
            let store = if state.id == ROOT {
                code!(__machine.#name = __hsm::Some(__running);)
            } else {
                let borrow = access.borrow(field.id, &name);
                code!(#borrow *#name = __running;)
            };
            arms.extend(code!((#id, #index) => { #store }));
        }
    }
    let krate = &access.interface.krate;
    only_if(
        !arms.is_empty(),
        code! {
            fn start_timer(&mut self, __state: __hsm::usize, __timer: __hsm::usize, __running: #krate::StateTimer<Self::Time>) {
                let __machine = self;
                match (__state, __timer) { #arms _ => {} }
            }
        },
    )
}

fn clocks(plan: &Plan<'_>) -> TokenStream {
    let (clocks, mut arrays) = (&plan.clocks, TokenStream::new());
    for (storage, count) in [
        (Storage::Clocks, clocks.clock_count),
        (Storage::Dues, clocks.due_count),
        (Storage::Fired, clocks.flag_count),
    ] {
        let (name, member) = (ident(storage.name()), names::storage_member(storage));
        arrays.extend(if count > 0 {
            code!(#name: &mut self.#member,)
        } else {
            code!(#name: &mut [],)
        });
    }
    arrays
}

fn load_fields(access: Access<'_>, state: StateId) -> TokenStream {
    let Access { interface, plan, .. } = access;
    let (fields, mut locals, mut arms) = (plan.chart.fields_of(state), code!(), code!());
    for field in fields {
        let (name, ty, id, index) =
            (names::field(field.id), interface.field_type(field.id), state.0, field.index);
        let mut place = code!(&mut __machine.#name);
        if state != ROOT {
            locals.extend(code!(let mut #name: __hsm::Option<#ty> = __hsm::None;));
            place = code!(&mut #name);
        }
        let is_plain = SavedField::new(interface, field).is_plain();
        let read =
            if is_plain { code!(read::<#ty>) } else { code!(read_with::<Self, #id, #index>) };
        arms.extend(code!(#index => __fields.#read(#place)?,));
    }
    let read = code!(#locals while let __hsm::Some(__field) = __fields.next_field()? { match __field { #arms _ => {} } });
    if state == ROOT {
        return read;
    }
    let (error, mut keep) = (code!(__A::Error), TokenStream::new());
    if plan.records.keeps_params(plan.chart, state) {
        keep = require(interface, plan.chart.params(state), &error);
        keep.extend(access.keep(state));
    }
    let (own, store) = (require(interface, fields, &error), access.store(state));
    code!(#read if __hsm::save::Fields::are_kept(__fields) { #keep } else { #own #store })
}

/// Unwraps what was read of the fields into their `Value` locals, by their defaults if need be.
fn require(interface: &Interface<'_>, fields: &[Field], error: &TokenStream) -> TokenStream {
    let mut all = TokenStream::new();
    for field in fields {
        let (read, value, state, index) = (
            names::field(field.id),
            names::local(Local::Value(field.id)),
            field.state.0,
            field.index,
        );
        all.extend(SavedField::new(interface, field).statements(Job::Default, &code!(), &|call| {
            code!(let #read = __hsm::Some(match #read { __hsm::Some(__saved) => __saved, __hsm::None => #call });)
        }));
        all.extend(
            code!(let #value = __hsm::save::require::<Self, _, #error>(#state, #index, #read)?;),
        );
    }
    all
}

fn custom_reader(interface: &Interface<'_>, field: &Field) -> TokenStream {
    let saved = SavedField::new(interface, field);
    if saved.is_plain() {
        return TokenStream::new();
    }
    let (state, index, ty) = (field.state.0, field.index, interface.field_type(field.id));
    let header = loading_header(
        interface,
        &code!(__hsm::save::ReadField<'__de, #state, #index>),
        &draft_type(interface),
    );
    let read = saved.statements(Job::Deserialize, &code!(__value), &|call| code!(return #call;));
    // `Fields` passes over a field that is skipped.
    let skip = saved.skipped.gate(&|| code!(::core::unreachable!();));
    code!(#header {
        type Value = #ty;
        fn read<__D: __hsm::save::Deserializer<'__de>>(__value: __D) -> __hsm::Result<#ty, __D::Error> { #read #skip }
    })
}

fn finish_body(interface: &Interface<'_>, plan: &Plan<'_>) -> TokenStream {
    let (chart, error, data) = (plan.chart, code!(__E), names::data_member());
    let (mut read, mut values) = (TokenStream::new(), TokenStream::new());
    for field in chart.fields_of(ROOT) {
        let (name, member, value) = (
            names::field(field.id),
            names::param_member(field.id),
            names::local(Local::Value(field.id)),
        );
        read.extend(code!(let #name = self.#name;));
        values.extend(only_if(field.value.is_none(), code!(#member: #value,)));
    }
    for member in &members(interface, plan) {
        let Member { name, empty, .. } = member;
        if is_in_draft(plan, member) {
            values.extend(code!(#name: self.#name,));
        } else if !empty.is_empty() {
            values.extend(code!(#name: #empty,));
        }
    }
    let mut store = Access { interface, plan, is_draft: false }.store(ROOT);
    for &inner in &plan.data.inner_enums[ROOT] {
        let (ty, variant, inner) =
            (names::data_type(chart, 0), &interface.variants[ROOT], names::inner_enum(inner));
        store.extend(code!(if let #ty::#variant { #inner, .. } = &mut __machine.#data { *#inner = self.#inner; }));
    }
    let (params, lets) = (
        require(interface, chart.params(ROOT), &error),
        require(interface, chart.lets(ROOT), &error),
    );
    let (lane, stopped) = (
        names::lane_member(0),
        lane_value(interface, plan, 0, plan.lanes.idle_position(0, Idle::Stopped)),
    );
    let (name, machine_type, retune) =
        (&interface.machine, &interface.machine_type, names::function(chart, Func::Retune));
    code! {
        #read #params
        let mut __loaded: #machine_type = #name { #values };
        let __machine = &mut __loaded;
        match __phase {
            __hsm::save::Phase::New => {}
            __hsm::save::Phase::Stopped => __machine.#lane = #stopped,
            __hsm::save::Phase::Running | __hsm::save::Phase::Over => { #lets #store }
        }
        <#machine_type>::#retune(__machine);
        __hsm::Ok(__loaded)
    }
}
