//! How a machine gets the tokens of its parts.
//!
//! A part is a `macro_rules!`. A machine that lacks one expands to a call of that macro, which adds the
//! part's tokens and calls `with_parts!`. That goes on until none is lacking. What is handed on is
//! `{ machine }`, and then for each part `"key" { path } { answer }`. The answer is
//! `"id" $crate { part } "file" "text" ..`, or empty if the part has faults.

use hsm_chart::parts::{Request, Source, Supplied};
use hsm_chart::syntax::string_literal;
use hsm_chart::syntax::tree::FileText;
use hsm_chart::syntax::user_code::UserCode;
use hsm_chart::tokens::{is_word, list, stream};
use proc_macro2::{Ident, TokenStream, TokenTree};
use quote::{TokenStreamExt, quote};

use super::interface::crate_path;
use super::names;
use super::tokens::rewritten;

pub struct Relay {
    /// What stood in the `hsm!`.
    pub input: TokenStream,
    pub parts: Vec<Supplied>,
    /// The path of one that has faults.
    pub faulty_part: Option<TokenStream>,
    handed_on: TokenStream,
}

impl Relay {
    pub fn new(input: TokenStream) -> Self {
        Self { handed_on: code!({ #input }), input, parts: Vec::new(), faulty_part: None }
    }

    pub fn read(handed_on: TokenStream) -> Self {
        let tokens = list(handed_on.clone());
        let input = tokens.first().map_or(TokenStream::new(), inside);
        let mut relay = Self { input, parts: Vec::new(), faulty_part: None, handed_on };
        let mut rest = tokens.get(1..).unwrap_or_default();
        while let [key, path, answer, more @ ..] = rest {
            let source = read_answer(&list(inside(answer)));
            if source.is_none() {
                relay.faulty_part = Some(inside(path));
            }
            relay.parts.push(Supplied { key: text(key), source });
            rest = more;
        }
        relay
    }

    /// The call of the part's macro.
    pub fn ask(&self, request: &Request, user_code: &UserCode) -> TokenStream {
        let (handed_on, key, krate) = (&self.handed_on, &request.key, crate_path(user_code));
        let (mut path, mut module) = (stream(&request.path), TokenStream::new());
        if !request.globs.is_empty() {
            // Only rustc knows what a `*` imports, and the call cannot stand in a block with one.
            let name = names::unique("imports", key);
            module = module_with_globs(&name, request);
            path = code!(#name::Part);
        }
        code!(#module #path! { $ [#krate::__private::with_parts!] #handed_on #key { #path } })
    }
}

fn module_with_globs(name: &Ident, request: &Request) -> TokenStream {
    let (path, mut globs) = (stream(&request.path), TokenStream::new());
    for glob in &request.globs {
        let (whole, after_first) = (stream(glob), stream(glob.get(1..).unwrap_or_default()));
        globs.extend(match glob {
            _ if is_word(glob, "self") => code!(pub(super) use super #after_first *;),
            _ if is_word(glob, "super") => code!(pub(super) use super::#whole *;),
            _ => code!(pub(super) use #whole *;),
        });
    }
    code!(#[allow(unused_imports, clippy::pedantic)] mod #name { pub(super) use super::*; #globs pub(super) use #path as Part; })
}

/// The rule by which a part's macro answers. It is given no `part` if that has faults.
pub fn answering_rule(id: &Ident, part: Option<&TokenStream>, files: &[FileText]) -> TokenStream {
    let mut answer = TokenStream::new();
    if let Some(part) = part {
        // A `$` of the user's must not be taken for one of this macro's, so the caller supplies it.
        let escaped = rewritten(part.clone(), &|token, output| match &token {
            TokenTree::Punct(punct) if punct.as_char() == '$' => output.extend(quote!($__dollar)),
            _ => output.append(token),
        });
        let id = id.to_string();
        answer = quote!(#id $crate { #escaped });
        for FileText { path, text } in files {
            answer.extend(quote!(#path #text));
        }
    }
    quote! {
        ($__dollar:tt [$($__callback:tt)*] $($__handed_on:tt)*) => {
            $($__callback)* { $($__handed_on)* { #answer } }
        };
    }
}

fn read_answer(answer: &[TokenTree]) -> Option<Source> {
    let [id, own_crate, part, rest @ ..] = answer else { return None };
    let mut files = Vec::new();
    for index in 0..rest.len() / 2 {
        files.push(FileText { path: text(&rest[2 * index]), text: text(&rest[2 * index + 1]) });
    }
    Some(Source { id: text(id), tokens: list(inside(part)), own_crate: own_crate.clone(), files })
}

fn inside(token: &TokenTree) -> TokenStream {
    if let TokenTree::Group(group) = token { group.stream() } else { TokenStream::new() }
}

fn text(token: &TokenTree) -> String {
    string_literal(std::slice::from_ref(token)).map_or(String::new(), |it| it.value())
}
