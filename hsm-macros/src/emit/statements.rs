//! Prints a program's statements.

use proc_macro2::TokenStream;
use quote::ToTokens;

use super::access::Access;
use super::attrs::marks;
use super::expressions::{Printer, Wrap, expression};
use super::imports::imports;
use super::interface::Interface;
use super::names;
use super::patterns::{FromFile, Printed, if_matches, pattern, subject};
use super::storage::reset;
use super::tokens::{located_at, only_if, punctuation, ranges, written};
use super::user_code::{clone_event, if_holds, queue_room, raised_event, run_block};
use crate::lower::arguments::evaluated;
use crate::lower::names::Local;
use crate::lower::program::{Label, Stmt, Storage};

pub fn block(printer: Printer<'_>, statements: &[Stmt]) -> TokenStream {
    let mut all = TokenStream::new();
    for stmt in statements {
        all.extend(statement(printer, stmt));
    }
    all
}

fn statement(printer: Printer<'_>, stmt: &Stmt) -> TokenStream {
    let Printer { interface, plan, .. } = printer;
    let access = Access { interface, plan, is_draft: false };
    let value = |expr| expression(printer, expr);
    let braced = |statements: &[Stmt]| {
        let inner = block(printer, statements);
        code!({ #inner })
    };
    let branch = |head: TokenStream, then: &[Stmt], otherwise: &[Stmt]| {
        let (is_needed, then, otherwise) = (!otherwise.is_empty(), braced(then), braced(otherwise));
        if is_needed { code!(if #head #then else #otherwise) } else { code!(if #head #then) }
    };
    match stmt {
        Stmt::Let(local, expr) => {
            let (name, ty, value) =
                (names::local(*local), declared_type(printer, *local), value(expr));
            let ty = only_if(!ty.is_empty(), code!(: #ty));
            code!(let mut #name #ty = #value;)
        }
        Stmt::Set(place, expr) => {
            let (place, value) = (value(place), value(expr));
            code!(#place = #value;)
        }
        Stmt::Combine(local, operator, expr) => {
            let (local, value) = (names::local(*local), value(expr));
            let operator = punctuation(&format!("{}=", operator.symbol()));
            code!(#local #operator #value;)
        }
        Stmt::Do(expr) => {
            let value = value(expr);
            code!(#value;)
        }
        Stmt::If(test, then, otherwise) => branch(value(test), then, otherwise),
        Stmt::IfSome(locals, option, then, otherwise) => {
            let (locals, option) = (tuple(locals, &code!(mut)), value(option));
            branch(code!(let __hsm::Some(#locals) = #option), then, otherwise)
        }
        Stmt::Switch(on, arms, otherwise) => {
            let (on, mut all, otherwise) = (value(on), TokenStream::new(), braced(otherwise));
            for arm in arms {
                let (values, body) = (ranges(&arm.values), braced(&arm.body));
                all.extend(code!(#values => #body));
            }
            code!(match #on { #all _ => #otherwise })
        }
        Stmt::Loop(body) => {
            let body = braced(body);
            code!(loop #body)
        }
        Stmt::Return(result) => {
            let result = result.as_ref().map_or(TokenStream::new(), value);
            match printer.wrap {
                Wrap::Nothing => code!(return #result;),
                Wrap::Ok => code!(return __hsm::Ok(#result);),
                Wrap::Errors => {
                    code!({ let __result = #result; return __hsm::Errors::finish(__errors, __result); })
                }
            }
        }
        Stmt::Group(body) => braced(body),
        Stmt::Labelled(label, gives, body) => {
            let (locals, label, body) =
                (tuple(gives, &code!(mut)), label_name(*label), braced(body));
            if gives.is_empty() {
                code!(#label: #body;)
            } else {
                code!(let #locals = #label: #body;)
            }
        }
        Stmt::Leave(label, gives) => {
            let (label, values) =
                (label_name(*label), only_if(!gives.is_empty(), tuple(gives, &code!())));
            code!(break #label #values;)
        }
        Stmt::Marked(attrs, body) => {
            let (attrs, body) = (marks(interface, *attrs), braced(body));
            code!(#attrs #body)
        }
        Stmt::Blamed(at, body) => located_at(block(printer, body), at.first),

        Stmt::InScope(scope, body) => {
            let (bindings, body) = (access.bind(scope), block(printer, body));
            code!({ #bindings #body })
        }
        Stmt::Imports(origin) => imports(interface.user_code, *origin),
        Stmt::Alias(name, local) => {
            let (name, local) = (written(name), names::local(*local));
            code!(let #name = #local;)
        }
        Stmt::BindIsIn(name, expr) => {
            let (local, value) = (names::is_in(&name.text, name.at.first), value(expr));
            code!(let #local = #value;)
        }
        Stmt::Run(user_block) => {
            let mut gotos = Vec::new();
            for goto in &user_block.gotos {
                gotos.push(block(printer, goto));
            }
            run_block(interface, user_block, gotos)
        }
        Stmt::IfMatches(line, is_used_later, then) => {
            let allow = only_if(*is_used_later, code!(#[allow(unused_variables)]));
            let test = if_matches(interface, &plan.chart[*line], &block(printer, then));
            code!(#allow #test)
        }
        Stmt::IfHolds(code, keyword, at, then) => {
            if_holds(interface, *code, (keyword, at), &block(printer, then))
        }
        Stmt::Carry(local, binding, hides) => {
            let (local, name) = (names::local(*local), written(&binding.name));
            // It is the `do` block that needs the `mut`, which rustc cannot see from here.
            let changed = only_if(binding.is_mut, code!(let _ = &mut #name;));
            let hide = only_if(
                *hides,
                code!(#[allow(unused_variables, clippy::all, clippy::pedantic)] let #name = ();),
            );
            code!(#changed #[allow(clippy::used_underscore_binding)] let #local = #name; #hide)
        }
        Stmt::Uncarry(local, name, is_mut) => {
            let local = located_at(names::local(*local).into_token_stream(), name.at.first);
            let name = written(name);
            if *is_mut {
                rebind(&code!(mut #name), &local, false)
            } else {
                rebind(&code!(#name), &local, true)
            }
        }
        Stmt::Rematch(line) => {
            let Printed { alias, pattern, .. } =
                pattern(interface, &plan.chart[*line], None, FromFile::Pattern);
            let again = rebind(&code!((#pattern)), &subject(interface, &plan.chart[*line]), true);
            code!(#alias #again)
        }

        Stmt::Store(state) => access.store(*state),
        Stmt::Release(state) => access.release(*state, None),
        Stmt::ReleaseOrKeep(state, keeps) => access.release(*state, Some(value(keeps))),
        Stmt::TakeKept(state) => access.take_kept(*state),
        Stmt::DropKept(composite) => access.drop_kept(*composite),
        Stmt::Lend(field, source) => access.lend(*field, *source),
        Stmt::BorrowTimer(field) => access.borrow(*field, &names::local(Local::Timer)),
        Stmt::Reset => reset(interface, plan),
        Stmt::Defer(line) => {
            let (clone, queue) =
                (clone_event(interface, *line), names::storage_member(Storage::Deferred));
            code!(__hsm::Deferred::try_push(&mut __machine.#queue, || #clone(__event));)
        }
    }
}

/// Binds a pattern a second time. If its names may be constants rustc takes it for refutable, though it
/// has matched this value before.
fn rebind(pattern: &TokenStream, value: &TokenStream, may_be_refutable: bool) -> TokenStream {
    let otherwise = only_if(may_be_refutable, code!(else { __hsm::never() }));
    code! {
        #[allow(unused_variables, unused_mut, non_snake_case, clippy::pedantic)]
        let #pattern = #value #otherwise;
    }
}

fn label_name(label: Label) -> TokenStream {
    match label {
        Label::Found => code!('found),
        Label::Arm => code!('arm),
        Label::Drops => code!('drops),
        Label::Line => code!('line),
    }
}

/// One local stands for itself.
fn tuple(locals: &[Local], prefix: &TokenStream) -> TokenStream {
    let mut all = TokenStream::new();
    for &local in locals {
        let name = names::local(local);
        if locals.len() == 1 {
            return code!(#prefix #name);
        }
        all.extend(code!(#prefix #name,));
    }
    code!((#all))
}

/// The type of a parameter, or of a local whose type is to be spelt out. Empty for other locals.
pub fn declared_type(printer: Printer<'_>, local: Local) -> TokenStream {
    let Printer { interface, plan, .. } = printer;
    let Interface { event, event_borrow, error, time, .. } = interface;
    match local {
        Local::Raised => {
            let (event, room) = (raised_event(interface), queue_room(interface));
            code!(&mut __hsm::Raised<#event, #room>)
        }
        Local::Seen => code!(__hsm::Option<&#event>),
        Local::Event => code!(#event_borrow #event),
        Local::Errors => code!(&mut __hsm::Errors<__State, #error>),
        Local::Error => code!(&#error),
        Local::Spent => {
            let count = plan.chart.lines.iter().filter(|line| line.is_catch()).count();
            code!(&mut [__hsm::bool; #count])
        }
        Local::Handover(field) => {
            let ty = interface.field_type(field);
            code!(&mut __hsm::Handover<#ty>)
        }
        Local::Late | Local::Dt | Local::Duration => time.clone(),
        Local::From | Local::To => code!(__hsm::Endpoint<__State>),
        Local::Target | Local::Source => code!(__State),
        Local::Step => code!(__hsm::Step<__State>),
        Local::Value(field) => interface.field_type(field),
        Local::Jump(line, goal) => {
            let (mut types, mut count) = (TokenStream::new(), 0);
            for &(param, _) in &evaluated(plan, &plan.chart[line].goals[goal]) {
                let (comma, ty) = (only_if(count > 0, code!(,)), interface.field_type(param));
                types.extend(code!(#comma #ty));
                count += 1;
            }
            if count == 1 { code!(__hsm::Option<#types>) } else { code!(__hsm::Option<(#types)>) }
        }
        Local::Keeper => code!(&mut __hsm::Keeper<#time>),
        Local::Open(line) => {
            let count = plan.chart[line].goals.len();
            code!([__hsm::bool; #count])
        }
        Local::Roll | Local::Count => code!(__hsm::u32),
        Local::HeldArm => code!(&mut __hsm::usize),
        Local::Position | Local::Next | Local::End | Local::Arm | Local::Until => {
            code!(__hsm::usize)
        }
        Local::ParentExits | Local::Deep | Local::Moved | Local::IsNew => code!(__hsm::bool),
        Local::TimerSearch => code!(&mut impl __hsm::TimerSearch<#time>),
        Local::Excess => {
            let count = plan.clocks.clock_count;
            code!(<#time as __hsm::Clock>::__Excess<#count>)
        }
        _ => TokenStream::new(),
    }
}
