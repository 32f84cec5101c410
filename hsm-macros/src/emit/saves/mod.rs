//! `Serialize` and `Deserialize`. The format is `hsm-core`'s; what is written here lets it reach the
//! machine's storage, through traits on a private draft of the machine.

mod aliases;
mod bounds;
mod builds;
mod draft;
mod events;
mod field;
mod load;
mod outline;
mod save;
mod stacks;

use hsm_chart::model::ROOT;
use hsm_chart::syntax::user_code::Attr;
use hsm_chart::tokens::stream;
use proc_macro2::TokenStream;

use super::diagnostics::compile_error;
use super::interface::{Bodies, Body, Interface};
use crate::plan::Plan;
use bounds::{loading_header, saving_header};
use builds::Builds;
pub use load::deserialize_body;
pub use save::serialize_body;

fn derives<'i>(interface: &Interface<'i>) -> &'i [Attr] {
    &interface.user_code.attrs[interface.chart[ROOT].attrs.id].derives
}

/// The builds in which the machine derives this trait.
fn deriving(interface: &Interface<'_>, name: &str) -> Builds {
    let mut builds = Builds::None;
    for derive in derives(interface) {
        if derive.name == name {
            builds = builds.or(&Builds::of(&derive.only_if));
        }
    }
    builds
}

pub fn serde_impls(interface: &Interface<'_>, bodies: Bodies<'_>) -> TokenStream {
    let (mut all, mut earlier) = (TokenStream::new(), Builds::None);
    for derive in derives(interface) {
        if derive.name != "Serialize" && derive.name != "Deserialize" {
            continue;
        }
        // The user may have imported the name for this derive alone.
        let (path, builds) = (stream(&derive.tokens), Builds::of(&derive.only_if));
        all.extend(
            builds.gate(&|| code!(const _: () = { #[allow(unused_imports)] use #path as _; };)),
        );
        if !cfg!(feature = "serde") {
            // One error, at the first derive that this build has. No check can tell which that is.
            all.extend(builds.without(&earlier).gate(&|| feature_is_off(derive)));
            earlier = earlier.or(&builds);
        }
    }
    if !cfg!(feature = "serde") {
        return all;
    }
    all.extend(deriving(interface, "Serialize").gate(&|| {
        let header = saving_header(interface, &code!(__hsm::save::Serialize), &interface.machine_type);
        let body = bodies(Body::Serialize);
        code!(#[automatically_derived] #header {
            fn serialize<__S: __hsm::save::Serializer>(&self, __serializer: __S) -> __hsm::Result<__S::Ok, __S::Error> { #body }
        })
    }));
    all.extend(deriving(interface, "Deserialize").gate(&|| {
        let header = loading_header(interface, &code!(__hsm::save::Deserialize<'__de>), &interface.machine_type);
        let body = bodies(Body::Deserialize);
        code!(#[automatically_derived] #header {
            fn deserialize<__D: __hsm::save::Deserializer<'__de>>(__deserializer: __D) -> __hsm::Result<Self, __D::Error> { #body }
        })
    }));
    all
}

/// The draft, and its traits.
pub fn serde_support(interface: &Interface<'_>, plan: &Plan<'_>) -> TokenStream {
    if !cfg!(feature = "serde") {
        return TokenStream::new();
    }
    let (saving, loading) = (deriving(interface, "Serialize"), deriving(interface, "Deserialize"));
    let mut all = saving.or(&loading).gate(&|| draft::draft(interface, plan));
    all.extend(saving.or(&loading).gate(&|| outline::outline(interface, plan)));
    all.extend(saving.gate(&|| save::save_impl(interface, plan)));
    all.extend(loading.gate(&|| load::load_impls(interface, plan)));
    all
}

fn feature_is_off(derive: &Attr) -> TokenStream {
    let message = format!(
        "deriving `{}` for a machine needs the `serde` feature of `hsm`\n\
         help: add `features = [\"serde\"]` to the `hsm` dependency in Cargo.toml",
        derive.name
    );
    compile_error(&derive.at, &message)
}
