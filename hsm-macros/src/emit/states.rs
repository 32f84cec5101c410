//! The machine's module, and its `State` enum.

use hsm_chart::model::{Kind, OWN_TEXT, ROOT, State};
use proc_macro2::{Span, TokenStream};

use super::attrs::{docs_or, forwarded, machine_lints, state_derives};
use super::chart_data::chart_data;
use super::interface::Interface;
use super::named::{name_method, shown_by_name};
use super::names;
use super::tags::tag_enum;
use super::tokens::{hygienic_at, number, only_if};
use super::tree::tree_module;

/// Generated code reaches the module through a private one round it. So if another module has its name,
/// that is one error, and nothing follows from it.
pub fn state_module(interface: &Interface<'_>) -> TokenStream {
    let (chart, module, vis) = (interface.chart, &interface.module, &interface.user_code.vis);
    let (mut variants, mut all, mut texts, mut parents) = (code!(), code!(), code!(), code!());
    for state in &chart.states {
        let (variant, text) = (&interface.variants[state.id], &state.name.text);
        let attrs = match chart.parent(state.id) {
            None => code!(#[doc = "The root."]),
            Some(parent) => {
                let docs =
                    docs_or(interface, &state.attrs, &format!("A child of `{}`.", parent.name));
                let others = forwarded(interface, state.attrs.id, |attr| attr.name != "doc");
                code!(#docs #others)
            }
        };
        // With the user's span, so that an editor finds its declaration.
        let (mut declared, parent) = (variant.clone(), number(state.parent.unwrap_or(ROOT).0));
        if !interface.is_for_editor || is_spelt_out(state) {
            declared.set_span(state.name.at.first);
        }
        variants.extend(code!(#attrs #declared,));
        all.extend(code!(Self::#variant,));
        texts.extend(code!(#text,));
        parents.extend(code!(#parent,));
    }
    let (doc, tree) = (format!("The states of `{}`.", chart[ROOT].name), tree_module(interface));
    let (lints, wrapper) = (machine_lints(interface), names::wrapper_module(chart));
    let name_method = name_method(&texts);
    let (derives, tags) = (state_derives(interface), tag_enum(interface));
    let contents = code! {
        /// Every state of the machine, root first, in written order.
        #derives
        pub enum State { #variants }

        impl State {
            /// Every state, root first, in written order.
            pub const ALL: &'static [Self] = &[#all];

            /// The name that the chart gives this state.
            #name_method

            /// The state that holds this one; `None` for the root.
            #[inline]
            #[must_use]
            pub const fn parent(self) -> ::core::option::Option<Self> {
                const PARENTS: &[u16] = &[#parents];
                match self as usize {
                    0 => ::core::option::Option::None,
                    index => ::core::option::Option::Some(Self::ALL[PARENTS[index] as usize]),
                }
            }
        }

        #tags #tree
    };
    if interface.is_for_editor {
        return code!(#[doc = #doc] #[allow(warnings)] #vis mod #module { #contents });
    }
    // With these spans rustc points at the name, offers no edit to it, and does not call the import unused.
    let (mut outer, mut inner, mut shown) = (wrapper.clone(), module.clone(), module.clone());
    outer.set_span(hygienic_at(module.span()));
    shown.set_span(outer.span());
    inner.set_span(Span::call_site());
    code! {
        #[allow(unreachable_pub)]
        #vis use #outer::#inner as #shown;

        #lints
        #[allow(dead_code, non_camel_case_types, unreachable_pub, clippy::all, clippy::pedantic)]
        mod #wrapper {
            #[doc = #doc]
            pub mod #module { #contents }
        }
    }
}

/// Whether the chart's own text declares it by this name. The root's name is that of the machine's struct.
fn is_spelt_out(state: &State) -> bool {
    state.id != ROOT && state.origin == OWN_TEXT && state.name.at.in_file.is_none()
}

pub fn state_impls(interface: &Interface<'_>) -> TokenStream {
    let (chart, krate) = (interface.chart, &interface.krate);
    let (width, data) = (chart.most_active_leaves(ROOT), chart_data(interface));
    let (state_bytes, line_bytes) = (chart.states.len().div_ceil(8), chart.lines.len().div_ceil(8));
    let (mut lasts, mut parallels) = (code!(), code!());
    for state in &chart.states {
        let (id, last) = (number(state.id.0), number(state.last.0));
        lasts.extend(code!(#last,));
        parallels.extend(only_if(state.kind == Kind::Parallel, code!(#id,)));
    }
    let shown = shown_by_name(&code!(__State));
    code! {
        impl __hsm::Shape for __State {
            type __Leaves = [__hsm::Option<Self>; #width];
            const __NO_LEAVES: Self::__Leaves = [__hsm::None; #width];
            const __LAST: &'static [__hsm::u16] = &[#lasts];
            const __PARALLEL: &'static [__hsm::u16] = &[#parallels];
            const __CHART: &'static #krate::Chart = &#data;

            #[inline(always)] fn __index(__state: Self) -> __hsm::u16 { __state as __hsm::u16 }
        }

        impl __hsm::Charted for __State {
            type __StateBits = [__hsm::u8; #state_bytes];
            type __LineBits = [__hsm::u8; #line_bytes];
        }

        impl #krate::StateId for __State {
            const ALL: &'static [Self] = Self::ALL;

            #[inline] fn name(self) -> &'static __hsm::str { Self::name(self) }
            #[inline] fn parent(self) -> __hsm::Option<Self> { Self::parent(self) }
        }

        #shown

        impl ::core::str::FromStr for __State {
            type Err = #krate::ParseStateError;

            #[inline]
            fn from_str(__name: &__hsm::str) -> __hsm::Result<Self, #krate::ParseStateError> { __hsm::parse_state(__name) }
        }
    }
}
