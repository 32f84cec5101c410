//! How charts are laid out.

use crate::scratch::{Scratch, repository};

fn formatted(text: &str, config: &str) -> String {
    let folder = Scratch::new(&[("chart.rs", text), ("rustfmt.toml", config)]);
    folder.run(&["fmt", "chart.rs"]).passed();
    folder.run(&["fmt", "--check", "chart.rs"]).passed();
    folder.read("chart.rs")
}

#[test]
fn the_untidy_sample_becomes_the_tidy_one() {
    let tidy = formatted(include_str!("samples/untidy.txt"), "max_width = 70");
    if std::env::var_os("HSM_SNAPSHOTS").is_some_and(|it| it == "overwrite") {
        let path = repository().join("hsm-cli/tests/commands/samples/tidy.txt");
        std::fs::write(path, &tidy).unwrap();
    }
    assert!(tidy == include_str!("samples/tidy.txt"), "{tidy}");
}

#[test]
fn the_examples_get_their_layout_back() {
    for path in ["monster/chart.rs", "player/chart.rs", "boss/chart.rs", "modem/src/chart.rs"] {
        let text = std::fs::read_to_string(repository().join("examples").join(path)).unwrap();
        let (before, charts) = text.split_at(text.find("\nhsm! {").unwrap());
        let (chart, after) = charts.split_at(charts.find("\n}").unwrap());
        let spoilt = chart.replace("    ", "").replace(" => ", "=>").replace("; }", " ;}");
        let config = r#"use_small_heuristics = "Max""#;
        assert_eq!(formatted(&format!("{before}{spoilt}{after}"), config), text, "{path}");
    }
}

#[test]
fn it_goes_by_rustfmt_toml() {
    let chart = "hsm! { machine M {\ninitial A; state A { enter {\nf(1,2); } } } }\n";
    let tabs = "hsm! {\n\tmachine M {\n\t\tinitial A;\n\t\tstate A {\n\t\t\tenter {\n\t\t\t\tf(1, 2);\n\
        \t\t\t}\n\t\t}\n\t}\n}\n";
    assert_eq!(formatted(chart, "hard_tabs = true"), tabs);
    assert_eq!(formatted(chart, "tab_spaces = 2"), tabs.replace('\t', "  "));
    let narrow = formatted(chart, "fn_call_width = 1\ntab_spaces = 1");
    assert!(narrow.contains("    f(\n     1, 2\n    );"), "{narrow}");
}

#[test]
fn line_endings_and_a_byte_order_mark_stay() {
    let before =
        "\u{feff}fn  é( ) {\n\thsm::hsm![ part  怪物 { // é\n enter{f(\"a\n  b\");}}] ;}  ";
    let after = "\u{feff}fn  é( ) {\n\thsm::hsm![\n\t    part 怪物 { // é\n\t        enter {\n\
        \t            f(\"a\n  b\");\n\t        }\n\t    }\n\t] ;}  ";
    for ending in ["\n", "\r\n"] {
        assert_eq!(formatted(&before.replace('\n', ending), ""), after.replace('\n', ending));
    }
}

#[test]
fn what_is_marked_or_is_no_chart_yet_is_left_alone() {
    for text in [
        "#[rustfmt::skip]\nhsm::hsm!{part  P{}}",
        "#[cfg_attr(rustfmt, rustfmt::skip)] pub fn f(a: u8) -> u8 { mod m { hsm!{part  P{}} } }",
        "#![rustfmt::skip]\nstruct S; hsm!{part  P{}}",
        "#[rustfmt::skip::macros(html, hsm)] mod m { hsm!{part  P{}} }",
        "macro_rules! m { ($name:ident) => { hsm!{part  $name{}} } }",
        "fn f() { quote! { hsm!{part  #name{}} } }",
        "// hsm!{part  P{}}\nconst S: &str = \"hsm!{part  P{}}\"; not_hsm!{part  P{}}",
    ] {
        assert_eq!(formatted(text, ""), text);
    }
    let next = "#[rustfmt::skip] fn f() {}\nuse hsm::hsm as chart;\nchart!{part  P{}}";
    assert!(formatted(next, "").ends_with("chart!{\n    part P {}\n}"));
}

#[test]
fn the_deepest_chart_is_formatted() {
    let code =
        format!("enter {{ f({}1+1{}); }} exit {{ g(1+1); }}", "f(".repeat(200), ")".repeat(200));
    let chart =
        format!("hsm! {{ part P {{ {}{code}{} }} }}", "state A {".repeat(32), "}".repeat(32));
    let text = formatted(&chart, "");
    assert!(text.contains("f(1+1)") && text.contains("g(1 + 1);"), "{text}");
}
