//! `push` and `pop`.

use hsm::hsm;

use crate::support::*;
use knight::State;

hsm! {
    machine Knight {
        context cx: World;
        event Event;
        time u32;
        initial Fight;

        state Fight {
            initial Acting(cx.noisy("sword"));
            on Poke => push Stun;
            on Amount(force) => push Down(*force) do { cx.say("do"); }
            on Back => Rest;

            state Acting(pub weapon: Noisy) {
                initial Windup;
                suspend { cx.say("suspend Acting"); }
                wake { cx.say("wake Acting"); }
                exit { cx.say("exit Acting"); }

                state Windup {
                    suspend { cx.say("suspend Windup"); }
                    wake { cx.say("wake Windup"); }
                    after 100 => Strike;
                }
                state Strike { enter { cx.say("strike"); } }
            }
            state Stun {
                pub let stars: Noisy = cx.noisy("stars");
                enter(from) { cx.say(format!("stunned in {}", from.state().unwrap())); }
                wake { cx.say("wake Stun"); }
                exit(to) { cx.say(format!("leave for {:?}", to.state())); }
                after 30 => pop;
            }
            state Down(pub force: u32) {
                on Next => { if cx.is("fit") { goto!(pop) } }
                on Skip => Acting(cx.noisy("club"));
            }
        }
        state Rest { on Go => Fight at history; on Next => Stun; }
    }
}

fn suspended(knight: &Knight) -> String {
    format!("{:?}", State::ALL.iter().filter(|&&it| knight.is_suspended(it)).collect::<Vec<_>>())
}

#[test]
fn a_suspended_state_keeps_its_data_and_gets_no_time() {
    let mut rig = Rig::started(Knight::new());
    rig.update(60);
    assert_eq!(rig.send(Poke), "suspend Windup, suspend Acting, stunned in Windup");
    assert_eq!(
        (rig.path(), suspended(&rig.machine)),
        ("Knight > Fight > Stun".into(), "[Acting, Windup]".into())
    );
    assert_eq!(rig.machine.acting_weapon().unwrap().name, "sword");
    assert_eq!(rig.machine.next_timer(), Some(30));
    assert_eq!(rig.update(30), "leave for Some(Fight), drop stars, wake Acting, wake Windup");
    assert_eq!((rig.machine.next_timer(), suspended(&rig.machine)), (Some(40), "[]".into()));
    assert_eq!(rig.update(40), "strike");
}

#[test]
fn a_late_pop_hands_its_lateness_to_what_it_wakes() {
    let mut rig = Rig::started(Knight::new());
    rig.send(Poke);
    rig.update(55);
    assert_eq!(rig.machine.next_timer(), Some(75));
}

#[test]
fn pushing_an_active_state_enters_it_anew_and_leaves_the_stack() {
    let mut rig = Rig::started(Knight::new());
    assert_eq!(rig.send_all(&[Poke, Poke]), "leave for Some(Stun), drop stars, stunned in Stun");
    assert_eq!(suspended(&rig.machine), "[Acting, Windup]");
}

#[test]
fn pushing_a_suspended_state_unwinds_down_to_it() {
    let mut rig = Rig::started(Knight::new());
    assert_eq!(rig.send_all(&[Poke, Amount(7)]), "do");
    assert_eq!(suspended(&rig.machine), "[Acting, Windup, Stun]");
    assert!(rig.machine.stun_stars().is_some() && rig.machine.down_force() == Some(&7));
    assert_eq!(rig.send(Poke), "wake Stun, leave for Some(Stun), drop stars, stunned in Down");
    assert_eq!(
        (suspended(&rig.machine), rig.machine.down_force()),
        ("[Acting, Windup]".into(), None)
    );
}

#[test]
fn a_plain_transition_wakes_and_exits_the_whole_stack_newest_first() {
    let mut rig = Rig::started(Knight::new());
    let log = "wake Stun, leave for Some(Acting), drop stars, wake Acting, wake Windup, exit Acting, drop sword";
    assert_eq!(rig.send_all(&[Poke, Amount(1), Skip]), log);
    assert_eq!(suspended(&rig.machine), "[]");
}

#[test]
fn so_do_force_and_stop() {
    let stunned = || {
        let mut rig = Rig::started(Knight::new());
        rig.send(Amount(1));
        rig
    };
    assert_eq!(stunned().stop(), "wake Acting, wake Windup, exit Acting, drop sword");
    assert_eq!(stunned().force(State::Rest), "wake Acting, wake Windup, exit Acting");
    assert_eq!(stunned().finish(), "drop sword");
}

#[test]
fn history_records_the_bottom_of_the_stack() {
    let mut rig = Rig::started(Knight::new());
    rig.send_all(&[Amount(3), Poke, Back, Go]);
    assert_eq!(rig.path(), "Knight > Fight > Acting > Windup");
    assert_eq!(rig.machine.acting_weapon().unwrap().name, "sword");
}

#[test]
fn pop_with_nothing_suspended_goes_by_initial() {
    let mut rig = Rig::started(Knight::new());
    rig.send_all(&[Back, Next]);
    rig.update(30);
    assert_eq!(rig.path(), "Knight > Fight > Acting > Windup");
}

#[test]
fn goto_pops() {
    let mut rig = Rig::started(Knight::new());
    assert_eq!(rig.send_all(&[Amount(1), Next]), "");
    assert_eq!(rig.given(&["fit"]).send(Next), "wake Acting, wake Windup");
}

hsm! {
    #[derive(Clone, Debug, PartialEq, Eq, Hash)]
    machine Game {
        event Event;
        time u32;
        initial Level(1);
        on Amount(page) => push Menu(*page);
        on Back => Level(2);

        parallel Level(pub number: u32) {
            state Legs {
                initial Walk;
                state Walk { on Go => push Jump; }
                state Jump { after 10 => pop; }
            }
            state Arms {
                initial Aim;
                state Aim { pub let shots: u32 = 0; every 4 => { *shots += 1; } }
            }
        }
        state Menu(pub page: u32) { on Next => pop; }
    }
}

#[test]
fn regions_and_their_own_stacks_are_suspended_whole() {
    let mut game = Game::new();
    game.handle(&Go);
    game.update(6);
    let before = game.clone();
    game.handle(&Amount(9));
    assert_eq!((game.next_timer(), game.update(1000)), (None, false));
    assert_eq!(
        [game.level_number(), game.aim_shots(), game.menu_page()],
        [Some(&1), Some(&1), Some(&9)]
    );
    assert!(game.is_suspended(game::State::Walk) && !game.is_suspended(game::State::Game));
    assert!(format!("{game:?}").contains("under Menu: "), "{game:?}");
    game.handle(&Next);
    assert_eq!((&game, hash(&game)), (&before, hash(&before)));
    game.update(4);
    assert_eq!(game.path().to_string(), "Game > Level > [Legs > Walk | Arms > Aim]");
}

#[test]
fn machines_that_differ_only_in_a_suspended_clock_are_not_equal() {
    let paused_after = |dt| {
        let mut game = Game::new();
        game.update(dt);
        game.handle(&Amount(1));
        game
    };
    assert_ne!(paused_after(1), paused_after(2));
}

#[test]
fn the_new_words_are_still_names_and_the_new_methods_are_free_elsewhere() {
    hsm! {
        machine Old(cooldown: u8, wake: bool) {
            context buffer: Vec<u8>;
            event u8;
            initial A;
            state A {
                let suspend: bool = *wake;
                on push @ _ if *suspend && *push > *cooldown => B do { buffer.push(*push); }
            }
            state B;
        }
    }
    impl Old {
        fn is_suspended(&self) -> bool {
            self.cooldown_left() > 0
        }

        fn cooldown_left(&self) -> u8 {
            self.is_in(old::State::B).into()
        }
    }
    let (mut old, mut buffer) = (Old::new(1, true), Vec::new());
    old.handle(&mut buffer, &2);
    assert!(old.is_suspended() && buffer == [2]);
}
