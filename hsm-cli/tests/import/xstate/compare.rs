//! Plays the same runs on both sides. They must agree until a step in which a state is active that
//! has a warning about a difference.

use std::collections::HashMap;
use std::fs::{self, File};
use std::process::Command;

use hsm_cli::import::Import;
use hsm_cli::import::model::{Chart, ROOT, StateId};
use hsm_cli::source::Source;
use serde_json::{Value, json};

use super::{program, runs};
use crate::tools;

/// Parts of the warnings that excuse nothing.
const HARMLESS: &[&str] =
    &["`invoke`", "so it gets `allow(", "is not imported", "is over in this state"];

/// Parts of those about a state that restarts. Its timers and its history show that only later.
const LASTING: &[&str] = &["the root stays active", "restarts only its regions"];

#[derive(Debug, Default)]
pub struct Tally {
    pub refused_by_xstate: usize,
    /// Charts with no warning that could excuse a difference.
    pub without_excuse: usize,
    pub excused: usize,
    /// On which both sides agreed.
    pub steps: usize,
}

pub fn all(name: &str, sources: &[Source], length: usize) -> Tally {
    let folder = tools::scratch(name);
    let import = |source: &Source| {
        fs::write(folder.join(source.path.file_name().unwrap()), &*source.text).unwrap();
        Import::new(source).unwrap_or_else(|it| panic!("{}: {}", source.path.display(), it.message))
    };
    let imports: Vec<_> = sources.iter().map(import).collect();
    let runs: Vec<_> = imports.iter().map(|import| runs::random(&import.chart, length)).collect();

    let job = |index: usize| runs::job(&sources[index].text, &imports[index].chart, &runs[index]);
    let jobs = folder.join("jobs.json");
    fs::write(&jobs, Value::from_iter((0..sources.len()).map(job)).to_string()).unwrap();
    let script = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/import/xstate/play.js");
    let theirs = tools::succeed(Command::new("node").arg(script).arg(jobs));
    let theirs: Vec<Value> = serde_json::from_str(&theirs).unwrap();

    // Only the steps that XState got through, since the next may never end.
    let mut lines = String::new();
    for (index, results) in theirs.iter().enumerate() {
        for (steps, results) in runs[index].iter().zip(items(results)) {
            lines.extend(steps[..items(results).len()].iter().map(|step| runs::line(index, step)));
        }
    }
    let steps = folder.join("steps.txt");
    fs::write(&steps, lines).unwrap();
    let player = program::build(&folder, &imports);
    let ours = tools::succeed(Command::new(player).stdin(File::open(steps).unwrap()));
    let mut ours = ours.lines().map(|line| serde_json::from_str(line).unwrap());

    let (mut tally, mut failures) = (Tally::default(), Vec::new());
    for (index, results) in theirs.iter().enumerate() {
        if let Err(failure) = judge(&imports[index], results, &mut ours, &mut tally) {
            let path = sources[index].path.display();
            failures.push(format!("{path}, imported as chart_{index}.rs: {failure}"));
        }
    }
    assert!(failures.is_empty(), "in {}:\n{}", folder.display(), failures.join("\n"));
    println!("{name}: {} charts, {tally:?}", sources.len());
    tally
}

fn judge(
    import: &Import,
    theirs: &Value,
    ours: &mut impl Iterator<Item = Value>,
    tally: &mut Tally,
) -> Result<(), String> {
    let chart = &import.chart;
    let excusing = warned_states(chart, |text| !HARMLESS.iter().any(|part| text.contains(part)));
    let lasting = warned_states(chart, |text| LASTING.iter().any(|part| text.contains(part)));
    tally.without_excuse += usize::from(excusing.is_empty());
    if let Some(refusal) = theirs.as_str() {
        tally.refused_by_xstate += 1;
        return if excusing.is_empty() {
            Err(format!("no warning of this: {refusal}"))
        } else {
            Ok(())
        };
    }
    let paths = chart.ids().filter(|&state| !chart[state].id.is_empty());
    let paths =
        paths.map(|state| (import.names.states[state].as_str(), path(chart, state))).collect();

    let (mut verdict, mut is_excused) = (Ok(()), false);
    for (run, theirs) in items(theirs).iter().enumerate() {
        let ours: Vec<_> = ours.take(items(theirs).len()).collect();
        let mut may_have_restarted = false;
        for (step, (theirs, ours)) in items(theirs).iter().zip(ours).enumerate() {
            let visits = |paths: &[String]| {
                items(&theirs["visited"]).iter().any(|state| paths.iter().any(|it| state == it))
            };
            may_have_restarted |= visits(&lasting);
            let expected = json!([theirs["actions"], theirs["active"], theirs["done"]]);
            let found = in_their_words(chart, &paths, &ours);
            if found == expected {
                tally.steps += 1;
                continue;
            }
            if may_have_restarted || visits(&excusing) {
                is_excused = true;
            } else {
                verdict =
                    Err(format!("run {run}, step {step}\n  XState {expected}\n  hsm    {found}"));
            }
            break;
        }
    }
    tally.excused += usize::from(is_excused);
    verdict
}

fn in_their_words(chart: &Chart, paths: &HashMap<&str, String>, ours: &Value) -> Value {
    let text = |method: &Value| &chart.methods[method.as_u64().unwrap() as usize].text;
    let actions: Vec<_> = items(&ours[0]).iter().map(text).collect();
    let mut active: Vec<_> =
        items(&ours[1]).iter().filter_map(|it| paths.get(it.as_str()?)).collect();
    // As JavaScript sorts.
    active.sort_by_key(|path| path.encode_utf16().collect::<Vec<_>>());
    json!([actions, active, ours[2]])
}

/// The paths of the states that have such a warning.
fn warned_states(chart: &Chart, counts: impl Fn(&str) -> bool) -> Vec<String> {
    let is_warned = |&state: &StateId| {
        let of_lines = chart[state].lines().flat_map(|line| &line.remarks.warnings);
        chart[state].remarks.warnings.iter().chain(of_lines).any(|it| counts(&it.message))
    };
    chart.ids().filter(is_warned).map(|state| path(chart, state)).collect()
}

/// The keys down to the state. One that the importer has added counts as its parent.
fn path(chart: &Chart, state: StateId) -> String {
    let states = chart.upwards(state).filter(|&it| it != ROOT && !chart[it].id.is_empty());
    let mut keys: Vec<_> = states.map(|state| chart[state].name.as_str()).collect();
    keys.reverse();
    keys.join(".")
}

fn items(list: &Value) -> &[Value] {
    list.as_array().map_or(&[], Vec::as_slice)
}
