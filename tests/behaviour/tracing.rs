//! The steps that `trace` sees.

use hsm::{Step, hsm};

use crate::support::*;

hsm! {
    machine Door {
        context cx: World;
        event Event;
        queue 1;
        trace(step) { cx.say(step); }
        initial Shut;
        first on Skip => within Door;
        state Shut {
            exit { cx.say("(exit)"); }
            on Go => Open(cx.eval("(argument)", 1)) do { cx.say("(do)"); }
            on Amount(n) if *n > 1 => { cx.say("(block)"); if *n > 2 { pass!() } }
            on Poke => defer;
            update { if cx.is("update") { goto!(Shut) } }
        }
        state Open(width: u32) {
            let draught: () = cx.say("(let)");
            enter { cx.say("(enter)"); }
            initial Wide;
            when cx.is("held") => Wide;
            done => Shut;
            state Wide {
                when cx.is("when") => {}
                always if cx.is("always") => Closing;
                after 2.0 => {}
                every 3.0 => {}
            }
            final Closing;
        }
    }
}

fn opened() -> Rig<Door> {
    let mut rig = Rig::started(Door::new());
    rig.send(Go);
    rig
}

#[test]
fn each_step_has_its_place_among_the_user_code() {
    let mut rig = Rig::new(Door::new());
    assert_eq!(rig.start(), "enter Door, enter Shut");
    assert_eq!(
        rig.send(Go),
        "(argument), Shut: on Go, Shut -> Open (LCA Door), exit Shut, (exit), (do), \
         enter Open, (let), (enter), enter Wide"
    );
    assert_eq!(rig.stop(), "exit Wide, exit Open, exit Door");
}

#[test]
fn a_line_fires_after_its_block_and_not_if_it_passed() {
    let mut rig = Rig::started(Door::new());
    assert_eq!(rig.send(Amount(1)), "unhandled");
    assert_eq!(rig.send(Amount(2)), "(block), Shut: on Amount(n) if *n > 1");
    assert_eq!(rig.send(Amount(3)), "(block), unhandled");
}

#[test]
fn every_handler_but_update_fires_and_a_held_line_does_not() {
    assert_eq!(
        opened().given(&["held", "when"]).update(3.0),
        r#"Wide: when cx.is("when"), Wide: after 2.0, Wide: every 3.0"#
    );
    assert_eq!(
        opened().given(&["always"]).update(0.0),
        "Wide: always if cx.is(\"always\"), Wide -> Closing (LCA Open), exit Wide, enter Closing, \
         Open: done, Open -> Shut (LCA Door), exit Closing, exit Open, enter Shut"
    );
    assert_eq!(
        Rig::started(Door::new()).given(&["update"]).update(0.0),
        "Shut -> Shut (LCA Door), exit Shut, (exit), enter Shut"
    );
}

#[test]
fn within_has_its_state_as_target_and_lca_and_force_has_the_root_as_source() {
    assert_eq!(
        opened().send(Skip),
        "Door: first on Skip, Door -> Door (LCA Door), exit Wide, exit Open, enter Shut"
    );
    assert_eq!(opened().force(door::State::Wide), "Door -> Wide (LCA Open), exit Wide, enter Wide");
}

#[test]
fn every_delivery_reports_being_unhandled_deferred_or_refused() {
    let mut rig = Rig::started(Door::new());
    assert_eq!(rig.send(Poke), "Shut: on Poke, deferred");
    assert_eq!(rig.send(Poke), "Shut: on Poke, queue full");
    assert!(rig.send(Skip).ends_with("enter Shut, Shut: on Poke, deferred"));
    assert!(rig.send(Go).ends_with("enter Wide, unhandled"));
}

#[test]
fn the_event_is_the_one_being_delivered() {
    hsm! {
        machine M {
            context cx: World;
            event Event;
            trace(step, event) {
                if let Step::Enter(_) | Step::Unhandled = step {
                    cx.say(format!("{step} {event:?}"));
                }
            }
            initial First;
            state First {
                on Poke => defer;
                on Go => Second do { raise!(Next); }
            }
            state Second { always => Third; }
            state Third { on Next => Fourth; }
            state Fourth { after 1.0 => First; }
        }
    }
    let mut rig = Rig::new(M::new());
    assert_eq!(rig.send(Poke), "enter M None, enter First None");
    assert_eq!(
        rig.send(Go),
        "enter Second Some(Go), enter Third None, enter Fourth Some(Next), unhandled Some(Poke)"
    );
    assert_eq!(rig.update(1.0), "enter First None");
}

#[test]
fn steps_can_be_kept_and_a_trigger_is_spelt_as_written() {
    enum Blow {
        Hit { damage: u32 },
    }
    hsm! {
        machine M {
            context steps: Vec<Step<m::State>>;
            event Blow;
            trace(step) { steps.push(step); }
            initial Here;
            state Here { on Hit { damage } => { assert_eq!(*damage, 1); } }
        }
    }
    let mut steps = Vec::new();
    M::new().handle(&mut steps, &Blow::Hit { damage: 1 });
    assert_eq!(steps[..2], [Step::Enter(m::State::M), Step::Enter(m::State::Here)]);
    assert!(matches!(
        steps[2..],
        [Step::Fired { state: m::State::Here, trigger: "on Hit { damage }", .. }]
    ));
}

#[test]
fn a_trace_needs_no_context_and_does_not_disturb_a_lines_borrows() {
    thread_local!(static STEPS: std::cell::Cell<u32> = const { std::cell::Cell::new(0) });
    hsm! {
        machine Bare {
            event bool;
            trace(_step) { STEPS.set(STEPS.get() + 1); }
            initial Here;
            state Here { on true => Here; }
        }
    }
    hsm! {
        machine Borrowing {
            context cx: Vec<String>;
            trace(step) { cx.push(step.to_string()); }
            initial Here;
            state Here {
                when let Some(last) = cx.last_mut() => { last.push('!'); }
                when let Some(first) = cx.first() => There(first.len());
            }
            state There(length: usize);
        }
    }
    Bare::new().handle(&true);
    assert_eq!(STEPS.get(), 6);
    let mut log = Vec::new();
    Borrowing::new().update(&mut log, 0.0);
    assert_eq!((log[1].as_str(), log.len()), ("enter Here!", 7));
}

hsm! {
    #[hsm(trace(refusals))]
    machine Picky {
        context cx: World;
        event Event;
        trace(step, event) {
            if let Step::Refused { .. } | Step::Unhandled = step {
                cx.say(format!("{step} {event:?}"));
            }
        }
        initial Ready;
        state Ready {
            on Amount(n @ 1..) if *n > 5 => Dash;
            on Amount(3) => { cx.say("(three)"); }
            on Go => Dash;
            on Poke if cx.is("awake") => { pass!() }
            on Next => best { u8::from(cx.is("keen")) => Dash };
            when cx.is("never") => Dash;
        }
        state Dash { cooldown 1.0; on Back => Ready; }
    }
}

#[test]
fn a_line_that_matches_tells_that_its_condition_or_scores_refused() {
    let mut rig = Rig::started(Picky::new());
    assert_eq!(
        rig.send(Amount(3)),
        "Ready: on Amount(n @ 1..) if *n > 5 (refused) Some(Amount(3)), (three)"
    );
    assert_eq!(rig.send(Next), "Ready: on Next (refused) Some(Next), unhandled Some(Next)");
    assert_eq!(rig.outcome, hsm::Outcome::Unhandled);
}

#[test]
fn a_line_that_matches_tells_that_a_cooldown_refused() {
    let mut rig = Rig::started(Picky::new());
    assert_eq!(
        rig.send_all(&[Go, Back, Go]),
        "Ready: on Go (cooling) Some(Go), unhandled Some(Go)"
    );
    assert!(rig.send(Amount(9)).starts_with("Ready: on Amount(n @ 1..) if *n > 5 (cooling)"));
    assert_eq!(rig.send(Amount(0)), "unhandled Some(Amount(0))");
}

#[test]
fn no_other_miss_is_a_refusal() {
    let mut rig = Rig::started(Picky::new());
    assert_eq!(rig.send(Amount(0)), "unhandled Some(Amount(0))");
    assert_eq!(rig.given(&["awake"]).send(Poke), "unhandled Some(Poke)");
    assert_eq!(rig.update(1.0), "");
}

hsm! {
    #[cfg_attr(any(), hsm(trace(refusals)))]
    machine Discreet {
        context cx: World;
        event Event;
        trace(step) { cx.say(step); }
        initial Ready;
        state Ready { on Go if cx.is("willing") => Ready; }
    }
}

#[test]
fn refusals_follow_their_cfg_attr() {
    assert_eq!(Rig::started(Discreet::new()).send(Go), "unhandled");
}
