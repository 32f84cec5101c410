//! Files as people save them, and files that are refused.

use std::fs;
use std::path::Path;
use std::time::{Duration, Instant};

use crate::SAMPLES;
use crate::tools::{self, error, imported, scxml, xstate};

/// What it prints: the module if it succeeds, and the errors if it fails.
fn run(bytes: &[u8]) -> Result<String, String> {
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("chart.txt");
    fs::write(&file, bytes).unwrap();
    let output = tools::import(&file).output().unwrap();
    let text = |bytes| String::from_utf8(bytes).unwrap();
    match output.status.code() {
        Some(0) => Ok(text(output.stdout)),
        Some(1) if output.stdout.is_empty() => Err(text(output.stderr)),
        _ => panic!("{output:?}"),
    }
}

#[track_caller]
fn is_refused(text: &str, cause: &str) {
    let message = error(text).expect("it is accepted");
    assert!(message.contains(cause), "{message}");
}

#[test]
fn marks_utf_16_and_crlf_make_no_difference() {
    let script = "<state id='café'>\n<onentry><script>a();\nb();</script></onentry></state>";
    for text in [scxml(script), xstate("'a': {},\n'café': {}")] {
        let (expected, marked) = (run(text.as_bytes()).unwrap(), format!("\u{feff}{text}"));
        assert!(expected.contains("`café`"));
        for bytes in [
            marked.clone().into_bytes(),
            marked.encode_utf16().flat_map(u16::to_le_bytes).collect(),
            marked.encode_utf16().flat_map(u16::to_be_bytes).collect(),
            text.replace('\n', "\r\n").into_bytes(),
        ] {
            assert_eq!(run(&bytes).unwrap(), expected);
        }
    }
}

#[test]
fn a_declared_encoding_is_heeded_and_no_other_is_guessed() {
    let state = b"<scxml><state id='\xe6\xe4\xe0\xf2\xfc'/></scxml>";
    let declared = [b"<?xml version='1.0' encoding='windows-1251'?>", &state[..]].concat();
    assert!(run(&declared).unwrap().contains("`ждать`"));
    assert!(run(state).unwrap_err().contains("this is not UTF-8 text"));
}

#[test]
fn json_may_have_comments_and_trailing_commas() {
    let module = imported(&xstate("/* first */ 'a': { 'entry': ['x // y',], }, // last\n")).module;
    assert!(module.contains("`x // y`"), "{module}");
}

#[test]
fn an_error_has_its_cause_and_its_place() {
    let message = run(b"{\n  \"states\": {\n    \"a\" {}\n  }\n}").unwrap_err();
    assert!(
        message.contains("not JSON: expected `:`") && message.contains("chart.txt:3:9"),
        "{message}"
    );
    is_refused(" \n", "empty");
    is_refused("createMachine({})", "not as code");
    is_refused(r#"{ "initial": "A", "children": [] }"#, "no `states`");
    is_refused("<svg/>", "not SCXML");
    is_refused("<scxml><state></scxml>", "not XML");
}

#[test]
fn without_rustfmt_the_module_is_printed_all_the_same() {
    let mut import = tools::import(&Path::new(SAMPLES).join("checkout.json"));
    let output = import.env("PATH", "").env_remove("RUSTFMT").output().unwrap();
    assert!(output.status.success());
    assert!(String::from_utf8_lossy(&output.stdout).contains("pub machine Checkout"));
    assert!(String::from_utf8_lossy(&output.stderr).contains("only roughly formatted"));
}

#[test]
fn a_file_has_at_most_four_mebibytes() {
    let mut bytes = xstate("'a': {}").into_bytes();
    bytes.resize(4 << 20, b' ');
    assert!(run(&bytes).unwrap().contains("state A;"));
    bytes.push(b' ');
    assert!(run(&bytes).unwrap_err().contains("larger than 4 MiB"));
}

#[test]
fn nesting_is_limited() {
    let nested = |open: &str, close: &str, depth| open.repeat(depth) + &close.repeat(depth);
    assert_eq!(error(&scxml(&nested("<state>", "</state>", 32))), None);
    is_refused(&scxml(&nested("<state>", "</state>", 33)), "at most 32 levels");
    is_refused(&scxml(&nested("<if>", "</if>", 100_000)), "levels deep");
    is_refused(&xstate(&nested("'a': { 'states': {", "} }", 33)), "at most 32 levels");
    is_refused(&xstate(&format!("'a': {}", nested("[", "]", 1_000_000))), "levels deep");
    is_refused(&scxml(&"<state/>".repeat(4097)), "at most 4096 states");

    let condition = format!("{}In('a'){}", "(".repeat(50_000), ")".repeat(50_000));
    let chart =
        scxml(&format!("<state id='a'><transition event='e' cond=\"{condition}\"/></state>"));
    assert!(imported(&chart).module.contains("on E if cx."));
}

#[test]
fn no_entity_is_fetched() {
    let folder = tempfile::tempdir().unwrap();
    let (state, doctype) = (folder.path().join("state.xml"), folder.path().join("scxml.dtd"));
    fs::write(&state, "<state id='fetched'/>").unwrap();
    fs::write(&doctype, "<!ENTITY e \"<state id='fetched'/>\">").unwrap();
    for declaration in [
        format!("[<!ENTITY e SYSTEM 'file://{}'>]", state.display()),
        format!("SYSTEM '{}'", doctype.display()),
    ] {
        let doctype = format!("<!DOCTYPE scxml {declaration}>");
        is_refused(&(doctype.clone() + &scxml("&e;")), "no other is read");
        assert_eq!(error(&(doctype + &scxml("<state/>"))), None);
    }
}

#[test]
fn the_parser_s_work_is_bounded() {
    let chart = |entities: &str, text: &str| {
        format!("<!DOCTYPE scxml [{entities}]>{}", scxml(&format!("<script>{text}</script>")))
    };
    let level = |n: usize| format!("<!ENTITY e{} '{}'>", n + 1, format!("&e{n};").repeat(10));
    let laughs = "<!ENTITY e0 'ha'>".to_owned() + &(0..9).map(level).collect::<String>();
    is_refused(&chart(&laughs, "&e9;"), "entity");
    is_refused(
        &chart(&format!("<!ENTITY e '{}'>", "x".repeat(9999)), &"&e;".repeat(9999)),
        "expand",
    );
    let attributes: String = (0..1000).map(|n| format!(" a{n}=''")).collect();
    is_refused(&scxml(&format!("<state{attributes}/>")), "attributes");
}

#[test]
fn time_grows_in_line_with_the_file() {
    type Shape = fn(usize) -> String;
    fn many(count: usize, item: impl Fn(usize) -> String) -> String {
        (0..count).map(item).collect()
    }
    let shapes: [Shape; 4] = [
        |n| xstate(&format!("'a': {{ {} }}", many(n, |n| format!("'key {n}': 1,")))),
        |n| xstate(&format!("'a': {{ 'entry': [{}] }}", many(n, |_| "'inline:a#b',".to_owned()))),
        |n| xstate(&format!("'a': {{ 'on': {{ {} }} }}", many(n, |n| format!("'e{n}': 'a',")))),
        |n| {
            scxml(&many(n / 8, |n| {
                format!("<state id='s{n}'><transition event='e' target='s0'/></state>")
            }))
        },
    ];
    let time = |text: &str| {
        let start = Instant::now();
        imported(text);
        start.elapsed()
    };
    for shape in shapes {
        // Sixteen times the input would take 256 times as long.
        let (small, large) = (time(&shape(1000)), time(&shape(16_000)));
        assert!(large < 64 * small + Duration::from_secs(2), "{small:?}, {large:?}: {}", shape(8));
    }
}
