//! `buffer`.

use std::rc::Rc;

use hsm::{Outcome, hsm};

use crate::support::*;

hsm! {
    #[derive(Clone, Debug, PartialEq, Eq, Hash)]
    machine Fencer {
        context cx: World;
        event Event;
        time u32;
        queue 1;
        initial Ready;

        state Ready {
            on Amount(n) => Swing do { cx.say(format!("swing {n}")); }
            on Go if cx.ask("stamina") => Swing;
            on Next => { cx.say("next"); }
        }
        state Swing {
            on Amount(0) => { cx.say("feint"); }
            on Amount | Go => buffer 30;
            on Next => defer;
            after 100 => Ready;
        }
    }
}

fn send(rig: &mut Rig<Fencer>, event: Event) -> Outcome {
    rig.send(event);
    rig.outcome
}

fn swinging_for(dt: u32) -> Rig<Fencer> {
    let mut rig = Rig::started(Fencer::new());
    rig.send(Amount(1));
    rig.update(dt);
    rig
}

#[test]
fn only_the_newest_press_is_kept_and_it_is_never_full() {
    let mut rig = swinging_for(80);
    assert_eq!([2, 3, 4].map(|n| send(&mut rig, Amount(n))), [Outcome::Deferred; 3]);
    assert_eq!([rig.update(20), rig.update(100)], ["swing 4", ""]);
}

#[test]
fn a_press_counts_if_it_was_fresh_when_the_step_fell_due() {
    let log = |pressed_at| {
        let mut rig = swinging_for(pressed_at);
        rig.send(Amount(2));
        rig.update(90)
    };
    assert_eq!([log(69), log(70)], ["", "swing 2"]);
}

#[test]
fn handling_a_newer_event_empties_the_buffer() {
    let mut rig = swinging_for(90);
    assert_eq!([rig.send_all(&[Amount(2), Amount(0)]), rig.update(10)], ["feint", ""]);
}

#[test]
fn an_unhandled_press_is_offered_after_each_update_pass_until_it_is_too_old() {
    let mut rig = swinging_for(90);
    rig.send(Go);
    assert_eq!([10, 20, 1].map(|dt| rig.update(dt)), ["stamina?", "stamina?", ""]);
}

#[test]
fn deferred_events_come_first_and_have_their_own_room() {
    let mut rig = swinging_for(90);
    assert_eq!(
        [Amount(2), Next, Next].map(|event| send(&mut rig, event)),
        [Outcome::Deferred, Outcome::Deferred, Outcome::Full]
    );
    assert_eq!(rig.update(10), "next, swing 2");
}

#[test]
fn derives_see_a_buffered_event_and_stop_drops_it() {
    let (mut rig, plain) = (swinging_for(10), swinging_for(10).machine);
    rig.send(Go);
    assert_ne!((&rig.machine, hash(&rig.machine)), (&plain, hash(&plain)));
    assert!(format!("{:?}", rig.machine.clone()).contains("buffers: [Go]"));
    rig.stop();
    rig.start();
    assert_eq!(rig.update(1), "");
}

#[test]
fn an_event_is_dropped_when_it_expires_or_the_machine_is_over() {
    type Shared = Rc<()>;
    hsm! {
        machine Keeper {
            event Shared;
            initial Busy;
            state Busy { on _ => buffer 1.0; after 3.0 => Over; }
            final Over;
        }
    }
    let (mut keeper, event) = (Keeper::new(), Shared::default());
    let mut copies_after = |dt| {
        keeper.handle(&event);
        keeper.update(dt);
        Rc::strong_count(&event) - 1
    };
    assert_eq!([1.0, 1.5, 0.5].map(&mut copies_after), [1, 0, 0]);
}

#[test]
fn the_machine_settles_after_a_turn_that_changes_nothing() {
    hsm! {
        machine Watcher {
            context tries: u32;
            event u8;
            initial Busy;
            state Busy {
                on _ => buffer 5.0;
                always if {
                    *tries += 1;
                    false
                } => Idle;
            }
            state Idle;
        }
    }
    let (mut watcher, mut tries) = (Watcher::new(), 0);
    assert_eq!(watcher.handle(&mut 0, &1), Outcome::Deferred);
    watcher.update(&mut tries, 1.0);
    assert_eq!(tries, 3, "at the start, after the update pass, and after the event's turn");
}
