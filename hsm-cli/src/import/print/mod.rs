//! Prints a translated chart as a Rust module.

mod code;
mod items;
mod machine;
mod page;

use super::model::Chart;
use super::names::Names;
use super::note::Lines;
pub use page::{Owner, Page};

/// The module but for its chart, and the chart that goes inside `hsm! { .. }`.
pub fn module(chart: &Chart, names: &Names, file_name: &str, lines: &Lines) -> (String, Page) {
    let mut items = Page::default();
    items.comment(&format!("Imported from {file_name} ({}).", chart.format));
    items.blank();
    items::events(&mut items, chart, names);
    items::methods(&mut items, chart, names);
    (items.text, machine::print(chart, names, lines))
}
