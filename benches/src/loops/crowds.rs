//! Loops that leave a whole frame to the system.

use std::hint::black_box;
use std::slice;

use fastrand::Rng;
use world::{Actor, Machine};

use super::population::{Population, over_population};
use super::{Loop, MACHINES};
use crate::inputs::{self, TICK};

type FrameFn<M> = fn(&mut [M], &mut [<M as Machine>::Context], f32);

/// Updates many machines with one call for the whole frame, so that a system may arrange the loop.
pub struct Crowd<M: Machine> {
    population: Population<M>,
    frame: FrameFn<M>,
}

impl<M: Machine> Crowd<M> {
    pub fn new(context: fn(&mut Rng) -> M::Context, frame: FrameFn<M>) -> Self {
        Self { population: Population::new(MACHINES, context), frame }
    }
}

impl<M: Machine> Loop for Crowd<M> {
    over_population!();

    fn round(&mut self) -> usize {
        let Population { machines, contexts } = &mut self.population;
        black_box(self.frame)(machines, contexts, black_box(TICK));
        MACHINES
    }
}

/// A crowd of enemies, on which the game acts between frames.
pub struct Battle<M: Machine> {
    crowd: Crowd<M>,
    rng: Rng,
}

impl<M: Machine<Context = Actor> + Clone> Battle<M> {
    /// The enemies are the frames of one long life, shuffled. That spreads them over their states
    /// and timers as a long battle would, for the cost of one frame.
    pub fn new(frame: FrameFn<M>) -> Self {
        let (mut rng, mut actor) = (Rng::with_seed(5), Actor::default());
        let mut enemy = M::start(&mut actor);
        let mut life = Vec::new();
        for _ in 0..MACHINES {
            inputs::act_on(&mut actor, &mut rng);
            frame(slice::from_mut(&mut enemy), slice::from_mut(&mut actor), TICK);
            life.push((enemy.clone(), actor.clone()));
        }
        rng.shuffle(&mut life);
        let (machines, contexts) = life.into_iter().unzip();
        Self { crowd: Crowd { population: Population { machines, contexts }, frame }, rng }
    }
}

impl<M: Machine<Context = Actor>> Loop for Battle<M> {
    fn machine_size() -> usize {
        size_of::<M>()
    }

    fn prepare(&mut self) {
        for actor in &mut self.crowd.population.contexts {
            inputs::act_on(actor, &mut self.rng);
        }
    }

    fn round(&mut self) -> usize {
        self.crowd.round()
    }

    fn checksum(&self) -> u64 {
        self.crowd.checksum()
    }
}

#[cfg(test)]
mod tests {
    use charts::Enemy;
    use charts::enemy::State::*;
    use hsm::Crowd as _;

    use super::*;

    #[test]
    fn enemies_fill_every_leaf_and_a_few_percent_move_in_a_frame() {
        let mut battle = Battle::<Enemy>::new(|enemies, actors, dt| {
            enemies[0].update(&mut actors[0], dt);
        });
        battle.prepare();
        let Population { machines, contexts } = &mut battle.crowd.population;
        for leaf in [Idle, Patrol, Chase, Attack, Stagger, Dead, Up, Down, Charging] {
            let count = machines.iter().filter(|enemy| enemy.is_in(leaf)).count();
            assert!(count > MACHINES / 25, "only {count} are in {leaf:?}");
        }
        let moved = machines.update_each(contexts, TICK);
        assert!((MACHINES / 50..MACHINES / 20).contains(&moved), "{moved} moved");
    }
}
