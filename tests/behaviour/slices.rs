//! `handle_all`. The random charts compare it with `handle` on much more.

use hsm::__private::with_forecast;
use hsm::{HandleAll, hsm};

use crate::support::*;

hsm! {
    machine Clerk {
        context cx: World;
        event Event;
        queue 1;
        initial Busy;
        on Skip => Gone;
        state Busy { enter { cx.say("busy"); } on Poke => defer; on Go => Free; }
        state Free { on Poke => { cx.say("poked"); } }
        final Gone;
    }
}

#[test]
fn it_stops_before_an_event_that_is_full() {
    let (mut clerk, world) = (Clerk::new(), &mut World::default());
    assert_eq!(clerk.handle_all(world, &[Back, Poke, Poke, Go]), 2);
    assert_eq!(clerk.handle_all(world, &[Go, Poke]), 2);
    assert_eq!(world.take(), "busy, poked, poked");
}

#[test]
fn it_counts_the_event_that_ends_the_machine_and_none_after() {
    let (mut clerk, world) = (Clerk::new(), &mut World::default());
    assert_eq!(clerk.handle_all(world, &[Go, Skip, Poke]), 2);
    assert_eq!(clerk.handle_all(world, &[Poke]), 0);
}

#[test]
fn only_an_event_starts_a_new_machine_and_none_a_stopped_one() {
    let (mut clerk, world) = (Clerk::new(), &mut World::default());
    assert_eq!((clerk.handle_all(world, &[]), clerk.is_running()), (0, false));
    clerk.stop(world);
    assert_eq!((clerk.handle_all(world, &[Go]), clerk.is_running()), (0, false));
}

hsm! {
    /// As many leaves as a row has room for, and no code.
    machine Ring {
        event u8;
        initial A;
        on 0 => A;
        state A { on 1 => B; }
        state B { on 1 => C; }
        state C { on 1 => D; }
        state D { on 1 => E; }
        state E { on 1 => F; }
        state F { on 1 => G; }
        state G { on 1 => H; }
        state H { on 1 => I; }
        state I { on 1 => J; }
        state J { on 1 => K; }
        state K { on 1 => L; }
        state L { on 1 => M; }
        state M { on 1 => N; }
        state N { on 1 => O; }
        state O { on 1 => P; }
        state P { on 1 => B; }
    }
}

#[test]
fn a_forecast_reaches_the_last_cell_of_a_full_row() {
    let events = [&[1; 40][..], &[2, 0, 255], &[1; 20]].concat();
    let mut expected = Ring::new();
    for (index, event) in events.iter().enumerate() {
        let mut ring = Ring::new();
        assert_eq!(with_forecast(&mut ring, &mut (), &events[..=index]), index + 1);
        expected.handle(event);
        assert_eq!(ring.leaf(), expected.leaf(), "after {index}");
    }
}
