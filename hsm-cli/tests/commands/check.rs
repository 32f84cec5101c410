//! `check` on Rust files.

use std::fs;

use crate::scratch::{PACKAGE, Scratch, heads, repository, run_in};

#[test]
fn it_says_what_the_macro_says_in_the_compile_fail_tests_and_at_the_same_places() {
    let mut compared = 0;
    for entry in fs::read_dir(repository().join("tests/ui")).unwrap() {
        let name = entry.unwrap().file_name().into_string().unwrap();
        let Some(stem) = name.strip_suffix(".stderr") else { continue };
        let (path, read) =
            (format!("tests/ui/{stem}.rs"), |path| fs::read_to_string(path).unwrap());
        let source = read(repository().join(&path));
        // These hold rustc's own errors, or depend on the folder of the crate that is built.
        if stem.starts_with("rustc_")
            || stem == "save_missing_traits"
            || source.contains("include \"")
        {
            continue;
        }
        let snapshot = read(repository().join("tests/ui").join(&name));
        let snapshot = snapshot
            .replace("error: note: ", "note: ")
            .replace("error[E0277]: this line is shadowed", "error: this line is shadowed");
        let mut expected = heads(&snapshot);
        let mut said = Scratch::new(&[(&path, &source)]).run(&["check", &path]).heads();
        for heads in [&mut expected, &mut said] {
            heads.retain(|head| head.starts_with(&path));
            heads.sort();
        }
        assert_eq!(said, expected);
        compared += said.len();
    }
    assert!(compared > 200, "{compared}");
}

#[test]
fn the_examples_pass() {
    let files =
        ["monster/chart.rs", "archetypes/brute.rs", "designer/chart.rs", "modem/src/chart.rs"];
    run_in(&repository().join("examples"), &[&["check"], &files[..]].concat()).passed();
}

#[test]
fn an_error_looks_like_one_of_rustcs() {
    let chart = "\u{feff}hsm! { machine 怪物 { module m; initial Idel; state Idle; } }\r\n";
    let expected = "\
error: there is no state named `Idel`
 --> a.rs:1:39
  |
1 | hsm! { machine 怪物 { module m; initial Idel; state Idle; } }
  |                                         ^^^^
  |
  = help: did you mean `Idle`?

";
    assert_eq!(
        Scratch::new(&[("a.rs", chart)]).run(&["check", "a.rs"]).fails_with("").stderr,
        expected
    );
}

#[test]
fn warnings_do_not_fail() {
    let chart = "hsm! { machine M { initial A; state A { after 1.0 => A; after 2.0 => {} } } }";
    let ran = Scratch::new(&[("a.rs", chart), ("b.rs", "")]).run(&["check", "a.rs", "b.rs"]);
    assert_eq!(ran.status, Some(0));
    assert!(ran.heads()[0].starts_with("a.rs:1:57: warning: "), "{}", ran.stderr);
    assert!(ran.stderr.ends_with("warning: `b.rs` has no chart\n\n"), "{}", ran.stderr);
}

#[test]
fn a_part_that_is_out_of_reach_is_no_fault_and_hides_no_slip() {
    let chart = "hsm! { machine M { event E; initial Idle; state Idle { on Go => FightChase; }
        state Fight = other::Combat(1) { on Hit if is_in!(Armoured) => Idle; done => Idle; } } }";
    let slip = chart.replace("done => Idle", "done => Idel");
    let folder = Scratch::new(&[("a.rs", chart), ("b.rs", &slip)]);
    folder.run(&["check", "a.rs"]).passed();
    let heads = folder.run(&["check", "b.rs"]).fails_with("did you mean `Idle`?").heads();
    assert_eq!(heads, ["b.rs:2:86: error: there is no state named `Idel`"]);
}

#[test]
fn a_name_in_a_pattern_may_be_a_constant_from_elsewhere() {
    let chart = |name| {
        format!(
            "hsm! {{ machine M {{ event E; initial A; state A {{ on Key({name}) => A; on Key(1) => A; }} }} }}"
        )
    };
    let imported = format!("use keys::{{esc}}; {}", chart("esc"));
    let folder =
        Scratch::new(&[("a.rs", &chart("ESC")), ("b.rs", &imported), ("c.rs", &chart("key"))]);
    folder.run(&["check", "a.rs", "b.rs"]).passed();
    folder.run(&["check", "c.rs"]).fails_with("this line is shadowed");
}

#[test]
fn a_fault_that_a_part_has_in_this_machine_is_shown_in_the_parts_file() {
    let lib = "mod parts; hsm! { machine M { initial A; state A = parts::P; } }";
    let parts = "\nhsm! { pub part P { when is_in!(Loud) => {} } }";
    let folder = Scratch::new(&[PACKAGE, ("src/lib.rs", lib), ("src/parts.rs", parts)]);
    folder.run(&["check", "src/parts.rs"]).passed();
    let heads = folder.run(&["check", "src/lib.rs"]).fails_with("no state has such a tag").heads();
    assert!(heads[0].starts_with("src/parts.rs:2:33: "), "{heads:?}");
}
