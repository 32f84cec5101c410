//! `handle_all` against `handle` in a loop: the same script, with panics, must leave the same transcript.

use std::collections::BTreeSet;
use std::fmt::Debug;
use std::panic::{AssertUnwindSafe, catch_unwind};

use fastrand::Rng;
use hsm::__private::with_forecast;
use hsm::{Handle, HandleAll, Outcome, StateId};
use hsm_model::{Chart, Entry, World, signal, source};

use crate::charts::{CASES, SLICES};
use crate::context::{ChartEvent, LIVE_TOKENS, NOTES_BEFORE_PANIC, Ticks, WORLD};

const WALKS: u64 = 4;
const SLICES_PER_WALK: usize = 12;

#[test]
fn handle_all_does_what_handle_does() {
    let mut seen = Seen::default();
    for compare in SLICES {
        compare(&mut seen);
    }
    assert!(seen.whole > 0 && seen.cut_short > 0 && seen.panics > 0, "{seen:?}");
    // A smaller batch need not have them all.
    if CASES.len() >= 40 && CASES[0].seed == 0 {
        assert_eq!(seen.forms, BTreeSet::from([5, 6, 7, 8]));
    }
}

/// How the slices have ended.
#[derive(Debug, Default)]
pub struct Seen {
    whole: usize,
    cut_short: usize,
    panics: usize,
    /// Of the forecasts, by the width of a cell.
    forms: BTreeSet<u8>,
}

/// What one slice did.
#[derive(Debug, PartialEq)]
struct Effects {
    given: usize,
    /// `None` after a panic.
    consumed: Option<usize>,
    log: Vec<Entry>,
    machine: String,
}

type Feed<M, Cx, E> = fn(&mut M, &mut Cx, &[E], bool) -> usize;

pub fn compare<M, Cx, E>(chart: &Chart, new: fn() -> M, seen: &mut Seen)
where
    M: Handle<Cx, E, Time: Ticks> + Debug,
    Cx: Default,
    E: ChartEvent,
{
    if let Some(forecast) = M::__forecast() {
        seen.forms.insert(forecast.bits);
    }
    for seed in 0..WALKS {
        let expected = walk::<M, Cx, E>(chart, new, seed, one_by_one);
        let plain = walk::<M, Cx, E>(chart, new, seed, |m, cx, events, _| m.handle_all(cx, events));
        let forecast = walk::<M, Cx, E>(chart, new, seed, as_in_release);
        for (found, expected) in plain.iter().zip(&expected).chain(forecast.iter().zip(&expected)) {
            assert_eq!(found, expected, "walk {seed} in {}", source::machine(chart));
            *match found.consumed {
                None => &mut seen.panics,
                Some(count) if count < found.given => &mut seen.cut_short,
                Some(_) => &mut seen.whole,
            } += 1;
        }
    }
}

fn one_by_one<M: Handle<Cx, E>, Cx, E>(
    machine: &mut M,
    cx: &mut Cx,
    events: &[E],
    is_stopped: bool,
) -> usize {
    let is_last =
        |event| is_stopped || machine.is_done() || machine.handle(cx, event) == Outcome::Full;
    events.iter().position(is_last).unwrap_or(events.len())
}

/// A debug build makes no forecast of its own accord.
fn as_in_release<M: Handle<Cx, E>, Cx, E>(
    machine: &mut M,
    cx: &mut Cx,
    events: &[E],
    is_stopped: bool,
) -> usize {
    if is_stopped || M::__forecast().is_none() {
        machine.handle_all(cx, events)
    } else {
        with_forecast(machine, cx, events)
    }
}

fn walk<M, Cx, E>(chart: &Chart, new: fn() -> M, seed: u64, feed: Feed<M, Cx, E>) -> Vec<Effects>
where
    M: Handle<Cx, E, Time: Ticks> + Debug,
    Cx: Default,
    E: ChartEvent,
{
    WORLD.set(World::new(seed));
    LIVE_TOKENS.set(Vec::new());
    let (mut rng, mut machine, cx) = (Rng::with_seed(seed), new(), &mut Cx::default());
    let (mut transcript, mut is_stopped) = (Vec::new(), false);
    while transcript.len() < SLICES_PER_WALK {
        let events: Vec<E> = events(&mut rng, chart);
        WORLD.with_borrow_mut(World::begin_call);
        NOTES_BEFORE_PANIC.set((rng.u32(..8) == 0).then(|| rng.usize(..40)));
        let consumed = catch_unwind(AssertUnwindSafe(|| {
            let consumed = feed(&mut machine, cx, &events, is_stopped);
            match rng.u32(..8) {
                _ if is_stopped => (is_stopped, ()) = (false, machine.start(cx)),
                _ if machine.is_done() => (is_stopped, ()) = (true, machine.stop(cx)),
                0 => (is_stopped, ()) = (true, machine.stop(cx)),
                1 => _ = machine.update(cx, Ticks::from_ticks(rng.u32(..4))),
                2..5 => _ = machine.force(cx, M::State::ALL[rng.usize(..chart.states.len())]),
                _ => {}
            }
            consumed
        }));
        NOTES_BEFORE_PANIC.set(None);
        let log = WORLD.with_borrow_mut(|world| std::mem::take(&mut world.log));
        let (given, consumed) = (events.len(), consumed.ok());
        // The second call to panic shows that the machine was left between states, or goes in circles.
        let is_spent =
            consumed.is_none() && transcript.iter().any(|it: &Effects| it.consumed.is_none());
        transcript.push(Effects { given, consumed, log, machine: format!("{machine:?}") });
        if is_spent {
            break;
        }
    }
    transcript
}

/// Some slices are longer than a block, and a few than the pause after one. Some have long runs.
fn events<E: ChartEvent>(rng: &mut Rng, chart: &Chart) -> Vec<E> {
    let length = match rng.u32(..40) {
        0 => 5000,
        1..12 => rng.usize(..20),
        _ => rng.usize(..400),
    };
    let (longest_run, mut signals) = ([1, 1, 4, 300][rng.usize(..4)], Vec::new());
    while signals.len() < length {
        signals.extend(vec![signal(rng, chart); rng.usize(1..=longest_run)]);
    }
    signals.into_iter().take(length).map(E::from_signal).collect()
}
