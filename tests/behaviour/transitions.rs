//! What exits and what enters, and in which order.

use hsm::{Outcome, hsm};

use crate::support::*;

hsm! {
    machine Fighter {
        context cx: World;
        event Event;
        trace(step) { cx.moves(step); }
        initial Combat;

        state Combat {
            initial Attack;
            state Attack {
                initial Swing;
                state Swing {
                    on Amount(0) => Combo;
                    on Amount(1) => Swing;
                    on Amount(2) => Combat;
                    on Amount(3) => Combat at Combo;
                    on Amount(4) => within Combat;
                    on Amount(5) => within Combat at Combo;
                    on Amount(6) => { cx.say("block"); }
                    on Amount(7) => within Fighter;
                    on Amount(8) => within Attack;
                    on Amount(9) => Dodge;
                    on Amount(10) => Combat at Attack at Combo;
                    on Amount(11) => within Fighter at Nap;
                }
                state Combo;
            }
            state Dodge;
        }
        state Rest {
            initial Sit;
            state Sit;
            state Nap;
        }
        on Go => Combo;
        on Back => Rest;
    }
}

fn from_swing(line: u32) -> String {
    Rig::started(Fighter::new()).send(Amount(line))
}

#[test]
fn start_enters_parents_before_children() {
    assert_eq!(Rig::new(Fighter::new()).start(), "+Fighter, +Combat, +Attack, +Swing");
}

#[test]
fn the_target_is_entered_afresh_and_all_above_it_stays() {
    assert_eq!(from_swing(0), "-Swing, +Combo");
    assert_eq!(from_swing(1), "-Swing, +Swing");
    assert_eq!(from_swing(2), "-Swing, -Attack, -Combat, +Combat, +Attack, +Swing");
    assert_eq!(from_swing(9), "-Swing, -Attack, +Dodge");
}

#[test]
fn at_names_the_descendants_to_enter() {
    assert_eq!(from_swing(3), "-Swing, -Attack, -Combat, +Combat, +Attack, +Combo");
    assert_eq!(from_swing(10), from_swing(3));
}

#[test]
fn within_keeps_its_state_and_chooses_a_child_anew() {
    assert_eq!(from_swing(4), "-Swing, -Attack, +Attack, +Swing");
    assert_eq!(from_swing(5), "-Swing, -Attack, +Attack, +Combo");
    assert_eq!(from_swing(8), "-Swing, +Swing");
    assert_eq!(from_swing(7), "-Swing, -Attack, -Combat, +Combat, +Attack, +Swing");
    assert_eq!(from_swing(11), "-Swing, -Attack, -Combat, +Rest, +Nap");
}

#[test]
fn a_block_without_goto_moves_nothing() {
    let mut rig = Rig::started(Fighter::new());
    assert_eq!(rig.send(Amount(6)), "block");
    assert_eq!(rig.outcome, Outcome::Handled);
}

#[test]
fn an_ancestors_line_has_another_lca_for_each_leaf() {
    let mut rig = Rig::started(Fighter::new());
    assert_eq!(rig.send(Go), "-Swing, +Combo");
    assert_eq!(rig.send(Go), "-Combo, +Combo");
    rig.force(fighter::State::Dodge);
    assert_eq!(rig.send(Go), "-Dodge, +Attack, +Combo");
    rig.send(Back);
    assert_eq!(rig.send(Go), "-Sit, -Rest, +Combat, +Attack, +Combo");
}

#[test]
fn arguments_exits_do_and_entries_run_in_that_order() {
    hsm! {
        machine M {
            context cx: World;
            event Event;
            time u32;
            initial Old;
            state Old {
                exit { cx.say("exit"); }
                on Go
                    => New(cx.eval("first", 1), cx.eval("second", 2)) at Inner(cx.eval("third", 3)) do
                {
                    cx.say("do");
                }
            }
            state New(a: u32, b: u32) {
                after cx.eval("after", 5) => {}
                enter { cx.say(format!("enter {sum} {twice}")); }
                let sum: u32 = cx.eval("let sum", *a + *b);
                every cx.eval("every", 5) => {}
                let twice: u32 = cx.eval("let twice", *sum * 2);
                initial Inner(0);
                state Inner(c: u32) { enter { cx.say(format!("inner {c}")); } }
            }
        }
    }
    assert_eq!(
        Rig::started(M::new()).send(Go),
        "first, second, third, exit, do, let sum, let twice, enter 3 6, after, every, inner 3"
    );
}

#[test]
fn initial_lines_are_tried_in_order_after_the_durations() {
    hsm! {
        machine M {
            context cx: World;
            initial Deep(cx.eval("argument", 4)) if cx.ask("deep") do { cx.say("do"); }
            initial Second if cx.ask("second");
            initial Outer;
            after cx.eval("duration", 1.0) => {}
            trace(step) { cx.moves(step); }
            state Outer {
                initial Shallow do { cx.say("outer's initial"); };
                state Shallow;
                state Deep(n: u32) { enter { cx.say(n); } }
            }
            state Second;
        }
    }
    let start = |facts| Rig::new(M::new()).given(facts).start();
    assert_eq!(start(&["deep", "second"]), "+M, duration, deep?, argument, do, +Outer, +Deep, 4");
    assert_eq!(start(&["second"]), "+M, duration, deep?, second?, +Second");
    assert_eq!(start(&[]), "+M, duration, deep?, second?, +Outer, outer's initial, +Shallow");
}

#[test]
fn a_state_with_parameters_is_named_from_outside_and_kept_from_inside() {
    hsm! {
        machine M {
            context cx: World;
            event Event;
            initial Idle;
            state Idle { on Amount(target) => Combat(*target) at Dodge; }
            state Combat(pub target: u32) {
                initial Swing;
                on Amount(other) => Combat(*target + *other);
                on Back => within Combat;
                state Swing { on Next => Dodge; }
                state Dodge { enter { cx.say(format!("dodge {target}")); } }
            }
        }
    }
    let mut rig = Rig::started(M::new());
    assert_eq!(rig.send(Amount(7)), "dodge 7");
    assert_eq!(rig.send_all(&[Back, Next]), "dodge 7");
    rig.send(Amount(1));
    assert_eq!(rig.path(), "M > Combat > Swing");
    assert_eq!(rig.machine.combat_target(), Some(&8));
}

#[test]
fn goto_ends_its_block_and_takes_any_goal() {
    hsm! {
        machine M {
            context cx: World;
            event Event;
            trace(step) { cx.moves(step); }
            initial Outer;
            on Amount(n) => {
                for step in 0..3 {
                    match (*n, step) {
                        (0, 1) => goto!(Outer at Second(step)),
                        (1, 0) => goto!(within M at Second(9)),
                        (2, _) => goto!(First),
                        _ => cx.say(step),
                    }
                }
                cx.say("end");
            }
            state Outer {
                initial First;
                state First;
                state Second(n: u32) { enter { cx.say(format!("n={n}")); } }
            }
        }
    }
    let send = |n| Rig::started(M::new()).send(Amount(n));
    assert_eq!(send(0), "0, -First, -Outer, +Outer, +Second, n=1");
    assert_eq!(send(1), "-First, -Outer, +Outer, +Second, n=9");
    assert_eq!(send(2), "-First, +First");
    assert_eq!(send(3), "0, 1, 2, end");
}

#[test]
fn a_chart_may_nest_32_levels() {
    macro_rules! nest {
        ([] $($body:tt)*) => {
            hsm! { machine M { context cx: World; event Event; trace(s) { cx.moves(s); } $($body)* } }
        };
        ([$name:ident $($rest:ident)*] $($body:tt)*) => {
            nest!([$($rest)*] initial $name; state $name { $($body)* });
        };
    }
    nest!([
        L32 L31 L30 L29 L28 L27 L26 L25 L24 L23 L22 L21 L20 L19 L18 L17
        L16 L15 L14 L13 L12 L11 L10 L9 L8 L7 L6 L5 L4 L3 L2 L1
    ] on Go => L2;);
    let exits = (2..=32).rev().map(|level| format!("-L{level}"));
    let expected: Vec<_> = exits.chain((2..=32).map(|level| format!("+L{level}"))).collect();
    assert_eq!(Rig::started(M::new()).send(Go), expected.join(", "));
}
