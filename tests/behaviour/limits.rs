//! What happens at each limit of a running machine, and just short of it.

use hsm::{Outcome, Step, hsm};

use crate::support::*;

const ROOM: usize = 2;

hsm! {
    machine Cramped {
        context cx: World;
        event Event;
        queue ROOM + 1;
        initial Busy;
        on Amount(count) => {
            for _ in 0..*count {
                raise!(Skip);
            }
        }
        on Skip => { cx.say("skip"); }
        state Busy {
            on Poke => defer;
            on Next => { raise!(Poke); }
            on Go => Ready;
        }
        state Ready { on Poke => { cx.say("poke"); } }
    }
}

#[test]
fn a_full_queue_refuses_the_event_and_keeps_the_others() {
    let mut rig = Rig::started(Cramped::new());
    rig.send_all(&[Poke, Poke, Poke]);
    assert_eq!(rig.outcome, Outcome::Deferred);
    rig.send(Poke);
    assert_eq!(rig.outcome, Outcome::Full);
    assert_eq!(rig.send(Go), "poke, poke, poke");
}

#[test]
fn a_full_queue_has_room_to_defer_its_own_events_again() {
    let mut rig = Rig::started(Cramped::new());
    rig.send_all(&[Poke, Poke, Poke]);
    rig.force(cramped::State::Busy);
    assert_eq!(rig.send(Go), "poke, poke, poke");
}

#[test]
fn raising_more_than_the_queue_holds_panics() {
    let mut rig = Rig::started(Cramped::new());
    assert_eq!(rig.send_all(&[Poke, Poke, Poke, Amount(3)]), "skip, skip, skip");
    let message = panic_message(|| rig.send(Amount(4)));
    assert!(message.contains("Cramped") && message.contains("queue"), "{message}");
}

#[test]
fn a_raised_event_with_no_room_to_be_deferred_panics() {
    let mut rig = Rig::started(Cramped::new());
    rig.send_all(&[Next, Next, Next]);
    let message = panic_message(|| rig.send(Next));
    assert!(message.contains("Cramped") && message.contains("queue"), "{message}");
}

#[test]
fn the_queue_holds_eight_by_default() {
    hsm! {
        machine M {
            event Event;
            initial Busy;
            state Busy {
                on Poke => defer;
                on Amount(count) => {
                    for _ in 0..*count {
                        raise!(Skip);
                    }
                }
            }
        }
    }
    let mut machine = M::new();
    assert_eq!((0..20).filter(|_| machine.handle(&Poke) == Outcome::Deferred).count(), 8);
    assert_eq!(machine.handle(&Amount(8)), Outcome::Handled);
    assert!(panic_message(|| machine.handle(&Amount(9))).contains("queue"));
}

hsm! {
    machine Spinner {
        context left: u32;
        event Event;
        queue 1;
        initial Idle;
        state Idle {
            on Go => Spinning;
            on Poke if *left > 0 => { *left -= 1; raise!(Poke); }
        }
        state Spinning { always if *left > 0 => Spinning do { *left -= 1; } }
    }
}

#[test]
fn a_settling_may_take_nearly_ten_thousand_steps_each_time() {
    for event in [Poke, Go] {
        let mut machine = Spinner::new();
        for _ in 0..2 {
            let mut left = 9_990;
            machine.handle(&mut left, &event);
            assert_eq!(left, 0);
        }
    }
}

#[test]
fn a_settling_that_goes_on_panics_and_names_the_active_states() {
    for (event, path) in [(Poke, "Spinner > Idle"), (Go, "Spinner > Spinning")] {
        let message = panic_message(|| Spinner::new().handle(&mut 10_010, &event));
        assert!(message.contains(path), "{message}");
    }
}

#[test]
fn timers_past_ten_thousand_fire_in_later_calls() {
    #[derive(Default)]
    struct Counts {
        fired: u32,
        lagged: u32,
    }
    hsm! {
        machine Ticker {
            context counts: Counts;
            time u32;
            trace(step) { counts.lagged += u32::from(step == Step::Lagged); }
            initial Here;
            state Here { every 1 => { counts.fired += 1; } }
        }
    }
    let (mut machine, mut counts) = (Ticker::new(), Counts::default());
    for (dt, fired, lagged, wait) in
        [(25_000, 10_000, 1, 0), (0, 20_000, 2, 0), (1, 25_001, 2, 1), (10_000, 35_001, 2, 1)]
    {
        machine.update(&mut counts, dt);
        assert_eq!((counts.fired, counts.lagged), (fired, lagged));
        assert_eq!(machine.next_timer(), Some(wait));
    }
}

#[test]
fn a_circle_of_zero_timers_ends_each_update() {
    hsm! {
        machine M {
            context fired: u32;
            initial Here;
            state Here { after 0.0 => Here do { *fired += 1; } }
        }
    }
    let mut fired = 0;
    assert!(M::new().update(&mut fired, 0.0));
    assert_eq!(fired, 10_000);
}
