//! What the derives ask of a machine's types, and the ways to write them.

#![deny(warnings, clippy::pedantic)]

use std::fmt::Debug;

use crate::formats::load;

#[derive(Debug, Default, PartialEq)]
struct Unsaved;

hsm::hsm! {
    #[derive(Debug, PartialEq)]
    #[cfg_attr(all(), derive(serde::Serialize, ::serde::Deserialize))]
    machine Generic<Cx, Event: ?Sized, T, Skipped, const N: usize>(seed: T)
        where T: Clone + serde::de::DeserializeOwned, Skipped: Default,
    {
        context cx: Cx;
        event Event;
        initial A;
        state A {
            let copies: Vec<T> = vec![seed.clone(); N];
            #[serde(skip)]
            let always: Option<Skipped> = None;
            #[cfg_attr(all(), serde(skip))]
            let here: Skipped = Skipped::default();
            #[cfg_attr(any(), serde(skip))]
            let elsewhere: T = seed.clone();
            on _ => A;
        }
    }
}

#[test]
fn only_what_is_saved_needs_the_traits() {
    let mut machine = Generic::<Unsaved, dyn Debug, u8, Unsaved, 2>::new(7);
    machine.start(&mut Unsaved);
    assert_eq!(load::<Generic<_, _, _, _, 2>>(&machine), machine);
}

hsm::hsm! {
    #[derive(Debug, PartialEq, serde::Serialize, serde::Deserialize)]
    machine Waiting<E: Clone, T: hsm::Time, const ROOM: usize>(patience: T) {
        event E;
        time T;
        queue ROOM;
        initial A;
        state A { on _ => defer; after *patience => A; }
    }
}

#[test]
fn events_time_and_queue_may_be_generic() {
    let mut machine = Waiting::<String, u32, 3>::new(4);
    assert_eq!(machine.handle(&"soon".into()), hsm::Outcome::Deferred);
    assert_eq!(load::<Waiting<_, _, 3>>(&machine), machine);
}

mod imported {
    use serde::{Deserialize, Serialize};

    hsm::hsm! {
        #[derive(Serialize, Deserialize)]
        pub machine Label<'a>(pub text: &'a str) { initial A; state A; }
    }
}

#[test]
fn a_field_may_borrow_from_the_save() {
    let json = serde_json::to_string(&imported::Label::new("door")).unwrap();
    let loaded: imported::Label<'_> = serde_json::from_str(&json).unwrap();
    assert_eq!(loaded.label_text(), Some(&"door"));
}

mod writer {
    hsm::hsm! {
        #[derive(serde::Serialize)]
        #[cfg_attr(any(), derive(Deserialize))]
        pub machine Halves(pub bytes: &'static [u16]) { initial A; state A; }
    }
}

#[test]
fn each_derive_works_alone() {
    use serde::Deserialize;
    hsm::hsm! {
        #[derive(Deserialize)]
        machine Halves(pub bytes: Vec<u16>) { initial A; state A; }
    }
    let json = serde_json::to_string(&writer::Halves::new(&[1, 2])).unwrap();
    assert_eq!(serde_json::from_str::<Halves>(&json).unwrap().halves_bytes(), Some(&vec![1, 2]));
}

#[test]
fn borrowed_fields_may_differ_only_in_their_lifetimes() {
    hsm::hsm! {
        #[derive(Debug, PartialEq, serde::Serialize, serde::Deserialize)]
        machine Names<'a, 'b>(first: &'a str, last: &'b str) { initial Only; state Only; }
    }

    let names = Names::new("left", "right");
    let text = serde_json::to_string(&names).unwrap();
    assert_eq!(serde_json::from_str::<Names<'_, '_>>(&text).unwrap(), names);
}

hsm::hsm! {
    #[derive(Debug, PartialEq, serde::Serialize, serde::Deserialize)]
    machine Inbox<'a, E: Clone, T: hsm::Time>(patience: T, label: &'a str) {
        event E;
        time T;
        initial Reading(*label);
        on _ => buffer *patience;
        state Reading(page: &'a str) { after *patience => push Dozing(*label); }
        state Dozing(dream: &'a str);
    }
}

#[test]
fn buffers_and_stacks_may_hold_generic_and_borrowed_values() {
    let mut inbox = Inbox::<char, u32>::new(5, "mail");
    inbox.update(5);
    inbox.handle(&'x');
    let bytes = postcard::to_allocvec(&inbox).unwrap();
    let loaded: Inbox<'_, char, u32> = postcard::from_bytes(&bytes).unwrap();
    assert!(loaded.is_suspended(inbox::State::Reading));
    assert_eq!(loaded, inbox);
}
