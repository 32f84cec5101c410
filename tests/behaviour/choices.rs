//! `best` and `random`.

use hsm::{Outcome, hsm};

use crate::support::*;

#[derive(Default)]
struct Needs {
    fear: f32,
    hunger: i8,
    roll: u32,
    rolls: u32,
}

impl Needs {
    fn roll(&mut self) -> u32 {
        self.rolls += 1;
        self.roll
    }
}

hsm! {
    machine Mind {
        context cx: Needs;
        event Event;
        initial best { cx.fear => Flee, cx.hunger => Eat };
        initial Idle;
        on Next => best { cx.fear => Flee, cx.hunger => Eat, 0.5 => Idle };
        on Go => random(cx.roll()) { cx.fear => Flee, cx.hunger => Eat, };

        state Flee;
        state Eat;
        state Idle;
    }
}

fn first_leaf(fear: f32, hunger: i8) -> mind::State {
    let mut mind = Mind::new();
    mind.start(&mut Needs { fear, hunger, ..Needs::default() });
    mind.leaf().unwrap()
}

#[test]
fn best_takes_the_highest_score_and_the_first_among_equals() {
    use mind::State::{Eat, Flee, Idle};
    let needs = [(1.5, 2), (2.0, 2), (f32::NAN, 1), (0.0, -3)];
    assert_eq!(needs.map(|(fear, hunger)| first_leaf(fear, hunger)), [Eat, Flee, Eat, Idle]);
}

#[test]
fn best_stays_in_an_active_target_and_random_enters_it_anew() {
    let (mut mind, cx) = (Mind::new(), &mut Needs { fear: 1.0, ..Needs::default() });
    assert_eq!(
        [Next, Go].map(|event| mind.handle(cx, &event)),
        [Outcome::Handled, Outcome::Transitioned]
    );
}

#[test]
fn random_shares_the_rolls_by_score_and_rolls_only_if_it_must() {
    let pick = |fear, hunger, roll| {
        let (mut mind, mut cx) = (Mind::new(), Needs::default());
        mind.start(&mut cx);
        (cx.fear, cx.hunger, cx.roll) = (fear, hunger, roll);
        mind.handle(&mut cx, &Go);
        format!("{} after {}", mind.leaf().unwrap(), cx.rolls)
    };
    assert_eq!(
        [pick(1.0, 3, (1 << 30) - 1), pick(1.0, 3, 1 << 30)],
        ["Flee after 1", "Eat after 1"]
    );
    assert_eq!(
        [pick(f32::INFINITY, 3, u32::MAX), pick(0.0, 0, 0)],
        ["Flee after 0", "Idle after 0"]
    );
}

#[test]
fn a_choice_evaluates_in_order_and_only_the_arguments_of_its_pick() {
    hsm! {
        machine Duel {
            context cx: World;
            event Event;
            initial Think;

            state Think {
                exit { cx.say("exit"); }
                on Amount(n) if let Some(name) = cx.eval("if", Some(format!("foe {n}")))
                    => random(cx.eval("roll", u32::MAX))
                {
                    cx.eval("first", 1) => Jab(cx.noisy("never")),
                    cx.eval("second", *n) => Fight(cx.eval("argument", *n)) at Slam,
                } do { cx.say(name + &n.to_string()); }
            }
            state Jab(blade: Noisy);
            state Fight(reach: u32) { initial Slam; state Slam { enter { cx.say(*reach); } } }
        }
    }
    assert_eq!(
        Rig::started(Duel::new()).send(Amount(4)),
        "if, first, second, roll, argument, exit, foe 44, 4"
    );
}

#[test]
fn a_choice_holds_and_is_held_like_any_priority() {
    hsm! {
        machine Guard {
            context cx: World;
            initial Idle;
            when cx.is("hurt") => Heal;
            when true => best {
                u8::from(cx.ask("foe")) * 2 => Fight,
                u8::from(cx.is("tired")) => Sleep
            };
            when cx.ask("bored") => Idle;

            state Heal;
            state Fight;
            state Sleep;
            state Idle;
        }
    }
    let mut rig = Rig::started(Guard::new());
    assert_eq!(rig.update(0.0), "foe?, bored?", "with all arms out, the line does not apply");
    assert_eq!([rig.given(&["foe", "bored"]).update(0.0), rig.update(0.0)], ["foe?", "foe?"]);
    assert_eq!(rig.path(), "Guard > Fight");
    assert_eq!([rig.given(&["hurt", "foe"]).update(0.0), rig.update(0.0)], ["", ""]);
    assert_eq!(rig.path(), "Guard > Heal");
}
