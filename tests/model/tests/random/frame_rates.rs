//! With exact time, a chart of timers and stacks takes the same steps however time is cut into frames.

use std::panic::{AssertUnwindSafe, catch_unwind};

use fastrand::Rng;
use hsm_model::{
    Call, Chart, Entry, Snapshot, Step, World, generate, is_clockwork, signal, source,
};

use crate::Case;
use crate::charts::CASES;
use crate::context::WORLD;
use crate::walk::assert_same_log;

const SCRIPTS: u64 = 8;
const SPANS: usize = 25;

/// A call, and the ticks that pass after it. Calls come at the same instants at every frame rate.
type Span = (Call, u32);

#[test]
fn timers_and_stacks_take_the_same_steps_at_every_frame_rate() {
    for case in CASES.iter().filter(|case| is_clockwork(case.seed)) {
        let chart = generate(case.seed);
        for seed in 0..SCRIPTS {
            let script = script(&chart, seed);
            let same = catch_unwind(AssertUnwindSafe(|| compare_rates(case, &script, seed)));
            let text = source::machine(&chart) + &source::parts(&chart).concat();
            assert!(same.is_ok(), "with {script:?}\nin {text}");
        }
    }
}

fn script(chart: &Chart, seed: u64) -> Vec<Span> {
    let mut rng = Rng::with_seed(seed);
    let span = |_| {
        let call = match rng.u32(..5) {
            0 => Call::Force(rng.usize(..chart.states.len())),
            _ => Call::Handle(signal(&mut rng, chart)),
        };
        (call, if rng.bool() { rng.u32(..4) } else { rng.u32(4..40) })
    };
    (0..SPANS).map(span).collect()
}

fn compare_rates(case: &Case, script: &[Span], seed: u64) {
    // At one tick a frame, only a timer that was due when the frame began is ever late.
    let expected = play(case, script, seed, || 1);
    let mut rng = Rng::with_seed(seed);
    let steady = [2, 3, 7, u32::MAX].map(|frame| play(case, script, seed, || frame));
    let uneven = play(case, script, seed, || rng.u32(1..12));
    for found in steady.iter().chain([&uneven]) {
        for (found, expected) in found.iter().zip(&expected) {
            assert_same_log(&found.0, &expected.0);
            assert_eq!(found.1, expected.1);
        }
        assert_eq!(found.len(), expected.len(), "the spans before the machine lags");
    }
}

/// What happened in each span, and how it left the machine. It ends at a circle of `after 0`,
/// which fires up to the limit in every frame.
fn play(
    case: &Case,
    script: &[Span],
    seed: u64,
    mut frame: impl FnMut() -> u32,
) -> Vec<(Vec<Entry>, Snapshot)> {
    WORLD.set(World::new(seed));
    let mut machine = (case.new)();
    let span = |&(call, mut left): &Span| {
        WORLD.with_borrow_mut(World::begin_call);
        machine.call(call);
        while left > 0 {
            let dt = frame().min(left);
            machine.call(Call::Update(dt));
            left -= dt;
            if WORLD
                .with_borrow(|world| matches!(world.log.last(), Some(Entry::Step(Step::Lagged, _))))
            {
                return None;
            }
        }
        Some((WORLD.with_borrow(|world| world.log.clone()), machine.snapshot()))
    };
    script.iter().map_while(span).collect()
}
