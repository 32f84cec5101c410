//! A machine that is loaded is the machine that was saved. `tests/model` holds this against random
//! charts; here are the cases that those lack.

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::atomic::{AtomicU32, Ordering::Relaxed};
use std::time::Duration;

use serde::{Deserialize, Serialize};

use crate::formats::{edition, load};
use crate::guard::{Event, Guard, scenes};

#[test]
fn every_phase_goes_on_alike() {
    for (_, mut original) in scenes() {
        let mut loaded: Guard = load(&original);
        let mut lines_run = [0, 0];
        for _ in 0..20 {
            assert_eq!(loaded, original);
            for (guard, cx) in [&mut loaded, &mut original].into_iter().zip(&mut lines_run) {
                guard.update(cx, 0.3);
                let _ = guard.handle(cx, &Event::Order { x: 0 });
            }
            assert_eq!(lines_run[0], lines_run[1]);
        }
    }
}

static CALLS: AtomicU32 = AtomicU32::new(0);

fn count<T>(value: T) -> T {
    CALLS.fetch_add(1, Relaxed);
    value
}

edition!(counted {
    trace(step) { super::count(step); }
    initial A if super::count(true);
    initial A;
    state A {
        let n: u8 = super::count(1);
        enter { super::count(()); }
        exit { super::count(()); }
        after super::count(1.0) => A;
        every super::count(1.0) => {}
        always if super::count(false) => A;
    }
});

#[test]
fn saving_and_loading_run_none_of_the_chart() {
    let mut machine = counted::M::new();
    machine.start();
    assert!(CALLS.swap(0, Relaxed) > 0);
    assert_eq!(load::<counted::M>(&machine), machine);
    assert_eq!(CALLS.load(Relaxed), 0);
}

macro_rules! timed {
    ($($name:ident: $time:ty),*) => {$(
        edition!($name(period: $time) {
            time $time;
            initial A;
            state A { after *period => {} every *period => {} }
        });
    )*};
}

timed!(single: f32, double: f64, ticks: u64, exact: std::time::Duration);

#[test]
fn any_float_comes_back_bit_for_bit() {
    let mut rng = fastrand::Rng::with_seed(1);
    for _ in 0..500 {
        let mut machine = single::M::new(f32::MAX);
        machine.update(f32::from_bits(rng.u32(..f32::MAX.to_bits())));
        assert_eq!(load::<single::M>(&machine), machine);

        let mut machine = double::M::new(f64::MAX);
        machine.update(f64::from_bits(rng.u64(..f64::MAX.to_bits())));
        assert_eq!(load::<double::M>(&machine), machine);
    }
}

#[test]
fn saturated_ages_survive() {
    let (mut ticks, mut exact) = (ticks::M::new(u64::MAX), exact::M::new(Duration::MAX));
    ticks.update(u64::MAX);
    exact.update(Duration::MAX);
    assert_eq!(load::<ticks::M>(&ticks), ticks);
    assert_eq!(load::<exact::M>(&exact), exact);
}

edition!(extremes {
    initial A;
    state A {
        after f32::from_bits(0x7f80_0000) => {}
        every f32::INFINITY => {}
        every 0.0 => {}
        #[cfg(any())]
        after 1.0 => A;
    }
});

#[test]
fn infinite_and_zero_durations_survive() {
    let mut machine = extremes::M::new();
    machine.start();
    for _ in 0..3 {
        assert_eq!(load::<extremes::M>(&machine), machine);
        machine.update(0.5);
    }
}

#[test]
fn a_machine_can_be_part_of_a_larger_save() {
    #[derive(Debug, PartialEq, Serialize, Deserialize)]
    struct Level {
        guards: Vec<Guard>,
        tick: u32,
    }
    let level = Level { guards: scenes().map(|(_, guard)| guard).into(), tick: 5 };
    assert_eq!(load::<Level>(&level), level);
}

edition!(nested(inner: Option<Box<M>>) { initial A; state A { let others: Vec<M> = Vec::new(); } });

#[test]
fn a_machine_can_hold_machines_of_its_own_type() {
    let mut machine = nested::M::new(Some(Box::new(nested::M::new(None))));
    machine.start();
    assert_eq!(load::<nested::M>(&machine), machine);
}

edition!(overdue {
    event u8;
    time u32;
    initial Slam;
    state Slam { cooldown 5; on 0 => Think; }
    state Think {
        let is_fresh: bool = true;
        when elapsed!() > 0 && std::mem::take(is_fresh) => push Stun;
        after 1 => best { 2 => Slam, 1 => Rest };
    }
    state Stun { on 0 => pop; }
    state Rest;
});

#[test]
fn a_cooldown_that_has_run_out_still_counts_for_a_late_step() {
    let mut original = overdue::M::new();
    original.handle(&0);
    // The timer is overdue when its state is suspended, and fires long after the cooldown's end.
    original.update(9);
    original.handle(&0);
    let mut loaded: overdue::M = load(&original);
    assert_eq!(loaded.cooldown_left(overdue::m::State::Slam), 0);
    for machine in [&mut original, &mut loaded] {
        machine.update(0);
        assert!(machine.is_in(overdue::m::State::Rest), "{machine:?}");
    }
}

edition!(fragile {
    event u8;
    initial Both;
    parallel Both {
        state Left { initial A; state A { on 0 => Bad; } state Bad { enter { panic!() } } }
        state Right { initial B; state B { on 1 => Worse; } state Worse { enter { panic!() } } }
    }
});

#[test]
fn a_machine_left_between_states_is_not_saved() {
    for region in [0, 1] {
        let mut machine = fragile::M::new();
        catch_unwind(AssertUnwindSafe(|| machine.handle(&region))).unwrap_err();
        let error = serde_json::to_string(&machine).unwrap_err();
        assert_eq!(
            error.to_string(),
            "`M` was left between states by a panic, and cannot be saved"
        );
    }
}
