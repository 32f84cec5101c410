use fastrand::Rng;
use world::Machine;

use super::fold;

/// Machines, each with a context.
pub struct Population<M: Machine> {
    pub machines: Vec<M>,
    pub contexts: Vec<M::Context>,
}

impl<M: Machine> Population<M> {
    pub fn new(count: usize, context: fn(&mut Rng) -> M::Context) -> Self {
        let mut rng = Rng::with_seed(4);
        let mut contexts: Vec<_> = (0..count).map(|_| context(&mut rng)).collect();
        Self { machines: contexts.iter_mut().map(M::start).collect(), contexts }
    }

    pub fn plain(count: usize) -> Self {
        Self::new(count, |_| M::Context::default())
    }

    pub fn iter_mut(&mut self) -> impl Iterator<Item = (&mut M, &mut M::Context)> {
        self.machines.iter_mut().zip(&mut self.contexts)
    }

    pub fn only(&mut self) -> (&mut M, &mut M::Context) {
        (&mut self.machines[0], &mut self.contexts[0])
    }

    pub fn checksum(&self) -> u64 {
        fold(self.machines.iter().zip(&self.contexts).map(|(machine, cx)| machine.checksum(cx)))
    }
}

/// The items of `Loop` that all loops share.
macro_rules! over_population {
    () => {
        fn machine_size() -> usize {
            size_of::<M>()
        }

        fn checksum(&self) -> u64 {
            self.population.checksum()
        }
    };
}

pub(super) use over_population;
