//! Reaching the events that wait: deferred and buffered.

use proc_macro2::TokenStream;

use crate::emit::interface::Interface;
use crate::emit::names;
use crate::emit::user_code::{queue_room, stored_event};
use crate::lower::program::Storage;
use crate::plan::Plan;

/// Methods of `Save`.
pub fn saving_events(interface: &Interface<'_>, plan: &Plan<'_>) -> TokenStream {
    let (event, queue) = (stored_event(interface), names::storage_member(Storage::Deferred));
    let deferred = if plan.features.defers {
        code!(<#event, __S>(__hsm::Deferred::iter(&__machine.#queue), __serializer))
    } else {
        code!(<(), __S>(::core::iter::empty(), __serializer))
    };
    let mut all = code! {
        fn deferred<__S: __hsm::save::Serializer>(__machine: &Self::Machine, __serializer: __S) -> __hsm::Result<__S::Ok, __S::Error> {
            __hsm::save::write_events::#deferred
        }
    };
    if !plan.features.buffers.is_empty() {
        let (buffers, ages) =
            (names::storage_member(Storage::Buffers), names::storage_member(Storage::Clocks));
        all.extend(code! {
            fn buffered(__machine: &Self::Machine, __buffer: __hsm::usize) -> __hsm::Option<(Self::Time, Self::Time)> {
                let __held = __hsm::Buffers::get(&__machine.#buffers, __buffer)?;
                __hsm::Some((__machine.#ages[__buffer], __held.limit))
            }
            fn buffered_event<__S: __hsm::save::Serializer>(__machine: &Self::Machine, __buffer: __hsm::usize, __serializer: __S)
                -> __hsm::Option<__hsm::Result<__S::Ok, __S::Error>>
            {
                let __held = __hsm::Buffers::get(&__machine.#buffers, __buffer)?;
                __hsm::Some(<#event as __hsm::save::Serialize>::serialize(&__held.event, __serializer))
            }
        });
    }
    all
}

/// Items of `Load`.
pub fn loading_events(interface: &Interface<'_>, plan: &Plan<'_>) -> TokenStream {
    let event = if plan.chart.keeps_events() {
        stored_event(interface)
    } else {
        code!(__hsm::save::IgnoredAny)
    };
    let mut all = code!(type Event = #event;);
    if plan.features.defers {
        let (room, queue) = (queue_room(interface), names::storage_member(Storage::Deferred));
        all.extend(code! {
            const QUEUE: __hsm::Option<__hsm::usize> = __hsm::save::room::<#room>();
            fn defer(&mut self, __event: Self::Event) -> __hsm::bool {
                __hsm::Deferred::try_push(&mut self.#queue, || __event)
            }
        });
    }
    if !plan.features.buffers.is_empty() {
        let (buffers, ages) =
            (names::storage_member(Storage::Buffers), names::storage_member(Storage::Clocks));
        all.extend(code! {
            fn buffer(&mut self, __buffer: __hsm::usize, __event: Self::Event, __age: Self::Time, __limit: Self::Time) -> __hsm::bool {
                let __was_empty = __hsm::Buffers::get(&self.#buffers, __buffer).is_none();
                __hsm::Buffers::keep(&mut self.#buffers, __buffer, __event, __limit, &mut self.#ages, __age);
                __was_empty
            }
        });
    }
    all
}
