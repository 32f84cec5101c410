//! Tests of the whole line, from tokens to tokens.

mod fuzz;
mod manual;
mod messages;
mod scale;
#[cfg(all(feature = "serde", feature = "json"))]
mod snapshots;

use std::fs;
use std::path::{Path, PathBuf};

use hsm_chart::model::ROOT;
use hsm_chart::parts::{Source, Supplied};
use hsm_chart::syntax::user_code::UserCode;
use hsm_chart::tokens::{is_op, is_word, list, stream};
use hsm_chart::{Reading, ValidChart, Verdict};
use proc_macro2::{TokenStream, TokenTree};
use quote::quote;

use crate::compile_with;
use crate::emit::Relay;

/// Reads a chart, given the machine's body. It need not pass the analyses.
pub fn reading(body: &str) -> (ValidChart, UserCode) {
    let chart = format!("#[hsm(allow(unreachable, shadowed, endless))] machine Root {{ {body} }}");
    match hsm_chart::read(chart.parse().unwrap(), &[]) {
        Reading { verdict: Verdict::Valid(chart), user_code, .. } => (chart, user_code),
        Reading { diagnostics, .. } => panic!("{}, in: {body}", diagnostics[0].message),
    }
}

pub fn valid_chart(body: &str) -> ValidChart {
    reading(body).0
}

fn repository() -> &'static Path {
    Path::new(env!("CARGO_MANIFEST_DIR")).parent().unwrap()
}

fn read(path: impl AsRef<Path>) -> String {
    fs::read_to_string(repository().join(path)).unwrap().replace("\r\n", "\n")
}

/// The sources of the compile-fail tests.
fn ui_cases() -> Vec<PathBuf> {
    let entries = fs::read_dir(repository().join("tests/ui")).unwrap();
    let mut paths: Vec<_> = entries.map(|entry| entry.unwrap().path()).collect();
    paths.retain(|path| path.extension().is_some_and(|extension| extension == "rs"));
    paths.sort();
    paths
}

/// The input of each call of the macro `name`, at any depth.
fn calls(source: TokenStream, name: &str) -> Vec<TokenStream> {
    let tokens: Vec<_> = source.into_iter().collect();
    let mut found = Vec::new();
    for (index, token) in tokens.iter().enumerate() {
        let TokenTree::Group(group) = token else { continue };
        let head = &tokens[index.saturating_sub(2)..];
        if is_word(head, name) && is_op(&head[1..], "!") {
            found.push(group.stream());
        } else {
            found.extend(calls(group.stream(), name));
        }
    }
    found
}

fn charts_in(source: &str) -> Vec<TokenStream> {
    calls(source.parse().unwrap(), "hsm")
}

/// Does the work of rustc and the parts' macros: supplies each part that the chart asks for, by the last
/// name of its path.
fn relay_among(chart: &TokenStream, others: &[TokenStream]) -> Relay {
    let mut relay = Relay::new(chart.clone());
    while let Verdict::Incomplete(request) = hsm_chart::read(chart.clone(), &relay.parts).verdict {
        let name = request.path[request.path.len() - 1].to_string();
        let found = others.iter().find_map(|tokens| match hsm_chart::read(tokens.clone(), &[]) {
            Reading { verdict: Verdict::Part(part, files), diagnostics, .. }
                if part[ROOT].name.text == name =>
            {
                let (tokens, own_crate) = (list(tokens.clone()), list(quote!(crate)).remove(0));
                Some(diagnostics.is_empty().then(|| Source {
                    id: name.clone(),
                    tokens,
                    own_crate,
                    files,
                }))
            }
            _ => None,
        });
        let Some(source) = found else { break };
        if source.is_none() {
            relay.faulty_part = Some(stream(&request.path));
        }
        relay.parts.push(Supplied { key: request.key, source });
    }
    relay
}

fn compile_among(chart: &TokenStream, others: &[TokenStream]) -> TokenStream {
    compile_with(&relay_among(chart, others), false)
}

fn compile(chart: TokenStream) -> TokenStream {
    compile_with(&Relay::new(chart), false)
}

/// The errors in the macro's output, each with its help.
fn messages_in(output: TokenStream) -> Vec<String> {
    let text = |input| syn::parse2::<syn::LitStr>(input).unwrap().value();
    let messages = calls(output, "compile_error").into_iter().map(text);
    // A part's macro holds this one for whoever calls it.
    messages.filter(|message| !message.contains("is a part, not a macro")).collect()
}

/// What the macro says of the charts in a Rust source, as rustc heads it.
fn report(source: &str) -> String {
    let charts = charts_in(source);
    let messages = charts.iter().flat_map(|chart| messages_in(compile_among(chart, &charts)));
    let heads = messages.map(|message| format!("error: {}\n", message.replace('\n', "\n       ")));
    heads.collect::<Vec<_>>().concat()
}
