//! `Serialize`, which reads the machine through its views.

use hsm_chart::model::Field;
use proc_macro2::TokenStream;

use super::bounds::saving_header;
use super::draft::draft_type;
use super::events::saving_events;
use super::field::{Job, SavedField};
use super::outline::further_timers;
use super::stacks::saving_stacks;
use crate::emit::contents::by_phase;
use crate::emit::interface::Interface;
use crate::emit::names;
use crate::emit::tokens::only_if;
use crate::lower::names::{Func, View};
use crate::lower::program::Storage;
use crate::lower::views::all_views;
use crate::plan::Plan;

pub fn serialize_body(interface: &Interface<'_>) -> TokenStream {
    let draft = draft_type(interface);
    code!(__hsm::save::save::<#draft, __S>(self, __serializer))
}

fn read(interface: &Interface<'_>, name: Func) -> TokenStream {
    let (machine, function) = (&interface.machine_type, names::function(interface.chart, name));
    code!(<#machine>::#function(__machine))
}

pub fn save_impl(interface: &Interface<'_>, plan: &Plan<'_>) -> TokenStream {
    let (chart, machine) = (plan.chart, &interface.machine_type);
    let (mut fields, mut ages, mut timers, mut records) = (code!(), code!(), code!(), code!());
    for &view in &all_views(plan) {
        let (arms, state, index) = match view {
            View::Field(field) => {
                fields.extend(write_field(interface, plan, &chart[field]));
                continue;
            }
            View::Kept(_)
            | View::Count(_)
            | View::Buffered(_)
            | View::Cooldown(_)
            | View::Shelf(_) => continue,
            View::Age(state) => (&mut ages, state, None),
            View::Record(state) => (&mut records, state, None),
            View::Timer(line) => {
                let state = chart[line].state;
                (
                    &mut timers,
                    state,
                    Some(plan.clocks.timers[state].partition_point(|timer| timer.line < line)),
                )
            }
        };
        let (state, value) = (state.0, read(interface, Func::View(view)));
        arms.extend(if index.is_some() {
            code!((#state, #index) => #value,)
        } else {
            code!(#state => #value,)
        });
    }
    let mut counts = TokenStream::new();
    for state in &chart.states {
        for (index, line) in further_timers(plan, state.id) {
            let id = state.id.0;
            if let Some(field) = chart.named_timer(line) {
                let timer = read(interface, Func::View(View::Field(field.id)));
                timers.extend(code!((#id, #index) => #timer.map(__hsm::timing::reading),));
            } else {
                let left = read(interface, Func::View(View::Count(line.id)));
                counts.extend(code!((#id, #index) => #left,));
            }
        }
    }
    let phase = by_phase(
        plan,
        &code!(if <#machine>::is_done(__machine) { __hsm::save::Phase::Over } else { __hsm::save::Phase::Running }),
        &code!(__hsm::save::Phase::New),
        &code!(__hsm::save::Phase::Stopped),
        &code!(return __hsm::None),
    );
    let mut others = saving_events(interface, plan);
    others.extend(saving_stacks(interface, plan));
    others.extend(count_method(&counts));
    others.extend(cooldowns(plan));
    let (header, leaves) = (
        saving_header(interface, &code!(__hsm::save::Save), &draft_type(interface)),
        read(interface, Func::Leaves),
    );
    code!(#header {
        fn phase(__machine: &Self::Machine) -> __hsm::Option<__hsm::save::Phase> { __hsm::Some(#phase) }
        fn leaves(__machine: &Self::Machine) -> <__State as __hsm::Shape>::__Leaves { #leaves }
        fn age(__machine: &Self::Machine, __state: __hsm::usize) -> __hsm::Option<__hsm::Exact<Self::Time>> {
            match __state { #ages _ => __hsm::None }
        }
        fn timer(__machine: &Self::Machine, __state: __hsm::usize, __timer: __hsm::usize)
            -> __hsm::Option<__hsm::save::TimerReading<Self::Time>>
        {
            match (__state, __timer) { #timers _ => __hsm::None }
        }
        fn record(__machine: &Self::Machine, __state: __hsm::usize) -> __hsm::Option<__State> {
            match __state { #records _ => __hsm::None }
        }
        fn field<__S: __hsm::save::Serializer>(__machine: &Self::Machine, __state: __hsm::usize, __field: __hsm::usize, __serializer: __S)
            -> __hsm::Option<__hsm::Result<__S::Ok, __S::Error>>
        {
            let __serializer = &mut __hsm::Some(__serializer);
            match (__state, __field) { #fields _ => __hsm::None }
        }
        #others
    })
}

fn count_method(arms: &TokenStream) -> TokenStream {
    only_if(
        !arms.is_empty(),
        code! {
            fn count(__machine: &Self::Machine, __state: __hsm::usize, __timer: __hsm::usize) -> __hsm::Option<__hsm::Exact<Self::Time>> {
                match (__state, __timer) { #arms _ => __hsm::None }
            }
        },
    )
}

/// Its slots are shared with nothing, so they are never stale.
fn cooldowns(plan: &Plan<'_>) -> TokenStream {
    let (clocks, dues) =
        (names::storage_member(Storage::Clocks), names::storage_member(Storage::Dues));
    only_if(
        plan.chart.has_cooldown(),
        code! {
            fn cooldown(__machine: &Self::Machine, __slots: &__hsm::save::CooldownOutline) -> (Self::Time, Self::Time) {
                (__machine.#clocks[__slots.clock], __machine.#dues[__slots.due])
            }
        },
    )
}

/// A closure has a frame of its own, so a debug build's stack does not grow with the chart.
fn write_field(interface: &Interface<'_>, plan: &Plan<'_>, field: &Field) -> TokenStream {
    let (saved, mut value) =
        (SavedField::new(interface, field), read(interface, Func::View(View::Field(field.id))));
    if field.value.is_none() && plan.records.keeps_params(plan.chart, field.state) {
        let kept = read(interface, Func::View(View::Kept(field.id)));
        value.extend(code!(.or(#kept)));
    }
    let write = saved.statements(
        Job::Serialize,
        &code!(#value?, __serializer.take()?),
        &|call| code!(return __hsm::Some(#call);),
    );
    let (state, index, skip) =
        (field.state.0, field.index, saved.skipped.gate(&|| code!(return __hsm::None;)));
    code!((#state, #index) => __hsm::apart(|| { #write #skip }),)
}
