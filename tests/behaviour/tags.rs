//! Tags, and derives for `State` and `Tag`.

use hsm::{ParseTagError, hsm};

use knight::{State, Tag};

enum Event {
    Next,
    Hit,
    Draw,
}

hsm! {
    #[derive(serde::Serialize)]
    #[hsm(state_derive(serde::Serialize), state_derive(::serde::Deserialize))]
    machine Knight {
        event Event;
        tag Mortal;
        initial Alive;

        parallel Alive {
            on Hit if !is_in!(Armoured) => Dead;
            state Body {
                initial Rest;
                state Rest { on Next => Slam; }
                state Slam {
                    tag Loud, Armoured,;
                    initial Windup;
                    state Windup { tag Armoured; on Next => Strike; }
                    state Strike { on Next => Rest; }
                }
            }
            state Arm {
                initial Bare;
                state Bare { on Draw => Shield; }
                state Shield { tag Armoured; }
            }
        }
        final Dead { tag Loud; }
    }
}

fn after(events: &[Event]) -> Knight {
    let mut knight = Knight::new();
    knight.start();
    for event in events {
        knight.handle(event);
    }
    knight
}

fn tags_of(knight: &Knight) -> String {
    format!("{:?}", Tag::ALL.iter().filter(|&&tag| knight.has(tag)).collect::<Vec<_>>())
}

#[test]
fn a_tag_holds_while_any_state_that_has_it_is_active() {
    use Event::{Draw, Hit, Next};
    assert_eq!(tags_of(&after(&[])), "[Mortal]");
    assert_eq!(tags_of(&after(&[Next])), "[Armoured, Loud, Mortal]");
    assert_eq!(tags_of(&after(&[Next, Next])), "[Armoured, Loud, Mortal]");
    assert_eq!(tags_of(&after(&[Next, Next, Next])), "[Mortal]");
    assert_eq!(tags_of(&after(&[Draw])), "[Armoured, Mortal]");
    assert_eq!(tags_of(&after(&[Hit])), "[Loud, Mortal]");
}

#[test]
fn a_machine_that_is_new_or_stopped_has_no_tag() {
    let mut stopped = after(&[Event::Draw]);
    stopped.stop();
    assert_eq!([tags_of(&Knight::new()), tags_of(&stopped)], ["[]", "[]"]);
}

#[test]
fn a_line_asks_for_a_tag_in_any_region() {
    use Event::{Draw, Hit, Next};
    let died = |events: &[Event]| after(events).is_done();
    assert_eq!([died(&[Hit]), died(&[Next, Hit]), died(&[Draw, Hit])], [true, false, false]);
}

#[test]
fn tags_are_sorted_shown_and_parsed() {
    assert!(Tag::ALL.is_sorted());
    assert_eq!(format!("{:>6}|{}", Tag::Loud, Tag::Mortal.name()), "  Loud|Mortal");
    assert_eq!("Armoured".parse(), Ok(Tag::Armoured));
    let error: ParseTagError = "Rest".parse::<Tag>().unwrap_err();
    assert_eq!(error.to_string(), "`Knight` has no tag of that name");
}

#[test]
fn state_derives_reach_both_enums() {
    let text = serde_json::to_string(&(State::Windup, Tag::Loud)).unwrap();
    assert_eq!(text, r#"["Windup","Loud"]"#);
    assert_eq!(serde_json::from_str::<(State, Tag)>(&text).unwrap(), (State::Windup, Tag::Loud));
}

#[test]
fn tags_change_neither_the_size_nor_the_save() {
    macro_rules! saved {
        ($($tags:tt)*) => {{
            hsm! {
                #[derive(serde::Serialize)]
                machine M { initial A; state A { $($tags)* after 1.0 => A; } }
            }
            let mut machine = M::new();
            machine.update(0.5);
            (size_of::<M>(), serde_json::to_string(&machine).unwrap())
        }};
    }
    assert_eq!(saved!(tag Red, Blue;), saved!());
}

#[test]
fn diagrams_show_a_states_tags() {
    assert!(
        Knight::CHART.outline().to_string().contains("state Slam\n        tag Loud, Armoured\n")
    );
    assert!(Knight::CHART.dot().to_string().contains("tag Loud, Armoured"));
    assert!(Knight::CHART.mermaid().to_string().contains("tag Loud, Armoured"));
}

#[test]
#[allow(non_upper_case_globals)]
fn tag_is_still_a_name_and_has_is_free_in_a_chart_without_tags() {
    hsm! {
        machine Old(tag: u8) {
            event u8;
            initial A;
            state A {
                on _ if [1, 2].iter().any(|tag| *tag > 9) => A;
                on 1 if *tag as u32 == 7 => B;
            }
            state B;
        }
    }
    impl Old {
        fn has(&self) -> bool {
            self.is_in(old::State::B)
        }
    }
    let mut old = Old::new(7);
    old.handle(&1);
    assert!(old.has());

    {
        const tag: u32 = 1;
        hsm! {
            machine Fresh { time u32; initial A; state A { tag Red; after tag => B; } state B; }
        }
        let mut fresh = Fresh::new();
        assert!(fresh.update(1) && !fresh.has(fresh::Tag::Red));
    }
}
