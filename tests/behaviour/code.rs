//! User code is ordinary Rust: what it sees, and how it ends.

use std::cell::RefCell;
use std::collections::BTreeMap;

use hsm::{Outcome, hsm};

use crate::support::*;

#[test]
fn do_sees_the_data_that_stays_and_the_lines_bindings() {
    hsm! {
        machine M {
            context cx: World;
            event Event;
            pub let total: u32 = 100;
            initial Outer(10);
            state Outer(pub base: u32) {
                initial First;
                on Go => within Outer do { *base += 1; }
                state First {
                    on Amount(n) if let Some(name) = Some(format!("n{n}")) => Second do {
                        *total += *base + *n;
                        cx.say(name);
                    }
                }
                state Second;
            }
        }
    }
    let mut rig = Rig::started(M::new());
    assert_eq!(rig.send_all(&[Go, Amount(3)]), "n3");
    assert_eq!((rig.machine.m_total(), rig.machine.outer_base()), (Some(&114), Some(&11)));
}

#[test]
fn a_conditions_temporaries_are_dead_before_the_exits() {
    hsm! {
        machine M {
            context cx: World;
            event Event;
            let cell: RefCell<Option<u32>> = RefCell::new(Some(5));
            initial Here;
            state Here {
                exit { *cell.borrow_mut() = Some(6); cx.say("exit"); }
                on Go if cx.noisy("plain").name == "plain" => Here;
                on Next if let Some(n) = cx.noisy("scrutinee").name.find('r') => Here do {
                    cx.say(n);
                }
                on Poke if let Some(n) = *cell.borrow() => Here do { cx.say(n); }
                on Skip if let Some(_) = cx.noisy("block's").name.find('b') => { goto!(Here) }
            }
        }
    }
    let send = |event| Rig::started(M::new()).send(event);
    assert_eq!(send(Go), "drop plain, exit");
    assert_eq!(send(Next), "drop scrutinee, exit, 2");
    assert_eq!(send(Poke), "exit, 5");
    assert_eq!(send(Skip), "drop block's, exit");
}

#[test]
fn an_owned_binding_lives_through_the_exits_for_do() {
    hsm! {
        machine M {
            context cx: World;
            initial First;
            state First {
                exit { cx.say("exit"); }
                when let Some(found) = Some(cx.noisy("found")) => Second do { cx.say(found.name); }
            }
            state Second;
        }
    }
    assert_eq!(Rig::started(M::new()).update(0.0), "exit, found, drop found");
}

#[test]
fn a_binding_may_borrow_the_data_that_the_transition_drops() {
    hsm! {
        machine M {
            context cx: World;
            event Event;
            initial First;
            state First {
                let names: Vec<String> = vec!["wolf".into()];
                on Go if let Some(name) = names.first() => Second(name.clone()) do { cx.say("do"); }
                on Next if let Some(name) = names.pop() => Second(name);
            }
            state Second(name: String) { enter { cx.say(name); } }
        }
    }
    assert_eq!(Rig::started(M::new()).send(Go), "do, wolf");
    assert_eq!(Rig::started(M::new()).send(Next), "wolf");
}

#[test]
fn bindings_shadow_data_and_the_context() {
    hsm! {
        machine M {
            context cx: World;
            event Event;
            pub let n: u32 = 1;
            pub let seen: u32 = 0;
            initial Here;
            on Amount(n @ 0..10) => { cx.say(n); }
            on Amount(n @ 10..20) => Here do { cx.say(n); }
            on Amount(cx @ 20..30) => Here do { *seen = *cx; }
            on Amount(cx) if *cx > 30 => { *seen = *cx; }
            on Go if let Some(n) = n.checked_add(40) => Here do { cx.say(n); }
            update(n) { cx.say(n); }
            state Here;
        }
    }
    let mut rig = Rig::started(M::new());
    assert_eq!([Amount(5), Amount(15), Go].map(|event| rig.send(event)), ["5", "15", "41"]);
    assert_eq!(rig.update(0.5), "0.5");
    for amount in [25, 35] {
        rig.send(Amount(amount));
        assert_eq!(rig.machine.m_seen(), Some(&amount));
    }
    assert_eq!(rig.machine.m_n(), Some(&1));
}

#[test]
#[allow(clippy::manual_range_patterns, reason = "the alternatives overlap on purpose")]
fn a_condition_runs_once_each_time_its_line_is_tried() {
    hsm! {
        machine M {
            context cx: World;
            event Event;
            initial Here;
            state Here {
                on Go | Next if cx.ask("a") => Here;
                on Amount(1..5 | 3..9) if cx.ask("overlap") => Here;
                on _ if cx.ask("b") => Here;
            }
        }
    }
    let mut rig = Rig::started(M::new());
    assert_eq!(rig.send(Go), "a?, b?");
    assert_eq!(rig.send(Poke), "b?");
    assert_eq!(rig.send(Amount(4)), "overlap?, b?");
    assert_eq!(rig.given(&["a"]).send(Next), "a?");
}

#[test]
fn return_ends_only_the_block_that_it_stands_in() {
    hsm! {
        machine M {
            context cx: World;
            event Event;
            trace(step) { if cx.is("quiet") { return; } cx.moves(step); }
            initial First do { if cx.is("quiet") { return; } cx.say("late"); }
            state First {
                exit { cx.say("exit"); if cx.is("quiet") { return; } cx.say("late"); }
                update { if cx.is("quiet") { return; } cx.say("late"); }
                update { cx.say("update"); }
                on Poke => { if cx.is("quiet") { return; } goto!(Second) }
                on Go => Second do { cx.say("do"); if cx.is("quiet") { return; } cx.say("late"); }
            }
            state Second {
                enter { cx.say("enter"); if cx.is("quiet") { return; } cx.say("late"); }
                initial Inner;
                state Inner { enter { cx.say("inner"); } }
            }
        }
    }
    let mut rig = Rig::new(M::new());
    assert_eq!(rig.given(&["quiet"]).start(), "");
    assert_eq!(rig.update(1.0), "update");
    assert_eq!((rig.send(Poke).as_str(), rig.outcome), ("", Outcome::Handled));
    assert_eq!(rig.send(Go), "exit, do, enter, inner");
}

#[test]
fn the_users_closures_keep_their_own_return_and_question_mark() {
    hsm! {
        machine M {
            context cx: World;
            event Event;
            initial Here;
            state Here {
                on Amount(n) => {
                    let less = |n: u32| {
                        if n == 9 { return Some(0); }
                        Some(n.checked_sub(1)? * 2)
                    };
                    let _unpolled = async { std::future::ready(1).await };
                    cx.say(format!("{:?}", less(*n)));
                }
            }
        }
    }
    let mut rig = Rig::started(M::new());
    assert_eq!([0, 3, 9].map(|n| rig.send(Amount(n))), ["None", "Some(4)", "Some(0)"]);
}

#[test]
fn arguments_may_hold_commas_of_their_own() {
    fn pair<A: Default, B: Default>() -> (A, B) {
        Default::default()
    }
    hsm! {
        machine M {
            context cx: World;
            event Event;
            initial Idle;
            on Go => Busy(BTreeMap::<u8, u8>::new(), |a, b| a + b, pair::<u8, bool>().1);
            on Next => { goto!(Busy([(1, 2)].into(), |a: u8, b: u8| -> u8 { a * b }, 1 < 2,)) }
            on Amount(n)
                => Compare(*n < 3, *n > 1, <BTreeMap<u8, u8>>::new().len() as u32 | *n, *n << 1);
            state Idle;
            state Busy(map: BTreeMap<u8, u8>, join: fn(u8, u8) -> u8, flag: bool) {
                enter { cx.say(format!("{map:?} {} {flag}", join(3, 4))); }
            }
            state Compare(low: bool, high: bool, same: u32, double: u32) {
                enter { cx.say(format!("{low} {high} {same} {double}")); }
            }
        }
    }
    let mut rig = Rig::started(M::new());
    assert_eq!(rig.send(Go), "{} 7 false");
    assert_eq!(rig.send(Next), "{1: 2} 12 true");
    assert_eq!(rig.send(Amount(2)), "true true 2 4");
}

#[test]
fn arguments_and_lets_coerce_to_their_declared_types() {
    hsm! {
        machine M {
            context cx: World;
            event Event;
            initial Idle;
            on Amount(n) => Busy(
                {
                    let n = *n;
                    Box::new(move |m| m + n)
                },
                &[1, 2]
            );
            state Idle;
            state Busy(add: Box<dyn Fn(u32) -> u32>, list: &'static [u32]) {
                let shown: Box<dyn std::fmt::Display> = Box::new(add(list[1]));
                enter { cx.say(shown); }
            }
        }
    }
    assert_eq!(Rig::started(M::new()).send(Amount(5)), "7");
}

#[test]
fn conditions_and_durations_may_hold_braces_and_arrows() {
    hsm! {
        machine M {
            context cx: World;
            event Event;
            initial Second if match cx.facts.len() {
                0 => false,
                n => n > 1
            };
            initial First;
            state First {
                on Amount(n) if match n {
                    0 => false,
                    n => n % 2 == 1
                } => Second;
                after if cx.is("slow") { 2.0 } else { 1.0 } => Second;
            }
            state Second;
        }
    }
    let mut rig = Rig::started(M::new());
    rig.send(Amount(2));
    assert_eq!(rig.machine.next_timer(), Some(1.0));
    rig.send(Amount(1));
    assert_eq!(rig.path(), "M > Second");
}

#[test]
fn the_five_forms_work_inside_other_macros() {
    hsm! {
        machine M {
            context cx: World;
            event Event;
            initial First;
            state First {
                on Go => {
                    assert!(is_in!(First) && is_in!(M) && !is_in!(Second));
                    cx.say(format!("{}", elapsed!()));
                    assert_eq!((), raise!(Poke));
                    assert!(cx.is("never") || goto!(Second(is_in!(First), elapsed!())));
                }
            }
            state Second(came_from_first: bool, age: f32) {
                on Poke => {
                    cx.say(format!("{came_from_first} {age}"));
                    assert!(cx.is("never") || pass!());
                }
                on Poke => { cx.say("passed"); }
            }
        }
    }
    let mut rig = Rig::started(M::new());
    rig.update(1.5);
    assert_eq!(rig.send(Go), "1.5, true 1.5, passed");
}

#[test]
fn no_name_is_captured_that_the_user_did_not_write() {
    fn event() -> u32 {
        1
    }
    fn dt() -> u32 {
        2
    }
    fn from() -> u32 {
        3
    }
    fn state() -> u32 {
        4
    }
    fn elapsed() -> u32 {
        5
    }
    hsm! {
        machine M {
            context world: World;
            event Event;
            initial Here;
            state Here {
                let raise: u32 = 6;
                enter { world.say(from()); }
                on Go => { world.say(event() + state() + elapsed() + *raise); }
                update { world.say(dt()); }
            }
        }
    }
    let mut rig = Rig::new(M::new());
    assert_eq!([rig.start(), rig.send(Go), rig.update(9.0)], ["3", "16", "2"]);
}

#[test]
fn cfg_takes_lines_out_of_the_build() {
    hsm! {
        machine M {
            context cx: World;
            event Event;
            time u32;
            #[cfg(not(test))]
            trace(step) { missing(step); }
            #[cfg(test)]
            trace(step) { cx.moves(step); }
            initial First;
            state First {
                #[cfg(not(test))]
                enter { missing(); }
                #[cfg(test)]
                enter { cx.say("enter"); }
                #[cfg(not(test))]
                exit(to) { missing(to); }
                #[cfg(not(test))]
                on Missing => Second(missing());
                #[cfg(not(test))]
                first on Go => { missing(); }
                #[cfg(not(test))]
                on Poke => defer;
                #[cfg(not(test))]
                update(dt) { missing(dt); }
                #[cfg(not(test))]
                when missing() => Second(0);
                #[cfg(not(test))]
                always => Second(0);
                #[cfg(not(test))]
                after 1 => Second(0);
                #[cfg(not(test))]
                every missing() => { raise!(Missing); }
                #[cfg(test)]
                after 5 => { cx.say("timer"); }
                #[cfg(test)]
                #[cfg(not(test))]
                on Go => Second(0);
                #[cfg(test)]
                on Go => Second(1);
            }
            state Second(n: u32) { enter { cx.say(n); } }
        }
    }
    let mut rig = Rig::new(M::new());
    assert_eq!(rig.start(), "+M, +First, enter");
    assert_eq!(rig.machine.next_timer(), Some(5));
    assert_eq!(rig.update(9), "timer");
    assert_eq!((rig.send(Poke).as_str(), rig.outcome), ("", Outcome::Unhandled));
    assert_eq!(rig.send(Go), "-First, +Second, 1");
}

#[test]
fn cfg_takes_lines_out_of_a_chart_without_code() {
    hsm! {
        machine M {
            event Event;
            initial First;
            on Go => Third;
            state First {
                #[cfg(not(test))]
                on Go => Second;
                #[cfg(test)]
                on Next => Second;
            }
            state Second;
            state Third;
        }
    }
    for (event, leaf) in [(Go, m::State::Third), (Next, m::State::Second)] {
        let mut machine = M::new();
        machine.handle(&event);
        assert_eq!(machine.leaf(), Some(leaf));
    }
}
