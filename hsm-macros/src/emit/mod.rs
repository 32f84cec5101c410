//! Prints a machine as Rust: the module of its states, its struct and storage enums, and one anonymous
//! `const` that holds every `impl`. What the chart means is settled by then.

/// `quote!` with hygiene, so that user code can neither see nor shadow what is written with it.
macro_rules! code {
    ($($tokens:tt)*) => { quote::quote_spanned!(proc_macro2::Span::mixed_site()=> $($tokens)*) };
}

mod access;
mod attrs;
mod bodies;
mod bounds;
mod chart_data;
mod checks;
mod contents;
mod derives;
mod diagnostics;
mod editor;
mod expressions;
mod fallback;
mod functions;
mod imports;
mod interface;
mod items;
mod kinds;
mod loops;
mod machine;
mod methods;
mod named;
mod names;
mod part;
mod patterns;
mod relay;
mod rustdoc;
mod saves;
mod statements;
mod states;
mod storage;
mod tags;
mod tokens;
mod traits;
mod tree;
mod user_code;

pub use diagnostics::errors;
pub use editor::{machine_for_editor, part_for_editor};
pub use fallback::fallback;
pub use machine::machine;
pub use part::part;
pub use patterns::echo;
pub use relay::Relay;
