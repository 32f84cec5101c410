//! `timer` lines.

use hsm::hsm;

use crate::support::*;

hsm! {
    machine Link {
        context cx: World;
        event Event;
        time u32;
        initial Open;
        on Poke => push Paused;

        state Open {
            on Amount(wait) => { resend.start(*wait); }
            on Skip => { resend.stop(); }
            on Next => { idle.start(30); }
            on Go => Open;
            pub timer resend => {
                cx.say(format!("resend at {}, {:?} left", elapsed!(), resend.remaining()));
                if cx.is("again") { resend.start(10); }
            }
            after 100 => { cx.say("after"); }
            timer idle => Closed;
        }
        state Paused { on Back => pop; }
        state Closed { after 5 => { cx.say("closed"); } }
    }
}

fn remaining(rig: &Rig<Link>) -> Option<u32> {
    rig.machine.open_resend().unwrap().remaining()
}

#[test]
fn it_is_stopped_on_entry_and_just_before_it_fires() {
    let mut rig = Rig::started(Link::new());
    assert_eq!((remaining(&rig), rig.machine.next_timer()), (None, Some(100)));
    rig.send(Amount(20));
    assert_eq!(rig.machine.next_timer(), Some(20));
    assert_eq!(rig.update(25), "resend at 20, None left");
    assert_eq!(rig.update(25), "");
    rig.send_all(&[Amount(20), Go]);
    assert_eq!(remaining(&rig), None);
}

#[test]
fn start_replaces_the_deadline_and_stop_cancels_it() {
    let mut rig = Rig::started(Link::new());
    rig.send(Amount(20));
    rig.update(15);
    rig.send(Amount(20));
    assert_eq!((rig.update(15), remaining(&rig)), ("".into(), Some(5)));
    rig.send(Skip);
    assert_eq!((rig.update(15), remaining(&rig)), ("".into(), None));
}

#[test]
fn a_late_start_does_not_catch_up() {
    let mut rig = Rig::started(Link::new());
    rig.given(&["again"]).send(Amount(10));
    assert_eq!(rig.update(1000), "resend at 10, None left, after");
    assert_eq!(remaining(&rig), Some(10));
}

#[test]
fn its_transition_hands_the_lateness_on() {
    let mut rig = Rig::started(Link::new());
    rig.send(Next);
    assert_eq!(rig.update(35), "closed");
}

#[test]
fn it_stands_still_while_suspended() {
    let mut rig = Rig::started(Link::new());
    rig.send_all(&[Amount(20), Poke]);
    assert_eq!((rig.update(500), rig.machine.next_timer()), ("".into(), None));
    rig.send(Back);
    assert_eq!(remaining(&rig), Some(20));
}

#[test]
fn derives_see_a_running_timer_and_not_what_a_stopped_one_held() {
    hsm! {
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
        machine Egg {
            event Event;
            initial Pot;
            state Pot {
                on Amount(wait) => { bell.start(*wait as f32); }
                on Skip => { bell.stop(); }
                timer bell => {}
            }
        }
    }
    let mut stopped = Egg::new();
    stopped.start();
    let mut egg = stopped;
    egg.handle(&Amount(3));
    assert_ne!(egg, stopped);
    assert!(format!("{egg:?}").contains("remaining: Some(3.0)"), "{egg:?}");
    egg.handle(&Skip);
    assert_eq!((egg, hash(&egg)), (stopped, hash(&stopped)));
}
