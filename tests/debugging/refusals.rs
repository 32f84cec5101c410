//! Refused lines in the recorder and on its page.

use hsm::{Recorder, hsm};

use crate::leave_for_browser;

#[derive(Clone, Copy, Debug)]
enum Event {
    Attack,
    Dodge,
    Taunt,
    Wave,
    Rest,
}

#[derive(Default)]
struct Arena {
    recorder: Recorder<fighter::State, 1024, Event>,
    stamina: u32,
    /// Each event that the machine was offered.
    offers: Vec<Event>,
}

hsm! {
    #[hsm(trace(refusals))]
    machine Fighter {
        context cx: Arena;
        event Event;
        time u32;
        trace(step, event) { cx.recorder.record_with(step, event); }
        initial Fight;
        first on event @ _ => { cx.offers.push(*event); pass!() }

        parallel Fight {
            on Attack if cx.stamina > 9 => Fight;

            state Body {
                initial Ready;
                state Ready {
                    on Attack if cx.stamina > 1 => Swing;
                    on Dodge => Roll;
                    on Taunt => best { cx.stamina => Swing };
                }
                state Swing { on Rest => Ready; on Dodge => defer; }
                state Roll { cooldown 5; on Rest => Ready; }
            }
            state Voice {
                initial Quiet;
                state Quiet {
                    on Attack if cx.stamina > 2 => Loud;
                    on Wave if cx.stamina > 0 => Loud;
                    on Wave => {}
                }
                state Loud { on Rest if cx.stamina == 0 => Quiet; on Taunt => defer; }
            }
        }
    }
}

#[test]
fn the_recorder_and_its_page_show_refusals() {
    use Event::{Attack, Dodge, Rest, Taunt, Wave};

    let (mut fighter, mut cx) = (Fighter::new(), Arena::default());
    for (mark, event) in (0..).zip([Attack, Attack, Dodge, Rest, Dodge, Taunt, Wave, Rest]) {
        cx.recorder.mark(mark);
        _ = fighter.handle(&mut cx, &event);
    }
    let log = cx.recorder.to_string();
    assert!(log.contains("[1] Ready: on Attack if cx.stamina > 1 (refused) <- Attack\n"), "{log}");
    assert!(log.contains("[4] Ready: on Dodge (cooling) <- Dodge\n"), "{log}");
    assert!(cx.recorder.never_taken().any(|(_, head)| head == "on Attack if cx.stamina > 1"));
    leave_for_browser("pages", "refusals.html", cx.recorder.html());
}

/// Leaves beside the page each offer of an event: its mark, and whether it was offered again.
#[test]
fn a_page_is_left_with_the_offers_that_the_machine_counted() {
    use Event::{Attack, Dodge, Rest, Taunt, Wave};

    let mut rng = fastrand::Rng::with_seed(7);
    let (mut fighter, mut cx) = (Fighter::new(), Arena::default());
    let mut offers = Vec::new();
    for mark in 0..40 {
        cx.recorder.mark(mark);
        cx.stamina = rng.choice([0, 0, 2, 3]).unwrap();
        fighter.update(&mut cx, 2);
        for _ in 0..4 {
            _ = fighter.handle(&mut cx, &rng.choice([Attack, Dodge, Rest, Taunt, Wave]).unwrap());
            let events = cx.offers.drain(..).enumerate();
            offers.extend(events.map(|(turn, event)| (mark, format!("{event:?}"), turn > 0)));
        }
    }
    assert!(offers.iter().any(|&(.., is_again)| is_again));
    leave_for_browser("pages", "offers.html", cx.recorder.html());
    leave_for_browser("pages", "offers.json", serde_json::json!(offers));
}
