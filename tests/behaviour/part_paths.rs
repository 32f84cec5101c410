//! How parts are found, and what the paths in them mean.

use hsm::hsm;

use crate::support::*;

mod units {
    #[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
    pub struct Blow(pub u32);
    pub const LIMIT: u32 = 5;
    pub const SLOW: u32 = 70;
    pub enum Event {
        Other,
    }

    pub mod as_number {
        use serde::{Deserialize, Deserializer, Serializer};

        pub fn serialize<S: Serializer>(blow: &super::Blow, to: S) -> Result<S::Ok, S::Error> {
            to.serialize_u32(blow.0)
        }

        pub fn deserialize<'de, D: Deserializer<'de>>(from: D) -> Result<super::Blow, D::Error> {
            u32::deserialize(from).map(super::Blow)
        }
    }
}

mod left {
    hsm::hsm! {
        pub part Same { context cx; enter { cx.say("same"); } }
    }
    hsm::hsm! {
        pub(crate) part Side { context cx; enter { cx.say("left"); } }
    }
}

mod right {
    hsm::hsm! {
        pub part Same { context cx; enter { cx.say("same"); } }
    }
    hsm::hsm! {
        pub(super) part Side { context cx; enter { cx.say("right"); } }
    }
}

#[test]
fn parts_in_two_modules_may_have_the_same_name_and_text() {
    use right::Side as Renamed;
    hsm! {
        machine Both {
            context cx: World;
            initial All;
            parallel All {
                state A = left::Side;
                state B = Renamed;
                state C = self::left::Same;
                state D = crate::part_paths::right::Same;
            }
        }
    }
    assert_eq!(Rig::new(Both::new()).start(), "left, right, same, same");
}

mod striking {
    hsm::hsm! {
        pub part Strike(#[serde(with = "as_number")] pub blow: Blow) {
            use crate::part_paths::units::{self, Blow, Event, LIMIT, as_number};
            initial Ready;
            state Ready {
                on Amount(LIMIT) => Swing(blow.clone());
                on Poke => { let Event::Other = Event::Other; raise!(crate::support::Amount(5)); }
            }
            state Swing(#[serde(skip)] held: Blow) { after units::SLOW => Ready; }
        }
    }
}

mod knight {
    use crate::support::Event;

    /// Not the part's.
    #[derive(Clone, Debug, PartialEq, Eq, Hash, serde::Serialize, serde::Deserialize)]
    pub struct Blow;

    hsm::hsm! {
        #[derive(Clone, Debug, PartialEq, Eq, Hash, serde::Serialize, serde::Deserialize)]
        pub machine Knight {
            event Event;
            time u32;
            initial Hit;
            state Hit = super::striking::Strike(super::units::Blow(3)) { let own: Blow = Blow; }
        }
    }
}

#[test]
fn a_parts_imports_reach_its_code_types_and_patterns_and_nothing_else() {
    let mut knight = knight::Knight::new();
    assert_eq!(knight.handle(&Amount(4)), hsm::Outcome::Unhandled);
    let save = serde_json::to_string(&knight).unwrap();
    assert!(save.contains(r#""blow":3"#), "{save}");
    assert_eq!(serde_json::from_str::<knight::Knight>(&save).unwrap(), knight.clone());
    knight.handle(&Poke);
    assert_eq!((knight.next_timer(), knight.hit_blow()), (Some(70), Some(&units::Blow(3))));
}

mod sides {
    hsm::hsm! {
        pub part Named {
            use crate::part_paths::{left, right::Side};
            initial Both;
            parallel Both { state A = left::Side; state B = Side; }
        }
    }
    hsm::hsm! {
        pub part Starred {
            use crate::part_paths::right::*;
            initial Both;
            parallel Both { state A = Side; state B = left::Side; }
        }
    }
}

#[test]
fn a_parts_imports_reach_the_paths_of_its_own_parts() {
    hsm! {
        machine Both {
            context cx: World;
            initial All;
            parallel All { state A = sides::Named; state B = sides::Starred; }
        }
    }
    assert_eq!(Rig::new(Both::new()).start(), "left, right, right, left");
}

#[test]
fn other_paths_and_generics_are_those_of_the_machine() {
    hsm! {
        part Keep(pub value: Cell<T>, pub text: &'a str) {
            use core::cell::Cell;
            after WAIT => {}
        }
    }
    const WAIT: f32 = 2.0;
    hsm! {
        #[derive(Clone)]
        machine Holder<'a, T: Copy>(first: T, word: &'a str) {
            initial Hold;
            state Hold = Keep((*first).into(), *word);
        }
    }
    let word = String::from("kept");
    let mut holder = Holder::new(7, &word);
    holder.start();
    assert_eq!(
        (holder.clone().hold_value().unwrap().get(), holder.hold_text()),
        (7, Some(&"kept"))
    );
    assert_eq!(holder.next_timer(), Some(2.0));
}

#[test]
fn macros_may_write_parts_and_stand_in_them() {
    macro_rules! saying {
        ($name:ident, $factor:expr) => {
            hsm! {
                part $name {
                    context cx;
                    enter { cx.say(2 * $factor + $crate::part_paths::units::LIMIT); }
                }
            }
        };
    }
    saying!(Sum, 1 + 2);
    hsm! {
        part Listing {
            context cx;
            enter {
                macro_rules! list { ($($item:expr),*) => { [$($item),*] }; }
                cx.say(list![1, 2, 3].len());
            }
        }
    }
    macro_rules! using {
        ($part:path, $factor:expr) => {
            hsm! {
                machine Sayer {
                    context cx: World;
                    initial All;
                    enter { cx.say(2 * $factor); }
                    parallel All { state A = $part; state B = Listing; }
                }
            }
        };
    }
    using!(Sum, 2 + 2);
    assert_eq!(Rig::new(Sayer::new()).start(), "8, 11, 3");
}
