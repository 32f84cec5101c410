//! A panic in user code leaks nothing and drops nothing twice, and the machine can still be dropped
//! or overwritten.
//!
//! Every piece of user code here calls `site`. A script is run once for each such call that it
//! makes, with a panic at that call.

mod fight;
mod workshop;

use std::cell::RefCell;
use std::collections::BTreeSet;
use std::panic::{AssertUnwindSafe, catch_unwind, resume_unwind};

use hsm::{Handle, StateId};

#[derive(Default)]
struct Run {
    sites: Vec<&'static str>,
    panic_at: Option<usize>,
    /// How often each value that was made has been dropped.
    drops: Vec<u32>,
}

thread_local!(static RUN: RefCell<Run> = RefCell::default());

struct Injected;

fn site(kind: &'static str) -> bool {
    let panics = RUN.with_borrow_mut(|run| {
        run.sites.push(kind);
        run.panic_at == Some(run.sites.len() - 1)
    });
    if panics {
        // Unlike `panic!`, this prints nothing.
        resume_unwind(Box::new(Injected));
    }
    true
}

trait Data: Clone {
    fn made_in(kind: &'static str) -> Self;
}

impl Data for u32 {
    fn made_in(kind: &'static str) -> Self {
        site(kind).into()
    }
}

struct Tracked(usize);

impl Data for Tracked {
    fn made_in(kind: &'static str) -> Self {
        site(kind);
        RUN.with_borrow_mut(|run| {
            run.drops.push(0);
            Self(run.drops.len() - 1)
        })
    }
}

impl Clone for Tracked {
    fn clone(&self) -> Self {
        Self::made_in("clone")
    }
}

impl Drop for Tracked {
    fn drop(&mut self) {
        RUN.with_borrow_mut(|run| run.drops[self.0] += 1);
        site("drop");
    }
}

#[derive(Clone)]
enum Event {
    Go,
    Next,
    Back,
    Quit,
    Parcel(#[expect(dead_code, reason = "it is there to be dropped")] Tracked),
}

fn ticks(kind: &'static str, ticks: u32) -> u32 {
    site(kind);
    ticks
}

trait Subject: Handle<(), Event, Time = u32> + Clone {
    /// The kinds of site that the script reaches.
    const KINDS: &[&str];

    fn make() -> Self;

    fn script(&mut self);

    /// Its states and its data agree. It is asked only of a machine that has just taken a call.
    fn assert_whole(&self) {}
}

/// Each call either works and leaves the machine whole, or panics and says why.
fn use_again<M: Subject>(machine: &mut M) {
    let calls: [fn(&mut M); 7] = [
        |machine| _ = (machine.path().to_string(), machine.next_timer(), machine.is_running()),
        |machine| _ = machine.handle(&mut (), &Event::Next),
        |machine| _ = machine.update(&mut (), 3),
        |machine| _ = machine.handle(&mut (), &Event::Back),
        |machine| _ = machine.force(&mut (), M::State::ALL[1]),
        |machine| machine.stop(&mut ()),
        |machine| machine.start(&mut ()),
    ];
    for (nth, call) in calls.into_iter().enumerate() {
        if let Err(panic) = catch_unwind(AssertUnwindSafe(|| call(machine))) {
            let message = panic.downcast_ref::<String>().map_or("", String::as_str);
            let says_why = message.contains(M::State::ALL[0].name()) && message.contains("panic");
            assert!(says_why, "a refusal says `{message}`");
        } else if nth > 0 {
            // The first only looks, which even a machine that is between states allows.
            machine.assert_whole();
        }
    }
}

fn panic_everywhere<M: Subject>(afterwards: fn(&mut M)) {
    let mut kinds = BTreeSet::new();
    for nth in 0.. {
        RUN.set(Run::default());
        let mut machine = M::make();
        RUN.with_borrow_mut(|run| (run.sites, run.panic_at) = (Vec::new(), Some(nth)));
        let result = catch_unwind(AssertUnwindSafe(|| machine.script()));
        RUN.with_borrow_mut(|run| run.panic_at = None);
        let Err(panic) = result else { break };
        let kind = RUN.with_borrow(|run| run.sites.get(nth).copied());
        assert!(panic.is::<Injected>(), "another panic than the one at site {nth}, {kind:?}");

        afterwards(&mut machine);
        drop(machine);
        let drops = RUN.take().drops;
        assert!(drops.iter().all(|&count| count == 1), "site {nth}, {kind:?}: drops {drops:?}");
        kinds.extend(kind);
    }
    assert_eq!(Vec::from_iter(kinds), M::KINDS);
}

macro_rules! panic_tests {
    ($($test:ident: $afterwards:expr;)*) => {$(
        #[test]
        fn $test() {
            panic_everywhere::<workshop::WithValues>($afterwards);
            panic_everywhere::<workshop::WithNumbers>($afterwards);
            panic_everywhere::<fight::WithValues>($afterwards);
            panic_everywhere::<fight::WithNumbers>($afterwards);
        }
    )*};
}

panic_tests! {
    after_a_panic_the_machine_can_be_dropped: |_| {};
    after_a_panic_the_machine_can_be_overwritten: |machine| {
        *machine = Subject::make();
        machine.script();
    };
    after_a_panic_other_calls_work_or_say_why_not: use_again;
}
