//! `overflow drop`.

use hsm::{Outcome, Step, hsm};

use crate::support::*;

hsm! {
    machine Funnel {
        context cx: World;
        event Event;
        queue 2;
        overflow drop;
        trace(step) { if matches!(step, Step::Full | Step::Lagged) { cx.say(step); } }
        initial Open;

        state Open {
            on Go => { (1..=4).for_each(|amount| raise!(Amount(amount))); cx.say("raised"); }
            on Amount(amount) => { cx.say(amount); }
            on Next => Shut;
            on Poke => { raise!(Poke); raise!(Skip); }
            on Back => Open do { raise!(Skip); raise!(Skip); raise!(Skip); }
        }
        state Shut {
            on Amount => defer;
            on Go => { raise!(Amount(7)); raise!(Amount(8)); }
            on Next => Open;
        }
    }
}

#[test]
fn each_event_without_room_is_traced_after_its_block() {
    let mut rig = Rig::started(Funnel::new());
    assert_eq!(rig.send(Go), "raised, queue full, queue full, 1, 2");
    assert_eq!(rig.send(Back), "queue full");
}

#[test]
fn a_raised_event_that_cannot_be_deferred_is_dropped() {
    let mut rig = Rig::started(Funnel::new());
    assert_eq!(rig.send_all(&[Next, Amount(6), Go]), "queue full");
    assert_eq!(rig.send(Next), "6, 7");
}

#[test]
fn an_endless_settling_ends_and_forgets_what_was_raised() {
    let mut rig = Rig::started(Funnel::new());
    let log = rig.send(Poke);
    assert!(log.ends_with(&Step::<&str>::Lagged.to_string()), "{log}");
    assert_eq!((rig.send(Amount(5)), rig.outcome), ("5".into(), Outcome::Handled));
}
