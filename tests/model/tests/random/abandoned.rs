//! Wherever a call's future is dropped, `stop` puts the machine right.

use std::panic::{AssertUnwindSafe, catch_unwind};

use fastrand::Rng;
use hsm_model::chart::ROOT;
use hsm_model::{Call, Chart, World, generate, next_call, source};

use crate::Case;
use crate::charts::CASES;
use crate::context::{LIVE_TOKENS, WORLD};
use crate::futures::PATIENCE;
use crate::subject::Subject;
use crate::walk::{Walk, live_tokens};

const TRIES: u32 = 8;
const CALLS_AFTERWARDS: usize = 20;

#[test]
fn a_machine_whose_future_was_dropped_is_as_good_as_new_once_stopped() {
    for case in CASES {
        let chart = generate(case.seed);
        for number in (0..TRIES).filter(|_| chart.is_async) {
            let Some(machine) = abandon(case, &chart, number) else { break };
            let recovers = catch_unwind(AssertUnwindSafe(|| recover(machine, &chart)));
            let text = source::machine(&chart) + &source::parts(&chart).concat();
            assert!(recovers.is_ok(), "in try {number}\nin {text}");
        }
    }
}

/// Makes calls until one is dropped; the higher the number, the later. `None` if they await too little.
fn abandon(case: &Case, chart: &Chart, number: u32) -> Option<Box<dyn Subject>> {
    let mut guide = Walk::new(chart, number.into()).interpreter;
    let (mut machine, mut rng) = ((case.new)(), Rng::with_seed(number.into()));
    PATIENCE.set(Some(number * 3));
    for _ in 0..100 {
        let call = next_call(&mut rng, &guide);
        if guide.call(call).is_err() || guide.lagged {
            break;
        }
        WORLD.with_borrow_mut(World::begin_call);
        machine.call(call);
        if PATIENCE.get().is_none() {
            return Some(machine);
        }
    }
    PATIENCE.set(None);
    None
}

fn recover(mut machine: Box<dyn Subject>, chart: &Chart) {
    machine.call(Call::Stop);
    let tokens = live_tokens();
    let mut walk = Walk::new(chart, 0);
    walk.interpreter.call(Call::Stop).expect("a new machine runs no code as it stops");
    LIVE_TOKENS.set(tokens.clone());
    assert_eq!(tokens, walk.interpreter.tokens(), "only the root's parameters are left");
    assert_eq!(machine.snapshot().active, [0; 0]);
    // The interpreter cannot know how far the dropped call had changed the root's parameters.
    if chart.states[ROOT].params.is_empty() {
        walk.run(machine, CALLS_AFTERWARDS, |_| {});
    }
}
