//! Holds the macro's own messages against the compile-fail snapshots, on any release of Rust.

use super::{read, report, ui_cases};

/// The errors that have no code of rustc's, without their excerpts.
fn uncoded_errors(snapshot: &str) -> String {
    let (mut errors, mut in_head) = (String::new(), false);
    for line in snapshot.lines() {
        in_head = line.starts_with("error: ") || (in_head && !line.trim_start().starts_with("-->"));
        if in_head {
            errors.extend([line, "\n"]);
        }
    }
    errors
}

/// rustc need not expand macros in written order.
fn sorted(errors: &str) -> Vec<&str> {
    let mut errors: Vec<_> = errors.split("error: ").collect();
    errors.sort_unstable();
    errors
}

#[test]
fn the_macro_says_what_the_snapshots_hold() {
    let mut compared = 0;
    for path in ui_cases() {
        let source = read(&path);
        // What these say depends on features, and on the folder of the crate that is built.
        if source.contains("include \"") || source.contains("Serialize") {
            continue;
        }
        let is_for_rustc = path.file_name().unwrap().to_string_lossy().starts_with("rustc_");
        let snapshot =
            if is_for_rustc { String::new() } else { read(path.with_extension("stderr")) };
        assert_eq!(
            sorted(&report(&source)),
            sorted(&uncoded_errors(&snapshot)),
            "{}",
            path.display()
        );
        compared += 1;
    }
    assert!(compared > 0);
}

/// Only the files that are there for rustc's errors may hold any, and none may hold a warning.
#[test]
fn no_snapshot_holds_what_follows_from_a_fault() {
    for path in ui_cases().into_iter().filter(|path| read(path).contains("drive!")) {
        let is_for_rustc = path.file_name().unwrap().to_string_lossy().starts_with("rustc_");
        for line in read(path.with_extension("stderr")).lines() {
            let follows =
                line.starts_with("warning") || (line.starts_with("error[") && !is_for_rustc);
            let names_generated = line.starts_with("error") && line.contains("__");
            assert!(!follows && !names_generated, "{}: {line}", path.display());
        }
    }
}

#[test]
#[cfg(feature = "json")]
fn a_faulty_time_setting_leaves_rustc_no_duration_to_refuse() {
    let uses_the_type = |time| {
        let file = "../tests/chart_files/samples/timers.json";
        let chart = format!("machine Root {{ context cx: B; {time} include {file:?}; }}");
        super::compile(chart.parse().unwrap()).to_string().contains("FileTime")
    };
    assert_eq!(
        ["time Ticks;", "time i32;", "time u32; time f32;"].map(uses_the_type),
        [true, false, false]
    );
}

#[test]
fn an_event_type_that_is_a_keyword_is_left_to_rustc() {
    for word in ["crate", "self", "super", "Self", "r#type"] {
        let chart =
            format!("machine M {{ event {word}; initial A; state A {{ on Go(_) => A; }} }}");
        let output = super::compile(chart.parse().unwrap());
        assert!(syn::parse2::<syn::File>(output).is_ok(), "{word}");
    }
}
