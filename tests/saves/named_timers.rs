//! Saves of `timer`s, and of machines that can fail or await.

use serde::{Deserialize, Serialize};
use serde_json::json;

use crate::formats::{edition, load};

edition!(link {
    event u8; time u32; initial Open(String::new());
    on 0 => { keep_alive.start(500); }
    on 1 => push Paused;
    pub timer keep_alive => {}
    state Open(name: String) {
        on 2 => { resend.start(40); }
        pub timer resend => { name.push('r'); }
        when true for 1000 => {}
        #[hsm(allow(dead_timer))]
        timer linger => {}
        after 900 => {}
    }
    state Paused { on 2 => pop; }
});

fn running() -> link::M {
    let mut machine = link::M::new();
    machine.handle(&0);
    machine.handle(&2);
    machine.update(15);
    machine
}

/// Stands for the saves that users have. It is never rewritten.
const FROZEN: &str = include_str!("v2/timers.json");

#[test]
fn the_frozen_save_loads_and_is_written_again() {
    assert_eq!(serde_json::from_str::<link::M>(FROZEN).unwrap(), running());
    assert_eq!(serde_json::to_string(&running()).unwrap(), FROZEN.trim_end());
    let bytes = include_bytes!("v2/timers.postcard");
    assert_eq!(postcard::from_bytes::<link::M>(bytes).unwrap(), running());
}

#[test]
fn timers_run_on_in_the_root_and_in_a_suspended_state() {
    let mut machine = running();
    machine.handle(&1);
    let mut machine: link::M = load(&machine);
    machine.update(100);
    machine.handle(&2);
    assert_eq!(machine.m_keep_alive().unwrap().remaining(), Some(385));
    assert_eq!(machine.open_resend().unwrap().remaining(), Some(25));
}

edition!(none { event u8; time u32; initial A; state A; });
edition!(bell { event u8; time u32; initial A; state A { on _ => { bell.start(9); } timer bell => {} } });
edition!(gong { event u8; time u32; initial A; state A { enter { gong.start(1); } timer gong => {} } });

#[test]
fn a_gained_timer_is_stopped_a_lost_one_dropped_and_a_renamed_one_runs_on() {
    let (mut without, mut ringing) = (none::M::new(), bell::M::new());
    without.start();
    ringing.handle(&0);
    assert_eq!(load::<bell::M>(&without).next_timer(), None);
    assert_eq!(load::<none::M>(&ringing), without);
    assert_eq!(load::<gong::M>(&ringing).next_timer(), Some(9));
}

#[test]
fn a_timer_that_no_machine_can_hold_is_refused() {
    for (timer, started, message) in [
        (0, false, "has not started, and yet has a `due`"),
        (1, true, "has started, and yet has no `due`"),
    ] {
        let mut save = serde_json::to_value(running()).unwrap();
        save["states"][1]["Open"]["timers"][timer]["started"] = json!(started);
        let error = link::M::deserialize(&save).unwrap_err().to_string();
        assert!(error.contains(message), "{error}");
    }
}

#[test]
fn an_endless_timer_survives_and_errors_and_awaits_add_nothing() {
    hsm::hsm! {
        #[derive(Debug, PartialEq, Serialize, Deserialize)]
        async machine Waiter {
            error String;
            overflow drop;
            initial A;
            state A { enter { bell.start(f32::INFINITY); } pub timer bell => {} catch _ => A; }
        }
    }
    let mut waiter = Waiter::new();
    let mut task = std::task::Context::from_waker(std::task::Waker::noop());
    assert!(std::pin::pin!(waiter.start()).poll(&mut task).is_ready());
    assert_eq!(load::<Waiter>(&waiter).a_bell().unwrap().remaining(), Some(f32::INFINITY));
}
