//! Which files `fmt` takes, and what it does to them.

use crate::scratch::{PACKAGE, Scratch, run_in};

const UNTIDY: &str = "hsm! { part  P {} }\n";
const TIDY: &str = "hsm! {\n    part P {}\n}\n";

#[test]
fn by_default_it_follows_the_modules_of_every_crate_in_the_workspace() {
    let lib = "mod a; mod b; #[path = \"far/c.rs\"] mod c; mod inline { mod d; } mod absent;
        include!(\"e.rs\"); #[rustfmt::skip] mod skipped; #[path = \"lib.rs\"] mod circle;";
    let reached = [
        "src/a/inner.rs",
        "src/b/mod.rs",
        "src/far/inner.rs",
        "src/inline/d.rs",
        "src/e.rs",
        "examples/demo.rs",
        "member/src/main.rs",
    ];
    let passed_over =
        ["src/skipped/inner.rs", "src/orphan.rs", "tests/ui/faulty.rs", "target/a.rs"];
    let manifest = format!("{}members = [\"member\"]", PACKAGE.1);
    let mut files = vec![
        ("Cargo.toml", manifest.as_str()),
        ("member/Cargo.toml", "[package]\nname = \"member\"\nedition = \"2021\""),
        ("src/lib.rs", lib),
    ];
    files.extend(["src/a.rs", "src/far/c.rs", "src/skipped.rs"].map(|path| (path, "mod inner;")));
    files.extend(reached.iter().chain(&passed_over).map(|&path| (path, UNTIDY)));
    let folder = Scratch::new(&files);
    run_in(&folder.path("member/src"), &["fmt"]).passed();
    assert_eq!(reached.map(|path| folder.read(path)), [TIDY; 7]);
    assert_eq!(passed_over.map(|path| folder.read(path)), [UNTIDY; 4]);
}

#[test]
fn without_files_it_needs_a_workspace() {
    Scratch::new(&[]).run(&["fmt"]).fails_with("could not find `Cargo.toml`");
}

#[test]
fn rust_is_read_in_the_edition_of_its_package() {
    let chart = ("src/lib.rs", "hsm! { part P { enter { let gen=1; } } }");
    Scratch::new(&[PACKAGE, chart]).run(&["fmt"]).fails_with("reserved keyword `gen`");
    let folder = Scratch::new(&[("Cargo.toml", &PACKAGE.1.replace("2024", "2021")), chart]);
    folder.run(&["fmt", "src/lib.rs"]).passed();
    assert!(folder.read("src/lib.rs").contains("let gen = 1;"));
}

#[test]
fn check_shows_the_change_and_writes_nothing() {
    let folder = Scratch::new(&[("a.rs", UNTIDY), ("b.rs", TIDY)]);
    let ran = folder.run(&["fmt", "--check", "a.rs", "b.rs"]).fails_with("1 file has charts");
    let diff =
        "--- a.rs\n+++ a.rs\n@@ -1 +1,3 @@\n-hsm! { part  P {} }\n+hsm! {\n+    part P {}\n+}\n";
    assert_eq!((ran.stdout.as_str(), folder.read("a.rs").as_str()), (diff, UNTIDY));
}

#[test]
fn a_file_with_a_fault_of_syntax_is_untouched_and_the_others_are_formatted() {
    for (fault, head) in [
        ("hsm! { part Q { on A -> B; } }", "2:22: error: a handler's arrow is `=>`, not `->`"),
        ("hsm! { part Q { exit { é(1 2); } } }", "2:28: error: rustfmt cannot read this"),
        ("hsm! {}", "2:1: error: expected `machine`"),
        ("fn f() { \" }", "2:10: error: this cannot be read as Rust"),
    ] {
        let text = format!("{UNTIDY}{fault}");
        let folder = Scratch::new(&[("a.rs", &text), ("b.rs", UNTIDY)]);
        let heads = folder.run(&["fmt", "a.rs", "b.rs"]).fails_with("a.rs").heads();
        assert!(heads.len() == 1 && heads[0].starts_with(&format!("a.rs:{head}")), "{heads:?}");
        assert_eq!([folder.read("a.rs"), folder.read("b.rs")], [&text, TIDY]);
    }
}

#[test]
fn other_faults_do_not_keep_a_chart_from_being_formatted() {
    let folder = Scratch::new(&[("a.rs", "hsm! { machine M { initial  No; include \"no\"; } }")]);
    folder.run(&["fmt", "a.rs"]).passed();
    assert!(folder.read("a.rs").contains("initial No;"));
}

#[test]
#[cfg(unix)]
fn links_and_permissions_stay() {
    use std::fs::{self, Permissions};
    use std::os::unix::fs::{PermissionsExt, symlink};

    let folder = Scratch::new(&[("real/a.rs", UNTIDY), ("locked.rs", UNTIDY)]);
    fs::set_permissions(folder.path("real/a.rs"), Permissions::from_mode(0o751)).unwrap();
    fs::set_permissions(folder.path("locked.rs"), Permissions::from_mode(0o444)).unwrap();
    symlink("real/a.rs", folder.path("link.rs")).unwrap();
    folder.run(&["fmt", "locked.rs", "link.rs", "real/a.rs"]).fails_with("it is read-only");
    assert_eq!([folder.read("real/a.rs"), folder.read("locked.rs")], [TIDY, UNTIDY]);
    assert!(folder.path("link.rs").is_symlink());
    assert_eq!(folder.path("real/a.rs").metadata().unwrap().permissions().mode() & 0o777, 0o751);
    assert_eq!(fs::read_dir(folder.path("real")).unwrap().count(), 1);
}

#[test]
fn a_chart_file_is_not_passed_over_in_silence() {
    let ran = Scratch::new(&[("a.json", "{  }"), ("b.rs", "")]).run(&["fmt", "a.json", "b.rs"]);
    assert_eq!(ran.status, Some(0));
    assert!(ran.stderr.contains("`a.json` is left as it is") && !ran.stderr.contains("b.rs"));
}
