//! The names and types that users see. They need no plan, so a faulty chart has them too.

use hsm_chart::model::{Chart, Field, FieldId, Lost, ROOT, StateId, Type, Words, usable_as_module};
use hsm_chart::syntax::user_code::UserCode;
use hsm_chart::tokens::{is_op, is_word, list, see_through, stream};
use proc_macro2::{Ident, TokenStream, TokenTree};
use quote::{ToTokens, TokenStreamExt};

use super::imports::{goes_through_trait, imports};
use super::names;
use super::tokens::{hygienic_at, ident, ident_at, located_at, only_if, rewritten, written};
use crate::lower::names::Method;

pub struct Interface<'a> {
    pub chart: &'a Chart,
    pub user_code: &'a UserCode,
    pub krate: TokenStream,
    pub machine: Ident,
    pub machine_type: TokenStream,
    pub impl_generics: TokenStream,
    pub type_generics: TokenStream,
    pub where_clause: TokenStream,
    /// The names of the type and const parameters.
    pub generic_names: Vec<String>,
    /// Uses the generics, which the data may not, without claiming to own them. Empty without any.
    pub marker: TokenStream,
    pub module: Ident,
    /// Each state's name as a hygienic identifier, unique even in a faulty chart.
    pub variants: Vec<Ident>,
    pub context: Option<TokenStream>,
    pub event: Option<TokenStream>,
    /// `&` or `&mut`, as calls take the event.
    pub event_borrow: TokenStream,
    pub error: Option<TokenStream>,
    pub time: TokenStream,
    /// The same type, as the signatures of public methods spell it.
    pub shown_time: TokenStream,
    pub is_for_editor: bool,
}

/// What stands between the braces of a public function. A faulty chart has none of these.
#[derive(Clone, Copy)]
pub enum Body {
    New,
    Method(Method),
    IsIn,
    Leaf,
    Active,
    Path,
    Tree,
    Accessor(FieldId),
    /// Of the first lane.
    Position,
    Clone,
    Debug,
    Eq,
    Hash,
    Serialize,
    Deserialize,
}

pub type Bodies<'b> = &'b dyn Fn(Body) -> TokenStream;

impl<'a> Interface<'a> {
    pub fn new(chart: &'a Chart, user_code: &'a UserCode) -> Self {
        let (root, generics) = (&chart[ROOT].name, &user_code.generics);
        let (impl_generics, type_generics, where_clause) = generics.split_for_impl();
        let own_name = ident_at(&root.text, hygienic_at(root.at.first));
        let mut interface = Self {
            chart,
            user_code,
            krate: crate_path(user_code),
            machine: written(root),
            machine_type: code!(#own_name #type_generics),
            impl_generics: impl_generics.to_token_stream(),
            type_generics: type_generics.to_token_stream(),
            where_clause: where_clause.to_token_stream(),
            generic_names: Vec::new(),
            marker: TokenStream::new(),
            module: module_name(chart),
            variants: variant_names(chart),
            context: None,
            event: None,
            event_borrow: if chart.settings.is_event_mut { code!(&mut) } else { code!(&) },
            error: None,
            time: code!(::core::primitive::f32),
            shown_time: code!(::core::primitive::f32),
            is_for_editor: false,
        };
        interface.read_generics();
        interface.read_settings();
        interface
    }

    /// To rename a token that has the place of a name and our hygiene, rust-analyzer overwrites the macro's call.
    pub fn for_editor(chart: &'a Chart, user_code: &'a UserCode) -> Self {
        let mut interface = Self { is_for_editor: true, ..Self::new(chart, user_code) };
        let Self { machine, type_generics, .. } = &interface;
        interface.machine_type = code!(#machine #type_generics);
        interface.assume_lost_settings();
        interface
    }

    fn read_generics(&mut self) {
        let mut used = TokenStream::new();
        for param in &self.user_code.generics.params {
            match param {
                syn::GenericParam::Lifetime(syn::LifetimeParam { lifetime, .. }) => {
                    used.extend(code!(&#lifetime (),));
                }
                syn::GenericParam::Type(syn::TypeParam { ident, .. }) => {
                    used.extend(code!(*const #ident,));
                    self.generic_names.push(ident.to_string());
                }
                syn::GenericParam::Const(param) => self.generic_names.push(param.ident.to_string()),
            }
        }
        self.marker =
            only_if(!used.is_empty(), code!(::core::marker::PhantomData<fn() -> (#used)>));
    }

    fn read_settings(&mut self) {
        let settings = &self.chart.settings;
        if let Some(context) = &settings.context {
            self.context = Some(self.borrowed_type(&context.ty));
        }
        if let Some(event) = &settings.event {
            self.event = Some(self.borrowed_type(event));
        }
        if let Some(error) = &settings.error {
            self.error = Some(if error.can_be_stored { self.ty(error) } else { code!(__Faulty) });
        }
        let Some(time) = &settings.time else { return };
        let (ty, krate) = (self.ty(time), &self.krate);
        // `Duration` alone means the standard one, imported or not.
        self.shown_time = match time.text.as_str() {
            "Duration" => code!(::core::time::Duration),
            _ if !time.may_be_time => code!(__Faulty),
            _ => ty.clone(),
        };
        let is_judged = time.is_unknown()
            || time.text == "Duration"
            || time.primitive_size.is_some()
            || !time.may_be_time;
        let is_generic =
            self.is_generic(&time.words) || self.user_code.generics.lifetimes().next().is_some();
        // Only rustc can judge an alias. Named in this way, a wrong one gives one error, not one for each use.
        self.time = if is_judged || is_generic {
            self.shown_time.clone()
        } else {
            code!(<[#ty; #krate::__private::require_time::<#ty>()] as ::core::iter::IntoIterator>::Item)
        };
    }

    /// Lets what a lost line may have set be anything.
    pub fn assume_lost_settings(&mut self) {
        let (chart, faulty) = (self.chart, code!(__Faulty));
        let is_lost = chart.lost >= Lost::Declaration;
        let uses_events = chart.lines.iter().any(|line| line.event_pattern().is_some())
            || chart.first_raising_block().is_some()
            || chart.settings.traces.iter().any(|trace| trace.event.is_some());
        if uses_events || is_lost {
            self.event.get_or_insert(faulty.clone());
        }
        if is_lost {
            self.context.get_or_insert(faulty.clone());
            if chart.settings.time.is_none() {
                (self.time, self.shown_time) = (faulty.clone(), faulty);
            }
        }
    }

    /// Whether any of the words is a type or const parameter.
    pub fn is_generic(&self, words: &Words) -> bool {
        self.generic_names.iter().any(|name| words.has(name))
    }

    pub fn state(&self, state: StateId) -> TokenStream {
        let variant = &self.variants[state];
        code!(__State::#variant)
    }

    /// The type as it can be named anywhere.
    pub fn ty(&self, ty: &Type) -> TokenStream {
        if !goes_through_trait(self.chart, ty) {
            return self.written_type(ty);
        }
        let (carrier, name, index) = (self.carrier(ty), names::types_trait(self.chart), ty.id.0);
        located_at(code!(<#carrier as #name<#index>>::Type), ty.at.first)
    }

    /// The type that implements the trait of `imports` for this one.
    fn carrier(&self, ty: &Type) -> TokenStream {
        if self.needs_generics(ty) { self.machine_type.clone() } else { code!(()) }
    }

    fn needs_generics(&self, ty: &Type) -> bool {
        self.is_generic(&ty.words)
            || ty.words.has("Self")
            || ty.text.replace("'static", "").contains('\'')
    }

    /// That trait, with an `impl` for each type that goes through it.
    pub fn part_types(&self) -> TokenStream {
        let (name, mut impls) = (names::types_trait(self.chart), TokenStream::new());
        for Field { ty, origin, .. } in &self.chart.fields {
            if goes_through_trait(self.chart, ty) {
                let (imports, written, index) =
                    (imports(self.user_code, *origin), self.written_type(ty), ty.id.0);
                let of_trait = code!(#name<#index> for);
                let header = if self.needs_generics(ty) {
                    self.impl_header(&of_trait)
                } else {
                    code!(impl #of_trait ())
                };
                impls.extend(code!(const _: () = { #imports #header { type Type = #written; } };));
            }
        }
        only_if(
            !impls.is_empty(),
            code!(trait #name<const N: ::core::primitive::usize> { type Type; } #impls),
        )
    }

    /// The type as it can be named where the `use` lines of its part apply.
    pub fn written_type(&self, ty: &Type) -> TokenStream {
        let tokens = stream(&self.user_code.types[ty.id]);
        match ty {
            _ if ty.is_timer => {
                let Self { krate, shown_time, .. } = self;
                code!(#krate::StateTimer<#shown_time>)
            }
            _ if ty.is_unknown() => code!(__Faulty),
            _ if ty.words.has("Self") => self.without_self(tokens),
            _ => tokens,
        }
    }

    pub fn field_type(&self, field: FieldId) -> TokenStream {
        let ty = &self.chart[field].ty;
        if ty.can_be_stored { self.ty(ty) } else { code!(__Faulty) }
    }

    /// Names the machine where it says `Self`, for code that is also written outside the machine's `impl`.
    pub fn without_self(&self, tokens: TokenStream) -> TokenStream {
        rewritten(tokens, &|token, output| match &token {
            TokenTree::Ident(word) if word == "Self" => {
                let (name, generics) =
                    (ident_at(&self.chart[ROOT].name.text, word.span()), &self.type_generics);
                output.extend(if generics.is_empty() {
                    code!(#name)
                } else {
                    code!(#name::#generics)
                });
            }
            _ => output.append(token),
        })
    }

    /// The type as it stands after `&`, the same in a method as in the header of an `impl`.
    fn borrowed_type(&self, ty: &Type) -> TokenStream {
        let tokens = see_through(&list(self.ty(ty)));
        if !is_word(&tokens, "dyn") {
            return self.ty(ty);
        }
        let has_lifetime =
            (1..tokens.len()).any(|at| is_op(&tokens[at - 1..], "+") && is_op(&tokens[at..], "'"));
        let tokens = stream(&tokens);
        if has_lifetime { code!((#tokens)) } else { code!((#tokens + '_)) }
    }

    /// `impl<..> Trait for Machine<..> where ..`, given `Trait for`, or nothing.
    pub fn impl_header(&self, of_trait: &TokenStream) -> TokenStream {
        let Self { impl_generics, machine_type, where_clause, .. } = self;
        code!(impl #impl_generics #of_trait #machine_type #where_clause)
    }

    pub fn interrupted(&self) -> TokenStream {
        let name = &self.chart[ROOT].name.text;
        code!(__hsm::interrupted(#name))
    }
}

pub fn crate_path(user_code: &UserCode) -> TokenStream {
    user_code.crate_path.clone().unwrap_or(code!(::hsm))
}

fn module_name(chart: &Chart) -> Ident {
    let (machine, default) = (&chart[ROOT].name, chart.default_module());
    match &chart.settings.module {
        Some(module) if module.text != machine.text => written(module),
        None if usable_as_module(&default, &machine.text) => Ident::new(&default, machine.at.first),
        _ => ident(&format!("__{default}_states")),
    }
}

fn variant_names(chart: &Chart) -> Vec<Ident> {
    let mut variants = Vec::new();
    for state in &chart.states {
        let name = state.name.text.as_str();
        let is_free = name != "ALL" && chart.find(name) == Some(state.id);
        variants.push(if is_free {
            ident(name)
        } else {
            ident(&format!("{name}__{}", state.id.0))
        });
    }
    variants
}
