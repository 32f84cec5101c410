//! The traits through which generic code reaches a machine.

use proc_macro2::TokenStream;

use super::interface::{Bodies, Body, Interface};
use super::methods::param;
use super::tokens::only_if;

/// The hidden items of two of the traits.
#[derive(Default)]
pub struct LoopItems {
    pub drive: TokenStream,
    pub handle: TokenStream,
}

/// `positions` counts those of the first lane.
pub fn trait_impls(
    interface: &Interface<'_>,
    bodies: Bodies<'_>,
    positions: usize,
    loops: &LoopItems,
) -> TokenStream {
    let Interface { krate, time, .. } = interface;
    let (context, event) = (param(interface, "context"), param(interface, "event"));
    let (dt, state) = (param(interface, "dt"), param(interface, "state"));
    let (cx, pass_context) = (
        interface.context.clone().unwrap_or(code!(())),
        only_if(interface.context.is_some(), code!(#context,)),
    );
    let (machine, drive) = (
        interface.impl_header(&code!(#krate::Machine for)),
        interface.impl_header(&code!(#krate::Drive<#cx> for)),
    );
    let (position, LoopItems { drive: for_crowd, handle: for_slices }) =
        (bodies(Body::Position), loops);
    let mut all = code! {
        #machine {
            type State = __Module::State;
            type Time = #time;
            const CHART: &'static #krate::Chart = Self::CHART;

            #[inline] fn is_in(&self, #state: __State) -> __hsm::bool { Self::is_in(self, #state) }
            #[inline] fn is_done(&self) -> __hsm::bool { Self::is_done(self) }
            #[inline] fn is_running(&self) -> __hsm::bool { Self::is_running(self) }
            #[inline] fn leaf(&self) -> __hsm::Option<__State> { Self::leaf(self) }
            #[inline] fn active(&self) -> #krate::Active<__State> { Self::active(self) }
            #[inline] fn path(&self) -> #krate::Path<__State> { Self::path(self) }
            #[inline] fn next_timer(&self) -> __hsm::Option<#time> { Self::next_timer(self) }

            type __Masks = [__hsm::u64; #positions];
            const __NO_MASKS: Self::__Masks = [0; #positions];
            #[inline(always)] fn __position(&self) -> __hsm::usize { #position }
        }
    };
    if !interface.chart.has_drive() {
        return all;
    }
    all.extend(code! {
        #drive {
            #[inline] fn start(&mut self, #context: &mut #cx) { Self::start(self, #pass_context) }
            #[inline] fn stop(&mut self, #context: &mut #cx) { Self::stop(self, #pass_context) }
            #[inline]
            fn update(&mut self, #context: &mut #cx, #dt: #time) -> __hsm::bool { Self::update(self, #pass_context #dt) }
            #[inline]
            fn force(&mut self, #context: &mut #cx, #state: __State) -> __hsm::Result<(), #krate::ForceError> {
                Self::force(self, #pass_context #state)
            }

            #for_crowd
        }
    });
    if let (Some(ty), false) = (&interface.event, interface.chart.settings.is_event_mut) {
        let handle = interface.impl_header(&code!(#krate::Handle<#cx, #ty> for));
        all.extend(code!(#handle {
            #[inline]
            fn handle(&mut self, #context: &mut #cx, #event: &#ty) -> #krate::Outcome { Self::handle(self, #pass_context #event) }

            #for_slices
        }));
    }
    all
}
