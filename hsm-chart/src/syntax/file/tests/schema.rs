//! The reader's half of its agreement with the schema. `.ci/checks/chart-files` gives the same
//! lists of charts to a validator.

use jsonc_parser::ast::Value;

use super::super::goal::HISTORIES;
use super::super::shapes::{ARM, INITIAL, STATE, TOP, TRANSITION};
use super::super::state::TYPES;
use super::{IN_A_STATE, errors_of, from_manifest, sample};

/// The keys of the object, or the texts in the list, that the path leads to.
fn words_in_schema(path: &str) -> Vec<String> {
    let text = std::fs::read_to_string(from_manifest("../schema/chart.schema.json")).unwrap();
    let schema = jsonc_parser::parse_to_ast(&text, &Default::default(), &Default::default());
    let schema = schema.unwrap().value.unwrap();
    match path
        .split('/')
        .fold(&schema, |value, key| &value.as_object().unwrap().get(key).unwrap().value)
    {
        Value::Object(object) => {
            object.properties.iter().map(|key| key.name.as_str().to_owned()).collect()
        }
        list => {
            let texts = list.as_array().unwrap().elements.iter().filter_map(Value::as_string_lit);
            texts.map(|text| text.value.to_string()).collect()
        }
    }
}

fn words<T>(choices: &[(&'static str, T)]) -> Vec<&'static str> {
    choices.iter().map(|(word, _)| *word).collect()
}

#[test]
fn the_schema_has_the_same_keys_and_choices() {
    assert_eq!(words_in_schema("properties"), TOP.keys);
    assert_eq!(words_in_schema("definitions/state/properties"), STATE.keys);
    assert_eq!(words_in_schema("definitions/transition/properties"), TRANSITION.keys);
    assert_eq!(words_in_schema("definitions/initialChoice/properties"), INITIAL.keys);
    assert_eq!(words_in_schema("definitions/arm/properties"), ARM.keys);
    assert_eq!(words_in_schema("definitions/type/examples"), words(TYPES));
    assert_eq!(words_in_schema("definitions/history/examples"), words(HISTORIES));
}

/// A chart that needs other Rust around it starts with that Rust as its "name", which is only a label.
fn machine_around(chart: &str) -> String {
    match chart.strip_prefix(r#"{"name": ""#).and_then(|rest| rest.split_once('"')) {
        Some((host, _)) => format!("context cx: Body; event Event; initial Host; {host}"),
        None => IN_A_STATE.to_owned(),
    }
}

#[test]
fn the_listed_charts_are_accepted_and_refused() {
    for (list, is_valid) in [
        ("accepted.jsonl", true),
        ("refused.jsonl", false),
        ("game_accepted.jsonl", true),
        ("game_refused.jsonl", false),
        ("device_accepted.jsonl", true),
        ("device_refused.jsonl", false),
    ] {
        for chart in String::from_utf8(sample(list)).unwrap().lines() {
            let mut machine = machine_around(chart);
            machine.extend(list.starts_with("device").then_some("error Fault;"));
            let errors = errors_of(&machine, chart);
            assert_eq!(errors.is_empty(), is_valid, "{chart}\n{errors:?}");
        }
    }
}
