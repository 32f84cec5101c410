//! Asks rust-analyzer, over LSP, what a user would ask inside a chart. `.ci/checks/editor` runs these
//! tests; they are ignored otherwise, since they need it installed.

mod client;
mod completion;
mod game;
mod navigation;
