//! The code that the macro writes for each chart in `snapshots/`, formatted.
//!
//! After a change that is meant, `HSM_SNAPSHOTS=overwrite cargo test -p hsm-macros --all-features snapshots`
//! rewrites them, and the diff shows what it did.

use std::path::Path;
use std::{env, fs};

use super::compile;
use super::read;

/// The one snapshot that shows docs. They are much the same in all.
const WITH_DOCS: &str = "plain";

fn formatted(chart: &str, keeps_docs: bool) -> String {
    let file = syn::parse2(compile(chart.parse().unwrap())).unwrap();
    let text = prettyplease::unparse(&file);
    let lines = text.lines().filter(|line| keeps_docs || !line.trim_start().starts_with("///"));
    lines.flat_map(|line| [line, "\n"]).collect()
}

#[test]
fn the_generated_code_is_as_in_the_snapshots() {
    let overwrites = env::var_os("HSM_SNAPSHOTS").is_some_and(|value| value == "overwrite");
    let (mut compared, mut changed) = (0, Vec::new());
    for entry in fs::read_dir(Path::new(env!("CARGO_MANIFEST_DIR")).join("snapshots")).unwrap() {
        let chart = entry.unwrap().path();
        if chart.extension().is_none_or(|extension| extension != "hsm") {
            continue;
        }
        let code = formatted(&read(&chart), chart.file_stem().unwrap() == WITH_DOCS);
        let snapshot = chart.with_extension("expanded");
        if overwrites {
            fs::write(&snapshot, &code).unwrap();
        }
        if !snapshot.exists() || read(&snapshot) != code {
            changed.push(snapshot);
        }
        compared += 1;
    }
    assert!(compared > 0);
    assert!(changed.is_empty(), "{changed:#?} differ; {} says how to rewrite them", file!());
}
