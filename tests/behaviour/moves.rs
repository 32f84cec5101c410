//! `move`, `event mut`, and raising an event that may borrow.

use hsm::{Outcome, Step, hsm};

use crate::support::*;

hsm! {
    machine Relay {
        context cx: World;
        event Event;
        initial Outer(cx.noisy("baton"));

        state Outer(baton: Noisy) {
            let torch: Noisy = cx.noisy("torch");
            let lap: u32 = 7;
            initial Inner;
            exit { cx.say(format!("exit with {}", baton.name)); assert!(!cx.is("trip"), "{lap}"); }
            on Back => Rest;
            on Next => best { u32::from(cx.is("tired")) => Rest, 0.5 => Run(move torch, 1) };

            state Inner {
                on Go => Run(move baton, move lap) do {
                    cx.say("do");
                    assert!(!cx.is("slip"), "{}", 0);
                }
                on Poke => { goto!(Run(move torch, *lap + 1)) }
                on Skip => Outer(move torch);
            }
        }
        state Run(pub held: Noisy, pub lap: u32);
        state Rest;
    }
}

fn held(rig: &Rig<Relay>) -> (&str, u32) {
    (rig.machine.run_held().unwrap().name, *rig.machine.run_lap().unwrap())
}

#[test]
fn a_value_moves_after_its_owners_exit_and_is_dropped_once() {
    let mut rig = Rig::started(Relay::new());
    assert_eq!(rig.send(Go), "exit with baton, drop torch, do");
    assert_eq!(held(&rig), ("baton", 7));
    assert_eq!(rig.finish(), "drop baton");
}

#[test]
fn a_let_moves_through_goto_a_choice_or_into_its_own_state() {
    for (event, lap) in [(Poke, 8), (Next, 1)] {
        let mut rig = Rig::started(Relay::new());
        assert_eq!(rig.send(event), "exit with baton, drop baton");
        assert_eq!(held(&rig), ("torch", lap));
    }
    let mut rig = Rig::started(Relay::new());
    assert_eq!(rig.send_all(&[Skip, Back]), "exit with torch, drop torch, drop torch");
}

#[test]
fn other_transitions_drop_it_in_the_usual_order() {
    for event in [Back, Next] {
        let mut rig = Rig::started(Relay::new());
        assert_eq!(rig.given(&["tired"]).send(event), "exit with baton, drop torch, drop baton");
    }
}

#[test]
fn a_panic_before_or_after_the_move_drops_each_value_once() {
    for fact in ["trip", "slip"] {
        let mut rig = Rig::started(Relay::new());
        panic_message(|| rig.given(&[fact]).send(Go));
        let log = rig.finish();
        assert_eq!(["drop baton", "drop torch"].map(|drop| log.matches(drop).count()), [1, 1]);
    }
}

#[test]
fn later_lines_trace_and_the_kept_clone_see_a_changed_event() {
    hsm! {
        machine Mixer {
            context cx: World;
            event mut Event;
            trace(step, event) { if step == Step::Deferred { cx.say(format!("{event:?}")); } }
            initial Busy;
            first on whole @ Poke => { *whole = Amount(1); pass!() }

            state Busy {
                on Amount(amount) => { *amount += 1; pass!() }
                on Amount => defer;
                on Go => Ready;
            }
            state Ready { on &mut Event::Amount(amount) => Ready do { cx.say(amount); } }
        }
    }
    let (mut mixer, cx, mut event) = (Mixer::new(), &mut World::default(), Poke);
    assert_eq!((mixer.handle(cx, &mut event), event), (Outcome::Deferred, Amount(2)));
    assert_eq!(mixer.handle(cx, &mut Go), Outcome::Transitioned);
    assert_eq!(cx.take(), "Some(Amount(2)), 2");
}

#[test]
fn an_event_that_borrows_can_raise_its_static_values() {
    enum Line<'a> {
        Text(&'a str),
    }
    hsm! {
        machine Echo {
            context cx: World;
            event Line<'_>;
            initial Listen;
            state Listen {
                on Text(text) => {
                    cx.say(text);
                    if *text == "ping" { raise!(Line::Text("pong")); }
                }
            }
        }
    }
    let (text, cx) = (String::from("ping"), &mut World::default());
    Echo::new().handle(cx, &Line::Text(&text));
    assert_eq!(cx.take(), "ping, pong");
}
