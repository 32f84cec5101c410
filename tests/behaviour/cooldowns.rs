//! `cooldown`.

use hsm::{Outcome, hsm};

use crate::support::*;
use rogue::State;

hsm! {
    machine Rogue {
        context cx: World;
        event Event;
        time u32;
        initial Ready;
        on Poke => push Stun;

        state Ready {
            initial Stab if cx.is("eager");
            initial Stand;
            on Go if cx.ask("dash") => Dash(50);
            on Next => best { cx.eval("stab?", 2) => Stab, 1 => Stand };

            state Stand;
            state Stab { cooldown 20; after 5 => Stand; }
        }
        state Dash(rest: u32) {
            cooldown cx.eval("cooldown", *rest);
            exit { cx.say("exit"); }
            after 10 => Ready;
        }
        state Stun { on Go => Dash(1); on Back => pop; }
    }
}

#[test]
fn a_line_is_passed_over_before_its_condition_until_the_cooldown_ends() {
    let mut rig = Rig::started(Rogue::new());
    assert_eq!(rig.given(&["dash"]).send(Go), "dash?");
    assert_eq!(rig.machine.cooldown_left(State::Dash), 0);
    assert_eq!(rig.update(14), "exit, cooldown");
    assert_eq!((rig.machine.cooldown_left(State::Dash), rig.machine.next_timer()), (46, Some(46)));
    rig.update(45);
    assert_eq!((rig.send(Go), rig.outcome), ("".into(), Outcome::Unhandled));
    rig.update(1);
    assert_eq!(rig.machine.next_timer(), None);
    assert_eq!((rig.send(Go), rig.outcome), ("dash?".into(), Outcome::Transitioned));
}

#[test]
fn a_suspended_state_is_cooling() {
    let mut rig = Rig::started(Rogue::new());
    rig.given(&["dash"]).send_all(&[Go, Poke, Go]);
    assert_eq!((rig.outcome, rig.path()), (Outcome::Unhandled, "Rogue > Stun".into()));
}

#[test]
fn arms_and_initial_lines_heed_it_but_best_may_stay() {
    let mut rig = Rig::new(Rogue::new());
    rig.given(&["eager", "dash"]).start();
    assert_eq!((rig.send(Next), rig.outcome), ("stab?".into(), Outcome::Handled));
    rig.send(Go);
    rig.update(10);
    assert_eq!((rig.send(Next), rig.path()), ("".into(), "Rogue > Ready > Stand".into()));
}

#[test]
fn force_takes_no_notice_and_stop_forgets() {
    let mut rig = Rig::started(Rogue::new());
    rig.send(Next);
    rig.update(5);
    rig.force(State::Stab);
    assert_eq!(rig.path(), "Rogue > Ready > Stab");
    rig.stop();
    assert_eq!((rig.machine.cooldown_left(State::Stab), rig.machine.next_timer()), (0, None));
}

#[test]
fn a_late_step_reads_a_cooldown_as_it_was_when_the_step_fell_due() {
    hsm! {
        machine Turret {
            context shots: u32;
            time u32;
            initial Wait;
            state Wait { every 10 => best { 1 => Fire }; }
            state Fire { cooldown 25; enter { *shots += 1; } always => Wait; }
        }
    }
    let shots_at = |dt| {
        let (mut turret, mut shots) = (Turret::new(), 0);
        (0..300 / dt).for_each(|_| _ = turret.update(&mut shots, dt));
        shots
    };
    assert_eq!([1, 20, 300].map(shots_at), [10; 3]);
}

#[test]
fn an_odd_duration_counts_as_zero_and_an_infinite_one_never_ends() {
    hsm! {
        machine Once(rest: f32) {
            event Event;
            initial Off;
            state Off { on Go => On; }
            state On { cooldown *rest; on Back => Off; }
        }
    }
    let again = |rest| {
        let mut once = Once::new(rest);
        [Go, Back].iter().for_each(|event| _ = once.handle(event));
        (once.next_timer(), once.handle(&Go) == Outcome::Transitioned)
    };
    assert_eq!(
        [f32::NAN, -1.0, f32::INFINITY].map(again),
        [(None, true), (None, true), (None, false)]
    );
}
