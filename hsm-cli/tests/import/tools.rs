//! Runs the importer, and the compiler on what it prints.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use hsm_cli::import::Import;
use hsm_cli::source::Source;

pub fn import(file: &Path) -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_cargo-hsm"));
    command.arg("import").arg(file).env("NO_COLOR", "1");
    command
}

pub fn imported(text: &str) -> Import {
    Import::new(&Source::new("chart", text)).unwrap_or_else(|error| panic!("{}", error.message))
}

pub fn error(text: &str) -> Option<String> {
    Import::new(&Source::new("chart", text)).err().map(|error| error.message)
}

/// A machine whose first state is `a`, with single quotes for double ones.
pub fn xstate(states: &str) -> String {
    format!("{{ 'id': 'm', 'initial': 'a', 'states': {{ {states} }} }}").replace('\'', "\"")
}

pub fn scxml(states: &str) -> String {
    format!("<scxml xmlns='http://www.w3.org/2005/07/scxml' name='m'>{states}</scxml>")
}

/// An empty folder that outlasts the test, so that a failure can be looked into.
pub fn scratch(name: &str) -> PathBuf {
    let folder = Path::new(env!("CARGO_TARGET_TMPDIR")).join("import").join(name);
    let _ = fs::remove_dir_all(&folder);
    fs::create_dir_all(&folder).unwrap();
    folder
}

/// rustc or rustdoc, with warnings as errors. `cargo build -p hsm` must have run.
pub fn with_hsm(program: &str, edition: &str) -> Command {
    let built = Path::new(env!("CARGO_BIN_EXE_cargo-hsm")).parent().unwrap();
    let mut command = Command::new(program);
    command.args(["--edition", edition, "-D", "warnings", "--extern"]);
    command.arg(format!("hsm={}", built.join("libhsm.rlib").display()));
    command.arg("-L").arg(built.join("deps"));
    command
}

/// Returns what it printed.
pub fn succeed(command: &mut Command) -> String {
    let output = command.output().unwrap();
    assert!(output.status.success(), "{command:?}\n{}", String::from_utf8_lossy(&output.stderr));
    String::from_utf8(output.stdout).unwrap()
}
