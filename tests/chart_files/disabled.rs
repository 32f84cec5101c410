//! Rust beside a file that disables states.

use hsm::{Outcome, hsm};

use crate::world::{Body, Event};

hsm! {
    machine Ogre {
        context cx: Body;
        event Event;
        on EnemyClose if is_in!(Intro) || is_in!(Scripted) => { cx.shout(); }
        on ComboNext => Roar;
        include "tests/chart_files/samples/disabled.json";
    }
}

fn started() -> (Ogre, Body) {
    let (mut ogre, mut body) = (Ogre::new(), Body::with_seed(0));
    ogre.start(&mut body);
    (ogre, body)
}

#[test]
fn rust_can_still_name_all_that_it_could() {
    let (ogre, _) = started();
    assert!(!ogre.is_in(ogre::State::Mute) && !ogre.has(ogre::Tag::Scripted));
    assert!(!ogre.is_suspended(ogre::State::Think));
    assert_eq!(ogre.cooldown_left(ogre::State::Intro), 0.0);
}

#[test]
fn a_jump_in_rust_is_left_out_with_its_target() {
    let (mut ogre, mut body) = started();
    assert_eq!(ogre.handle(&mut body, &Event::ComboNext), Outcome::Unhandled);
}

#[test]
fn force_finds_a_disabled_state_empty() {
    let (mut ogre, mut body) = started();
    ogre.force(&mut body, ogre::State::Intro).unwrap();
    ogre.update(&mut body, 5.0);
    assert_eq!(ogre.path().to_string(), "Ogre > Intro > Bow");
}

#[test]
fn a_pop_without_its_push_goes_to_the_initial_state() {
    let (mut ogre, mut body) = started();
    ogre.force(&mut body, ogre::State::Stun).unwrap();
    ogre.update(&mut body, 1.0);
    assert_eq!(ogre.path().to_string(), "Ogre > Think");
}

#[test]
fn the_outline_marks_what_is_disabled() {
    assert!(
        Ogre::CHART
            .outline()
            .to_string()
            .contains("  state Intro\n    tag Scripted\n    disabled\n")
    );
}

#[test]
fn a_host_may_name_a_disabled_state_of_its_part() {
    hsm! {
        part Brawl { context cx; include "tests/chart_files/samples/disabled.json"; }
    }
    hsm! {
        machine Troll {
            context cx: Body;
            event Event;
            initial Out;
            state Out = Brawl { on ComboNext => OutRoar; }
        }
    }
    let (mut troll, mut body) = (Troll::new(), Body::with_seed(0));
    assert_eq!(troll.handle(&mut body, &Event::ComboNext), Outcome::Unhandled);
    assert_eq!(troll.path().to_string(), "Troll > Out > OutThink");
    assert!(!troll.is_suspended(troll::State::OutThink));
}
