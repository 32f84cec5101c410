//! `error`, `?` and `catch`.

use std::num::ParseIntError;

use hsm::{Outcome, Step, hsm};

use crate::support::*;
use pump::State;

#[derive(Debug, PartialEq)]
enum Fault {
    In(&'static str),
    Number,
}

impl From<ParseIntError> for Fault {
    fn from(_: ParseIntError) -> Self {
        Self::Number
    }
}

/// Logs the site, and fails if that is a fact.
fn attempt(cx: &mut World, site: &'static str) -> Result<bool, Fault> {
    cx.say(site);
    if cx.is(site) { Err(Fault::In(site)) } else { Ok(true) }
}

hsm! {
    machine Pump {
        context cx: World;
        event Event;
        error Fault;
        trace(step) { if let Step::Failed(state) = step { cx.say(format!("{state} failed")); } }
        initial Idle;
        on Go => { cx.say("root"); }
        catch In(site) if cx.is("safe") => Safe do { cx.say(format!("caught {site}")); }

        state Idle {
            exit { attempt(cx, "exit")?; }
            on Go if attempt(cx, "if")? => Run(attempt(cx, "argument")?) do { attempt(cx, "do")?; }
            on Poke => { "x".parse::<u8>()?; }
            on Skip => {
                let plain = || {
                    if cx.is("never") { return; }
                    cx.is("plain");
                };
                plain();
                if cx.is("leave") { return; }
                return Err(Fault::In("return"));
            }
            when attempt(cx, "first")? && cx.is("never") => Safe;
            when attempt(cx, "second")? && cx.is("never") => Safe;
            catch error => { cx.say(format!("{error:?}")); if !cx.is("keep") { pass!() } }
        }
        state Run(_fast: bool) {
            enter { attempt(cx, "enter")?; cx.say("entered"); }
            always => Hum;
        }
        state Hum;
        state Safe { enter { attempt(cx, "safe enter")?; } }
    }
}

fn send(event: Event, facts: &[&'static str]) -> (Result<Outcome, Fault>, State, String) {
    let (mut pump, mut world) = (Pump::new(), World::default());
    world.facts = facts.to_vec();
    (pump.handle(&mut world, &event), pump.leaf().unwrap(), world.take())
}

#[test]
fn a_handler_that_fails_makes_no_transition_and_has_taken_the_event() {
    let log = r#"if, Idle failed, In("if")"#;
    assert_eq!(send(Go, &["if"]), (Err(Fault::In("if")), State::Idle, log.into()));
    let log = r#"if, argument, Idle failed, In("argument")"#;
    assert_eq!(send(Go, &["argument", "keep"]), (Ok(Outcome::Handled), State::Idle, log.into()));
}

#[test]
fn a_transition_finishes_and_the_call_returns_its_first_error() {
    let log = "if, argument, exit, Idle failed, do, Idle failed, enter, Run failed";
    let expected = (Err(Fault::In("exit")), State::Hum, log.into());
    assert_eq!(send(Go, &["exit", "do", "enter"]), expected);
}

#[test]
fn catch_comes_before_always() {
    let log = "if, argument, exit, do, enter, Run failed, caught enter, safe enter";
    assert_eq!(send(Go, &["enter", "safe"]), (Ok(Outcome::Transitioned), State::Safe, log.into()));
}

#[test]
fn a_chain_takes_each_line_once() {
    let (result, leaf, log) = send(Go, &["if", "safe", "safe enter"]);
    assert_eq!((result, leaf), (Err(Fault::In("safe enter")), State::Safe));
    assert_eq!(log, r#"if, Idle failed, In("if"), exit, caught if, safe enter, Safe failed"#);
}

#[test]
fn errors_convert_and_return_may_leave_or_fail() {
    assert_eq!(send(Poke, &[]).0, Err(Fault::Number));
    assert_eq!(send(Skip, &["leave"]).0, Ok(Outcome::Handled));
    assert_eq!(send(Skip, &[]).0, Err(Fault::In("return")));
}

#[test]
fn a_pass_goes_on_after_a_failure() {
    let (mut pump, mut world) = (Pump::new(), World::default());
    world.facts = vec!["first"];
    assert_eq!(pump.update(&mut world, 1.0), Err(Fault::In("first")));
    assert_eq!(world.take(), r#"first, Idle failed, In("first"), second"#);
}

#[test]
fn force_is_caught_and_stop_is_not() {
    let (mut pump, mut world) = (Pump::new(), World::default());
    world.facts = vec!["exit", "safe"];
    assert_eq!(pump.force(&mut world, State::Hum), Ok(Ok(())));
    assert_eq!(pump.leaf(), Some(State::Safe));
    assert_eq!(pump.force(&mut world, State::Idle), Ok(Ok(())));
    assert_eq!((pump.stop(&mut world), pump.leaf()), (Err(Fault::In("exit")), None));
}
