//! Prints a program's expressions. Each comes out whole enough to be an operand.

use proc_macro2::{Literal, TokenStream};
use quote::ToTokens;

use super::interface::Interface;
use super::names;
use super::storage::lane_value;
use super::tokens::{ident, number, only_if, punctuation, ranges};
use super::user_code;
use crate::lower::names::{Func, Local, Receives};
use crate::lower::program::{Expr, Program};
use crate::plan::Plan;

/// All that the printing of a valid chart goes by.
#[derive(Clone, Copy)]
pub struct Printer<'a> {
    pub interface: &'a Interface<'a>,
    pub plan: &'a Plan<'a>,
    pub program: &'a Program,
    /// What a `Return` hands its value to, if anything.
    pub wrap: Wrap,
}

#[derive(Clone, Copy)]
pub enum Wrap {
    Nothing,
    Ok,
    /// It is a method's, which returns the first uncaught error in its place.
    Errors,
}

pub fn expression(printer: Printer<'_>, expr: &Expr) -> TokenStream {
    let Printer { interface, plan, .. } = printer;
    let print = |inner: &Expr| expression(printer, inner);
    let prefixed = |prefix: TokenStream, inner: &Expr| {
        let inner = print(inner);
        code!((#prefix #inner))
    };
    let suffixed = |inner: &Expr, suffix: TokenStream| {
        let inner = print(inner);
        code!(#inner #suffix)
    };
    let matches = |inner: &Expr, pattern: TokenStream| {
        let inner = print(inner);
        code!((match #inner { #pattern => true, _ => false }))
    };
    match expr {
        Expr::Bool(value) => value.to_token_stream(),
        Expr::Number(value) => number(*value).into_token_stream(),
        Expr::Text(text) => text.to_token_stream(),
        Expr::State(state) => interface.state(*state),
        Expr::Get(local) => names::local(*local).into_token_stream(),
        Expr::Code(code) => user_code::expression(interface, *code),
        Expr::Call(name, arguments) => call(printer, *name, &joined(printer, arguments, &code!(,))),
        Expr::Runtime(path, arguments) => {
            let (path, arguments) = (runtime(path), joined(printer, arguments, &code!(,)));
            code!(#path(#arguments))
        }
        Expr::Constant(path) => runtime(path),
        Expr::Lane(lane) => of_machine(&names::lane_member(*lane)),
        Expr::LaneAt(lane, position) => lane_value(interface, plan, *lane, *position),
        Expr::Shelf(state, lane) => of_machine(&names::shelf_member(*state, *lane)),
        Expr::EventClone(line) => {
            let clone = user_code::clone_event(interface, *line);
            code!(#clone(__event))
        }
        Expr::Stored(storage) => of_machine(&names::storage_member(*storage)),
        Expr::EventKind => code!(Self::__hsm_kind(__event)),
        Expr::Not(inner) => prefixed(code!(!), inner),
        Expr::All(all) => parenthesised(&joined(printer, all, &code!(&&))),
        Expr::Any(any) => parenthesised(&joined(printer, any, &code!(||))),
        Expr::Binary(left, operator, right) => {
            prefixed(suffixed(left, punctuation(operator.symbol())), right)
        }
        Expr::Among(inner, values) => matches(inner, ranges(values)),
        Expr::Is(inner, variant) => matches(inner, runtime(variant)),
        Expr::AsNumber(inner) => parenthesised(&suffixed(inner, code!(as __hsm::usize))),
        Expr::Borrow(inner) => prefixed(code!(&), inner),
        Expr::BorrowMut(inner) => prefixed(code!(&mut), inner),
        Expr::Deref(inner) => prefixed(code!(*), inner),
        Expr::Member(inner, "0") => suffixed(inner, code!(.0)),
        Expr::Member(inner, name) => {
            let name = ident(name);
            suffixed(inner, code!(.#name))
        }
        Expr::Index(array, at) => suffixed(array, bracketed(&print(at))),
        Expr::Tuple(items) if items.len() == 1 => print(&items[0]),
        Expr::Tuple(items) => parenthesised(&joined(printer, items, &code!(,))),
        Expr::Array(items) => bracketed(&joined(printer, items, &code!(,))),
        Expr::Numbers(values) => numbers(values),
        Expr::Rows(rows) => {
            let mut list = TokenStream::new();
            for &row in rows {
                let row = Literal::u64_unsuffixed(row);
                list.extend(code!(#row,));
            }
            bracketed(&list)
        }
        Expr::Falses(count) => code!([false; #count]),
        Expr::Zeros(count) => code!([0; #count]),
    }
}

fn joined(printer: Printer<'_>, items: &[Expr], separator: &TokenStream) -> TokenStream {
    let mut all = TokenStream::new();
    for (index, item) in items.iter().enumerate() {
        if index > 0 {
            separator.to_tokens(&mut all);
        }
        all.extend(expression(printer, item));
    }
    all
}

fn parenthesised(inner: &TokenStream) -> TokenStream {
    code!((#inner))
}

fn bracketed(inner: &TokenStream) -> TokenStream {
    code!([#inner])
}

fn of_machine(member: &proc_macro2::Ident) -> TokenStream {
    code!(__machine.#member)
}

/// A path into `hsm::__private`.
fn runtime(mut path: &str) -> TokenStream {
    let mut tokens = code!(__hsm);
    while !path.is_empty() {
        let end = path.find(':').unwrap_or(path.len());
        let name = ident(&path[..end]);
        tokens.extend(code!(::#name));
        path = path.get(end + 2..).unwrap_or("");
    }
    tokens
}

/// The locals that a function receives before its own, but for the machine and the context.
pub fn shared(program: &Program, name: Func) -> &[Local] {
    if name.receives() == Receives::Everything { &program.shared } else { &[] }
}

pub fn takes_context(interface: &Interface<'_>, name: Func) -> bool {
    interface.context.is_some()
        && matches!(name.receives(), Receives::MachineAndContext | Receives::Everything)
}

pub fn awaits(printer: Printer<'_>, name: Func) -> bool {
    let chart = printer.plan.chart;
    chart.settings.is_async && printer.program.awaiting.has(&name.name(chart))
}

pub fn call(printer: Printer<'_>, name: Func, arguments: &TokenStream) -> TokenStream {
    let function = match name {
        Func::Method(method) => ident(method.name()),
        _ => names::function(printer.plan.chart, name),
    };
    let mut first = only_if(takes_context(printer.interface, name), code!(__context,));
    for &local in shared(printer.program, name) {
        let local = names::local(local);
        first.extend(code!(#local,));
    }
    let wait = only_if(awaits(printer, name), code!(.await));
    code!(Self::#function(__machine, #first #arguments) #wait)
}

/// rustc checks a byte string at no cost.
fn numbers(values: &[usize]) -> TokenStream {
    let (mut bytes, mut list, mut largest) = (Vec::new(), TokenStream::new(), 0);
    for &value in values {
        bytes.push(value as u8);
        largest = value.max(largest);
    }
    if largest <= usize::from(u8::MAX) {
        return Literal::byte_string(&bytes).into_token_stream();
    }
    for &value in values {
        let value = number(value);
        list.extend(code!(#value,));
    }
    let (ty, length) =
        (ident(if largest <= usize::from(u16::MAX) { "u16" } else { "u32" }), values.len());
    code!(({ const __TABLE: &[__hsm::#ty; #length] = &[#list]; __TABLE }))
}
