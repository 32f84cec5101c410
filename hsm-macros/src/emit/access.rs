//! Reaching the data in the local `__machine`: borrowing it, and moving it in and out.

use hsm_chart::model::{Field, FieldId, ROOT, StateId};
use proc_macro2::{Ident, TokenStream};

use super::imports::imports;
use super::interface::Interface;
use super::names;
use super::storage::vacant;
use super::tokens::{located_at, only_if, written};
use crate::lower::names::Local;
use crate::lower::program::{Scope, Source};
use crate::plan::{Home, Plan};

#[derive(Clone, Copy)]
pub struct Access<'a> {
    pub interface: &'a Interface<'a>,
    pub plan: &'a Plan<'a>,
    /// `__machine` is the draft of a save, which has as fields the enums in the root's variant.
    pub is_draft: bool,
}

fn value(field: &Field) -> Ident {
    names::local(Local::Value(field.id))
}

impl Access<'_> {
    /// The machine's own field for it, unless an enum holds it.
    fn place(self, field: FieldId) -> Option<TokenStream> {
        let member = match self.plan.data.home[field] {
            Home::Permanent => names::param_member(field),
            Home::Slot(slot) => names::slot_member(slot),
            Home::Enum => return None,
        };
        Some(code!(__machine.#member))
    }

    /// Goes down through the enums of `state` and its ancestors, and borrows the `wanted` fields and the
    /// `inner` enum under their names.
    fn open(
        self,
        state: StateId,
        wanted: &[FieldId],
        mut inner: Option<usize>,
        is_mut: bool,
    ) -> TokenStream {
        let (chart, mut steps) = (self.plan.chart, TokenStream::new());
        let missing = if is_mut { self.interface.interrupted() } else { code!(return __hsm::None) };
        for &holder in chart[state].path.iter().rev() {
            let is_opened = holder != ROOT || !self.is_draft;
            let (Some(own), true) = (self.plan.data.enum_of[holder], is_opened) else { continue };
            let mut fields = TokenStream::new();
            if let Some(inner) = inner.replace(own) {
                let name = names::inner_enum(inner);
                fields.extend(code!(#name,));
            }
            for &field in wanted {
                if chart[field].state == holder {
                    let name = names::field(field);
                    fields.extend(code!(#name,));
                }
            }
            let (ty, variant, own) = (
                names::data_type(chart, own),
                &self.interface.variants[holder],
                names::inner_enum(own),
            );
            steps = code!(let #ty::#variant { #fields .. } = #own else { #missing }; #steps);
        }
        let top = inner.unwrap_or(0);
        let member = if top == 0 { names::data_member() } else { names::inner_enum(top) };
        let (top, mutable) = (names::inner_enum(top), only_if(is_mut, code!(mut)));
        code!(let #top = &#mutable __machine.#member; #steps)
    }

    /// Borrows the enum that `state` is a variant of, and gives its name and its type.
    fn open_enum_of(self, state: StateId, own: usize) -> (TokenStream, Ident, Ident) {
        let opening = match self.plan.chart[state].parent {
            Some(parent) => self.open(parent, &[], Some(own), true),
            None => {
                let (top, member) = (names::inner_enum(own), names::data_member());
                code!(let #top = &mut __machine.#member;)
            }
        };
        (opening, names::inner_enum(own), names::data_type(self.plan.chart, own))
    }

    /// A recorded child's variant and the member that holds it. `local` names each parameter's value.
    fn kept_variant(
        self,
        child: StateId,
        local: fn(&Field) -> Ident,
    ) -> (TokenStream, TokenStream) {
        let (chart, mut fields) = (self.plan.chart, TokenStream::new());
        for param in chart.params(child) {
            let (name, local) = (names::field(param.id), local(param));
            fields.extend(code!(#name: #local,));
        }
        let parent = chart[child].parent.unwrap_or(ROOT);
        let (ty, variant, member) = (
            names::kept_type(chart, parent),
            &self.interface.variants[child],
            names::kept_member(parent),
        );
        (code!(#ty::#variant { #fields }), code!(__machine.#member))
    }

    /// Binds the user's names for the context and the data.
    pub fn bind(self, scope: &Scope) -> TokenStream {
        let (chart, interface) = (self.plan.chart, self.interface);
        let (mut openings, mut bindings, mut in_enums) = (code!(), code!(), Vec::new());
        if let Some(context) = &chart.origins[scope.origin].context {
            bindings.extend(binding(&written(context), &code!(&mut *__context)));
        }
        for &(id, source) in &scope.data {
            let (field, borrowed) = (&chart[id], names::field(id));
            let reference = match (source, self.place(id)) {
                (Source::Local, _) => {
                    let value = value(field);
                    code!(&mut #value)
                }
                (Source::Nowhere, _) => {
                    let ty = interface.field_type(id);
                    code!(__hsm::faulty::<&mut #ty>())
                }
                (_, Some(place)) => code!(&mut #place),
                (Source::Machine, None) => {
                    in_enums.push(id);
                    code!(#borrowed)
                }
                (Source::Record, None) => {
                    let (variant, member) =
                        self.kept_variant(field.state, |param| names::field(param.id));
                    let interrupted = interface.interrupted();
                    openings = code!(let #variant = &mut #member else { #interrupted };);
                    code!(#borrowed)
                }
            };
            bindings.extend(binding(&written(&field.name), &reference));
        }
        for &id in &scope.unused {
            let (name, ty) = (written(&chart[id].name), interface.field_type(id));
            bindings.extend(code!(#[allow(unused_variables, non_snake_case, clippy::pedantic)] let #name: &mut #ty;));
        }
        if let Some(&deepest) = in_enums.last() {
            openings.extend(self.open(chart[deepest].state, &in_enums, None, true));
        }
        let imports = imports(interface.user_code, scope.origin);
        let all = code!(#openings #bindings);
        let all = match &scope.blamed {
            Some(binding) => located_at(all, binding.first),
            None => all,
        };
        code!(#imports #all)
    }

    pub fn lend(self, field: FieldId, source: Source) -> TokenStream {
        let (state, name) = (self.plan.chart[field].state, names::field(field));
        let opening = match self.place(field) {
            Some(place) => return code!(return __hsm::Some(&#place);),
            None if source == Source::Record => {
                let (variant, member) = self.kept_variant(state, |param| names::field(param.id));
                code!(let #variant = &#member else { return __hsm::None };)
            }
            None => self.open(state, &[field], None, false),
        };
        code!(#opening return __hsm::Some(#name);)
    }

    pub fn store(self, state: StateId) -> TokenStream {
        let (chart, data, mut slots, mut fields) =
            (self.plan.chart, &self.plan.data, code!(), code!());
        for field in if state == ROOT { chart.lets(state) } else { chart.fields_of(state) } {
            let (name, value) = (names::field(field.id), value(field));
            match self.place(field.id) {
                Some(place) => slots.extend(code!(#place = #value;)),
                None => fields.extend(code!(#name: #value,)),
            }
        }
        let Some(own) = data.enum_of[state] else { return slots };
        for &inner in &data.inner_enums[state] {
            let (name, vacant) =
                (names::inner_enum(inner), vacant(self.interface, &names::data_type(chart, inner)));
            fields.extend(code!(#name: #vacant,));
        }
        let ((opening, own, ty), variant) =
            (self.open_enum_of(state, own), &self.interface.variants[state]);
        code!(#slots { #opening *#own = #ty::#variant { #fields }; })
    }

    pub fn borrow(self, field: FieldId, name: &Ident) -> TokenStream {
        if let Some(place) = self.place(field) {
            return code!(let #name = &mut #place;);
        }
        let (opening, borrowed) =
            (self.open(self.plan.chart[field].state, &[field], None, true), names::field(field));
        code!(#opening let #name = #borrowed;)
    }

    /// With a condition, keeps the parameters if that holds.
    pub fn release(self, state: StateId, keeps: Option<TokenStream>) -> TokenStream {
        let (chart, mut in_slots, mut moves_out) = (self.plan.chart, code!(), false);
        let (mut fields, mut lets, mut params) = (code!(), code!(), code!());
        for field in chart.fields_of(state) {
            let (name, handover) =
                (names::field(field.id), names::local(Local::Handover(field.id)));
            let is_moved = self.plan.features.moved.binary_search(&field.id).is_ok();
            if let Some(place) = self.place(field.id) {
                in_slots
                    .extend(only_if(is_moved, code!(__hsm::Handover::offer(#handover, #place);)));
                continue;
            }
            moves_out |= is_moved;
            fields.extend(code!(#name,));
            let step = if is_moved {
                code!(__hsm::Handover::offer(#handover, #name);)
            } else {
                code!({ let __dropped = #name; })
            };
            let steps = if field.value.is_some() { &mut lets } else { &mut params };
            *steps = code!(#step #steps);
        }
        let Some(own) = self.plan.data.enum_of[state] else { return in_slots };
        let (opening, own, ty) = self.open_enum_of(state, own);
        let vacant = vacant(self.interface, &ty);
        if let Some(keeps) = &keeps {
            let (kept, member) = self.kept_variant(state, |param| names::field(param.id));
            params = code!(if #keeps { #member = #kept; } else { #params });
        } else if !moves_out {
            return code!(#in_slots { #opening *#own = #vacant; });
        }
        let (variant, interrupted) =
            (&self.interface.variants[state], self.interface.interrupted());
        code! {
            #in_slots
            #opening
            let #ty::#variant { #fields .. } = ::core::mem::replace(#own, #vacant) else { #interrupted };
            #lets
            #params
        }
    }

    /// Moves a state's parameters from their `Value` locals into its parent's record.
    pub fn keep(self, state: StateId) -> TokenStream {
        let mut slots = code!();
        for param in self.plan.chart.params(state) {
            let Some(place) = self.place(param.id) else {
                let (variant, member) = self.kept_variant(state, value);
                return code!(#member = #variant;);
            };
            let value = value(param);
            slots.extend(code!(#place = #value;));
        }
        slots
    }

    pub fn take_kept(self, state: StateId) -> TokenStream {
        let (chart, mut slots) = (self.plan.chart, code!());
        for param in chart.params(state) {
            let Some(place) = self.place(param.id) else {
                let (variant, member) = self.kept_variant(state, value);
                let vacant = vacant(
                    self.interface,
                    &names::kept_type(chart, chart[state].parent.unwrap_or(ROOT)),
                );
                let interrupted = self.interface.interrupted();
                return code!(let #variant = ::core::mem::replace(&mut #member, #vacant) else { #interrupted };);
            };
            let value = value(param);
            slots.extend(code!(let #value = #place;));
        }
        slots
    }

    pub fn drop_kept(self, composite: StateId) -> TokenStream {
        let vacant = vacant(self.interface, &names::kept_type(self.plan.chart, composite));
        let member = names::kept_member(composite);
        code!(__machine.#member = #vacant;)
    }
}

/// Binds one of the user's names, which the user's code need not use.
fn binding(name: &Ident, value: &TokenStream) -> TokenStream {
    // For each unused variable, reported or not, rustc searches the whole crate for a similar name, which
    // makes a large crate's build quadratic. It passes over a name that starts with `_`.
    let used = only_if(!name.to_string().starts_with('_'), code!(let _ = #name;));
    code!(#[allow(non_snake_case, clippy::pedantic)] let #name = #value; #used)
}
