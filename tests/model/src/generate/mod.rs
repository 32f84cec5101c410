//! Makes random charts that keep every rule but `unreachable`, `shadowed` and `endless`.

mod choices;
mod code;
mod features;
mod goals;
mod lines;
mod moves;
mod parts;
mod stacks;
mod timers;

use fastrand::Rng;

use crate::chart::{Chart, EventType, Field, Kind, Origin, ROOT, State, StateId, TimeType, Trace};
use features::Features;
pub use features::is_clockwork;

/// The chart for a seed. Its machine is named `Chart` and the seed.
pub fn generate(seed: u64) -> Chart {
    make(seed, Features::for_seed, format!("Chart{seed}"))
}

/// A chart that is all in the machine's own text.
pub fn generate_without_parts(seed: u64) -> Chart {
    make(
        seed,
        |seed, rng| Features { parts: false, ..Features::for_seed(seed, rng) },
        format!("Chart{seed}"),
    )
}

/// A chart in which most events run no code. Its machine is named `Sparse` and the seed.
pub fn generate_sparse(seed: u64) -> Chart {
    make(seed, |_, rng| Features::sparse(rng), format!("Sparse{seed}"))
}

fn make(seed: u64, features: fn(u64, &mut Rng) -> Features, name: String) -> Chart {
    let mut rng = Rng::with_seed(seed);
    let features = features(seed, &mut rng);
    let times = [TimeType::F32, TimeType::F64, TimeType::U32, TimeType::U64, TimeType::Duration];
    let times = if features.clockwork { &times[2..] } else { &times };
    let trace = if rng.bool() { Trace::Steps } else { Trace::StepsAndEvents };
    let chart = Chart {
        name,
        states: Vec::new(),
        has_context: features.context,
        events: if rng.u32(..3) == 0 { EventType::Byte } else { EventType::Enum },
        time: times[rng.usize(..times.len())],
        queue: if features.drops_overflow {
            Some(rng.usize(1..3))
        } else {
            rng.bool().then(|| rng.usize(2..6))
        },
        trace: features.trace.then_some(trace),
        traces_refusals: features.trace && seed % 2 == 0,
        has_errors: features.errors,
        is_async: features.awaits,
        lends_events: features.lent_events,
        drops_overflow: features.drops_overflow,
    };
    let least = if features.clockwork { 8 } else { 3 };
    let most = if features.sparse { 36 } else { 18 };
    let size = if rng.u32(..60) == 0 { rng.usize(100..130) } else { rng.usize(least..most) };
    let mut generator =
        Generator { rng, features, chart, origin: None, pushed: Vec::new(), fields: 0, sites: 0 };
    generator.grow(None, size);
    generator.choose_hosts();
    generator.choose_pushed();
    for state in 0..size {
        generator.origin = generator.chart.origin(state);
        generator.declare_data(state);
        generator.give_cooldown(state);
        generator.declare_part_data(state);
        generator.declare_timers(state);
        generator.give_tags(state);
    }
    for state in 0..size {
        generator.origin = generator.chart.origin(state);
        generator.write_lines(state);
        generator.write_part_lines(state);
    }
    generator.move_arguments();
    generator.chart
}

struct Generator {
    rng: Rng,
    features: Features,
    chart: Chart,
    /// The text that is being written.
    origin: Origin,
    /// The targets of `push`, which a `pop` must know before all lines are written.
    pushed: Vec<StateId>,
    fields: usize,
    sites: u32,
}

impl Generator {
    fn chance(&mut self, percent: u32) -> bool {
        self.rng.u32(..100) < percent
    }

    fn pick<T: Copy>(&mut self, choices: &[T]) -> T {
        choices[self.rng.usize(..choices.len())]
    }

    /// Adds a subtree of exactly `size` states.
    fn grow(&mut self, parent: Option<StateId>, size: usize) {
        let id = self.chart.states.len();
        self.chart.states.push(State { parent, ..State::default() });
        if let Some(parent) = parent {
            self.chart.states[parent].children.push(id);
        }
        let kind = self.kind_of(id, size);
        self.chart.states[id].kind = kind;

        let below = size - 1;
        let fewest = if self.chance(90) { 2 } else { 1 };
        let mut shares = vec![1; self.rng.usize(fewest..=3 + below / 12).min(below)];
        let favourite = self.rng.usize(..shares.len().max(1));
        for _ in shares.len()..below {
            let even = kind == Kind::Parallel || self.chance(40);
            let child = if even { self.rng.usize(..shares.len()) } else { favourite };
            shares[child] += 1;
        }
        for share in shares {
            self.grow(Some(id), share);
        }
    }

    fn kind_of(&mut self, state: StateId, size: usize) -> Kind {
        let Some(parent) = self.chart.states[state].parent else { return Kind::Composite };
        let is_region = self.chart.is_region(state);
        if size > 1 {
            let percent = if size > 4 && !is_region { 70 } else { 20 };
            let parallel = self.features.regions && self.chance(percent);
            return if parallel { Kind::Parallel } else { Kind::Composite };
        }
        let has_sibling = self.chart.states[parent].children.len() > 1;
        let is_final = self.features.finals && has_sibling && !is_region && self.chance(40);
        if is_final { Kind::Final } else { Kind::Leaf }
    }

    /// All parameters are declared before any line is written, since places must know them.
    fn declare_data(&mut self, state: StateId) {
        if self.features.data.is_empty() {
            return;
        }
        while !self.chart.is_region(state) && self.chance(30) {
            let field = self.field();
            self.chart.states[state].params.push(field);
        }
        while self.chance(30) {
            self.declare_let(state);
        }
    }

    fn declare_let(&mut self, state: StateId) {
        let field = self.field();
        let value = self.value(field.ty, &self.data_scope(state));
        self.chart.states[state].lets.push((field, value));
    }

    fn give_cooldown(&mut self, state: StateId) {
        let may_cool =
            state != ROOT && !self.chart.is_region(state) && self.chart.kind(state) != Kind::Final;
        if self.features.cooldowns && may_cool && self.chance(35) {
            self.chart.states[state].cooldown = Some(self.duration(&self.data_scope(state), true));
        }
    }

    fn give_tags(&mut self, state: StateId) {
        while self.features.tags && self.chance(25) {
            self.chart.states[state].tags.push(self.rng.u8(..3));
        }
    }

    fn field(&mut self) -> Field {
        self.fields += 1;
        let (ty, is_public) = (self.pick(self.features.data), self.chance(40));
        Field { id: self.fields, ty, origin: self.origin, is_public }
    }
}
