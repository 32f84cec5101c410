//! How one field is written, read and filled in, by its `#[serde(..)]`.

use hsm_chart::model::Field;
use hsm_chart::syntax::user_code::SerdeKey;
use proc_macro2::{Span, TokenStream};
use quote::quote_spanned;

use super::builds::Builds;
use crate::emit::imports::imports;
use crate::emit::interface::Interface;
use crate::emit::tokens::{hygienic_at, ident, located_at, only_if};

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Job {
    Serialize,
    Deserialize,
    Default,
}

impl Job {
    /// The path of the trait, or of one that asks for it only in these builds; nothing for no build.
    pub fn bound(self, builds: &Builds) -> TokenStream {
        let needed = builds.hold_this_one();
        match (self, builds) {
            (_, Builds::None) => TokenStream::new(),
            (Self::Serialize, Builds::All) => code!(__hsm::save::Serialize),
            (Self::Serialize, _) => code!(__hsm::save::SerializeIf<{ #needed }>),
            // Never `Deserialize` itself, which is ambiguous beside a user's `T: DeserializeOwned`.
            (Self::Deserialize, _) => code!(__hsm::save::DeserializeIf<'__de, { #needed }>),
            (Self::Default, Builds::All) => code!(::core::default::Default),
            (Self::Default, _) => code!(__hsm::save::DefaultIf<{ #needed }>),
        }
    }
}

/// Which builds do a job by which of the user's paths, and which by a trait. No build does both.
struct Ways {
    by_path: Vec<(Builds, TokenStream)>,
    by_trait: Builds,
}

impl Ways {
    /// In the `wanted` builds: the first path that applies, or else the trait.
    fn new(wanted: Builds, paths: &[(Builds, TokenStream)]) -> Self {
        let mut ways = Self { by_path: Vec::new(), by_trait: wanted };
        for (builds, path) in paths {
            ways.by_path.push((builds.without(&ways.by_trait.others()), path.clone()));
            ways.by_trait = ways.by_trait.without(builds);
        }
        ways
    }
}

pub struct SavedField {
    ty: TokenStream,
    imports: TokenStream,
    pub skipped: Builds,
    pub defaulted: Builds,
    coding: Ways,
    filling: Ways,
}

impl SavedField {
    pub fn new(interface: &Interface<'_>, field: &Field) -> Self {
        let (mut skipped, mut defaulted, mut is_faulty) = (Builds::None, Builds::None, false);
        let (mut modules, mut functions) = (Vec::new(), Vec::new());
        for option in &interface.user_code.attrs[field.attrs.id].serde {
            let builds = Builds::of(&option.only_if);
            match &option.key {
                None => is_faulty = true,
                Some(SerdeKey::Skip) => {
                    (skipped, defaulted) = (skipped.or(&builds), defaulted.or(&builds))
                }
                Some(SerdeKey::With(module)) => {
                    modules.push((builds, interface.without_self(module.clone())))
                }
                Some(SerdeKey::Default(function)) => {
                    defaulted = defaulted.or(&builds);
                    if let Some(function) = function {
                        functions.push((builds, interface.without_self(function.clone())));
                    }
                }
            }
        }
        // A save has it among the timers, and not the data.
        if field.ty.is_timer {
            (skipped, defaulted) = (Builds::All, Builds::All);
            functions.push((Builds::All, code!(__hsm::timing::stopped)));
        }
        // A faulty key must not make rustc ask for a trait as well.
        if is_faulty {
            (skipped, defaulted) = (Builds::All, Builds::None);
        }
        let (coding, filling) =
            (Ways::new(skipped.others(), &modules), Ways::new(defaulted.clone(), &functions));
        let imports = imports(interface.user_code, field.origin);
        Self { ty: interface.ty(&field.ty), imports, skipped, defaulted, coding, filling }
    }

    fn ways(&self, job: Job) -> &Ways {
        if job == Job::Default { &self.filling } else { &self.coding }
    }

    /// What the job asks of the field's type, if anything.
    pub fn bound(&self, job: Job) -> TokenStream {
        job.bound(&self.ways(job).by_trait)
    }

    /// Whether every build saves it by its type's own traits.
    pub fn is_plain(&self) -> bool {
        matches!(self.coding.by_trait, Builds::All)
    }

    /// For each way of doing the job, a `statement` made of its call, in the builds that use it.
    pub fn statements(
        &self,
        job: Job,
        arguments: &TokenStream,
        statement: &dyn Fn(TokenStream) -> TokenStream,
    ) -> TokenStream {
        let (ways, mut all) = (self.ways(job), TokenStream::new());
        let method = ident(match job {
            Job::Serialize => "serialize",
            Job::Deserialize => "deserialize",
            Job::Default => "default",
        });
        for (builds, path) in &ways.by_path {
            // So that a function that is missing or does not fit is reported at its path.
            let at = hygienic_at(
                path.clone().into_iter().next().map_or(Span::mixed_site(), |first| first.span()),
            );
            let suffix = located_at(only_if(job != Job::Default, code!(::#method)), at);
            let (imports, mut call) =
                (&self.imports, quote_spanned!(at=> #path #suffix(#arguments)));
            if !imports.is_empty() {
                call = code!({ #imports #call });
            }
            all.extend(builds.gate(&|| statement(call.clone())));
        }
        let (ty, bound) = (&self.ty, self.bound(job));
        all.extend(ways.by_trait.gate(&|| statement(code!(<#ty as #bound>::#method(#arguments)))));
        all
    }
}
