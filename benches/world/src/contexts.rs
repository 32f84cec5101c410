pub trait Context: Default + 'static {
    #[inline(always)]
    fn enter(&mut self, _state: u32) {}

    #[inline(always)]
    fn exit(&mut self, _state: u32) {}

    fn checksum(&self) -> u64;
}

/// Records all that a machine does, and the order, with one multiply-add each.
#[derive(Clone, Copy, Default)]
pub struct Tally(u64);

impl Tally {
    #[inline(always)]
    pub fn note(&mut self, value: u32) {
        self.0 = self.0.wrapping_mul(1_000_003).wrapping_add(value as u64);
    }

    /// As good as random, and the same for systems that have done the same.
    #[inline(always)]
    pub fn roll(&self) -> u32 {
        (self.0 >> 32) as u32
    }
}

impl Context for Tally {
    #[inline(always)]
    fn enter(&mut self, state: u32) {
        self.0 = self.0.wrapping_mul(1_000_033).wrapping_add(state as u64);
    }

    #[inline(always)]
    fn exit(&mut self, state: u32) {
        self.0 = self.0.wrapping_mul(1_000_037).wrapping_add(state as u64);
    }

    fn checksum(&self) -> u64 {
        self.0
    }
}

/// A [`Tally`] behind calls. The optimiser folds all of a transition's inlined multiply-adds into one,
/// which it could not do to real actions.
#[derive(Default)]
pub struct Calls(Tally);

impl Context for Calls {
    #[inline(never)]
    fn enter(&mut self, state: u32) {
        self.0.enter(state);
    }

    #[inline(never)]
    fn exit(&mut self, state: u32) {
        self.0.exit(state);
    }

    fn checksum(&self) -> u64 {
        self.0.checksum()
    }
}

/// The context of a chart without user code.
#[derive(Clone, Copy, Default)]
pub struct NoCode;

impl Context for NoCode {
    fn checksum(&self) -> u64 {
        0
    }
}

/// What one walker owns.
#[derive(Default)]
pub struct Body {
    /// Chooses the first leaf.
    pub role: u8,
    pub x: f32,
    pub y: f32,
    pub energy: f32,
}

impl Context for Body {
    fn checksum(&self) -> u64 {
        checksum_of([self.x, self.y, self.energy].map(f32::to_bits))
    }
}

/// What all workers share. They only add to it, so their order does not show in the checksum.
#[derive(Default)]
pub struct Stock {
    /// Chooses the first leaf.
    pub role: u8,
    pub wood: u32,
    pub ore: u32,
    pub food: u32,
    pub tools: u32,
}

impl Context for Stock {
    fn checksum(&self) -> u64 {
        checksum_of([self.wood, self.ore, self.food, self.tools])
    }
}

fn checksum_of(values: impl IntoIterator<Item = u32>) -> u64 {
    let mut tally = Tally::default();
    values.into_iter().for_each(|value| tally.note(value));
    tally.0
}

/// The update bodies, named after their leaves.
impl Body {
    #[inline(always)]
    pub fn tire(&mut self, dt: f32) {
        self.energy -= dt;
    }

    #[inline(always)]
    pub fn east(&mut self, dt: f32) {
        self.x += 2.0 * dt;
    }

    #[inline(always)]
    pub fn north(&mut self, dt: f32) {
        self.y += 0.125 * self.energy * dt;
    }

    #[inline(always)]
    pub fn west(&mut self, dt: f32) {
        self.x -= (1.0 + 0.25 * self.x) * dt;
    }

    #[inline(always)]
    pub fn south(&mut self, dt: f32) {
        self.y -= 3.0 * dt;
    }

    #[inline(always)]
    pub fn rest(&mut self, dt: f32) {
        self.energy += 4.0 * dt;
    }

    #[inline(always)]
    pub fn graze(&mut self, dt: f32) {
        self.x += 0.25 * dt;
        self.energy += dt;
    }
}

/// The update bodies, named after their leaves.
impl Stock {
    #[inline(always)]
    pub fn chop(&mut self) {
        self.wood = self.wood.wrapping_add(3);
    }

    #[inline(always)]
    pub fn mine(&mut self) {
        self.ore = self.ore.wrapping_add(2);
        self.tools = self.tools.wrapping_sub(1);
    }

    #[inline(always)]
    pub fn farm(&mut self, dt: f32) {
        self.food = self.food.wrapping_add((dt * 512.0) as u32);
    }

    #[inline(always)]
    pub fn forge(&mut self) {
        self.tools = self.tools.wrapping_add(5);
        self.ore = self.ore.wrapping_sub(1);
        self.wood = self.wood.wrapping_sub(1);
    }

    #[inline(always)]
    pub fn eat(&mut self) {
        self.food = self.food.wrapping_sub(7);
    }
}
