//! Makes the same random calls on a compiled chart and on the interpreter, and compares them.

use std::panic::{AssertUnwindSafe, catch_unwind};

use fastrand::Rng;
use hsm_model::{Call, Chart, Entry, Interpreter, Limit, World, generate, next_call, source};

use crate::charts::CASES;
use crate::context::{LIVE_TOKENS, WORLD};
use crate::invariants::{Entered, assert_legal};
use crate::{Case, Subject};

const WALKS: u64 = 4;
const CALLS: usize = 200;

/// Walks every chart. `between_calls` is done to the machine before each call, and must
/// change nothing.
pub fn check_all(between_calls: fn(&mut dyn Subject)) {
    let failed = CASES.iter().filter(|case| !passes(case, between_calls));
    let seeds: Vec<_> = failed.map(|case| case.seed).collect();
    assert!(seeds.is_empty(), "the charts with these seeds failed: {seeds:?}");
}

fn passes(case: &Case, between_calls: fn(&mut dyn Subject)) -> bool {
    let chart = generate(case.seed);
    for number in 0..WALKS {
        let mut walk = Walk::new(&chart, case.seed.wrapping_mul(WALKS).wrapping_add(number));
        if catch_unwind(AssertUnwindSafe(|| walk.run((case.new)(), CALLS, between_calls))).is_err()
        {
            let text = source::machine(&chart) + &source::parts(&chart).concat();
            eprintln!("after {:?}\nin {text}", walk.calls);
            return false;
        }
        if walk.went_in_circles {
            break;
        }
    }
    true
}

pub struct Walk<'c> {
    pub interpreter: Interpreter<'c>,
    rng: Rng,
    entered: Entered,
    calls: Vec<Call>,
    /// Tokens in records that no line can resume. A save leaves those out.
    unsaved: Vec<u32>,
    /// Whether a call took 10,000 steps or firings. Once is enough for a chart, as it is slow.
    went_in_circles: bool,
}

impl<'c> Walk<'c> {
    pub fn new(chart: &'c Chart, seed: u64) -> Self {
        let mut rng = Rng::with_seed(seed);
        let world = World::new(rng.u64(..));
        WORLD.set(world.clone());
        LIVE_TOKENS.set(Vec::new());
        let interpreter = Interpreter::new(chart, world);
        Self {
            interpreter,
            rng,
            entered: Entered::default(),
            calls: Vec::new(),
            unsaved: Vec::new(),
            went_in_circles: false,
        }
    }

    pub fn run(
        &mut self,
        mut subject: Box<dyn Subject>,
        calls: usize,
        between_calls: fn(&mut dyn Subject),
    ) {
        assert_eq!(subject.snapshot(), self.interpreter.snapshot());
        while self.calls.len() < calls && !self.went_in_circles {
            let before = live_tokens();
            between_calls(&mut *subject);
            let after = live_tokens();
            self.unsaved.extend(before.iter().filter(|token| !after.contains(token)));
            let call = next_call(&mut self.rng, &self.interpreter);
            self.calls.push(call);
            WORLD.with_borrow_mut(World::begin_call);
            match self.interpreter.call(call) {
                Ok(expected) => {
                    let reply = subject.call(call);
                    self.assert_same_effects(&*subject);
                    assert_eq!(reply, expected);
                    self.went_in_circles = self.interpreter.lagged;
                }
                Err(Limit::Patience) => self.went_in_circles = true,
                Err(limit) => {
                    self.assert_panics(&mut *subject, call, limit);
                    self.went_in_circles = limit == Limit::Settling;
                    break;
                }
            }
        }
        drop(subject);
        assert_eq!(live_tokens(), [0; 0], "tokens outlive their machine");
    }

    fn assert_same_effects(&mut self, subject: &dyn Subject) {
        let interpreter = &self.interpreter;
        let mut log = WORLD.with_borrow_mut(|world| std::mem::take(&mut world.log));
        log.retain(|entry| match entry {
            Entry::Dropped { token } => !interpreter.forgotten.contains(token),
            _ => true,
        });

        let (chart, snapshot) = (interpreter.chart(), subject.snapshot());
        assert_legal(chart, &snapshot);
        if chart.trace.is_some() {
            self.entered.assert_paired(chart, &log, &snapshot);
        }
        assert_same_log(&log, &interpreter.world.log);
        assert_eq!(snapshot, interpreter.snapshot());
        let mut tokens = interpreter.tokens();
        tokens.retain(|token| !self.unsaved.contains(token));
        assert_eq!(live_tokens(), tokens, "the tokens that are alive");
    }

    fn assert_panics(&self, subject: &mut dyn Subject, call: Call, limit: Limit) {
        let Err(panic) = catch_unwind(AssertUnwindSafe(|| subject.call(call))) else {
            panic!("no panic past the limit {limit:?}");
        };
        let message = panic.downcast_ref::<String>().map_or("", String::as_str);
        let cause = if limit == Limit::Queue { "queue" } else { "settle" };
        let names_both =
            message.contains(&self.interpreter.chart().name) && message.contains(cause);
        assert!(names_both, "past the limit {limit:?}, but the panic says `{message}`");
    }
}

pub fn assert_same_log(found: &[Entry], expected: &[Entry]) {
    let same = found.iter().zip(expected).take_while(|(found, expected)| found == expected).count();
    assert!(
        found == expected,
        "the logs part after {:?}\n   found: {:?}\nexpected: {:?}",
        &found[same.saturating_sub(12)..same],
        &found[same..found.len().min(same + 4)],
        &expected[same..expected.len().min(same + 4)],
    );
}

pub fn live_tokens() -> Vec<u32> {
    let mut serials = LIVE_TOKENS.with_borrow(Vec::clone);
    serials.sort_unstable();
    serials
}
