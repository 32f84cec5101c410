//! Reads SCXML 1.0.

mod conditions;
mod content;
mod reader;
mod states;
mod xml;

use super::model::Chart;
use super::note::{Note, quote};
use reader::Reader;

pub fn read(text: &str) -> Result<Chart, Note> {
    let document = xml::parse(text)?;
    let root = document.root_element();
    if root.tag_name().name() != "scxml" {
        let message = format!("this is not SCXML: its root is {}", quote(root.tag_name().name()));
        return Err(Note::new(xml::place(root), message));
    }
    let mut reader = Reader::default();
    reader.machine(root)?;
    Ok(reader.chart)
}
