//! `when .. for`.

use hsm::hsm;

use crate::support::*;

hsm! {
    machine Hunter {
        context cx: World;
        event Event;
        time u32;
        initial Hunt;
        on Poke => push Stun;

        state Hunt {
            initial Track;
            when cx.is("hurt") => Hide;
            when cx.is("blind") for cx.eval("duration", 30) => Search;
            on Back => Hunt;

            state Track;
            state Hide;
            state Search;
        }
        state Stun { on Back => pop; }
    }
}

/// It has found the condition true, and has 10 left to wait.
fn counting() -> Rig<Hunter> {
    let mut rig = Rig::started(Hunter::new());
    assert_eq!(rig.given(&["blind"]).update(1000), "duration", "that frame does not count");
    assert_eq!((rig.update(20), rig.machine.next_timer()), ("".into(), Some(10)));
    rig
}

#[test]
fn the_line_applies_once_the_count_is_down_and_then_holds() {
    let mut rig = counting();
    assert!(!rig.machine.update(&mut rig.world, 9));
    assert!(rig.machine.update(&mut rig.world, 1));
    assert!(!rig.machine.update(&mut rig.world, 100));
    assert_eq!((rig.path(), rig.machine.next_timer()), ("Hunter > Hunt > Search".into(), None));
}

#[test]
fn a_false_condition_an_entry_and_a_line_that_holds_each_clear_the_count() {
    let breaks: [fn(&mut Rig<Hunter>) -> String; 3] = [
        |rig| rig.given(&[]).update(1),
        |rig| rig.send(Back),
        |rig| rig.given(&["hurt", "blind"]).update(1) + &rig.update(1),
    ];
    for clear in breaks {
        let mut rig = counting();
        clear(&mut rig);
        assert_eq!(rig.machine.next_timer(), None);
        assert_eq!(rig.given(&["blind"]).update(10), "duration");
    }
}

#[test]
fn a_suspended_state_keeps_its_count() {
    let mut rig = counting();
    rig.send(Poke);
    assert_eq!((rig.given(&[]).update(500), rig.machine.next_timer()), ("".into(), None));
    rig.send(Back);
    assert_eq!(rig.machine.next_timer(), Some(10));
}

#[test]
fn the_duration_sees_the_conditions_bindings_and_a_block_runs_every_frame_after() {
    hsm! {
        machine Alarm {
            context cx: (Option<f32>, u32);
            initial Set;
            state Set { when let Some(delay) = cx.0 for delay => { cx.1 += 1; } }
        }
    }
    let (mut alarm, mut cx) = (Alarm::new(), (Some(2.0), 0));
    (0..5).for_each(|_| _ = alarm.update(&mut cx, 1.0));
    assert_eq!(cx.1, 3);
}
