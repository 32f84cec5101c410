//! Tokens, or a chart file, to a syntax tree. It recovers at the next `;` or block, and knows nothing
//! of what names mean.
//!
//! It reads from the outside in: `machine` or `part` → `state` → a file for each kind of line → `code`.
//! A new kind of line needs a word in [`Item`](crate::words::Item), and an arm in `parse_line`,
//! in `state`.

mod attrs;
mod choice;
mod code;
mod cursor;
mod depth;
mod entry;
pub mod facts;
mod field;
#[cfg(feature = "json")]
mod file;
mod goal;
mod handler;
mod header;
mod host;
mod include;
mod machine;
mod parser;
mod part;
mod part_settings;
pub mod pattern;
mod serde;
mod settings;
mod state;
mod stray;
mod tag;
#[cfg(test)]
mod tests;
mod timer;
pub mod tree;
mod types;
mod unknown_line;
pub mod user_code;
mod with_syn;

#[cfg(feature = "json")]
pub use file::decode as decode_file;
pub use machine::parse;
pub use parser::Parser;
pub use part::parse_part;
pub use with_syn::string_literal;
