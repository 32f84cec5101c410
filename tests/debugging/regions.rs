//! A run in which two regions take, and defer, the same events.

use hsm::{Recorder, hsm};

use crate::leave_for_browser;

#[derive(Clone, Debug)]
enum Event {
    Go,
    Tick,
    Halt,
    Lower,
    Save,
    Blink,
    Shout,
    Say(String),
}

#[derive(Default)]
struct Recorders {
    with_events: Recorder<runner::State, 128, Event>,
    bare: Recorder<runner::State, 128>,
}

hsm! {
    machine Runner {
        context cx: Recorders;
        event Event;
        trace(step, event) {
            cx.with_events.record_with(step, event);
            cx.bare.record(step);
        }
        initial Body;

        parallel Body {
            on Say(words) if !words.is_empty() => Talking;

            state Legs {
                initial Stand;
                state Stand { on Go => Run; on Blink => Stand; on Save => defer; }
                state Run { on Halt => Stand; on Tick => {} on Save => {} }
            }
            state Arms {
                initial Rest;
                state Rest { on Go => Swing; on Save => defer; }
                state Swing { on Lower => Rest; on Tick => {} on Save => defer; }
            }
        }
        state Talking;
    }
}

#[test]
fn regions_make_a_page_with_events_and_without() {
    use Event::{Blink, Go, Halt, Lower, Save, Say, Shout, Tick};

    let frames: [&[Event]; 7] = [
        &[Go],
        &[Tick, Tick],
        &[Halt, Lower],
        &[Save, Save],
        &[Blink],
        &[Go, Save, Shout],
        &[Say("on and on ".repeat(300))],
    ];
    let (mut runner, mut cx) = (Runner::new(), Recorders::default());
    runner.start(&mut cx);
    for (mark, events) in (1..).zip(frames) {
        cx.with_events.mark(mark);
        cx.bare.mark(mark);
        for event in events {
            _ = runner.handle(&mut cx, event);
        }
    }
    assert!(cx.with_events.steps().eq(cx.bare.steps()));
    assert_eq!(cx.bare.never_taken().count(), 0);
    leave_for_browser("pages", "regions.html", cx.with_events.html());
    leave_for_browser("pages", "regions-bare.html", cx.bare.html());
}
