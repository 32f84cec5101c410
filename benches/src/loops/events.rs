//! Loops that only give events.

use std::hint::black_box;

use world::Handle;

use super::population::{Population, over_population};
use super::rounds::Rounds;
use super::{HandleFn, Loop, MACHINES, ROUND, fold};

/// Gives a stream of events to one machine.
pub struct OneMachine<M: Handle> {
    population: Population<M>,
    events: Rounds<M::Event>,
}

impl<M: Handle> OneMachine<M> {
    pub fn new(events: &'static [M::Event]) -> Self {
        Self { population: Population::plain(1), events: Rounds::new(events, ROUND) }
    }
}

impl<M: Handle> Loop for OneMachine<M> {
    over_population!();

    fn round(&mut self) -> usize {
        let handle: HandleFn<M> = black_box(M::handle);
        let (machine, cx) = self.population.only();
        for event in self.events.next() {
            handle(machine, cx, event);
        }
        ROUND
    }

    fn watched_checksum(&mut self) -> u64 {
        let (machine, cx) = self.population.only();
        fold(self.events.next().iter().map(|event| {
            machine.handle(cx, event);
            machine.checksum(cx)
        }))
    }
}

/// Gives one event to each of many machines.
pub struct ManyMachines<M: Handle> {
    population: Population<M>,
    events: Rounds<M::Event>,
}

impl<M: Handle> ManyMachines<M> {
    pub fn new(events: &'static [M::Event]) -> Self {
        let mut built =
            Self { population: Population::plain(MACHINES), events: Rounds::new(events, MACHINES) };
        // They all start in one leaf; this spreads them over the chart.
        for _ in 0..8 {
            built.round();
        }
        built
    }
}

impl<M: Handle> Loop for ManyMachines<M> {
    over_population!();

    fn round(&mut self) -> usize {
        let handle: HandleFn<M> = black_box(M::handle);
        for ((machine, cx), event) in self.population.iter_mut().zip(self.events.next()) {
            handle(machine, cx, event);
        }
        MACHINES
    }
}
