//! Which lines a plain `cargo build` has, of those with a `#[cfg]`.

use std::collections::BTreeSet;
use std::path::Path;

use cargo_metadata::Package;
use cargo_platform::{Cfg, CfgExpr};
use hsm_chart::model::Chart;

use crate::report::Report;
use crate::tool::Tool;

const RUSTC: Tool =
    Tool { program: "rustc", help: "it says which `#[cfg]`s hold on this computer" };

/// The number of each such line, and whether it is there. `extra` holds as well.
pub fn switches(
    chart: &Chart,
    package: Option<&Package>,
    extra: &[Cfg],
) -> Result<Vec<(u32, bool)>, Report> {
    let lines: Vec<_> = chart.lines.iter().filter(|line| line.attrs.is_conditional()).collect();
    if lines.is_empty() {
        return Ok(Vec::new());
    }
    let host = RUSTC.run(&["--print", "cfg"], Path::new("."), "")?;
    let features = package.map(default_features).unwrap_or_default();
    let features = features.iter().map(|name| format!("feature=\"{name}\""));
    let holding = host.lines().map(str::to_owned).chain(features).filter_map(|it| it.parse().ok());
    let holding: Vec<Cfg> = holding.chain(extra.iter().cloned()).collect();
    let mut switches = Vec::new();
    for line in lines {
        let predicate = format!("all({})", line.attrs.cfg.join(", ")).parse::<CfgExpr>();
        let predicate = predicate.map_err(|error| Report::error(error.to_string()))?;
        switches.push((line.id.0 as u32, predicate.matches(&holding)));
    }
    Ok(switches)
}

fn default_features(package: &Package) -> BTreeSet<&str> {
    let (mut found, mut next) = (BTreeSet::new(), vec!["default"]);
    while let Some(name) = next.pop() {
        // `serde/std` turns on `serde` too.
        let name = name.split('/').next().unwrap_or(name);
        if let (Some(implied), true) = (package.features.get(name), !found.contains(name)) {
            found.insert(name);
            next.extend(implied.iter().map(String::as_str));
        }
    }
    found
}
