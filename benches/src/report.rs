//! Prints a table for each workload, and then the targets.

use crate::options::is_in_family;
use crate::spread::Spread;
use crate::target::{Measure, Target, Verdict};
use crate::workload::{HARNESS, System, Workload};

pub struct Row {
    name: &'static str,
    size: usize,
    /// The cost of one call in each round; none if only sizes were taken.
    samples: Vec<f64>,
}

impl Row {
    pub fn new(system: &System, samples: Vec<f64>) -> Self {
        Self { name: system.name, size: system.size, samples }
    }

    fn figures(&self, measure: Measure) -> Vec<f64> {
        if measure == Measure::Size { vec![self.size as f64] } else { self.samples.clone() }
    }
}

pub struct Report {
    measure: Measure,
    verdicts: Vec<(&'static str, Verdict)>,
}

impl Report {
    pub fn new(measure: Measure) -> Self {
        println!(
            "Profile: {}. Figures are for one event or update, and include the harness.",
            profile()
        );
        if measure == Measure::Time {
            println!("Times are medians of thread CPU time; a ratio's quartiles are in brackets.");
        }
        Self { measure, verdicts: Vec::new() }
    }

    pub fn add(&mut self, workload: &Workload, rows: &[Row]) {
        println!("\n{}: {}", workload.name, workload.about);
        self.print_table(rows, workload.rivals);
        for (name, reason) in &workload.left_out {
            println!("  {name:<18} left out: {reason}");
        }
        for target in &workload.targets {
            self.verdicts.extend(self.judge(*target, rows).map(|verdict| (workload.name, verdict)));
        }
    }

    /// Prints the targets that could be judged, and returns how many were missed.
    pub fn finish(self) -> usize {
        println!("\nChecksums agree. Targets:");
        for (workload, verdict) in &self.verdicts {
            println!("  {workload:<22} {verdict}");
        }
        self.verdicts.iter().filter(|(_, verdict)| !verdict.met).count()
    }

    fn print_table(&self, rows: &[Row], rivals: &[&str]) {
        let unit = match self.measure {
            Measure::Time => "ns",
            Measure::Instructions => "instructions",
            Measure::Size => {
                println!("  {:<18} bytes", "");
                return rows.iter().for_each(|row| println!("  {:<18} {:>5}", row.name, row.size));
            }
        };
        let mut bases: Vec<_> =
            rivals.iter().filter_map(|rival| best(rows, rival, self.measure)).collect();
        if bases.is_empty() {
            bases.extend(rows.iter().find(|row| row.name != HARNESS));
        }
        let headings = columns(bases.iter().map(|base| format!("over {}", base.name)));
        println!("  {:<18} bytes{unit:>14}{headings}", "");
        for row in rows {
            let ratios = bases.iter().map(|base| Spread::of_ratios(&row.samples, &base.samples));
            let ratios = columns(ratios.map(|ratio| ratio.to_string()));
            let cost = Spread::of(&row.samples).median;
            println!("  {:<18} {:>5}{cost:>14.2}{ratios}", row.name, row.size);
        }
    }

    /// `None` if this run has not measured what the target needs.
    fn judge(&self, target: Target, rows: &[Row]) -> Option<Verdict> {
        let named = |name| rows.iter().find(|row| row.name == name);
        let Target::Ratio { subject, measure, bound, peer } = target else {
            let size = named("hsm")?.size;
            return Some(Verdict {
                met: size == 1,
                goal: "hsm: one byte".into(),
                found: size.to_string(),
            });
        };
        let what = match measure {
            Measure::Size => "size",
            _ if measure != self.measure => return None,
            Measure::Time => "time",
            Measure::Instructions => "instructions",
        };
        let (ours, peer) = (named(subject)?.figures(measure), best(rows, peer, measure)?);
        let verdict = Verdict::on_ratio(what, &ours, bound, peer.name, &peer.figures(measure));
        Some(Verdict { goal: format!("{subject}: {}", verdict.goal), ..verdict })
    }
}

fn columns(cells: impl Iterator<Item = String>) -> String {
    cells.map(|cell| format!("   {cell:<22}")).collect::<String>().trim_end().to_owned()
}

/// The row of that name, or else the best of those in that family.
fn best<'a>(rows: &'a [Row], family: &str, measure: Measure) -> Option<&'a Row> {
    let cost = |row: &Row| Spread::of(&row.figures(measure)).median;
    let members = rows.iter().filter(|row| is_in_family(row.name, family));
    let named = rows.iter().find(|row| row.name == family);
    named.or_else(|| members.min_by(|a, b| cost(a).total_cmp(&cost(b))))
}

/// Cargo names the program's folder after the profile.
fn profile() -> String {
    let program = std::env::current_exe().ok();
    let folder = program.as_ref().and_then(|program| program.parent()?.file_name()?.to_str());
    folder.unwrap_or("unknown").to_owned()
}
