use crate::Drive;
use crate::runtime::IDLE_POSITIONS;

/// How many machines are grouped at a time: one for each bit of a mask.
const BLOCK: usize = 64;

/// Updates a slice of machines, grouped by active leaf so that the processor can predict what runs
/// next. It allocates nothing.
///
/// Each machine does exactly what its own `update` would. Only the order differs: the slice is taken
/// 64 machines at a time, and those are updated in the written order of their `leaf()`s, new machines
/// last. Machines with the same leaf keep the order of the slice.
///
/// ```
/// use hsm::{Crowd, hsm};
///
/// hsm! {
///     machine Walker {
///         context x: f32;
///         initial Walk;
///         state Walk { update(dt) { *x += dt; } when *x >= 1.0 => Rest; }
///         state Rest;
///     }
/// }
///
/// let mut walkers = [const { Walker::new() }; 3];
/// let mut positions = [0.0, 0.25, 0.5];
/// assert_eq!(walkers.update_each(&mut positions, 0.5), 1);
/// assert!(walkers[2].is_in(walker::State::Rest));
/// ```
pub trait Crowd<Cx: ?Sized>: sealed::Slice {
    /// The machines' time type.
    type Time;

    /// Updates every machine with one shared context. Returns how many took a transition.
    fn update_all(&mut self, cx: &mut Cx, dt: Self::Time) -> usize;

    /// Updates each machine with the context at its own index. Returns how many took a transition.
    ///
    /// # Panics
    ///
    /// If the two slices differ in length; no machine has then been updated.
    fn update_each(&mut self, contexts: &mut [Cx], dt: Self::Time) -> usize
    where
        Cx: Sized;
}

mod sealed {
    pub trait Slice {}

    impl<M> Slice for [M] {}
}

impl<M: Drive<Cx>, Cx: ?Sized> Crowd<Cx> for [M] {
    type Time = M::Time;

    fn update_all(&mut self, cx: &mut Cx, dt: M::Time) -> usize {
        let mut masks = M::__NO_MASKS;
        let (mut blocks, mut moved) = (self.chunks_exact_mut(BLOCK), 0);
        for block in &mut blocks {
            moved += update_block(block, &mut Shared(&mut *cx), masks.as_mut(), dt);
        }
        moved + update_block(blocks.into_remainder(), &mut Shared(cx), masks.as_mut(), dt)
    }

    #[track_caller]
    fn update_each(&mut self, contexts: &mut [Cx], dt: M::Time) -> usize
    where
        Cx: Sized,
    {
        assert!(
            self.len() == contexts.len(),
            "`update_each` needs a context for each machine, but has {} for {}",
            contexts.len(),
            self.len(),
        );
        let mut masks = M::__NO_MASKS;
        let (mut blocks, mut moved) = (self.chunks_exact_mut(BLOCK), 0);
        let mut contexts = contexts.chunks_exact_mut(BLOCK);
        for (block, contexts) in (&mut blocks).zip(&mut contexts) {
            moved += update_block(block, contexts, masks.as_mut(), dt);
        }
        moved + update_block(blocks.into_remainder(), contexts.into_remainder(), masks.as_mut(), dt)
    }
}

trait Contexts<Cx: ?Sized> {
    fn at(&mut self, index: usize) -> &mut Cx;
}

struct Shared<'a, Cx: ?Sized>(&'a mut Cx);

impl<Cx: ?Sized> Contexts<Cx> for Shared<'_, Cx> {
    #[inline(always)]
    fn at(&mut self, _: usize) -> &mut Cx {
        self.0
    }
}

impl<Cx> Contexts<Cx> for [Cx] {
    #[inline(always)]
    fn at(&mut self, index: usize) -> &mut Cx {
        &mut self[index]
    }
}

/// Inlined, so that a whole block's known length removes the bounds checks. Leaves `masks` zero.
#[inline(always)]
fn update_block<M: Drive<Cx>, Cx: ?Sized>(
    block: &mut [M],
    contexts: &mut (impl Contexts<Cx> + ?Sized),
    masks: &mut [u64],
    dt: M::Time,
) -> usize {
    // A large chart also notes which runs of positions occur, so that it need not look at all of them.
    let run_length = masks.len().div_ceil(64).max(16);
    let (mut runs, mut bit, mut moved) = (1_u64, 1_u64, 0);
    for machine in &*block {
        masks[machine.__position()] |= bit;
        runs |= 1 << (machine.__position() / run_length);
        bit = bit.rotate_left(1);
    }
    // Taken out first, so that the loop below need not test for them.
    let mut idle =
        masks.iter_mut().take(IDLE_POSITIONS).fold(0, |all, mask| all | core::mem::take(mask));
    while runs != 0 {
        let first = runs.trailing_zeros() as usize * run_length;
        runs &= runs - 1;
        for (position, mask) in masks.iter_mut().enumerate().skip(first).take(run_length) {
            if *mask != 0 {
                moved += update_group(block, contexts, position, core::mem::take(mask), dt);
            }
        }
    }
    while idle != 0 {
        let index = idle.trailing_zeros() as usize % BLOCK;
        moved += usize::from(block[index].update(contexts.at(index), dt));
        idle &= idle - 1;
    }
    moved
}

/// Updates the machines whose bits are set in `group`, all of which have this position.
#[inline(always)]
fn update_group<M: Drive<Cx>, Cx: ?Sized>(
    block: &mut [M],
    contexts: &mut (impl Contexts<Cx> + ?Sized),
    position: usize,
    mut group: u64,
    dt: M::Time,
) -> usize {
    let mut moved = 0;
    macro_rules! run {
        ($method:path) => {
            while group != 0 {
                let index = group.trailing_zeros() as usize % BLOCK;
                moved += usize::from($method(&mut block[index], contexts.at(index), dt));
                group &= group - 1;
            }
        };
    }
    macro_rules! run_frame {
        ($($frame:literal)*) => {
            match M::__frame_of(position) {
                $($frame if const { $frame < M::__FRAMES } => run!(M::__run_frame::<$frame>),)*
                _ => run!(M::update),
            }
        };
    }
    run_frame!(0 1 2 3 4 5 6 7 8 9 10 11 12 13 14 15 16 17 18 19 20 21 22 23 24 25 26 27 28 29 30 31);
    moved
}
