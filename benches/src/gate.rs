//! Holds the instruction counts against those in `instructions.txt`, and a chart with parts against
//! the same chart written out.

use crate::Result;
use crate::instructions::count;

const RECORDED: &str = include_str!("../instructions.txt");
const MOST_RISE: f64 = 0.03;
/// The workloads that have the system `hsm-parts`.
const WITH_PARTS: [&str; 3] = ["monster-random", "monster-cycle", "monster-many"];

pub fn run() -> Result<()> {
    hold_against_recorded()?;
    hold_parts_against_written_out()
}

fn hold_against_recorded() -> Result<()> {
    let mut risen = Vec::new();
    for row in RECORDED.lines().filter(|row| !row.starts_with('#')) {
        let [workload, system, recorded] = row.split_whitespace().collect::<Vec<_>>()[..] else {
            return Err(format!("expected a workload, a system and a count, in `{row}`").into());
        };
        let found = count(workload, system)?;
        println!("{workload:<22} {system:<10} {found:>6.2}   (recorded: {recorded})");
        if has_risen(recorded.parse()?, found) {
            risen.push(workload);
        }
    }
    if risen.is_empty() {
        return Ok(());
    }
    Err(format!("instructions rose by over {}% in: {}", MOST_RISE * 100.0, risen.join(", ")).into())
}

fn hold_parts_against_written_out() -> Result<()> {
    for workload in WITH_PARTS {
        let (parts, written_out) = (count(workload, "hsm-parts")?, count(workload, "hsm")?);
        let report = format!("{workload}: {parts} with parts, {written_out} written out");
        if parts != written_out {
            return Err(format!("parts change the instructions in {report}").into());
        }
        println!("# {report}");
    }
    Ok(())
}

fn has_risen(recorded: f64, found: f64) -> bool {
    found > recorded * (1.0 + MOST_RISE)
}

#[cfg(test)]
mod tests {
    use super::has_risen;

    #[test]
    fn only_a_rise_of_over_three_percent_counts() {
        assert_eq!([10.0, 20.5, 20.7].map(|found| has_risen(20.0, found)), [false, false, true]);
    }
}
