//! New, running, over and stopped; and `force`.

use hsm::{ForceError, Outcome, hsm};

use crate::support::*;
use game::State;

hsm! {
    machine Game {
        context cx: World;
        event Event;
        trace(step) { cx.moves(step); }
        initial Title;
        on Poke => { cx.say("poke"); }
        update { cx.say("update"); }
        always if cx.is("reset") => Title;
        after 100.0 => Title;
        state Title { on Amount(n) => Level(*n); }
        state Level(number: u32) {
            initial Play;
            state Play { on Next => Pause; }
            state Pause { on Go => Credits; }
        }
        state Credits { initial Roll; state Roll { on Go => Over; } }
        final Over;
    }
}

fn flags(machine: &Game) -> (bool, bool) {
    (machine.is_running(), machine.is_done())
}

#[test]
fn a_new_machine_is_in_no_state() {
    const NEW: Game = Game::new();
    for machine in [NEW, Game::default()] {
        assert_eq!(flags(&machine), (false, false));
        assert!(State::ALL.iter().all(|&state| !machine.is_in(state)));
        assert_eq!((machine.leaf(), machine.active().count()), (None, 0));
        assert_eq!((machine.path().to_string().as_str(), machine.next_timer()), ("", None));
        assert!(machine.tree().is_none());
    }
}

#[test]
fn new_is_const_with_parameters_too() {
    hsm! {
        machine M(pub name: &'static str, pub list: Vec<u8>) { initial Here; state Here; }
    }
    let mut machine = const { M::new("wolf", Vec::new()) };
    machine.start();
    assert_eq!((machine.m_name(), machine.m_list()), (Some(&"wolf"), Some(&Vec::new())));
}

#[test]
fn handle_update_and_force_start_a_new_machine() {
    let new = || Rig::new(Game::new());
    assert_eq!(new().send(Poke), "+Game, +Title, poke");
    assert_eq!(new().send(Skip), "+Game, +Title");
    assert_eq!(new().update(1.0), "+Game, +Title, update");
    assert_eq!(new().force(State::Credits), "+Game, +Title, -Title, +Credits, +Roll");
}

#[test]
fn start_does_nothing_to_a_running_machine() {
    let mut rig = Rig::started(Game::new());
    rig.send(Amount(1));
    assert_eq!((rig.given(&["reset"]).start().as_str(), flags(&rig.machine)), ("", (true, false)));
}

fn assert_inert(rig: &mut Rig<Game>) {
    rig.given(&["reset"]);
    assert_eq!(rig.machine.handle(&mut rig.world, &Poke), Outcome::Unhandled);
    assert!(!rig.machine.update(&mut rig.world, 200.0));
    assert_eq!(rig.machine.force(&mut rig.world, State::Title), Err(ForceError::NotRunning));
    assert_eq!((rig.world.take().as_str(), rig.machine.next_timer()), ("", None));
}

#[test]
fn a_machine_that_is_over_rests_in_its_final_state_until_it_is_stopped() {
    let mut rig = Rig::started(Game::new());
    rig.force(State::Over);
    assert_inert(&mut rig);
    assert_eq!(rig.start(), "");
    assert_eq!((rig.path().as_str(), flags(&rig.machine)), ("Game > Over", (false, true)));
    assert_eq!((rig.stop().as_str(), flags(&rig.machine)), ("-Over, -Game", (false, false)));
    assert_eq!(rig.start(), "+Game, +Title");
}

#[test]
fn a_machine_may_be_over_as_it_starts() {
    hsm! {
        machine M { initial Over; final Over; }
    }
    let mut machine = M::new();
    assert!(!machine.update(1.0));
    assert!(machine.is_done() && !machine.is_running());
}

#[test]
fn a_stopped_machine_waits_for_start() {
    let mut rig = Rig::started(Game::new());
    rig.send(Amount(1));
    rig.update(60.0);
    assert_eq!([rig.stop(), rig.stop()], ["-Play, -Level, -Game", ""]);
    assert_inert(&mut rig);
    assert_eq!((rig.path().as_str(), flags(&rig.machine)), ("", (false, false)));
    assert_eq!((rig.start().as_str(), rig.machine.next_timer()), ("+Game, +Title", Some(100.0)));
}

#[test]
fn stopping_a_new_machine_keeps_it_from_starting_itself() {
    let mut rig = Rig::new(Game::new());
    assert_eq!(rig.stop(), "");
    assert_inert(&mut rig);
}

#[test]
fn force_is_a_transition_like_any_other() {
    let mut rig = Rig::started(Game::new());
    assert_eq!(rig.force(State::Title), "-Title, +Title");
    assert_eq!(rig.force(State::Roll), "-Title, +Credits, +Roll");
    assert_eq!(rig.force(State::Roll), "-Roll, +Roll");
    assert_eq!(rig.force(State::Credits), "-Roll, -Credits, +Credits, +Roll");
    assert_eq!(rig.given(&["reset"]).force(State::Roll), "-Roll, +Roll, -Roll, -Credits, +Title");
}

#[test]
fn force_refuses_the_root_and_whatever_needs_arguments() {
    let mut rig = Rig::started(Game::new());
    let refusal = |rig: &mut Rig<Game>, state| rig.machine.force(&mut rig.world, state).err();
    assert_eq!(refusal(&mut rig, State::Game), Some(ForceError::Root));
    assert_eq!(refusal(&mut rig, State::Level), Some(ForceError::NeedsArguments));
    assert_eq!(refusal(&mut rig, State::Pause), Some(ForceError::NeedsArguments));
    assert_eq!(rig.send(Amount(1)), "-Title, +Level, +Play");
    assert_eq!(refusal(&mut rig, State::Level), Some(ForceError::NeedsArguments));
    assert_eq!(rig.force(State::Pause), "-Play, +Pause");
}

#[test]
fn force_enters_states_that_no_line_can() {
    hsm! {
        #[hsm(allow(unreachable))]
        machine M(level: u8) {
            initial Idle;
            state Idle;
            parallel Debug {
                state Left { initial L1(*level); state L1(pub n: u8); state L2; }
                state Right { initial R1; state R1; state R2; }
            }
        }
    }
    let mut machine = M::new(3);
    assert_eq!(machine.force(m::State::R2), Ok(()));
    assert_eq!(machine.l1_n(), Some(&3));
    assert_eq!(machine.force(m::State::L2), Ok(()));
    assert_eq!(machine.path().to_string(), "M > Debug > [Left > L2 | Right > R2]");
    assert_eq!(machine.force(m::State::Right), Ok(()));
    assert_eq!(machine.path().to_string(), "M > Debug > [Left > L2 | Right > R1]");
}
