//! The bodies of a valid machine's public functions.

use hsm_chart::model::ROOT;
use proc_macro2::TokenStream;

use super::contents::{debug_body, eq_body, hash_body};
use super::derives::clone_body;
use super::expressions::{Printer, Wrap, call, takes_context};
use super::interface::Body;
use super::methods::{param, root_param};
use super::names;
use super::saves::{deserialize_body, serialize_body};
use super::statements::block;
use super::storage::{empty_values, members};
use super::tokens::only_if;
use super::tree::tree_value;
use crate::lower::names::{Func, Local, Method, View};
use crate::lower::program::Function;

pub fn body(printer: Printer<'_>, body: Body) -> TokenStream {
    let Printer { interface, plan, .. } = printer;
    let leaves = || call(printer, Func::Leaves, &TokenStream::new());
    let with_leaves = |function: TokenStream| {
        let leaves = leaves();
        code!(#function(#leaves))
    };
    let body = match body {
        Body::New => return new_body(printer),
        Body::Deserialize => return deserialize_body(interface, plan),
        Body::Serialize => return serialize_body(interface),
        Body::Method(method) => method_body(printer, method),
        Body::IsIn => {
            let (leaves, state) = (leaves(), param(interface, "state"));
            code!(__hsm::any_inside::<__State>(&#leaves, #state))
        }
        Body::Leaf => {
            let leaves = leaves();
            code!(#leaves[0])
        }
        Body::Active => with_leaves(code!(__hsm::active)),
        Body::Path => with_leaves(code!(__hsm::path)),
        Body::Tree => {
            let tree = tree_value(interface, &plan.lanes, &plan.chart[ROOT]);
            code!(__hsm::Some(#tree))
        }
        Body::Accessor(field) => call(printer, Func::View(View::Field(field)), &TokenStream::new()),
        Body::Position => {
            let lane = names::lane_member(0);
            code!(__machine.#lane as __hsm::usize)
        }
        Body::Clone => clone_body(interface, plan),
        Body::Debug => debug_body(plan),
        Body::Eq => eq_body(plan),
        Body::Hash => hash_body(plan),
    };
    code!(let __machine = self; #body)
}

fn new_body(printer: Printer<'_>) -> TokenStream {
    let mut values = empty_values(&members(printer.interface, printer.plan));
    for field in printer.plan.chart.params(ROOT) {
        let (member, value) = (names::param_member(field.id), root_param(printer.interface, field));
        values.extend(code!(#member: #value,));
    }
    code!(Self { #values })
}

pub fn find<'p>(printer: Printer<'p>, method: Method) -> Option<&'p Function> {
    printer.program.functions.iter().find(|function| function.name == Func::Method(method))
}

/// The method's parameters have plain names, and the program has its own for them.
fn method_body(printer: Printer<'_>, method: Method) -> TokenStream {
    let Some(function) = find(printer, method) else { return TokenStream::new() };
    let context = param(printer.interface, "context");
    let mut renames =
        only_if(takes_context(printer.interface, function.name), code!(let __context = #context;));
    for &local in &function.params {
        let shown = if local == Local::Target { "state".to_owned() } else { local.name() };
        let (local, shown) = (names::local(local), param(printer.interface, &shown));
        renames.extend(code!(let #local = #shown;));
    }
    let can_fail = method.drives() && printer.interface.error.is_some();
    let body = block(
        Printer { wrap: if can_fail { Wrap::Errors } else { Wrap::Nothing }, ..printer },
        &function.body,
    );
    let runs_to_end = can_fail && matches!(method, Method::Start | Method::Stop);
    let end = only_if(runs_to_end, code!(__hsm::Errors::finish(__errors, ())));
    code!(#renames #body #end)
}
