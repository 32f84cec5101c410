//! A chart in a file and the same chart in Rust.

use std::collections::BTreeSet;

use crate::world::{Body, Event};

const EVENTS: [Event; 5] = [
    Event::SeeEnemy(7),
    Event::Hit { damage: 1 },
    Event::ComboNext,
    Event::EnemyFar,
    Event::EnemyClose,
];

/// Declares a machine, and a function that drives it at random and returns all that happened.
macro_rules! form {
    ($module:ident, $cx:ident, $($items:tt)*) => {
        pub mod $module {
            use super::*;

            hsm::hsm! {
                pub machine Guard {
                    context $cx: Body;
                    event Event;
                    trace(step) { $cx.note(step); }
                    $($items)*
                }
            }

            pub fn run(seed: u64) -> Vec<String> {
                let (mut guard, mut body) = (Guard::new(), Body::with_seed(seed));
                let mut random = fastrand::Rng::with_seed(!seed);
                for _ in 0..60 {
                    let event = EVENTS[random.usize(..EVENTS.len())];
                    let outcome = guard.handle(&mut body, &event);
                    let moved = guard.update(&mut body, f32::from(random.u8(..8)) / 8.0);
                    body.note(format!("{outcome:?} {moved} {} {:?}", guard.path(), guard.next_timer()));
                }
                guard.stop(&mut body);
                body.log
            }
        }
    };
}

macro_rules! both_forms_agree {
    ($test:ident, $path:literal, $cx:ident, $($items:tt)*) => {
        mod $test {
            use super::*;

            form!(file, $cx, include $path;);
            form!(rust, $cx, $($items)*);

            #[test]
            fn both_forms_behave_alike() {
                let mut seen = BTreeSet::new();
                for seed in 0..100 {
                    let log = file::run(seed);
                    assert_eq!(log, rust::run(seed), "seed {seed}");
                    seen.extend(log);
                }
                for state in file::guard::State::ALL {
                    assert!(seen.contains(&hsm::Step::Enter(*state).to_string()), "{state} was never entered");
                }
            }

            #[test]
            fn both_forms_are_the_same_size() {
                assert_eq!(size_of::<file::Guard>(), size_of::<rust::Guard>());
            }
        }
    };
}

#[test]
fn a_file_gives_the_same_tags() {
    let outline = every_key::file::Guard::CHART.outline().to_string();
    assert!(outline.contains("state Sleep\n      tag Helpless, Quiet\n"), "{outline}");
}

both_forms_agree! {
    guard, "tests/chart_files/samples/guard.json", cx,
    initial Idle;

    state Idle {
        update(dt) { cx.look_around(dt); }
        on SeeEnemy => Combat;
    }
    state Combat {
        initial Melee;
        enter { cx.draw_sword(); }
        on Hit if cx.is_heavy() => Stunned;

        state Melee { on ComboNext => Melee; on EnemyFar => Ranged; }
        state Ranged { on EnemyClose => Melee; }
    }
    state Stunned { after 0.5 => Combat at deep history; }
}

both_forms_agree! {
    every_key, "tests/chart_files/samples/every_key.json", cx,
    initial Watch;
    enter { cx.draw_sword(); }
    exit { cx.sheathe(); }
    on Hit => { cx.shout(); }

    state Calm {
        initial Sleep;
        on SeeEnemy => Fight do { cx.shout(); }

        state Watch {
            update(dt) { cx.look_around(dt); }
            when cx.is_heavy() && cx.is_tired() => Sleep;
            on EnemyFar => Fight at deep history;
        }
        state Sleep {
            tag Helpless, Quiet;
            resume if cx.is_tired();
            on Hit => {}
            after 2.0 => Watch;
        }
    }
    parallel Fight {
        exit { cx.sheathe(); }
        on EnemyFar => Calm at history;
        done if cx.is_heavy() => Dead;
        done => Choose do { cx.shout(); }

        state Legs {
            initial Run;
            state Run {
                every 0.25 => { cx.r#move(); }
                on EnemyClose => Arrived;
            }
            final Arrived;
        }
        state Arms {
            initial Aim;
            state Aim {
                when cx.is_tired() => { cx.shout(); }
                on ComboNext if cx.is_heavy() => Fired;
            }
            final Fired { enter { cx.shout(); } }
        }
    }
    state Choose {
        always if cx.is_tired() => Calm;
        always => Watch;
    }
    final Dead;
}

#[test]
fn a_file_gives_the_same_outline() {
    let outline = |chart: &hsm::Chart| chart.outline().to_string();
    assert_eq!(outline(game::file::Guard::CHART), outline(game::rust::Guard::CHART));
}

both_forms_agree! {
    game, "tests/chart_files/samples/game.json", cx,
    initial Fight;

    state Fight {
        initial Acting;
        on Hit if !cx.is_tired() => push Stun do { cx.shout(); cx.r#move(); }
        on EnemyFar => push Dodge at history;
        when !cx.is_heavy() && !cx.is_tired() for cx.delay() => Rest;

        state Acting {
            initial best { cx.fear() => Leap, 0 => Slash };
            initial random(cx.roll()) { cx.fear() => Slash };
            initial Think;
            suspend { cx.sheathe(); cx.shout(); }
            wake { cx.draw_sword(); }
            on ComboNext => buffer 0.75;

            state Think {
                update(dt) { cx.look_around(dt); cx.drift(dt); }
                on ComboNext => Slash;
                after 0.5 => random(cx.roll()) { 2.5 => Slash, cx.fear() => Leap, 1 => Think } do {
                    cx.r#move();
                }
            }
            state Slash { cooldown 1.0; after cx.delay() => Think; }
            state Leap {
                cooldown cx.delay();
                resume if !cx.is_tired();
                enter { cx.shout(); cx.r#move(); }
                exit { cx.sheathe(); }
                when cx.is_heavy() for 0.25 => Think;
            }
        }
        state Stun {
            on SeeEnemy => buffer cx.delay();
            after 1.0 => pop do { cx.shout(); }
        }
        state Dodge {
            initial Duck;
            state Duck { on SeeEnemy => Roll; }
            state Roll { every cx.delay() => pop; }
        }
    }
    state Rest { every 0.5 => best { cx.fear() => Acting at deep history, 2 => Fight }; }
}

/// The file against what is left of it.
mod disabled {
    use super::*;

    form!(file, cx, include "tests/chart_files/samples/disabled.json";);
    form! {
        rust, cx,
        initial Think;
        state Think {
            on SeeEnemy => Fight;
            after 1.0 => { if cx.fear() > 0 { cx.roll(); goto!(Fight) } }
        }
        parallel Fight {
            done => Chase;
            state Arms { initial Aim; state Aim { on ComboNext => Fired; } final Fired; }
        }
        state Chase { initial Run; on EnemyFar => Think; state Run; }
    }

    #[test]
    fn it_behaves_as_if_what_is_disabled_were_not_there() {
        // Only a block fires when it finds nowhere to go.
        let steps = |mut log: Vec<String>| {
            log.retain(|step| step != "Think: after 1.0");
            log
        };
        for seed in 0..100 {
            assert_eq!(steps(file::run(seed)), steps(rust::run(seed)), "seed {seed}");
        }
    }
}
