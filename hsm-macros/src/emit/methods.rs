//! The machine's inherent methods.

use std::collections::HashMap;

use hsm_chart::model::{Field, ROOT};
use proc_macro2::{Ident, Span, TokenStream};

use super::attrs::docs_or;
use super::imports::{goes_through_trait, imports};
use super::interface::{Bodies, Body, Interface};
use super::tokens::{hygienic_at, ident, only_if};
use crate::lower::names::Method;

/// A chart with more states and lines is compiled once, and not again in each crate that calls it.
const MAX_INLINED_ITEMS: usize = 400;

/// The name for a parameter that shows in the machine's documentation, and so has no underscores if it
/// can. See `param_imports`.
pub fn param(interface: &Interface<'_>, name: &str) -> Ident {
    let (chart, settings) = (interface.chart, &interface.chart.settings);
    let mut is_used = chart.fields.iter().any(|field| field.ty.words.has(name));
    for ty in [
        settings.context.as_ref().map(|context| &context.ty),
        settings.event.as_ref(),
        settings.time.as_ref(),
        settings.error.as_ref(),
    ] {
        is_used |= matches!(ty, Some(ty) if ty.words.has(name));
    }
    is_used |= matches!(&settings.queue, Some(queue) if queue.room.words.has(name));
    let Interface { impl_generics, where_clause, .. } = interface;
    is_used |= format!("{impl_generics} {where_clause}").contains(name);
    if is_used { ident(&format!("__param_{name}")) } else { ident(name) }
}

/// A parameter cannot have the name of a constant in scope. These imports hide any such from the `impl`s
/// that have plain names, in which only types are the user's.
pub fn param_imports(interface: &Interface<'_>) -> TokenStream {
    let mut names = Vec::new();
    for name in ["context", "event", "dt", "state"] {
        names.push(param(interface, name));
    }
    if !interface.chart.tags.is_empty() {
        names.push(param(interface, "tag"));
    }
    let fixed = names.len();
    for field in interface.chart.params(ROOT) {
        let name = root_param(interface, field);
        if !names[..fixed].contains(&name) {
            names.push(name);
        }
    }
    let mut imports = TokenStream::new();
    for name in &names {
        imports.extend(code!(use __hsm::bindable as #name;));
    }
    imports
}

/// Its name in `new`, which is unique even in a faulty chart.
pub fn root_param(interface: &Interface<'_>, field: &Field) -> Ident {
    let is_first = interface.chart.fields_named(field.origin, &field.name.text)[0] == field.id;
    if is_first {
        param(interface, &field.name.text)
    } else {
        ident(&format!("__param{}", field.id.0))
    }
}

pub fn methods(interface: &Interface<'_>, bodies: Bodies<'_>) -> TokenStream {
    let (krate, mut params) = (&interface.krate, TokenStream::new());
    for field in interface.chart.params(ROOT) {
        let (name, ty) = (root_param(interface, field), interface.field_type(field.id));
        params.extend(code!(#name: #ty,));
    }
    let (header, new) = (inherent_header(interface), bodies(Body::New));
    let (driving, inspecting) = (driving(interface, bodies), inspecting(interface, bodies));
    let ((accessors, more_accessors), default) =
        (accessors(interface, bodies), interface.impl_header(&code!(::core::default::Default for)));
    let default = only_if(
        params.is_empty(),
        code!(#default { #[inline] fn default() -> Self { Self::new() } }),
    );
    code! {
        #header {
            /// The states and lines of this machine, for diagrams and tools.
            pub const CHART: &'static #krate::Chart = <__State as __hsm::Shape>::__CHART;

            /// A machine that has not started.
            #[inline]
            #[must_use]
            pub const fn new(#params) -> Self { #new }

            #driving #inspecting #accessors
        }
        #more_accessors
        #default
    }
}

fn inherent_header(interface: &Interface<'_>) -> TokenStream {
    let header = interface.impl_header(&TokenStream::new());
    code!(#[allow(dead_code, private_interfaces, unreachable_pub)] #header)
}

fn driving(interface: &Interface<'_>, bodies: Bodies<'_>) -> TokenStream {
    let Interface { krate, shown_time, chart, event_borrow, .. } = interface;
    let inline =
        only_if(chart.states.len() + chart.lines.len() <= MAX_INLINED_ITEMS, code!(#[inline]));
    let mut context = TokenStream::new();
    if let Some(ty) = &interface.context {
        let name = param(interface, "context");
        context = code!(#name: &mut #ty,);
    }
    let method = |doc: &str, method: Method, params: TokenStream, returns: TokenStream| {
        let (name, body) = (ident(method.name()), bodies(Body::Method(method)));
        let is_async = only_if(chart.settings.is_async, code!(async));
        let (mut doc, mut returns) = (doc.to_owned(), returns);
        if let Some(error) = &interface.error {
            let heading = if doc.contains("# Errors") { "" } else { "\n\n# Errors" };
            doc = format!(
                "{doc}{heading}\n\nThe first error of the chart's code that no `catch` line has taken. The call has run to its end all the same."
            );
            let value = if returns.is_empty() { code!(()) } else { returns };
            returns = code!(__hsm::Result<#value, #error>);
        }
        let arrow = only_if(!returns.is_empty(), code!(->));
        code!(#[doc = #doc] #inline pub #is_async fn #name(&mut self, #context #params) #arrow #returns { #body })
    };
    let (event, dt, state) =
        (param(interface, "event"), param(interface, "dt"), param(interface, "state"));

    let mut all = method(
        "Enters the root, unless the machine is running or over.",
        Method::Start,
        code!(),
        code!(),
    );
    if let Some(ty) = &interface.event {
        let must_use = code!(#[must_use = "if the outcome is `Full`, the event was not kept"]);
        all.extend(only_if(chart.first_defer().is_some() && chart.has_drive(), must_use));
        let doc = "Delivers an event, and returns what became of it. A new machine starts first.";
        all.extend(method(
            doc,
            Method::Handle,
            code!(#event: #event_borrow #ty),
            code!(#krate::Outcome),
        ));
    }
    let doc = "Lets `dt` pass: runs `update` blocks and `when` lines, then fires timers. Returns whether any \
               transition was taken. A new machine starts first.";
    all.extend(method(doc, Method::Update, code!(#dt: #shown_time), code!(__hsm::bool)));
    let doc = "Makes a transition to `state`. A new machine starts first.\n\n# Errors\n\nIf the machine is over or \
               stopped, if `state` is the root, or if `state` or an inactive state above it has parameters.";
    all.extend(method(
        doc,
        Method::Force,
        code!(#state: __Module::State),
        code!(__hsm::Result<(), #krate::ForceError>),
    ));
    let doc = "Exits every state, and forgets history and waiting events. Until `start`, `handle` and `update` do nothing.";
    all.extend(method(doc, Method::Stop, code!(), code!()));
    all
}

fn inspecting(interface: &Interface<'_>, bodies: Bodies<'_>) -> TokenStream {
    let Interface { krate, shown_time, .. } = interface;
    let (state, root, mut all) =
        (param(interface, "state"), &interface.variants[ROOT], TokenStream::new());
    let mut add = |doc: &str, signature: TokenStream, body: Body| {
        all.extend(reader(&code!(#[doc = #doc]), &code!(pub fn #signature), &bodies(body)))
    };
    let doc = "The time until the next timer falls due, zero if one is overdue; `None` if none ever will.";
    add(
        doc,
        code!(next_timer(&self) -> __hsm::Option<#shown_time>),
        Body::Method(Method::NextTimer),
    );
    add(
        "Whether `state` is active.",
        code!(is_in(&self, #state: __Module::State) -> __hsm::bool),
        Body::IsIn,
    );
    if !interface.chart.tags.is_empty() {
        let tag = param(interface, "tag");
        let signature = code!(has(&self, #tag: __Module::Tag) -> __hsm::bool);
        add("Whether an active state has `tag`.", signature, Body::Method(Method::Has));
    }
    if interface.chart.has_push() {
        let signature = code!(is_suspended(&self, #state: __Module::State) -> __hsm::bool);
        add(
            "Whether `state` is suspended, itself or with a state above it.",
            signature,
            Body::Method(Method::IsSuspended),
        );
    }
    if interface.chart.has_cooldown() {
        let doc = "How long the cooldown of `state` has yet to run; zero while it is active or suspended.";
        add(
            doc,
            code!(cooldown_left(&self, #state: __Module::State) -> #shown_time),
            Body::Method(Method::CooldownLeft),
        );
    }
    let doc = "Whether the machine is over: it has entered a `final` child of its root.";
    add(doc, code!(is_done(&self) -> __hsm::bool), Body::Method(Method::IsDone));
    let doc = "Whether the machine has started, and is neither stopped nor over.";
    add(doc, code!(is_running(&self) -> __hsm::bool), Body::Method(Method::IsRunning));
    add("The first active leaf.", code!(leaf(&self) -> __hsm::Option<__Module::State>), Body::Leaf);
    let doc = "All active states, root first, in written order.";
    add(doc, code!(active(&self) -> #krate::Active<__Module::State>), Body::Active);
    add(
        "The active states, for display.",
        code!(path(&self) -> #krate::Path<__Module::State>),
        Body::Path,
    );
    let doc = "The active states as nested enums, for exhaustive matching.";
    add(doc, code!(tree(&self) -> __hsm::Option<__Module::tree::#root>), Body::Tree);
    all
}

/// Returns those for the machine's main `impl`, and those that have an `impl` of their own.
fn accessors(interface: &Interface<'_>, bodies: Bodies<'_>) -> (TokenStream, TokenStream) {
    let (chart, mut taken, mut all, mut apart) =
        (interface.chart, HashMap::new(), code!(), code!());
    for field in &chart.fields {
        let Some(name) = chart.accessor(field) else { continue };
        // In a faulty chart the name may be taken.
        if chart.has_method(&name) || taken.insert(name.clone(), 0_usize).is_some() {
            continue;
        }
        let name = Ident::new(
            &name,
            if interface.is_for_editor {
                Span::mixed_site()
            } else {
                hygienic_at(field.name.at.first)
            },
        );
        let doc =
            format!("The `{}` of `{}`, while it has one.", field.name, chart[field.state].name);
        // Their callers could not use a type that is named through a private trait.
        let has_imports = goes_through_trait(chart, &field.ty);
        let ty = if has_imports {
            interface.written_type(&field.ty)
        } else {
            interface.field_type(field.id)
        };
        let vis = &interface.user_code.attrs[field.attrs.id].vis;
        let signature = code!(#vis fn #name(&self) -> __hsm::Option<&#ty>);
        let accessor = reader(
            &docs_or(interface, &field.attrs, &doc),
            &signature,
            &bodies(Body::Accessor(field.id)),
        );
        if has_imports {
            let (imports, header) =
                (imports(interface.user_code, field.origin), inherent_header(interface));
            apart.extend(code!(const _: () = { #imports #header { #accessor } };));
        } else {
            all.extend(accessor);
        }
    }
    (all, apart)
}

fn reader(docs: &TokenStream, signature: &TokenStream, body: &TokenStream) -> TokenStream {
    code!(#docs #[inline] #[must_use] #signature { #body })
}
