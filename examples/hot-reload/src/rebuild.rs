//! Builds the library whenever its sources change.

use std::error::Error;
use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::time::{Duration, SystemTime};

use notify_debouncer_mini::notify::{RecommendedWatcher, RecursiveMode};
use notify_debouncer_mini::{DebounceEventResult, DebouncedEventBatch, Debouncer, new_debouncer};

pub type Watcher = Debouncer<RecommendedWatcher>;

const WORKSPACE: &str = env!("CARGO_MANIFEST_DIR");

/// Builds on the watcher's thread, so the program runs on, and an edit meanwhile gets the next build.
pub fn on_each_edit() -> Result<Watcher, Box<dyn Error>> {
    let mut watcher = new_debouncer(Duration::from_millis(50), |changes| {
        if let Err(error) = build_if_edited(changes) {
            eprintln!("The old chart runs on: {error}");
        }
    })?;
    // The folder and not its files, since many editors save by replacing the file.
    watcher.watcher().watch(&Path::new(WORKSPACE).join("brains"), RecursiveMode::Recursive)?;
    Ok(watcher)
}

fn build_if_edited(changes: DebounceEventResult) -> Result<(), Box<dyn Error>> {
    let is_source = |path: &Path| path.extension().is_some_and(|end| end == "rs" || end == "json");
    if let DebouncedEventBatch::Events(events) = changes?
        && !events.iter().any(|event| is_source(&event.path))
    {
        return Ok(());
    }
    build()?;
    // No swap follows if the library is as it was, as when a fault is undone.
    println!("The library compiles.");
    Ok(())
}

/// Cargo prints any errors itself, and then leaves the last good library in place.
pub fn build() -> Result<(), Box<dyn Error>> {
    check_interface()?;
    // `--package brains` would pick other features than `cargo run` did, and build the macro again.
    let status = Command::new(env!("CARGO"))
        .args(["build", "--quiet", "--workspace", "--lib", "--target-dir"])
        .arg(output_folder().parent().ok_or("the program is not in cargo's target folder")?)
        .env("HOT_RELOAD_BUILD", format!("{:?}", SystemTime::now()))
        .current_dir(WORKSPACE)
        .status()?;
    if status.success() { Ok(()) } else { Err("the library does not compile".into()) }
}

/// A library with another interface would misread the program's memory.
pub fn check_interface() -> Result<(), Box<dyn Error>> {
    let now = fs::read_to_string(Path::new(WORKSPACE).join("brains/src/interface.rs"))?;
    if now != include_str!("../brains/src/interface.rs") {
        return Err("interface.rs has changed, so restart the program".into());
    }
    Ok(())
}

/// Cargo puts the library beside the program.
pub fn output_folder() -> PathBuf {
    let mut path = std::env::current_exe().expect("the program has a path");
    path.pop();
    path
}
