//! The command line.

use crate::Result;
use crate::workload::Workload;

pub const USAGE: &str = "\
usage: cargo run --release -- [FORM] [--work NAME,..] [--system NAME,..] [--rounds N]

forms:
  time           times the systems in short interleaved rounds (the default)
  instructions   counts instructions with valgrind's callgrind
  gate           fails if a count is over 3% above its row in instructions.txt, or if parts change it
  compile        times `cargo check` of large charts, and a clean build of the dependency
  growth         times release builds of awkward charts, each at two sizes
  check          only compares checksums and sizes, and fails if a size target is missed

options:
  --work         only these workloads; for `compile`: check, build; for `growth`, shapes
  --system       only these of: harness, hand, hsm, statig, hsmc, boxed, logos, regex
  --rounds       rounds for each system; 101 for `time`, 3 for `compile` and `growth`

In a workload whose systems take runs of events, `hsm` is `handle` in a loop and `hsm-all` is `handle_all`.
A name also selects those that go on from it with a hyphen: `monster` selects `monster-cycle`.
For other profiles, replace `--release` by `--profile lto` (fat LTO) or by nothing (debug).
Cargo's `--no-default-features` leaves out the charts of 1,000 leaves, for a quicker build.";

#[derive(Clone, Copy, Default)]
pub enum Form {
    #[default]
    Time,
    Instructions,
    /// What `Instructions` runs under callgrind: one system, named in full, on one workload.
    Counted,
    Gate,
    Compile,
    Growth,
    Check,
    Help,
}

#[derive(Default)]
pub struct Options {
    pub form: Form,
    pub work: Filter,
    pub systems: Filter,
    pub rounds: Option<usize>,
}

impl Options {
    pub fn parse(mut args: impl Iterator<Item = String>) -> Result<Self> {
        let mut options = Self::default();
        while let Some(arg) = args.next() {
            let mut value = || args.next().ok_or_else(|| format!("`{arg}` needs a value"));
            match arg.as_str() {
                "time" => options.form = Form::Time,
                "instructions" => options.form = Form::Instructions,
                "counted" => options.form = Form::Counted,
                "compile" => options.form = Form::Compile,
                "growth" => options.form = Form::Growth,
                "gate" => options.form = Form::Gate,
                "check" => options.form = Form::Check,
                "--help" | "-h" => options.form = Form::Help,
                "--work" => options.work.0.extend(value()?.split(',').map(String::from)),
                "--system" => options.systems.0.extend(value()?.split(',').map(String::from)),
                "--rounds" => {
                    let rounds = value()?.parse().ok().filter(|&rounds| rounds > 0);
                    options.rounds = Some(rounds.ok_or("`--rounds` needs a number above zero")?);
                }
                _ => return Err(format!("unknown argument `{arg}`\n\n{USAGE}").into()),
            }
        }
        Ok(options)
    }

    /// Keeps the chosen workloads, and the chosen systems of each.
    pub fn select(&self, mut workloads: Vec<Workload>) -> Result<Vec<Workload>> {
        self.work.validate("workload", workloads.iter().map(|workload| workload.name))?;
        workloads.retain(|workload| self.work.admits(workload.name));
        let systems = workloads.iter().flat_map(|workload| &workload.systems);
        self.systems.validate("system", systems.map(|system| system.name))?;
        for workload in &mut workloads {
            workload.systems.retain(|system| self.systems.admits(system.name));
            workload.left_out.retain(|(name, _)| self.systems.admits(name));
        }
        workloads.retain(|workload| !workload.systems.is_empty());
        Ok(workloads)
    }
}

/// The names that were asked for. If there are none, it admits all.
#[derive(Default)]
pub struct Filter(pub Vec<String>);

impl Filter {
    pub fn admits(&self, name: &str) -> bool {
        self.0.is_empty() || self.0.iter().any(|family| is_in_family(name, family))
    }

    pub fn validate<'a>(&self, kind: &str, known: impl Iterator<Item = &'a str>) -> Result<()> {
        let mut known: Vec<_> = known.collect();
        known.sort_unstable();
        known.dedup();
        match self.0.iter().find(|family| !known.iter().any(|name| is_in_family(name, family))) {
            Some(name) => {
                Err(format!("no {kind} `{name}`; there are: {}", known.join(", ")).into())
            }
            None => Ok(()),
        }
    }
}

/// Whether `name` is `family`, or goes on from it with a hyphen.
pub fn is_in_family(name: &str, family: &str) -> bool {
    name.strip_prefix(family).is_some_and(|rest| rest.is_empty() || rest.starts_with('-'))
}
