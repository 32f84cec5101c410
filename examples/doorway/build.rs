//! Joins the code blocks of `docs/testing.md` into one file, for `tests/manual.rs`. Doctests would
//! not do: the blocks share a chart, and a doctest runs no `#[test]`. A copy of the example needs
//! neither file.

use std::{env, fs, path::Path};

const PAGE: &str = include_str!("../../docs/testing.md");

fn main() {
    let code: String = PAGE.split("```").filter_map(|text| text.strip_prefix("rust")).collect();
    assert!(code.contains("#[test]"), "found no tests in the page");
    fs::write(Path::new(&env::var_os("OUT_DIR").unwrap()).join("manual.rs"), code).unwrap();
    println!("cargo::rerun-if-changed=build.rs");
}
