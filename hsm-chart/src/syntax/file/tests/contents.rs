//! What a file puts into the tree and the side table.

use super::{IN_A_STATE, MACHINE, errors_of, read_machine, with_file};
use crate::model::Chart;
use crate::syntax::tree::{Duration, Trigger};
use crate::{Reading, Verdict};

fn read_with(body: &str, file: &str) -> Reading {
    with_file(body, file, |body, _| read_machine(body))
}

fn chart(reading: &Reading) -> &Chart {
    match &reading.verdict {
        Verdict::Valid(chart) => chart,
        Verdict::Faulty(chart) => chart,
        _ => panic!("this is no whole machine"),
    }
}

fn with_timer(time: &str, number: &str) -> Reading {
    let file = format!(r#"{{ "transitions": [{{ "after": {number}, "target": "Host" }}] }}"#);
    read_with(&format!("{IN_A_STATE} {time}"), &file)
}

#[test]
fn a_duration_has_its_value_in_every_type_of_time() {
    for (time, number, kind, value) in [
        ("", "0.1", Duration::Positive, 0.1),
        ("time u32;", "1.5e3", Duration::Positive, 1500.0),
        ("time u64;", "0", Duration::Constant, 0.0),
        ("time Duration;", "0.1", Duration::Positive, 0.1),
        ("time Ticks;", "2", Duration::Positive, 2.0),
    ] {
        let reading = with_timer(time, number);
        let timer = chart(&reading).lines.iter().find_map(|line| line.timer()).unwrap();
        assert_eq!((timer.kind, timer.value), (kind, Some(value)), "{time}");
    }
}

#[test]
fn update_binds_a_name_that_no_constant_has() {
    let reading = read_with(IN_A_STATE, r#"{ "update": "walk" }"#);
    let line = chart(&reading).lines.last().unwrap();
    let Trigger::Update { dt: Some(dt) } = &line.trigger else { panic!("it binds nothing") };
    assert_eq!((line.head.as_str(), dt.text.as_str()), ("update(dt)", "__dt"));
    let block = line.block().unwrap();
    assert_eq!(block.words.all(), ["__dt", "cx"]);
    assert!(!block.calls_macro);
}

#[test]
fn only_the_files_own_faults_have_its_code() {
    let reading = read_with(&format!("{IN_A_STATE} queue;"), r#"{ "enter": 1 }"#);
    let codes: Vec<_> = reading.diagnostics.iter().map(|error| error.code).collect();
    assert_eq!(codes, ["chart_file", "syntax"]);
}

#[test]
fn states_and_events_may_have_georgian_names() {
    let file = r#"{ "initial": "ლოდინი", "children": [
        { "name": "ლოდინი", "transitions": [{ "event": "დარტყმა", "target": "ბრძოლა" }] },
        { "name": "ბრძოლა" }] }"#;
    assert_eq!(errors_of(MACHINE, file), [""; 0]);
}
