//! What a part does in its host.

use hsm::hsm;

use crate::support::*;

hsm! {
    part Attack(pub windup: u32, name: &'static str) {
        context body;
        pub let blows: u32 = body.eval("part's let", 0);
        initial Windup;
        enter { body.say(format!("enter {name}")); }
        exit { body.say(format!("exit {name}")); }
        on Poke => { body.say("part's handler"); }
        on Back => within Attack;

        state Windup { tag Armoured; after *windup => Strike; }
        state Strike {
            enter { *blows += 1; }
            on Next if is_in!(Strike) && !is_in!(Armoured) => Over;
        }
        final Over;
    }
}

hsm! {
    machine Brute {
        context cx: World;
        event Event;
        time u32;
        initial Think;

        state Think {
            on Go => Slam;
            on Amount(windup) => Jab(*windup);
        }
        state Slam = Attack(cx.eval("argument", *weight), "slam") {
            let weight: u32 = cx.eval("host's let", 900);
            enter { cx.say("enter host"); }
            exit { cx.say("exit host"); }
            done => Think;
        }
        state Jab(windup: u32) = Attack(*windup * 2, "jab") {
            initial JabFeint if cx.is("sly");
            on Poke if cx.is("own") => { cx.say(format!("host's handler, {windup}")); }
            on Skip if is_in!(JabWindup) => JabStrike;
            state JabFeint { on Next => JabWindup; }
        }
    }
}

#[test]
fn a_parts_states_get_their_hosts_name_and_follow_its_children() {
    let names = "[Brute, Think, Slam, SlamWindup, SlamStrike, SlamOver, \
                 Jab, JabFeint, JabWindup, JabStrike, JabOver]";
    assert_eq!(format!("{:?}", brute::State::ALL), names);
}

#[test]
fn the_host_comes_first_on_entry_and_last_on_exit() {
    let mut rig = Rig::started(Brute::new());
    assert_eq!(rig.send(Go), "host's let, argument, part's let, enter host, enter slam");
    assert_eq!(rig.machine.next_timer(), Some(900));
    rig.update(900);
    assert_eq!((rig.machine.slam_blows(), rig.machine.jab_blows()), (Some(&1), None));
    assert_eq!(rig.send(Next), "exit slam, exit host");
    assert_eq!(rig.path(), "Brute > Think");
}

#[test]
fn a_host_and_its_part_each_see_their_own_data() {
    let mut rig = Rig::started(Brute::new());
    rig.send(Amount(7));
    assert_eq!((rig.machine.jab_windup(), rig.machine.next_timer()), (Some(&14), Some(14)));
    assert_eq!(rig.given(&["own"]).send(Poke), "host's handler, 7");
    assert_eq!(rig.given(&[]).send(Poke), "part's handler");
}

#[test]
fn a_host_adds_children_and_names_its_parts() {
    let mut rig = Rig::started(Brute::new());
    rig.given(&["sly"]).send(Amount(1));
    assert_eq!(rig.path(), "Brute > Jab > JabFeint");
    rig.send_all(&[Next, Skip]);
    assert_eq!(rig.path(), "Brute > Jab > JabStrike");
    assert_eq!(rig.given(&[]).send(Back), "", "`within` the part's own name keeps the host");
    assert_eq!(rig.path(), "Brute > Jab > JabWindup");
}

hsm! {
    part Combat(foe: u32) {
        context cx;
        initial Circle;
        state Circle { on Go => Slam at SlamStrike; }
        state Slam = Attack(*foe, "inner") {
            on Skip if is_in!(SlamStrike) && is_in!(Boss) => { cx.say(*foe); }
        }
    }
}

hsm! {
    #[derive(Debug, PartialEq, serde::Serialize, serde::Deserialize)]
    machine Counter {
        event Event;
        initial Count(1);
        state Count(step: u32) = Stepper(*step + 1);
    }
}

hsm! {
    part Stepper(step: u32) { on Go => { *step += 1; } }
}

#[test]
fn parts_nest() {
    hsm! {
        machine Ogre {
            context world: World;
            event Event;
            time u32;
            tag Boss;
            initial Fight(3);
            state Fight(foe: u32) = Combat(*foe + 1) { on Back => FightSlamWindup; }
        }
    }
    let mut rig = Rig::started(Ogre::new());
    rig.send(Go);
    assert_eq!(rig.path(), "Ogre > Fight > FightSlam > FightSlamStrike");
    assert_eq!(rig.send(Skip), "4");
    assert!(Ogre::CHART.outline().to_string().contains("on Go => FightSlam at FightSlamStrike\n"));
}

#[test]
fn a_save_tells_a_parts_field_from_its_hosts_of_the_same_name() {
    let mut counter = Counter::new();
    counter.handle(&Go);
    let save = serde_json::to_string(&counter).unwrap();
    assert!(save.contains(r#"{"step":1,"step #2":3}"#), "{save}");
    assert_eq!(serde_json::from_str::<Counter>(&save).unwrap(), counter);
    assert!(format!("{counter:?}").contains("Count.step: 1, Count.step #2: 3"));
}

#[test]
fn a_host_may_override_what_the_part_says_without_an_error() {
    hsm! {
        machine Hasty {
            context cx: World;
            event Event;
            time u32;
            initial Hit;
            state Hit = Attack(1, "hasty") {
                initial HitStrike;
                on Poke | Back => {}
            }
        }
    }
    let mut rig = Rig::started(Hasty::new());
    assert_eq!((rig.send(Poke), rig.path()), ("".into(), "Hasty > Hit > HitStrike".into()));
}

#[test]
fn a_part_raises_events_and_has_history() {
    hsm! {
        part Steps {
            initial history;
            initial One;
            state One { on Next => Two do { raise!(Skip); } }
            state Two;
        }
    }
    hsm! {
        machine Walk {
            event Event;
            initial On;
            state On = Steps { on Skip => Off; }
            state Off { on Go => On; }
        }
    }
    let mut walk = Walk::new();
    walk.handle(&Next);
    assert!(walk.is_in(walk::State::Off));
    walk.handle(&Go);
    assert!(walk.is_in(walk::State::OnTwo));
}

const PAUSE: u32 = 40;

#[test]
fn parts_change_neither_the_size_nor_the_save() {
    hsm! {
        part Burst(shots: u8) {
            use crate::parts::PAUSE as DELAY;
            use std::string::String as Text;
            let name: Text = "burst".into();
            initial Aim;
            state Aim { after crate::parts::PAUSE => Fire(*shots); }
            state Fire(left: u8) { every DELAY => { *left -= 1; } }
        }
    }
    hsm! {
        #[derive(serde::Serialize)]
        machine Gun { time u32; initial Shoot; state Shoot = Burst(9); }
    }
    mod written_out {
        use super::PAUSE as DELAY;
        hsm::hsm! {
            #[derive(serde::Serialize)]
            pub machine Gun {
                time u32;
                initial Shoot;
                state Shoot {
                    let shots: u8 = 9;
                    let name: String = "burst".into();
                    initial ShootAim;
                    state ShootAim { after crate::parts::PAUSE => ShootFire(*shots); }
                    state ShootFire(left: u8) { every DELAY => { *left -= 1; } }
                }
            }
        }
    }
    let (mut gun, mut written_out) = (Gun::new(), written_out::Gun::new());
    assert_eq!(size_of_val(&gun), size_of_val(&written_out));
    for _ in 0..4 {
        assert_eq!(gun.update(25), written_out.update(25));
        let (save, expected) = (serde_json::to_string(&gun), serde_json::to_string(&written_out));
        assert_eq!(save.unwrap(), expected.unwrap());
    }
}

#[test]
fn diagrams_show_which_part_a_state_uses() {
    assert!(Brute::CHART.outline().to_string().contains("state Slam = Attack\n"));
    assert!(Brute::CHART.dot().to_string().contains("part Attack"));
    assert!(Brute::CHART.mermaid().to_string().contains("part Attack"));
}
