//! Questions about slices of tokens. None of them reports anything, or knows what a chart means.

mod extent;
mod idents;
mod imports;
mod slices;
mod text;

pub use extent::*;
pub use idents::*;
pub use imports::*;
pub use slices::*;
pub use text::*;
