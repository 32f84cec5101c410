//! Diagrams, the recorder and the replay page. The tests in `tests/browser` draw and drive the
//! files that these leave.

mod awkward;
mod boss;
mod coverage;
mod diagrams;
mod drawings;
mod failures;
mod hero;
mod pages;
mod recorder;
mod refusals;
mod regions;
mod stacks;

use std::fmt::Display;
use std::path::Path;

fn leave_for_browser(folder: &str, file: &str, contents: impl Display) {
    let folder = Path::new(env!("CARGO_TARGET_TMPDIR")).join(folder);
    std::fs::create_dir_all(&folder).unwrap();
    std::fs::write(folder.join(file), contents.to_string()).unwrap();
}
