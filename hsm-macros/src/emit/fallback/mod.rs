//! What a faulty chart still gets: its types and methods without bodies, so that the code around it adds
//! no errors, and its user code in functions that are never called, so that rustc checks it and editors
//! complete it.
//!
//! Whatever is unknown has the type `__Faulty`. The chart's first error stands inside that type, so rustc
//! fails to work it out, and then keeps silent about every use of it.

mod functions;

use hsm_chart::diagnostics::Diagnostic;
use hsm_chart::model::{Chart, Lost, ROOT};
use hsm_chart::syntax::user_code::UserCode;
use proc_macro2::TokenStream;

use super::diagnostics::{compile_errors, joined};
use super::interface::Interface;
use super::items::{Inside, items};
use super::tokens::only_if;
use super::traits::LoopItems;

/// If there is no error, `faulty_part` is the path of the part that has it.
pub fn fallback(
    chart: &Chart,
    user_code: &UserCode,
    diagnostics: &[Diagnostic],
    faulty_part: Option<&TokenStream>,
) -> TokenStream {
    let (mut interface, errors) = (Interface::new(chart, user_code), compile_errors(diagnostics));
    let [first, others @ ..] = &errors[..] else {
        let (vis, module) = (&user_code.vis, &interface.module);
        return opaque(&interface, &code!(#vis use #faulty_part as #module;));
    };
    let faulty = faulty_type(first);
    // Code outside the chart would take `State::ALL` for a state.
    let mut all = if chart.lost == Lost::Interface || chart.find("ALL").is_some() {
        opaque(&interface, &opaque_module(&interface, &faulty))
    } else {
        interface.assume_lost_settings();
        without_bodies(&interface, &faulty)
    };
    all.extend(joined(others));
    all.extend(strays(&interface));
    all
}

pub fn faulty_type(error: &TokenStream) -> TokenStream {
    code!(<[(); #error] as ::core::ops::Deref>::Target)
}

/// What else stood in the macro.
pub fn strays(interface: &Interface<'_>) -> TokenStream {
    let Interface { krate, user_code, .. } = interface;
    let mut all = user_code.stray_items.clone();
    if let Some(machines) = &user_code.stray_machines {
        all.extend(code!(#krate::hsm! { #machines }));
    }
    all
}

fn without_bodies(interface: &Interface<'_>, faulty: &TokenStream) -> TokenStream {
    let checks = if interface.chart.lost >= Lost::Declaration {
        // Lets each method take any number of arguments, since a lost line may have set the context.
        let header = interface.impl_header(&code!(::core::ops::Deref for));
        code!(#header { type Target = __Faulty; fn deref(&self) -> &__Faulty { loop {} } })
    } else {
        functions::check_functions(interface)
    };
    let marker = &interface.marker;
    let inside = Inside {
        fields: only_if(!marker.is_empty(), code!(__hsm_marker: #marker)),
        bodies: &|_| code!(loop {}),
        positions: 1,
        loops: LoopItems::default(),
        private: code!(pub type __Faulty = #faulty; #checks),
    };
    items(interface, &inside)
}

/// The machine as a type about which rustc says nothing, given such a module of its states.
fn opaque(interface: &Interface<'_>, states: &TokenStream) -> TokenStream {
    let Interface { machine, module, marker, user_code, .. } = interface;
    let (vis, generics) = (&user_code.vis, &user_code.generics);
    code! {
        #[allow(warnings)]
        #vis type #machine #generics = <(#module::State, #marker) as ::core::ops::Deref>::Target;
        #[allow(warnings)]
        #states
    }
}

fn opaque_module(interface: &Interface<'_>, faulty: &TokenStream) -> TokenStream {
    let (vis, module, mut trees) =
        (&interface.user_code.vis, &interface.module, TokenStream::new());
    for state in &interface.chart.states {
        let name = &interface.variants[state.id];
        trees.extend(only_if(
            !state.is_leaf() || state.id == ROOT,
            code!(pub type #name = super::State;),
        ));
    }
    code! {
        #vis mod #module {
            pub type State = #faulty;
            pub type Tag = State;
            pub mod tree { #trees }
        }
    }
}
