//! Puts together the items that every machine has, valid or not.

use hsm_chart::model::ROOT;
use proc_macro2::TokenStream;

use super::attrs::{derive_attribute, forwarded, machine_lints};
use super::derives::{derived_impls, is_taken_over};
use super::interface::{Bodies, Interface};
use super::methods::{methods, param_imports};
use super::names;
use super::patterns::aliases;
use super::rustdoc::machine_docs;
use super::saves::serde_impls;
use super::states::{state_impls, state_module};
use super::tags::tag_impls;
use super::tokens::only_if;
use super::traits::{LoopItems, trait_impls};

/// What the items are filled with.
pub struct Inside<'b> {
    /// Of the struct.
    pub fields: TokenStream,
    pub bodies: Bodies<'b>,
    /// How many positions the first lane has.
    pub positions: usize,
    pub loops: LoopItems,
    /// Items that the bodies use.
    pub private: TokenStream,
}

pub fn items(interface: &Interface<'_>, inside: &Inside<'_>) -> TokenStream {
    let Interface { krate, machine, module, where_clause, user_code, .. } = interface;
    let Inside { fields, bodies, positions, loops, private } = inside;
    let (vis, generics, wrapper) =
        (&user_code.vis, &user_code.generics, names::wrapper_module(interface.chart));
    let wrapper = only_if(!interface.is_for_editor, code!(#wrapper::));
    let (attrs, docs, lints) =
        (struct_attrs(interface), machine_docs(interface), machine_lints(interface));
    let (states, state_impls, event) =
        (state_module(interface), state_impls(interface), aliases(interface));
    let (imports, methods) = (param_imports(interface), methods(interface, bodies));
    let (tag_impls, part_types) = (tag_impls(interface), interface.part_types());
    let traits = trait_impls(interface, bodies, *positions, loops);
    let (derives, saves) = (derived_impls(interface, bodies), serde_impls(interface, bodies));
    code! {
        #attrs #docs
        #vis struct #machine #generics #where_clause { #fields }

        #states
        #part_types

        #lints
        const _: () = {
            use #krate::__private as __hsm;
            use #wrapper #module as __Module;
            type __State = __Module::State;
            #event

            #state_impls #tag_impls
            const _: () = { #imports #methods #traits };
            #derives #saves #private
        };
    }
}

fn struct_attrs(interface: &Interface<'_>) -> TokenStream {
    let (id, mut attrs) = (interface.chart[ROOT].attrs.id, TokenStream::new());
    for derive in &interface.user_code.attrs[id].derives {
        if !is_taken_over(derive) {
            attrs.extend(derive_attribute(derive));
        }
    }
    attrs.extend(forwarded(interface, id, |_| true));
    attrs
}
