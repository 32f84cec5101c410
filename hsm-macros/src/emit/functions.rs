//! Prints a program's functions. They are private items of the machine's `impl`, so that the user's code
//! can say `Self`.

use proc_macro2::TokenStream;

use super::attrs::marks;
use super::expressions::{Printer, Wrap, awaits, shared, takes_context};
use super::kinds::kind_function;
use super::names;
use super::statements::{block, declared_type};
use super::tokens::only_if;
use crate::lower::names::{Func, Receives, View};
use crate::lower::program::{Function, Inlining, Returns};

pub fn private_functions(printer: Printer<'_>) -> TokenStream {
    let mut all = kind_function(printer.interface, &printer.plan.kinds);
    for function in &printer.program.functions {
        if !matches!(function.name, Func::Method(_)) {
            all.extend(private_function(printer, function));
        }
    }
    let header = printer.interface.impl_header(&TokenStream::new());
    code!(#header { #all })
}

fn private_function(printer: Printer<'_>, function: &Function) -> TokenStream {
    let (interface, context) = (printer.interface, &printer.interface.context);
    let mut inlining = match function.inlining {
        // A debug build would only get larger stack frames from it.
        Inlining::Always => code!(#[cfg_attr(not(debug_assertions), inline(always))]),
        Inlining::Offered => code!(#[inline]),
        Inlining::Never => code!(#[inline(never)]),
        // On bare metal a function with one caller takes less flash as a part of that.
        Inlining::Cold => code!(#[cold] #[cfg_attr(not(target_os = "none"), inline(never))]),
    };
    if function.is_hot {
        inlining = code!(#[cfg_attr(debug_assertions, inline(always))] #[cfg_attr(not(debug_assertions), inline)]);
    }
    let mutable = only_if(function.name.receives() != Receives::Reader, code!(mut));
    let mut params =
        only_if(takes_context(interface, function.name), code!(__context: &mut #context,));
    for locals in [shared(printer.program, function.name), &function.params] {
        for &local in locals {
            let (name, ty) = (names::local(local), declared_type(printer, local));
            params.extend(code!(mut #name: #ty,));
        }
    }
    let (name, marks) =
        (names::function(interface.chart, function.name), marks(interface, function.marks));
    let wrap = if let Returns::Attempt = function.returns { Wrap::Ok } else { Wrap::Nothing };
    let is_async = only_if(awaits(printer, function.name), code!(async));
    let (returns, body) = (
        return_type(printer, function.returns),
        block(Printer { wrap, ..printer }, &function.body),
    );
    code!(#inlining #marks #is_async fn #name(__machine: &#mutable Self, #params) -> #returns { #body })
}

fn return_type(printer: Printer<'_>, returns: Returns) -> TokenStream {
    let time = &printer.interface.time;
    match returns {
        Returns::Nothing | Returns::AsDeclared => code!(()),
        Returns::Bool => code!(__hsm::bool),
        Returns::Reply => code!(__hsm::Reply),
        Returns::Attempt => {
            let error = &printer.interface.error;
            code!(__hsm::Result<__hsm::Reply, #error>)
        }
        Returns::Outcome => code!(__hsm::Outcome),
        Returns::Entered => code!(__hsm::Entered),
        Returns::Time => time.clone(),
        Returns::Leaves | Returns::View(View::Shelf(_)) => {
            code!(<__State as __hsm::Shape>::__Leaves)
        }
        Returns::View(View::Field(field) | View::Kept(field)) => {
            let ty = printer.interface.field_type(field);
            code!(__hsm::Option<&#ty>)
        }
        Returns::Leaf | Returns::View(View::Record(_)) => code!(__hsm::Option<__State>),
        Returns::View(View::Cooldown(_)) => {
            code!(__hsm::Option<(__hsm::Exact<#time>, __hsm::Exact<#time>)>)
        }
        Returns::View(View::Age(_) | View::Count(_) | View::Buffered(_)) => {
            code!(__hsm::Option<__hsm::Exact<#time>>)
        }
        Returns::View(View::Timer(_)) => {
            code!(__hsm::Option<(__hsm::Exact<#time>, __hsm::Option<__hsm::Exact<#time>>)>)
        }
    }
}
