//! A part's `use` lines, which apply to its own Rust and to nothing else.
//!
//! Its code has them in each block that holds some. Its types also stand where no block can, as in the
//! machine's storage, and get there through a private trait: `<() as __MonsterTypes<3>>::Type`.

use hsm_chart::model::{Chart, OWN_TEXT, OriginId, Type};
use hsm_chart::syntax::user_code::UserCode;
use hsm_chart::tokens::stream;
use proc_macro2::TokenStream;

pub fn imports(user_code: &UserCode, origin: OriginId) -> TokenStream {
    let mut all = TokenStream::new();
    for tree in &user_code.imports[origin] {
        let tree = stream(tree);
        all.extend(code!(#[allow(unused_imports, clippy::pedantic)] use #tree;));
    }
    all
}

/// Even a part without imports needs the trait if it may lie in one that has some.
pub fn goes_through_trait(chart: &Chart, ty: &Type) -> bool {
    ty.origin != OWN_TEXT
        && ty.primitive_size.is_none()
        && !ty.is_unknown()
        && ty.can_be_stored
        && chart.has_imports()
}
