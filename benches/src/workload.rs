//! Some work, and the systems that do it.

use crate::Result;
use crate::loops::Loop;
use crate::target::Target;

/// The row that shows what the loop and an empty call cost.
pub const HARNESS: &str = "harness";

pub struct System {
    pub name: &'static str,
    /// Of one machine, in bytes.
    pub size: usize,
    /// Builds the loop afresh, at the start of its input.
    pub build: Box<dyn Fn() -> Box<dyn Loop>>,
}

impl System {
    pub fn new<L: Loop + 'static>(name: &'static str, build: impl Fn() -> L + 'static) -> Self {
        Self { name, size: L::machine_size(), build: Box::new(move || Box::new(build())) }
    }
}

pub struct Workload {
    pub name: &'static str,
    pub about: &'static str,
    pub systems: Vec<System>,
    /// The report has a column of ratios over each. Of a family of systems, the best counts.
    pub rivals: &'static [&'static str],
    /// Systems that cannot do the work, and why.
    pub left_out: Vec<(&'static str, &'static str)>,
    pub targets: Vec<Target>,
}

impl Workload {
    /// Compares the systems along the way, since a machine without user code soon forgets a wrong step.
    pub fn verify(&self) -> Result<()> {
        self.compare(self.systems.iter().map(|system| (system.build)().watched_checksum()))
    }

    /// Takes a checksum for each system, in order.
    pub fn compare(&self, checksums: impl Iterator<Item = u64>) -> Result<()> {
        let names = self.systems.iter().map(|system| system.name);
        let found: Vec<_> = names.zip(checksums).filter(|(name, _)| *name != HARNESS).collect();
        if found.iter().all(|(_, checksum)| *checksum == found[0].1) {
            return Ok(());
        }
        let list: String =
            found.iter().map(|(name, sum)| format!("\n  {sum:016x} {name}")).collect();
        Err(format!("the checksums of `{}` differ:{list}", self.name).into())
    }
}

#[cfg(test)]
mod tests {
    use peers::hand::{Monster, Single};
    use world::{NoCode, Tally};

    use super::*;
    use crate::{inputs, loops};

    #[test]
    fn different_work_is_refused() {
        let systems = vec![
            System::new("one", || {
                loops::OneMachine::<Monster<Tally, Single>>::new(inputs::monster())
            }),
            System::new("other", || {
                loops::OneMachine::<Monster<NoCode, Single>>::new(inputs::monster())
            }),
        ];
        let workload = Workload {
            name: "w",
            about: "",
            systems,
            rivals: &[],
            left_out: vec![],
            targets: vec![],
        };
        assert!(workload.verify().unwrap_err().to_string().contains("differ"));
    }
}
