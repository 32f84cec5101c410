//! Formats that leave out `None`, number their keys or write none: each reads back what it wrote.

use std::fmt::Debug;
use std::time::Duration;

use ciborium::Value as Cbor;
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use crate::formats::{edition, load};
use crate::guard::{Guard, scenes};

fn plain_cbor(machine: &impl Serialize) -> Vec<u8> {
    let mut bytes = Vec::new();
    ciborium::into_writer(machine, &mut bytes).unwrap();
    bytes
}

#[track_caller]
pub fn assert_comes_back<M: Serialize + DeserializeOwned + PartialEq + Debug>(machine: &M) {
    let packed = serde_cbor_2::ser::to_vec_packed(machine).unwrap();
    let loaded: [M; 9] = [
        bincode::deserialize(&bincode::serialize(machine).unwrap()).unwrap(),
        rmp_serde::from_slice(&rmp_serde::to_vec(machine).unwrap()).unwrap(),
        rmp_serde::from_slice(&rmp_serde::to_vec_named(machine).unwrap()).unwrap(),
        ciborium::from_reader(&plain_cbor(machine)[..]).unwrap(),
        serde_cbor_2::from_slice(&serde_cbor_2::to_vec(machine).unwrap()).unwrap(),
        serde_cbor_2::from_slice(&packed).unwrap(),
        toml::from_str(&toml::to_string(machine).unwrap()).unwrap(),
        toml::from_str(&toml::to_string_pretty(machine).unwrap()).unwrap(),
        toml::Value::try_from(machine).unwrap().try_into().unwrap(),
    ];
    for (format, loaded) in loaded.iter().enumerate() {
        assert_eq!(loaded, machine, "format {format}");
    }
}

#[test]
fn every_part_comes_back_in_every_phase() {
    for (_, guard) in scenes() {
        assert_comes_back(&guard);
    }
    for (_, boss) in crate::boss::scenes() {
        assert_comes_back(&boss);
        assert_eq!(load::<crate::boss::Boss>(&boss), boss);
    }
}

edition!(endless {
    event Option<u8>;
    initial A;
    on None => buffer f32::INFINITY;
    when true for f32::INFINITY => {}
    state A { cooldown f32::INFINITY; after 1.0 => B; }
    state B;
});

#[test]
fn infinite_waits_and_a_buffered_none_come_back() {
    let mut machine = endless::M::new();
    machine.handle(&None);
    machine.update(2.0);
    assert_eq!(machine.cooldown_left(endless::m::State::A), f32::INFINITY);
    assert_comes_back(&machine);
    assert_eq!(load::<endless::M>(&machine), machine);
}

type Maybe = Option<u8>;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Wrapped(Maybe);

mod by_module {
    use serde::{Deserialize, Deserializer, Serialize, Serializer};

    pub fn serialize<S: Serializer>(value: &super::Maybe, to: S) -> Result<S::Ok, S::Error> {
        value.serialize(to)
    }

    pub fn deserialize<'de, D: Deserializer<'de>>(from: D) -> Result<super::Maybe, D::Error> {
        Option::deserialize(from)
    }
}

edition!(options(owner: super::Maybe) {
    event u8;
    let best: Option<u8> = *owner;
    initial Open;
    on 9 => Done;
    every f32::INFINITY => {}
    state Open {
        initial Play(*owner);
        on 0 => Shut;
        state Play(song: Option<u8>) {
            let wrapped: super::Wrapped = super::Wrapped(*song);
            #[serde(with = "super::by_module")]
            let custom: Option<u8> = *song;
            after 1.0 => {}
        }
    }
    state Shut { on 0 => Open at history; }
    final Done;
});

#[test]
fn an_option_comes_back_wherever_it_stands() {
    for value in [None, Some(3)] {
        let mut machine = options::M::new(value);
        assert_comes_back(&machine);
        machine.update(2.0);
        assert_comes_back(&machine);
        for event in [0, 9] {
            machine.handle(&event);
            assert_comes_back(&machine);
        }
        machine.stop();
        assert_comes_back(&machine);
    }
}

edition!(exact {
    time std::time::Duration;
    event u8;
    initial A;
    on _ => buffer std::time::Duration::from_secs(9);
    when true for std::time::Duration::from_secs(9) => {}
    state B { cooldown std::time::Duration::from_secs(9); }
    state A {
        after std::time::Duration::from_millis(5) => {}
        after std::time::Duration::from_secs(5) => {}
        every std::time::Duration::from_millis(700) => {}
    }
});

#[test]
fn durations_come_back() {
    let mut machine = exact::M::new();
    machine.force(exact::m::State::B).unwrap();
    machine.force(exact::m::State::A).unwrap();
    machine.handle(&0);
    machine.update(Duration::new(1, 23));
    assert_comes_back(&machine);

    let mut save = serde_json::to_value(&machine).unwrap();
    save["states"][1]["A"]["age"] = serde_json::json!({ "secs": u64::MAX, "nanos": u32::MAX });
    let error = serde_json::from_value::<exact::M>(save).unwrap_err();
    assert_eq!(error.to_string(), "the `age` in `A` is no `Duration`: it is too long");
}

/// Loads a save whose outermost keys were rewritten.
fn with_keys(guard: &Guard, rewrite: impl Fn(&str) -> Cbor) -> Result<Guard, String> {
    let mut save = Cbor::serialized(guard).unwrap();
    for (key, _) in save.as_map_mut().unwrap() {
        *key = rewrite(key.as_text().unwrap());
    }
    serde_cbor_2::from_slice(&plain_cbor(&save)).map_err(|error| error.to_string())
}

#[test]
fn keys_may_be_bytes_but_not_just_any() {
    let guard = Guard::new(1);
    assert_eq!(with_keys(&guard, |key| key.as_bytes().into()).as_ref(), Ok(&guard));
    for (key, message) in [
        (Cbor::from(8), "a save has no key `8`"),
        (Cbor::from(-1), "a save has no key `-1`"),
        (Cbor::from(&b"age"[..]), "a save has no key `age`"),
        (Cbor::from(&[0xff][..]), "expected a name"),
    ] {
        let error = with_keys(&guard, |_| key.clone()).unwrap_err();
        assert!(error.contains(message), "{error}");
    }
}
