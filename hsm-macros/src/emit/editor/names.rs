//! The names of states, tags and events as paths, which an editor can complete and follow.

use hsm_chart::model::{Name, ROOT};
use hsm_chart::tokens::{follows_op, is_any_op, is_word, list};
use proc_macro2::{Ident, TokenStream, TokenTree};
use quote::ToTokens;

use crate::emit::interface::Interface;
use crate::emit::patterns::path_of_subject;
use crate::emit::tokens::{ident, ident_at, written};

/// What rust-analyzer puts at the cursor.
const MARKER: &str = "raCompletionMarker";
const LONGEST_NAME: usize = 100;

/// A path for each kind of name, which ends in the name at the cursor if that is of its kind.
pub fn openings(interface: &Interface<'_>) -> TokenStream {
    // The cursor lies somewhere in a name, so its offset must fall into this in the output without a marker.
    let padding = ident(&"_".repeat(LONGEST_NAME));
    let (module, mut goal, mut asked) =
        (&interface.module, code!(self as #padding), code!(self as #padding));
    for (name, may_be_tag) in &interface.user_code.mentions {
        if name.text.contains(MARKER) {
            *(if *may_be_tag { &mut asked } else { &mut goal }) = written(name).into_token_stream();
        }
    }
    // rust-analyzer reports a missing variant only if it has no fields.
    let mut variants = TokenStream::new();
    for is_for_error in [false, true] {
        let Some(path) = path_of_subject(interface, is_for_error) else { continue };
        let variant = marked_variant(interface, is_for_error, &path);
        let variant = variant.map_or(code!(#padding(..)), |name| code!(#name));
        variants.extend(code!(let #path::#variant;));
    }
    let mut all = TokenStream::new();
    for variant in &interface.variants {
        all.extend(code!(#variant,));
    }
    for tag in &interface.chart.tags {
        let variant = ident(&tag.name.text);
        all.extend(code!(#variant,));
    }
    let lost = &interface.user_code.lost_states;
    for name in lost {
        let variant = ident(name);
        all.extend(code!(#variant,));
    }
    let goals = if lost.is_empty() { code!(#module::State) } else { code!(__StateOrTag) };
    code! {
        #[allow(warnings)]
        const _: () = { #variants };
        #[allow(warnings)]
        const _: () = {
            use __Goal::{#goal};
            use __StateOrTag::{#asked};
            use #goals as __Goal;
            enum __StateOrTag { #all }
        };
    }
}

/// The name at the cursor, if it starts an alternative of a pattern for the type at that path.
fn marked_variant(
    interface: &Interface<'_>,
    is_for_error: bool,
    path: &TokenStream,
) -> Option<Ident> {
    let type_name = list(path.clone()).last()?.to_string();
    for pattern in &interface.user_code.patterns {
        let found = marked_in(&pattern.written, &type_name);
        if found.is_some() && pattern.is_for_error == is_for_error {
            return found;
        }
    }
    None
}

fn marked_in(pattern: &[TokenTree], type_name: &str) -> Option<Ident> {
    for (index, token) in pattern.iter().enumerate() {
        let is_first = index == 0 || is_any_op(&pattern[index - 1..], &["|", "@"]);
        let follows_type = index > 2
            && follows_op(pattern, index, "::")
            && is_word(&pattern[index - 3..], type_name);
        let found = match token {
            TokenTree::Ident(name) if is_first || follows_type => {
                name.to_string().contains(MARKER).then(|| name.clone())
            }
            TokenTree::Group(group) if is_first => marked_in(&list(group.stream()), type_name),
            _ => None,
        };
        if found.is_some() {
            return found;
        }
    }
    None
}

/// Makes each use of a name a reference. One of the root's name refers to the struct, or to a part's macro.
pub fn references(interface: &Interface<'_>) -> TokenStream {
    let (chart, module, mut all) = (interface.chart, &interface.module, TokenStream::new());
    let mut add = |name: &Name| {
        let used = ident_at(&name.text, name.at.first);
        all.extend(match (chart.find(&name.text), chart.find_tag(&name.text)) {
            (Some(ROOT), _) => code!(use #used as _;),
            (Some(_), _) => code!(let _ = #module::State::#used;),
            (_, Some(_)) => code!(let _ = #module::Tag::#used;),
            _ => TokenStream::new(),
        });
    };
    for (name, _) in &interface.user_code.mentions {
        add(name);
    }
    for state in &chart.states {
        for tagging in &state.tags {
            add(&tagging.name);
        }
    }
    code!(#[allow(warnings)] const _: () = { #all };)
}
