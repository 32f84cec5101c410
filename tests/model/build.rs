//! Writes each random chart to a file of its own, and lists them in `charts.rs`.

use std::path::Path;
use std::{env, fs, io};

// A package cannot depend on itself, so the script holds the library as a module.
#[allow(dead_code, unused_imports)]
#[path = "src/lib.rs"]
mod model;

use model::chart::{ROOT, StateId};
use model::*;

const DERIVES: &str = "#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[derive(serde::Serialize, serde::Deserialize)]";
const ALLOWED: &str = "#[hsm(allow(unreachable, shadowed, endless, self_history, dead_timer))]";

fn main() -> io::Result<()> {
    let first = setting("HSM_SEED", 0);
    let seeds = first..first + setting("HSM_CHARTS", 40);
    let out = env::var("OUT_DIR").expect("cargo sets OUT_DIR");

    let (mut includes, mut cases, mut slices) = (String::new(), String::new(), String::new());
    for seed in seeds {
        let (chart, sparse) = (generate(seed), generate_sparse(seed));
        includes += &write(&out, &chart, DERIVES)?;
        includes += &write(&out, &sparse, "#[derive(Debug)]")?;
        let subject = format!("subject({}, {}, {})", new(&chart), caller(&chart), extras(&chart));
        cases += &format!("    Case {{ seed: {seed}, new: || {subject} }},\n");
        for (chart, generator) in [(&chart, "generate"), (&sparse, "generate_sparse")] {
            if let Some(types) = handle_types(chart) {
                slices += &format!(
                    "    |seen| compare::<{types}>(&{generator}({seed}), || {}, seen),\n",
                    new(chart)
                );
            }
        }
    }
    let cases = format!("pub const CASES: &[Case] = &[\n{cases}];\n");
    let slices = format!("pub const SLICES: &[fn(&mut Seen)] = &[\n{slices}];\n");
    fs::write(Path::new(&out).join("charts.rs"), includes + &cases + &slices)
}

/// Returns the line that includes the file.
fn write(folder: &str, chart: &Chart, derives: &str) -> io::Result<String> {
    let mut inputs = source::parts(chart);
    inputs.push(format!("{derives}\n{}", source::machine(chart)));
    let text: String =
        inputs.iter().map(|it| format!("hsm::hsm! {{\n{ALLOWED}\n{it}}}\n")).collect();
    let file = format!("{}.rs", chart.name.to_lowercase());
    fs::write(Path::new(folder).join(&file), text)?;
    Ok(format!("include!({file:?});\n"))
}

fn new(chart: &Chart) -> String {
    let args = vec!["Cx.make(0, &[])"; chart.states[ROOT].params.len()].join(", ");
    format!("{}::new({args})", chart.name)
}

/// The machine, its context and its event, if it implements `Handle`.
fn handle_types(chart: &Chart) -> Option<String> {
    let context = if chart.has_context { "Cx" } else { "()" };
    let has_handle = !(chart.has_errors || chart.is_async || chart.lends_events);
    has_handle.then(|| format!("_, {context}, {}", source::event_type(chart)))
}

/// A function that makes a `Call`: through the traits, if the machine has them all.
fn caller(chart: &Chart) -> String {
    if let Some(types) = handle_types(chart) {
        return format!("through_traits::<{types}>");
    }
    let event = source::event_type(chart);
    let cx = if chart.has_context { "&mut Cx, " } else { "" };
    let finish = if chart.is_async { "finish" } else { "Answer::reply" };
    let lend = if chart.lends_events { "lend" } else { "show" };
    format!(
        "|m, call| match call {{
        Call::Start => {finish}(m.start({cx})),
        Call::Handle(signal) => {lend}::<{event}>(signal, |event| {finish}(m.handle({cx}event))),
        Call::Update(dt) => {finish}(m.update({cx}Ticks::from_ticks(dt))),
        Call::Force(id) => {finish}(m.force({cx}state(id))),
        Call::Stop => {finish}(m.stop({cx})),
    }}"
    )
}

/// A closure that calls the methods which no trait has.
fn extras(chart: &Chart) -> String {
    let none = "Vec::new()";
    let suspended =
        if chart.pushed().is_empty() { none } else { "suspended(|it| m.is_suspended(it))" };
    let cooldowns = if chart.has_cooldown() { "cooldowns(|it| m.cooldown_left(it))" } else { none };
    let mut public = String::new();
    for (state, field) in chart.public_fields() {
        public += &format!("m.{}_d{}().map(Data::value), ", snake_case(chart, state), field.id);
    }
    for (state, timer) in chart.public_timers() {
        public += &format!("m.{}_t{}().map(remaining), ", snake_case(chart, state), timer.id);
    }
    format!(
        "|m| Extras {{ suspended: {suspended}, cooldowns: {cooldowns}, public: vec![{public}] }}"
    )
}

fn snake_case(chart: &Chart, state: StateId) -> String {
    chart.state_name(state).replace('S', "_s").to_lowercase().trim_start_matches('_').into()
}

fn setting(name: &str, default: u64) -> u64 {
    println!("cargo::rerun-if-env-changed={name}");
    env::var(name).map_or(default, |text| {
        text.parse().unwrap_or_else(|_| panic!("{name} must be a whole number, not `{text}`"))
    })
}
