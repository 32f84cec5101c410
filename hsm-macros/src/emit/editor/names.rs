//! The names of states, tags and events as paths, which an editor can complete and follow.

use hsm_chart::model::{Name, ROOT};
use hsm_chart::tokens::{bare_path, is_op, see_through, stream};
use proc_macro2::{Ident, TokenStream, TokenTree};
use quote::ToTokens;

use crate::emit::interface::Interface;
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
    let event = interface.chart.settings.event.as_ref();
    let event =
        event.and_then(|event| bare_path(&see_through(&interface.user_code.types[event.id])));
    // rust-analyzer reports a missing variant only if it has no fields.
    let variant = marked_variant(interface).map_or(code!(#padding(..)), |name| code!(#name));
    let event = event.map(|path| stream(&path)).map(|path| code!(let #path::#variant;));
    let mut all = TokenStream::new();
    for variant in &interface.variants {
        all.extend(code!(#variant,));
    }
    for tag in &interface.chart.tags {
        let variant = ident(&tag.name.text);
        all.extend(code!(#variant,));
    }
    code! {
        #[allow(warnings)]
        const _: () = {
            use #module::State::{#goal};
            use __StateOrTag::{#asked};
            #event
            enum __StateOrTag { #all }
        };
    }
}

/// The name at the cursor, if it starts an alternative of a pattern.
fn marked_variant(interface: &Interface<'_>) -> Option<Ident> {
    for pattern in &interface.user_code.patterns {
        for (index, token) in pattern.written.iter().enumerate() {
            let is_first = index == 0 || is_op(&pattern.written[index - 1..], "|");
            match token {
                TokenTree::Ident(name) if is_first && name.to_string().contains(MARKER) => {
                    return Some(name.clone());
                }
                _ => {}
            }
        }
    }
    None
}

/// Makes each use of a name a reference. One of the root's name is `to_root`, since the struct has that name.
pub fn references(
    interface: &Interface<'_>,
    to_root: &dyn Fn(Ident) -> TokenStream,
) -> TokenStream {
    let (chart, module, mut all) = (interface.chart, &interface.module, TokenStream::new());
    let mut add = |name: &Name| {
        let used = ident_at(&name.text, name.at.first);
        all.extend(match (chart.find(&name.text), chart.find_tag(&name.text)) {
            (Some(ROOT), _) => to_root(used),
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
