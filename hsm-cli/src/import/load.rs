//! From a path to text.

use std::char::REPLACEMENT_CHARACTER;
use std::fs::File;
use std::io::Read;
use std::path::Path;

use crate::report::Report;
use crate::source::Source;

const MAX_MEBIBYTES: u64 = 4;
const MAX_BYTES: u64 = MAX_MEBIBYTES << 20;

pub fn load(path: &Path) -> Result<Source, Report> {
    let refuse = |cause: &str| Report::error(format!("cannot read `{}`: {cause}", path.display()));
    let mut bytes = Vec::new();
    File::open(path)
        .and_then(|file| file.take(MAX_BYTES + 1).read_to_end(&mut bytes))
        .map_err(|error| refuse(&error.to_string()))?;
    if bytes.len() as u64 > MAX_BYTES {
        return Err(refuse(&format!("it is larger than {MAX_MEBIBYTES} MiB")));
    }

    // A byte order mark overrules the declaration.
    let (text, encoding, is_malformed) =
        xmldecl::parse(&bytes).unwrap_or(encoding_rs::UTF_8).decode(&bytes);
    let source = Source::new(path, &text);
    match text.find(|letter| letter == '\0' || (is_malformed && letter == REPLACEMENT_CHARACTER)) {
        Some(fault) => Err(Report::error(format!("this is not {} text", encoding.name()))
            .at(source.place(fault..fault))
            .help("save the file with the encoding UTF-8")),
        None => Ok(source),
    }
}
