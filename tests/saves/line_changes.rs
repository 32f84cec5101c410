//! Loading a save after the chart has gained, lost or edited a `push`, `cooldown`, `for` or `buffer`.

use crate::formats::{assert_refused, edition, load};

/// A machine of that edition, after events and then an update.
macro_rules! after {
    ($edition:ident, [$($event:literal),*], $dt:literal) => {{
        let mut machine = $edition::M::new();
        $(machine.handle(&$event);)*
        machine.update($dt);
        machine
    }};
}

edition!(plain {
    event u8; time u32; initial Work;
    state Work { on 0 => Stun; after 10 => Done; }
    state Stun { on 0 => Work; }
    state Done;
});
edition!(pushed {
    event u8; time u32; initial Work;
    state Work { on 0 => push Stun; after 10 => Done; }
    state Stun { on 0 => pop; }
    state Done;
});
edition!(pushed_elsewhere {
    event u8; time u32; initial Work;
    state Work { on 0 => push Done; }
    state Stun { on 0 => pop; }
    state Done { on 0 => push Stun; }
});
edition!(wrapped {
    event u8; time u32; initial Busy;
    state Busy { initial Work; after 4 => {} on 0 => push Hurt; state Work { after 10 => Done; } }
    state Hurt { initial Stun; state Stun { on 0 => pop; } }
    state Done;
});

fn stunned_at_7() -> pushed::M {
    let mut machine = after!(pushed, [], 7);
    machine.handle(&0);
    machine
}

#[test]
fn a_state_that_is_now_pushed_has_nothing_under_it() {
    let mut machine: pushed::M = load(&after!(plain, [0], 3));
    assert!(!machine.is_suspended(pushed::m::State::Work));
    machine.handle(&0);
    assert_eq!((machine.is_in(pushed::m::State::Work), machine.next_timer()), (true, Some(10)));
}

#[test]
fn a_lost_push_matters_only_to_what_it_has_suspended() {
    assert_eq!(load::<plain::M>(&after!(pushed, [], 7)), after!(plain, [], 7));
    assert_refused::<plain::M>(
        &stunned_at_7(),
        "`Work` suspended under `Stun`, and nothing pushes that",
    );
    assert_refused::<pushed_elsewhere::M>(
        &stunned_at_7(),
        "under `Stun`, and no `push` can put it there",
    );
}

#[test]
fn the_members_of_a_stack_may_gain_ancestors() {
    let mut machine: wrapped::M = load(&stunned_at_7());
    assert!(machine.is_suspended(wrapped::m::State::Busy));
    machine.update(100);
    machine.handle(&0);
    assert_eq!((&*machine.path().to_string(), machine.next_timer()), ("M > Busy > Work", Some(3)));
}

macro_rules! beating {
    ($($name:ident: $period:literal),*) => {$(
        edition!($name {
            event u8; time u32; initial Work;
            state Work { on 0 => push Stun; every $period + 0 * u32::MIN => {} }
            state Stun { on 0 => pop; }
        });
    )*};
}
beating!(slow: 50, fast: 20);

#[test]
fn a_suspended_timer_takes_a_new_constant_too() {
    let mut machine: fast::M = load(&after!(slow, [0], 5));
    machine.handle(&0);
    assert_eq!(machine.next_timer(), Some(20));
}

macro_rules! cooling {
    ($name:ident: $($line:tt)*) => {
        edition!($name {
            event u8; time u32; initial Slam;
            state Slam { $($line)* on 0 => Idle; }
            state Idle { on 0 => Slam; }
        });
    };
}
cooling!(eager:);
cooling!(long: cooldown 50;);
cooling!(short: cooldown 10;);
edition!(no_slam { event u8; time u32; initial Idle; state Idle; });

#[test]
fn a_gained_cooldown_starts_at_the_next_exit() {
    let mut machine: long::M = load(&after!(eager, [0], 5));
    assert_eq!(machine.cooldown_left(long::m::State::Slam), 0);
    machine.handle(&0);
    machine.handle(&0);
    assert_eq!(machine.cooldown_left(long::m::State::Slam), 50);
}

#[test]
fn a_lost_cooldown_is_dropped() {
    assert_eq!(load::<eager::M>(&after!(long, [0], 5)), after!(eager, [0], 5));
    assert_eq!(load::<no_slam::M>(&after!(long, [0], 5)), after!(no_slam, [], 5));
}

#[test]
fn an_edited_cooldown_runs_out_as_it_was_saved() {
    let machine: short::M = load(&after!(long, [0], 5));
    assert_eq!(machine.cooldown_left(short::m::State::Slam), 45);
}

/// Each line notes its letter while it applies.
macro_rules! counting {
    ($name:ident: $($condition:literal $(for $duration:literal)? => $letter:literal),*) => {
        edition!($name {
            context log: String; time u32; initial A;
            state A { $(when $condition $(for $duration)? => { log.push($letter); })* }
        });
    };
}
counting!(at_once: true => 'a');
counting!(one: true for 10 => 'a');
counting!(two: false for 5 => 'x', true for 10 => 'a');
counting!(swapped: true for 10 => 'a', false for 5 => 'x');
counting!(edited: true for 3 => 'x', true for 99 => 'a');

/// What applies in each of some updates, after a save with 6 of 10 ticks left is loaded.
macro_rules! applied {
    ($old:ident, $new:ident, $ticks:expr) => {{
        let mut old = $old::M::new();
        old.update(&mut String::new(), 0);
        old.update(&mut String::new(), 4);
        let mut new: $new::M = load(&old);
        $ticks.map(|dt| {
            let mut log = String::new();
            new.update(&mut log, dt);
            log
        })
    }};
}

#[test]
fn a_gained_count_starts_anew_and_a_lost_one_is_dropped() {
    assert_eq!(applied!(at_once, one, [6, 9, 1]), ["", "", "a"]);
    assert_eq!(applied!(one, at_once, [0]), ["a"]);
}

#[test]
fn counts_are_paired_as_timers_are() {
    assert_eq!(applied!(one, two, [5, 1]), ["", "a"]);
    assert_eq!(applied!(two, one, [5, 1]), ["", "a"]);
    assert_eq!(applied!(two, swapped, [5, 1]), ["", "a"]);
    assert_eq!(applied!(two, edited, [5, 1, 2]), ["", "a", "xa"]);
}

macro_rules! buffering {
    ($name:ident: $($line:tt)*) => {
        edition!($name {
            event u8; time u32; initial Busy;
            state Busy { $($line)* on 0 => Ready; }
            state Ready { on 1 => Fired; }
            state Fired;
        });
    };
}
buffering!(deaf:);
buffering!(patient: on 1 => buffer 50;);
buffering!(hasty: on 2 => buffer 5; on 1 => buffer 1;);
buffering!(wider: on 1 | 2 => buffer 50;);
buffering!(deferring: on 2 => defer;);
buffering!(disabled: #[cfg(any())] on 1 => buffer 50;);

/// Whether the press that `patient` has buffered still counts in another edition.
macro_rules! fires {
    ($edition:ident) => {{
        let mut machine: $edition::M = load(&after!(patient, [1], 20));
        let _ = machine.handle(&0);
        machine.is_in($edition::m::State::Fired)
    }};
}

#[test]
fn a_buffered_event_stays_with_its_head_and_keeps_its_duration() {
    assert_eq!([fires!(patient), fires!(hasty)], [true; 2]);
    assert_eq!([fires!(wider), fires!(deferring), fires!(disabled)], [false; 3]);
}

#[test]
fn a_gained_buffer_is_empty() {
    assert_eq!(load::<patient::M>(&after!(deaf, [1], 20)), after!(patient, [], 20));
}

#[test]
fn a_chart_that_keeps_no_events_drops_one_if_the_format_can_pass_over_it() {
    let (full, empty, deaf) =
        (after!(patient, [1], 20), after!(patient, [], 20), after!(deaf, [], 20));
    assert_eq!(load::<deaf::M>(&empty), deaf);
    assert_eq!(
        serde_json::from_str::<deaf::M>(&serde_json::to_string(&full).unwrap()).unwrap(),
        deaf
    );
    assert_eq!(ron::from_str::<deaf::M>(&ron::to_string(&full).unwrap()).unwrap(), deaf);
    assert_eq!(rmp_serde::from_slice::<deaf::M>(&rmp_serde::to_vec(&full).unwrap()).unwrap(), deaf);
    let error = bincode::deserialize::<deaf::M>(&bincode::serialize(&full).unwrap()).unwrap_err();
    assert!(error.to_string().contains("in a buffered event of `M`"), "{error}");
}
