//! Has rustc show diagnostics, which a macro on stable Rust cannot do itself.

use hsm_chart::diagnostics::{Diagnostic, Location, Severity};
use proc_macro2::{Ident, Literal, TokenStream};
use quote::quote_spanned;

use super::attrs::root_lints;
use super::interface::Interface;
use super::tokens::{hygienic_at, ident};

/// rustc takes minutes to print a flood of errors.
const MAX_SHOWN: usize = 500;

/// A `compile_error!` for each error, and for each note of one.
pub fn compile_errors(diagnostics: &[Diagnostic]) -> Vec<TokenStream> {
    let (mut errors, mut calls) = (Vec::new(), Vec::new());
    for diagnostic in diagnostics {
        if diagnostic.severity == Severity::Error {
            errors.push(diagnostic);
        }
    }
    for error in &errors[..errors.len().min(MAX_SHOWN)] {
        calls.push(compile_error(&error.at, &with_help(error)));
        if let Some((at, note)) = &error.note {
            calls.push(compile_error(at, &format!("note: {note}")));
        }
    }
    if let Some(next) = errors.get(MAX_SHOWN) {
        let more = errors.len() - MAX_SHOWN - 1;
        calls.push(compile_error(&next.at, &format!("this fault and {more} more are not shown")));
    }
    calls
}

pub fn errors(diagnostics: &[Diagnostic]) -> TokenStream {
    joined(&compile_errors(diagnostics))
}

pub fn joined(items: &[TokenStream]) -> TokenStream {
    let mut all = TokenStream::new();
    for item in items {
        all.extend(item.clone());
    }
    all
}

/// rustc underlines from the first token of the call to its last, which joins the two spans.
pub fn compile_error(at: &Location, message: &str) -> TokenStream {
    let mut text = Literal::string(&placed(at, message));
    text.set_span(at.last);
    let arguments = quote_spanned!(at.last=> { #text });
    quote_spanned!(at.first=> ::core::compile_error! #arguments)
}

fn with_help(diagnostic: &Diagnostic) -> String {
    match &diagnostic.help {
        Some(help) => format!("{}\nhelp: {help}", diagnostic.message),
        None => diagnostic.message.clone(),
    }
}

/// No span can point into a chart file, so the message has to.
fn placed(at: &Location, message: &str) -> String {
    match &at.in_file {
        Some(position) => format!("{position}: {message}"),
        None => message.to_owned(),
    }
}

/// The diagnostics of a valid chart.
pub fn left_to_rustc(interface: &Interface<'_>, diagnostics: &[Diagnostic]) -> TokenStream {
    let (lints, mut all) = (root_lints(interface), TokenStream::new());
    for diagnostic in &diagnostics[..diagnostics.len().min(MAX_SHOWN)] {
        let message = placed(&diagnostic.at, &with_help(diagnostic));
        let items = match &diagnostic.severity {
            Severity::ErrorIfBindings(names) => {
                error_if_bindings(interface, &diagnostic.at, &message, names)
            }
            Severity::Warning | Severity::Error => warning(diagnostic, &message),
        };
        all.extend(code!(#lints const _: () = { #items };));
    }
    all
}

/// The one warning whose text a macro can choose is that for using a deprecated item.
fn warning(diagnostic: &Diagnostic, message: &str) -> TokenStream {
    let (declared, used) =
        (ident(diagnostic.code), Ident::new(diagnostic.code, diagnostic.at.first));
    code!(#[deprecated(note = #message)] macro_rules! #declared { () => {}; } #used!();)
}

/// See `hsm_core`'s `NameTest`.
fn error_if_bindings(
    interface: &Interface<'_>,
    at: &Location,
    message: &str,
    names: &[String],
) -> TokenStream {
    let (krate, mut tests, mut escaped) = (&interface.krate, TokenStream::new(), String::new());
    for name in names {
        let name = ident(name);
        tests.extend(code! {
            let __test = __hsm::NameTest(::core::marker::PhantomData);
            match __hsm::NameTest::value(&__test) { #name => {} _ => {} }
            let __kind = __test.__kind(__kind);
        });
    }
    for letter in message.chars() {
        escaped.push(letter);
        if letter == '{' || letter == '}' {
            escaped.push(letter);
        }
    }
    // An expression that runs from the first span to the last.
    let (first, last) =
        (quote_spanned!(hygienic_at(at.first)=> &), quote_spanned!(hygienic_at(at.last)=> __kind));
    code! {
        use #krate::__private::{self as __hsm, NamesConstant as _};
        #[diagnostic::on_unimplemented(message = #escaped, label = "can never run")]
        trait CanRun {}
        impl CanRun for __hsm::Constant {}
        fn __test() {
            let __kind = __hsm::Binding;
            #tests
            let _: &dyn CanRun = #first #last;
        }
    }
}
