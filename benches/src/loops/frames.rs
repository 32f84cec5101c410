//! Loops that call `update`, one machine at a time.

use std::hint::black_box;

use world::{Handle, Machine, Update};

use super::population::{Population, over_population};
use super::rounds::Rounds;
use super::{HandleFn, Loop, ROUND};
use crate::inputs::TICK;

type UpdateFn<M> = fn(&mut M, &mut <M as Machine>::Context, f32);

/// Gives one machine an event and an update in each frame.
pub struct Frames<M: Handle + Update> {
    population: Population<M>,
    frames: Rounds<(M::Event, f32)>,
}

impl<M: Handle + Update> Frames<M> {
    pub fn new(frames: &'static [(M::Event, f32)]) -> Self {
        Self { population: Population::plain(1), frames: Rounds::new(frames, ROUND) }
    }
}

impl<M: Handle + Update> Loop for Frames<M> {
    over_population!();

    fn round(&mut self) -> usize {
        let (handle, update): (HandleFn<M>, UpdateFn<M>) = black_box((M::handle, M::update));
        let (machine, cx) = self.population.only();
        for (event, dt) in self.frames.next() {
            handle(machine, cx, event);
            update(machine, cx, *dt);
        }
        2 * ROUND
    }
}

/// Updates machines in assorted states by so little that no timer falls due.
pub struct QuietFrames<M: Handle + Update> {
    population: Population<M>,
    frames: &'static [(M::Event, f32)],
}

impl<M: Handle + Update> QuietFrames<M> {
    const MACHINES: usize = 256;
    const UPDATES: usize = ROUND / Self::MACHINES;
    /// After whole ticks every timer is at least a tick away, and a round lasts half of one.
    const DT: f32 = TICK / (2 * Self::UPDATES) as f32;

    pub fn new(frames: &'static [(M::Event, f32)]) -> Self {
        Self { population: Population::plain(Self::MACHINES), frames }
    }
}

impl<M: Handle + Update> Loop for QuietFrames<M> {
    over_population!();

    fn prepare(&mut self) {
        for ((machine, cx), frames) in self.population.iter_mut().zip(self.frames.chunks(32)) {
            *machine = M::start(cx);
            for (event, dt) in frames {
                machine.handle(cx, event);
                machine.update(cx, *dt);
            }
        }
    }

    fn round(&mut self) -> usize {
        let update: UpdateFn<M> = black_box(M::update);
        for (machine, cx) in self.population.iter_mut() {
            for _ in 0..Self::UPDATES {
                update(machine, cx, Self::DT);
            }
        }
        ROUND
    }

    /// Ends with a long frame, which brings out what the quiet ones did to timers and data.
    fn watched_checksum(&mut self) -> u64 {
        self.prepare();
        let before = self.checksum();
        self.round();
        assert_eq!(self.checksum(), before, "a timer fell due in a quiet frame");
        self.population.iter_mut().for_each(|(machine, cx)| machine.update(cx, 2.0));
        self.checksum()
    }
}
