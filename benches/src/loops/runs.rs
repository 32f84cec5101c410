use std::hint::black_box;

use world::Machine;

use super::population::{Population, over_population};
use super::rounds::Rounds;
use super::{Loop, ROUND, fold};

type RunFn<M, Event> = fn(&mut M, &mut <M as Machine>::Context, &[Event]);

/// Gives one machine a round's events with one call, so that the loop is the system's own.
pub struct Runs<M: Machine, Event: 'static> {
    population: Population<M>,
    events: Rounds<Event>,
    run: RunFn<M, Event>,
}

impl<M: Machine, Event> Runs<M, Event> {
    pub fn new(events: &'static [Event], run: RunFn<M, Event>) -> Self {
        Self { population: Population::plain(1), events: Rounds::new(events, ROUND), run }
    }
}

impl<M: Machine, Event> Loop for Runs<M, Event> {
    over_population!();

    fn round(&mut self) -> usize {
        let (machine, cx) = self.population.only();
        black_box(self.run)(machine, cx, self.events.next());
        ROUND
    }

    /// A context remembers every step. Without one only the last leaf shows, so it takes many runs.
    fn watched_checksum(&mut self) -> u64 {
        let length = if size_of::<M::Context>() == 0 { 29 } else { ROUND };
        fold(self.events.next().chunks(length).map(|events| {
            let mut cx = M::Context::default();
            let mut machine = M::start(&mut cx);
            (self.run)(&mut machine, &mut cx, events);
            machine.checksum(&cx)
        }))
    }
}
