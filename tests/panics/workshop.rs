//! A chart with regions, history, timers and queues.

use hsm::hsm;

use crate::{Data, Event, Subject, Tracked, site, ticks};

#[rustfmt::skip]
const KINDS: [&str; 26] = [
    "after", "always if", "argument", "clone", "defer if", "do", "done if", "drop", "duration",
    "enter", "every", "exit", "goto argument", "initial argument", "initial do", "initial if",
    "let", "on block", "on if", "raise", "resume if", "script", "trace", "update", "when",
    "when block",
];

/// The compiler may store numbers otherwise than other data, so the chart is built with both.
macro_rules! chart {
    ($name:ident, $data:ident) => {
        hsm! {
            #[derive(Clone)]
            pub(crate) machine $name(badge: $data) {
                event Event;
                time u32;
                trace(_step) { site("trace"); }
                let purse: $data = Data::made_in("let");
                enter { site("enter"); }
                exit { site("exit"); raise!(Event::Parcel(Data::made_in("raise"))); }
                initial Idle;
                first on Quit => Over(Data::made_in("argument"));

                state Idle {
                    on Parcel if site("defer if") => defer;
                    on Go if let Some(found) = Some($data::made_in("on if")) =>
                        Work(Data::made_in("argument"), Data::made_in("argument"))
                        at (Cut(Data::made_in("argument")), Watch)
                        do { site("do"); let _kept = found; }
                    on Back => Work(Data::made_in("argument"), Data::made_in("argument"))
                        at deep history;
                }
                parallel Work(first: $data, second: $data) {
                    let third: $data = Data::made_in("let");
                    let fourth: $data = Data::made_in("let");
                    enter { site("enter"); raise!(Event::Parcel(Data::made_in("raise"))); }
                    exit { site("exit"); }
                    on Back => Idle;
                    done if site("done if") => Idle;
                    state Hands {
                        initial Cut(Data::made_in("initial argument")) if site("initial if")
                            do { site("initial do"); }
                        initial Finished;
                        state Cut(saw: $data) {
                            on Parcel => { site("on block"); pass!() }
                            on Next => { site("on block"); goto!(Glue(Data::made_in("goto argument"))) }
                        }
                        state Glue(pot: $data) {
                            let brush: $data = Data::made_in("let");
                            resume if site("resume if");
                            exit { site("exit"); }
                            on Go => within Hands;
                            after ticks("duration", 2) => { site("after"); goto!(Finished) }
                        }
                        final Finished;
                    }
                    state Eyes {
                        initial Watch;
                        state Watch {
                            update { site("update"); }
                            when site("when") => { site("when block"); }
                            every ticks("duration", 1) => { site("every"); }
                            always if site("always if") && is_in!(Finished) => Shut;
                        }
                        final Shut;
                    }
                }
                final Over(prize: $data);
            }
        }

        impl Subject for $name {
            const KINDS: &[&str] = &KINDS;

            fn make() -> Self {
                Self::new(Data::made_in("script"))
            }

            fn script(&mut self) {
                script(self);
            }
        }
    };
}

chart!(WithValues, Tracked);
chart!(WithNumbers, u32);

fn script<M: Subject>(machine: &mut M) {
    let send = |machine: &mut M, events: &[Event]| {
        for event in events {
            machine.handle(&mut (), event);
        }
    };
    let state = |name: &str| name.parse().unwrap();
    let parcel = || Event::Parcel(Data::made_in("script"));
    machine.start(&mut ());
    send(machine, &[parcel(), parcel(), Event::Go, Event::Next, Event::Back, parcel()]);
    drop(machine.clone());
    send(machine, &[Event::Back, Event::Go, Event::Next]);
    machine.update(&mut (), 3);
    send(machine, &[Event::Go, Event::Next]);
    machine.force(&mut (), state("Idle")).unwrap();
    send(machine, &[Event::Go, Event::Back, parcel()]);
    machine.stop(&mut ());
    machine.start(&mut ());
    send(machine, &[Event::Go, Event::Back, parcel(), Event::Quit]);
    assert!(machine.is_done());
}
