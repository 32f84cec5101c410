//! The list of workloads, with the systems and the targets of each.

mod crowds;
mod features;
mod lexers;
mod monsters;
mod systems;

use crate::workload::Workload;

pub fn all() -> Vec<Workload> {
    [monsters::all(), crowds::all(), features::all(), lexers::all()].into_iter().flatten().collect()
}
