//! A machine never allocates.
//!
//! The allocator counts for the whole process, and a test harness allocates on threads of its own,
//! so this file is a plain program: `harness = false`.

use std::alloc::System;
use std::fmt::Write;
use std::future::ready;
use std::hint::black_box;
use std::pin::pin;
use std::task::{Context, Waker};

use hsm::{Outcome, Step, hsm};
use stats_alloc::{INSTRUMENTED_SYSTEM, Region, Stats, StatsAlloc};

#[global_allocator]
static ALLOCATOR: &StatsAlloc<System> = &INSTRUMENTED_SYSTEM;

#[derive(Clone, Copy)]
enum Event {
    Sees(u32),
    Hit { damage: u32 },
    Swung,
    Order,
}

/// Counts the text that it is given.
#[derive(Default)]
struct Body {
    written: usize,
    hurt: bool,
}

impl Write for Body {
    fn write_str(&mut self, text: &str) -> std::fmt::Result {
        self.written += text.len();
        Ok(())
    }
}

#[derive(Default)]
struct Seen {
    body: Body,
    entered: u32,
    lagged: bool,
}

struct Target(u32);

hsm! {
    machine Monster(patience: f32) {
        context cx: Seen;
        event Event;
        queue 2;
        trace(step, _event) {
            write!(cx.body, "{step}").unwrap();
            match step {
                Step::Enter(state) => cx.entered |= 1 << state as u32,
                Step::Lagged => cx.lagged = true,
                _ => {}
            }
        }
        let hp: u32 = 100;
        initial Alive;
        first on Hit { damage } => {
            *hp = hp.saturating_sub(*damage);
            if *hp == 0 { goto!(Dead) }
            pass!()
        }

        parallel Alive {
            on Hit { damage: 20.. } => Stagger;
            done => Dead;
            state Mind {
                initial Idle;
                when cx.body.hurt => Flee;
                state Idle {
                    on Sees(enemy) => Combat(Target(*enemy)) do { raise!(Event::Swung); }
                    after *patience => Bored;
                }
                state Combat(target: Target) {
                    resume if target.0 > 0;
                    enter(from) { black_box(from.state()); }
                    exit(to) { black_box(to.is_in(monster::State::Dead)); }
                    initial Swing if target.0 > 1;
                    initial Approach;
                    state Approach { always if elapsed!() > 0.5 => Swing; }
                    state Swing { on Swung if is_in!(Breathing) => within Combat; }
                }
                state Flee { update(dt) { black_box(dt); } }
                final Bored;
            }
            state Lungs {
                initial Breathing;
                state Breathing { every 0.25 => { raise!(Event::Order); } after 9000.0 => Still; }
                final Still;
            }
        }
        state Stagger {
            on Order => defer;
            after 0.5 => Alive at deep history;
        }
        final Dead;
    }
}

fn live_a_life(machine: &mut Monster, cx: &mut Seen) {
    machine.start(cx);
    assert_eq!(machine.handle(cx, &Event::Sees(1)), Outcome::Transitioned);
    machine.update(cx, 1.0);
    assert_eq!(machine.handle(cx, &Event::Hit { damage: 30 }), Outcome::Transitioned);
    let orders = [Event::Order; 3].map(|order| machine.handle(cx, &order));
    assert_eq!(orders, [Outcome::Deferred, Outcome::Deferred, Outcome::Full]);
    machine.update(cx, 0.5);
    assert!(machine.is_in(monster::State::Swing));

    write!(cx.body, "{}", machine.path()).unwrap();
    black_box((machine.active().count(), machine.tree(), machine.next_timer()));

    cx.body.hurt = true;
    machine.update(cx, 0.0);
    cx.body.hurt = false;
    machine.force(cx, monster::State::Idle).unwrap();
    while machine.is_running() {
        machine.update(cx, 3000.0);
    }
    machine.stop(cx);
}

hsm! {
    machine Duellist {
        event Event;
        initial Think;
        on Hit => push Stun;

        state Think {
            when true for 1.0 => random(0) { 1 => Swing(7), 1 => Think };
            on Swung => Think;
        }
        state Swing(target: u32) { cooldown 9.0; on Swung => buffer 5.0; after 1.0 => Think; }
        state Stun { after 1.0 => pop; }
    }
}

fn fight_a_duel() {
    let mut duellist = Duellist::new();
    assert!(!duellist.update(1.0) && duellist.update(1.0));
    assert_eq!(duellist.handle(&Event::Swung), Outcome::Deferred);
    duellist.handle(&Event::Hit { damage: 1 });
    assert!(duellist.is_suspended(duellist::State::Swing) && duellist.update(2.0));
    assert_eq!(duellist.cooldown_left(duellist::State::Swing), 9.0);
}

hsm! {
    async machine Driver {
        event mut Event;
        error u8;
        initial Idle(Target(1));
        catch _ => Broken;

        state Idle(target: Target) {
            on Order => { wait.start(1.0); }
            timer wait => Busy(move target);
        }
        state Busy(target: Target) { enter { ready(Err(target.0 as u8)).await?; } }
        state Broken;
    }
}

async fn break_a_driver() {
    let mut driver = Driver::new();
    assert_eq!(driver.handle(&mut Event::Order).await, Ok(Outcome::Handled));
    assert_eq!((driver.update(1.0).await, driver.leaf()), (Ok(true), Some(driver::State::Broken)));
}

fn main() {
    let region = Region::new(ALLOCATOR);
    let mut cx = Seen::default();
    live_a_life(&mut Monster::new(2.0), &mut cx);
    fight_a_duel();
    assert!(pin!(break_a_driver()).poll(&mut Context::from_waker(Waker::noop())).is_ready());
    assert_eq!(region.change(), Stats::default());

    assert_eq!(cx.entered.count_ones() as usize, monster::State::ALL.len());
    assert!(cx.lagged && cx.body.written > 0);
    black_box(Box::new(0));
    assert_eq!(region.change().allocations, 1, "the allocator counts");
    println!("a machine that entered every state made no allocation");
}
