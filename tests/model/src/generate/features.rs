//! Which parts of the language a chart may use. The compiler takes other paths for a chart that
//! leaves something out, so each is off at random.

use fastrand::Rng;

use crate::chart::DataType;

pub struct Features {
    /// Whether there is a context, which all conditions and computed values need.
    pub context: bool,
    pub regions: bool,
    pub finals: bool,
    pub history: bool,
    pub data: &'static [DataType],
    pub hooks: bool,
    pub endpoints: bool,
    pub conditions: bool,
    pub blocks: bool,
    pub first: bool,
    pub updates: bool,
    pub timers: bool,
    pub computed_durations: bool,
    pub always: bool,
    pub raise: bool,
    pub defer: bool,
    pub is_in: bool,
    pub tags: bool,
    pub parts: bool,
    pub elapsed: bool,
    pub trace: bool,
    pub stacks: bool,
    pub choices: bool,
    pub cooldowns: bool,
    /// `when .. for`
    pub counts: bool,
    pub buffers: bool,
    /// `timer`
    pub named_timers: bool,
    pub errors: bool,
    pub awaits: bool,
    /// `event mut`
    pub lent_events: bool,
    pub moves: bool,
    /// `overflow drop`
    pub drops_overflow: bool,
    /// See [`is_clockwork`].
    pub clockwork: bool,
    /// Few states have `enter` or `exit`.
    pub sparse: bool,
}

/// Whether the seed's chart is rich in timers and stacks, counts time exactly, and has no line
/// that depends on how often `update` is called.
pub fn is_clockwork(seed: u64) -> bool {
    seed % 6 == 5
}

impl Features {
    pub fn for_seed(seed: u64, rng: &mut Rng) -> Self {
        if is_clockwork(seed) { Self::clockwork(rng) } else { Self::choose(rng) }
    }

    /// Leaves out all that makes every event run code, and has each of the rest seldom.
    pub fn sparse(rng: &mut Rng) -> Self {
        let mut features = Self::choose(rng);
        while features.trace || features.always || features.defer || features.buffers {
            features = Self::choose(rng);
        }
        let (hooks, finals) = (rng.u32(..5) > 0, rng.u32(..4) == 0);
        Self {
            context: true,
            hooks,
            finals,
            errors: false,
            awaits: false,
            lent_events: false,
            sparse: true,
            ..features
        }
    }

    fn choose(rng: &mut Rng) -> Self {
        let percent = [0, 15, 35, 50, 65, 80, 90, 100][rng.usize(..8)];
        let context = rng.u32(..100) < 40 + 2 * percent;
        let data: &[DataType] = match rng.u32(..3) {
            0 if context => &[DataType::Token],
            1 if context => &[DataType::Token, DataType::U32],
            _ => &[DataType::U8, DataType::U32, DataType::U64],
        };
        // Each of these changes the code of the whole machine, so even a rich chart often goes without.
        let [errors, awaits, lent_events, drops_overflow] =
            [70, 45, 60, 45].map(|share| rng.u32(..100) < 5 + share * percent / 100);
        let mut on = || rng.u32(..100) < percent;
        Self {
            context,
            regions: on(),
            finals: on(),
            history: on(),
            data: if on() { data } else { &[] },
            hooks: context && (on() || on()),
            endpoints: on(),
            conditions: context && on(),
            blocks: context && on(),
            first: on(),
            updates: context && on(),
            timers: on(),
            computed_durations: context && on(),
            always: on(),
            raise: on(),
            defer: on(),
            is_in: on(),
            tags: on(),
            parts: on(),
            elapsed: on(),
            trace: context && on(),
            stacks: on(),
            choices: on(),
            cooldowns: on(),
            counts: context && on(),
            buffers: on(),
            named_timers: context && on() && on(),
            errors: context && errors,
            awaits,
            lent_events,
            moves: on(),
            drops_overflow,
            clockwork: false,
            sparse: false,
        }
    }

    /// Leaves out all that is tried once for each `update`, `raise!`, which could fill a queue,
    /// and `timer`, whose `start` counts from the end of the frame.
    fn clockwork(rng: &mut Rng) -> Self {
        Self {
            context: true,
            regions: rng.u32(..3) > 0,
            hooks: true,
            timers: true,
            elapsed: true,
            trace: true,
            stacks: true,
            clockwork: true,
            finals: false,
            updates: false,
            always: false,
            raise: false,
            counts: false,
            buffers: false,
            named_timers: false,
            ..Self::choose(rng)
        }
    }
}
