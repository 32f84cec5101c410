//! Reads and checks files that the tests write.

mod contents;
mod disabled;
mod errors;
mod fuzz;
mod game_errors;
mod loading;
mod schema;

use std::fs;
use std::path::{Path, PathBuf};

use crate::Reading;
use crate::diagnostics::{Diagnostic, Severity};

/// `FILE` stands for the path.
const MACHINE: &str = "context cx: Body; event Event; include FILE;";

/// The same, for a file that need not have children.
const IN_A_STATE: &str =
    "context cx: Body; event Event; initial Host; state Host { include FILE; }";

fn from_manifest(path: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join(path)
}

fn sample(name: &str) -> Vec<u8> {
    fs::read(from_manifest("../tests/chart_files/samples").join(name)).unwrap()
}

/// The errors of a machine with this body, each with its help. They call the file `f`.
fn errors_of(body: &str, file: impl AsRef<[u8]>) -> Vec<String> {
    with_file(body, file, |body, path| {
        errors_of_machine(body).iter().map(|error| error.replace(path, "f")).collect()
    })
}

/// Gives `test` the body with the path in it, and the path.
fn with_file<T>(body: &str, file: impl AsRef<[u8]>, test: impl FnOnce(&str, &str) -> T) -> T {
    let path =
        format!("target/chart-{}-{:?}.json", std::process::id(), std::thread::current().id());
    fs::create_dir_all(from_manifest("target")).unwrap();
    fs::write(from_manifest(&path), file).unwrap();
    let result = test(&body.replace("FILE", &format!("{path:?}")), &path);
    fs::remove_file(from_manifest(&path)).unwrap();
    result
}

fn read_machine(body: &str) -> Reading {
    crate::read(format!("machine Root {{ {body} }}").parse().unwrap(), &[])
}

fn errors_of_machine(body: &str) -> Vec<String> {
    let describe = |error: &Diagnostic| {
        let place = error.at.in_file.as_ref().map_or("rust".to_owned(), ToString::to_string);
        format!("{place}: {} => {}", error.message, error.help.as_deref().unwrap_or("no help"))
    };
    let is_error = |diagnostic: &&Diagnostic| diagnostic.severity == Severity::Error;
    read_machine(body).diagnostics.iter().filter(is_error).map(describe).collect()
}

/// Expects one error, which holds `expected`. A `§` in the file marks where it must point.
#[track_caller]
fn assert_error(body: &str, file: &str, expected: &str) {
    let place = file.split_once('§').map_or("rust: ".to_owned(), |(before, _)| {
        let lines: Vec<_> = before.split('\n').collect();
        format!("f:{}:{}: ", lines.len(), lines[lines.len() - 1].chars().count() + 1)
    });
    let errors = errors_of(body, file.replace('§', ""));
    let is_right = |error: &String| error.starts_with(&place) && error.contains(expected);
    assert!(
        matches!(&errors[..], [only] if is_right(only)),
        "{file}\nexpected {place}{expected}\ngot {errors:#?}"
    );
}
