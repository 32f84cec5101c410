//! Reaching the suspended states, in a chart that has `push`.

use proc_macro2::TokenStream;

use crate::emit::interface::Interface;
use crate::emit::names;
use crate::lower::names::{Func, View};
use crate::lower::program::Storage;
use crate::plan::Plan;

/// Methods of `Save`.
pub fn saving_stacks(interface: &Interface<'_>, plan: &Plan<'_>) -> TokenStream {
    if !plan.features.pushes {
        return TokenStream::new();
    }
    let (machine, mut shelves) = (&interface.machine_type, TokenStream::new());
    for state in &plan.chart.states {
        if state.is_pushed {
            let (id, view) =
                (state.id.0, names::function(plan.chart, Func::View(View::Shelf(state.id))));
            shelves.extend(code!(#id => <#machine>::#view(__machine),));
        }
    }
    code! {
        fn is_suspended(__machine: &Self::Machine, __state: __State) -> __hsm::bool {
            <#machine>::is_suspended(__machine, __state)
        }
        fn shelf(__machine: &Self::Machine, __state: __hsm::usize) -> <__State as __hsm::Shape>::__Leaves {
            match __state { #shelves _ => <__State as __hsm::Shape>::__NO_LEAVES }
        }
    }
}

/// Methods of `Load`.
pub fn loading_stacks(plan: &Plan<'_>) -> TokenStream {
    if !plan.features.pushes {
        return TokenStream::new();
    }
    let (mut shelves, mut clocks, paused) =
        (code!(), code!(), names::storage_member(Storage::Paused));
    for state in &plan.chart.states {
        let (id, mut swaps) = (state.id.0, TokenStream::new());
        for lane in plan.lanes.shelf[id].clone() {
            let (lane, shelf) = (names::lane_member(lane), names::shelf_member(state.id, lane));
            swaps.extend(code!(::core::mem::swap(&mut self.#lane, &mut self.#shelf);));
        }
        if state.is_pushed {
            shelves.extend(code!(#id => { #swaps }));
        }
        for clock in if state.can_be_suspended { plan.clocks.own[id].clone() } else { 0..0 } {
            let slot = plan.clocks.paused_slot(state.id, clock);
            clocks.extend(code!((#id, #clock) => __hsm::Some(&mut self.#paused[#slot]),));
        }
    }
    code! {
        fn paused(&mut self, __state: __hsm::usize, __clock: __hsm::usize) -> __hsm::Option<&mut Self::Time> {
            match (__state, __clock) { #clocks _ => __hsm::None }
        }
        fn swap_shelf(&mut self, __state: __hsm::usize) { match __state { #shelves _ => {} } }
    }
}
