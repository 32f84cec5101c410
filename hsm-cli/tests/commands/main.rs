//! Runs `cargo hsm` as a user does.

mod check;
mod check_files;
mod draw;
mod fmt_files;
mod fmt_random;
mod fmt_style;
mod scratch;

// The charts of this example name these from `crate`.
#[allow(dead_code)]
#[path = "../../../examples/archetypes/arena.rs"]
mod arena;
#[path = "../../../examples/archetypes/behaviours.rs"]
mod behaviours;

use scratch::Scratch;

#[test]
fn it_runs_with_or_without_the_word_that_cargo_adds() {
    let folder = Scratch::new(&[]);
    let help = folder.run(&["--help"]).passed().stdout;
    assert!(help.contains("Usage: cargo hsm <COMMAND>"), "{help}");
    assert_eq!(folder.run(&["hsm", "--help"]).passed().stdout, help);
}

#[test]
fn every_command_refuses_what_is_no_rust_file() {
    let deep = format!("fn f() {{ {}{} }}", "(".repeat(100_000), ")".repeat(100_000));
    let folder = Scratch::new(&[("deep.rs", &deep), ("open.rs", "hsm! {"), ("folder.rs/x", "")]);
    std::fs::write(folder.path("latin.rs"), b"// \xE9\n").unwrap();
    for command in ["fmt", "check", "draw"] {
        folder.run(&[command, "missing.rs"]).fails_with("cannot read `missing.rs`");
        folder.run(&[command, "folder.rs"]).fails_with("cannot read `folder.rs`");
        folder.run(&[command, "latin.rs"]).fails_with("UTF-8");
        folder.run(&[command, "open.rs"]).fails_with("--> open.rs:1:6");
        folder.run(&[command, "deep.rs"]).fails_with("brackets nest more than 512 deep");
    }
}
