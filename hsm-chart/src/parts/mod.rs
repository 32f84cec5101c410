//! Puts each part's tree into its host.
//!
//! A macro sees only its own tokens, so the caller supplies those of the parts. Where one is missing,
//! this stage says which, and the caller tries again with it.

mod names;
mod own_crate;
mod request;
mod splice;

pub use request::{Request, Source, Supplied};
pub use splice::splice;

use crate::syntax::Parser;
use crate::syntax::tree::{Lost, Machine, Origin, Part, State};
use crate::tokens::{is_word, text_of};

/// A part as a chart of its own, so that its faults can be reported where it stands.
pub fn alone(Part { mut body, settings }: Part, mut parser: Parser<'_>) -> Machine {
    let name = body.name.text.clone();
    let may_be_imported = request::may_import(&settings.imports, &name);
    mark_hosts(&mut body, if may_be_imported { "" } else { &name }, &mut parser);
    let origins = vec![Origin { context: settings.context, has_imports: false }];
    Machine { settings: parser.settings, root: body, lost: parser.lost, origins, is_part: true }
}

/// What the inner parts hold is known only where this one is used.
fn mark_hosts(state: &mut State, own_name: &str, parser: &mut Parser<'_>) {
    if let Some(call) = state.call.take() {
        if call.path.len() == 1 && is_word(&call.path, own_name) {
            splice::refuse_circle(&call, &[own_name], parser);
        }
        (state.lost, state.part) =
            (Lost::Declaration, Some(text_of(&call.path[call.path.len() - 1..])));
    }
    for child in &mut state.children {
        mark_hosts(child, own_name, parser);
    }
}
