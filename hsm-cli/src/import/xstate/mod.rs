//! Reads the JSON of an XState machine, in the spellings of versions 4 and 5.

mod actions;
mod actors;
mod guards;
mod json;
mod paths;
mod reader;
mod states;
mod transitions;

use super::model::Chart;
use super::note::{Note, Span};
use reader::Reader;

pub fn read(text: &str) -> Result<Chart, Note> {
    // Comments and trailing commas become spaces, so all else keeps its place.
    let mut text = text.to_owned();
    json_strip_comments::strip(&mut text).map_err(|_| {
        Note::new(Span::default(), "this is not JSON: a `/` starts no whole comment")
    })?;
    let machine = json::parse(&text)?;

    let keys = machine.object();
    if !keys.has("states") && (keys.has("initial") || !(keys.has("id") || keys.has("on"))) {
        return Err(Note::new(machine.at(), "this is not an XState machine: it has no `states`"));
    }
    let mut reader = Reader::new(false);
    reader.machine(machine)?;
    if reader.is_version_4 {
        // That changes what the transitions before the telling key mean.
        reader = Reader::new(true);
        reader.machine(machine)?;
    }
    Ok(reader.chart)
}
