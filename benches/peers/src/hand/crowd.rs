//! The `match` is inlined into the loop, and `dt` is checked once for the frame.

use world::{Body, Machine, Stock};

use super::frame_time;
use super::grouping::{BLOCK, Grouped, by_leaf};

#[derive(Clone, Copy, Debug)]
pub enum Walker {
    East,
    North,
    West,
    South,
    Rest,
    Graze,
}

impl Machine for Walker {
    type Context = Body;

    fn start(cx: &mut Body) -> Self {
        use Walker::*;
        [East, North, West, South, Rest, Graze][usize::from(cx.role)]
    }

    fn checksum(&self, cx: &Body) -> u64 {
        world::checksum_with_leaf(cx, self)
    }
}

impl Walker {
    pub fn frame(walkers: &mut [Self], bodies: &mut [Body], dt: f32) {
        let dt = frame_time(dt);
        for (walker, body) in walkers.iter_mut().zip(bodies) {
            walker.update(*walker, body, dt);
        }
    }

    #[inline(always)]
    fn update(&mut self, leaf: Self, body: &mut Body, dt: f32) {
        match leaf {
            Self::East => {
                body.tire(dt);
                body.east(dt);
                if body.x >= 8.0 {
                    *self = Self::North;
                }
            }
            Self::North => {
                body.tire(dt);
                body.north(dt);
                if body.y >= 8.0 {
                    *self = Self::West;
                }
            }
            Self::West => {
                body.tire(dt);
                body.west(dt);
                if body.x <= 0.0 {
                    *self = Self::South;
                }
            }
            Self::South => {
                body.tire(dt);
                body.south(dt);
                if body.y <= 0.0 {
                    *self = Self::Rest;
                }
            }
            Self::Rest => {
                body.rest(dt);
                if body.energy >= 32.0 {
                    *self = Self::Graze;
                }
            }
            Self::Graze => {
                body.graze(dt);
                if body.x >= 1.0 {
                    *self = Self::East;
                }
            }
        }
    }
}

impl Grouped for Walker {
    #[inline(always)]
    fn update_block(block: &mut [Self], bodies: &mut [Body], dt: f32) {
        use Walker::*;
        by_leaf!(
            block,
            |walker: &Self| *walker,
            [East, North, West, South, Rest, Graze],
            |index, leaf| block[index].update(leaf, &mut bodies[index], dt)
        );
    }
}

#[derive(Clone, Copy, Debug)]
pub enum Worker {
    Chop,
    Mine,
    Farm,
    Forge,
    Eat,
    Sleep,
}

impl Machine for Worker {
    type Context = Stock;

    fn start(cx: &mut Stock) -> Self {
        use Worker::*;
        [Chop, Mine, Farm, Forge, Eat, Sleep][usize::from(cx.role)]
    }

    fn checksum(&self, cx: &Stock) -> u64 {
        world::checksum_with_leaf(cx, self)
    }
}

impl Worker {
    pub fn frame(workers: &mut [Self], stock: &mut Stock, dt: f32) {
        let dt = frame_time(dt);
        for worker in workers {
            worker.update(stock, dt);
        }
    }

    pub fn grouped_frame(workers: &mut [Self], stock: &mut Stock, dt: f32) {
        let (dt, mut blocks) = (frame_time(dt), workers.chunks_exact(BLOCK));
        for block in &mut blocks {
            Self::update_block(block, stock, dt);
        }
        Self::update_block(blocks.remainder(), stock, dt);
    }

    #[inline(always)]
    fn update_block(block: &[Self], stock: &mut Stock, dt: f32) {
        use Worker::*;
        by_leaf!(
            block,
            |worker: &Self| *worker,
            [Chop, Mine, Farm, Forge, Eat, Sleep],
            |_index, leaf| leaf.update(stock, dt)
        );
    }

    #[inline(always)]
    fn update(self, stock: &mut Stock, dt: f32) {
        match self {
            Self::Chop => stock.chop(),
            Self::Mine => stock.mine(),
            Self::Farm => stock.farm(dt),
            Self::Forge => stock.forge(),
            Self::Eat => stock.eat(),
            Self::Sleep => {}
        }
    }
}
