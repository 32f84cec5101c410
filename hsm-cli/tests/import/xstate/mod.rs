//! Imported charts against the `xstate` package. `.ci/checks/import` installs it, and runs these.

mod compare;
mod program;
mod runs;

use std::path::Path;
use std::{env, fs};

use hsm_cli::source::Source;

use crate::random;

fn number(variable: &str, default: u64) -> u64 {
    env::var(variable).map_or(default, |text| text.parse().unwrap())
}

#[test]
#[ignore = "needs node, the xstate package, and a build of hsm"]
fn random_charts_do_as_in_xstate() {
    let first = number("HSM_SEED", 0);
    let seeds = first..first + number("HSM_CHARTS", 100);
    let sources: Vec<_> =
        seeds.map(|seed| Source::new(format!("seed_{seed}.json"), &random::chart(seed))).collect();
    let tally = compare::all("random", &sources, 40);
    // A warning must not become the rule.
    assert!(4 * tally.without_excuse > sources.len(), "{tally:?}");
}

/// `HSM_FILES` names a folder of other files.
#[test]
#[ignore = "needs node, the xstate package, and a build of hsm"]
fn files_do_as_in_xstate() {
    let folder = env::var("HSM_FILES").unwrap_or(crate::SAMPLES.to_owned());
    let mut paths: Vec<_> = fs::read_dir(folder).unwrap().map(|it| it.unwrap().path()).collect();
    paths.retain(|path| path.extension().is_some_and(|it| it == "json") && !is_version_4(path));
    paths.sort();
    let sources: Vec<_> = paths.iter().map(|path| Source::read(path).unwrap()).collect();
    let tally = compare::all("files", &sources, 400);
    assert!(tally.steps > 100 * sources.len(), "{tally:?}");
}

fn is_version_4(path: &Path) -> bool {
    fs::read_to_string(path).unwrap().contains(r#""cond":"#)
}
