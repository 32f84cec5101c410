//! Faults in settings. The methods must still take what their callers give.

use hsm::hsm;

include!("support/game.rs");

fn misspelt() {
    hsm! {
        machine M {
            contxt cx: Body;
            event Event;
            initial A;
            state A { on Hit { damage } => { cx.hp -= *damage; } }
        }
    }
    drive!(M::new(), m);
}

fn unknown() {
    hsm! {
        machine M {
            data cx: Body;
            event Event;
            initial A;
            state A { on Hit { damage } => { cx.hp -= *damage; } }
        }
    }
    drive!(M::new(), m);
}

fn lost_line_and_no_context() {
    hsm! {
        machine M {
            initial A;
            state A { let; }
        }
    }
    M::new().start();
}

fn context_without_name() {
    hsm! {
        machine M {
            context Body;
            event Event;
            initial A;
            state A { on Hit { damage } => { cx.hp -= *damage; } }
        }
    }
    drive!(M::new(), m);
}

fn no_type() {
    hsm! {
        machine M {
            context cx: Body;
            event;
            initial A;
            state A { on Hit { damage } => { cx.hp -= *damage; } }
        }
    }
    drive!(M::new(), m);
}

fn unclosed_type() {
    hsm! {
        machine M {
            context cx: Vec<Body;
            event Event;
            initial A;
            state A { on Hit { damage } => { cx.hp -= *damage; } }
        }
    }
    drive!(M::new(), m);
}

fn impl_type() {
    hsm! {
        machine M {
            context cx: impl Sized;
            event Event;
            initial A;
            state A { on Hit { damage } => { cx.hp -= *damage; } }
        }
    }
    drive!(M::new(), m);
}

fn colon() {
    hsm! {
        machine M {
            context cx: Body;
            event: Event;
            initial A;
            state A { on Hit { damage } => { cx.hp -= *damage; } }
        }
    }
    drive!(M::new(), m);
}

fn two_contexts() {
    hsm! {
        machine M {
            context cx: Body;
            context rng: u64;
            event Event;
            initial A;
            state A { on Hit { damage } => { cx.hp -= *damage; } }
        }
    }
    M::new().start(&mut Body::default(), &mut 7);
}

fn two_event_types() {
    hsm! {
        machine M {
            context cx: Body;
            event char;
            event Event;
            initial A;
            state A { on Hit { damage } => { cx.hp -= *damage; } }
        }
    }
    drive!(M::new(), m);
}

fn inside_a_state() {
    hsm! {
        machine M {
            event Event;
            initial A;
            state A {
                context cx: Body;
                enter { cx.hp = 1; }
            }
        }
    }
    drive!(M::new(), m);
}

fn on_without_event() {
    hsm! {
        machine M {
            context cx: Body;
            initial A;
            state A { on Hit { damage } => { cx.hp -= *damage; } }
        }
    }
    drive!(M::new(), m);
}

fn raise_without_event() {
    hsm! {
        machine M {
            context cx: Body;
            initial A;
            state A { enter { raise!(Event::Go) } }
        }
    }
    drive!(M::new(), m);
}

fn trace_without_event() {
    hsm! {
        machine M {
            context cx: Body;
            trace(step, event) { event.is_some(); }
            initial A;
            state A;
        }
    }
    drive!(M::new(), m);
}

fn trace_without_names() {
    hsm! {
        machine M {
            context cx: Body; event Event;
            trace {}
            initial A;
            state A { on Hit { damage } => { cx.hp -= *damage; } }
        }
    }
    drive!(M::new(), m);
}

fn two_traces() {
    hsm! {
        machine M {
            context cx: Body; event Event;
            trace(step) {}
            trace(step) {}
            initial A;
            state A { on Hit { damage } => { cx.hp -= *damage; } }
        }
    }
    drive!(M::new(), m);
}

fn unsupported_time() {
    hsm! {
        machine M {
            context cx: Body; event Event;
            time i32;
            initial A;
            state A { on Hit { damage } => { cx.hp -= *damage; } }
        }
    }
    M::new().update(&mut Body::default(), 1_i32);
}

fn empty_queue() {
    hsm! {
        machine M {
            context cx: Body; event Event;
            queue 0;
            initial A;
            state A { on Hit { damage } => { cx.hp -= *damage; } }
        }
    }
    drive!(M::new(), m);
}

fn unsized_event_deferred() {
    hsm! {
        machine M {
            event str;
            initial A;
            state A { on "a" => defer; }
        }
    }
    let _ = M::new().handle("a");
}

fn unsized_event_raised() {
    hsm! {
        machine M {
            event [u8];
            initial A;
            state A { enter { raise!([1]) } }
        }
    }
    M::new().handle(&[1]);
}
