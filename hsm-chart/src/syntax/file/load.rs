//! From a path to text.

use std::char::REPLACEMENT_CHARACTER;
use std::fs::{self, File};
use std::io::{self, Read};
use std::path::Path;

use encoding_rs::{UTF_8, UTF_16BE, UTF_16LE};

use super::source::Source;
use crate::diagnostics::{Diagnostics, Reported};
use crate::syntax::parser::Parsed;

const MAX_MEBIBYTES: u64 = 4;
const MAX_BYTES: u64 = MAX_MEBIBYTES << 20;

pub fn load(
    path: &syn::LitStr,
    folder: Option<&Path>,
    diagnostics: &mut Diagnostics,
) -> Parsed<Source> {
    let bytes = read(&path.value(), folder).map_err(|(cause, help)| {
        let message = format!("cannot read `{}`: {cause}", path.value());
        Reported::from(diagnostics.error(&path.span().into(), &message).help(help))
    })?;
    decode(&bytes).map(|text| Source::new(path, &text)).map_err(|sound_part| {
        let source = Source::new(path, &sound_part);
        diagnostics
            .error(&source.location(source.text.len()), "this is not UTF-8 or UTF-16 text")
            .help("save the file with the encoding UTF-8")
            .into()
    })
}

/// Fails with a cause and its help.
fn read(path: &str, folder: Option<&Path>) -> Result<Vec<u8>, (String, &'static str)> {
    const WHERE: &str =
        "name a file, from the folder of the crate's Cargo.toml, with `/` between folders";
    let failed = |error: io::Error| match error.kind() {
        io::ErrorKind::NotFound => ("there is no such file".to_owned(), WHERE),
        _ => (error.to_string(), "check the path, and that the file may be read"),
    };
    if Path::new(path).has_root() {
        return Err(("the path is absolute".to_owned(), WHERE));
    }
    let from_cargo = std::env::var_os("CARGO_MANIFEST_DIR");
    let Some(folder) = folder.or(from_cargo.as_ref().map(Path::new)) else {
        let help = "build with cargo, or set it to the folder that the path starts from";
        return Err(("`CARGO_MANIFEST_DIR` is not set".to_owned(), help));
    };
    let path = folder.join(path);
    // Before opening it, which for a pipe would wait for ever.
    let metadata = fs::metadata(&path).map_err(failed)?;
    if !metadata.is_file() {
        let what = if metadata.is_dir() { "a folder" } else { "not a regular file" };
        return Err((format!("it is {what}"), WHERE));
    }
    let mut bytes = Vec::new();
    let file = File::open(&path).map_err(failed)?;
    file.take(MAX_BYTES + 1).read_to_end(&mut bytes).map_err(failed)?;
    if bytes.len() as u64 > MAX_BYTES {
        let cause = format!("it is larger than {MAX_MEBIBYTES} MiB");
        return Err((cause, "check that it is the chart, or split it into several files"));
    }
    Ok(bytes)
}

/// Fails with the text before the first fault.
pub fn decode(bytes: &[u8]) -> Result<String, String> {
    // JSON starts with an ASCII character, so a zero byte beside it tells UTF-16 without a mark.
    let default = match bytes {
        [_, 0, ..] => UTF_16LE,
        [0, _, ..] => UTF_16BE,
        _ => UTF_8,
    };
    let (text, _, is_malformed) = default.decode(bytes);
    // No chart holds a zero character, but UTF-32 and binary files do.
    match text.find(|letter| letter == '\0' || (is_malformed && letter == REPLACEMENT_CHARACTER)) {
        Some(fault) => Err(text[..fault].to_owned()),
        None => Ok(text.into_owned()),
    }
}
