//! A wrong `version`, `machine` or `time` is the error that is reported, wherever those keys stand.

use std::fmt::Debug;

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use crate::boss::{self, Boss};
use crate::formats::{edition, in_many_orders};
use crate::guard::{Guard, scenes};

/// JSON text comes in many orders, and the other formats with their keys sorted.
#[track_caller]
fn assert_reported<M: DeserializeOwned + Debug>(save: &Value, message: &str) {
    let (cbor, pack) = (serde_cbor_2::to_vec(save).unwrap(), rmp_serde::to_vec(save).unwrap());
    let sorted = [
        serde_json::from_value::<M>(save.clone()).unwrap_err().to_string(),
        serde_cbor_2::from_slice::<M>(&cbor).unwrap_err().to_string(),
        rmp_serde::from_slice::<M>(&pack).unwrap_err().to_string(),
    ];
    let texts = in_many_orders(save).into_iter();
    let texts = texts.map(|text| serde_json::from_str::<M>(&text).unwrap_err().to_string());
    for (index, error) in sorted.into_iter().chain(texts).enumerate() {
        assert!(error.starts_with(message), "form {index} of {save}: {error}");
    }
}

fn staggered() -> Value {
    serde_json::to_value(&scenes()[2].1).unwrap()
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Signal {
    Go,
}

edition!(bare { time u32; initial A; state A; });
edition!(numbers { event u8; initial A; state A { on 0 => defer; } });
edition!(signals { event super::Signal; initial A; state A { on _ => defer; } });

#[test]
fn another_machine_is_named() {
    let message = "expected a save of `M`, found one of `Guard`";
    for (_, guard) in scenes() {
        let save = serde_json::to_value(&guard).unwrap();
        assert_reported::<bare::M>(&save, message);
        assert_reported::<numbers::M>(&save, message);
        assert_reported::<signals::M>(&save, message);
        let error = toml::from_str::<signals::M>(&toml::to_string(&guard).unwrap()).unwrap_err();
        assert!(error.to_string().contains(message), "{error}");
    }
}

#[test]
fn the_header_outranks_any_damage() {
    for (place, value) in [
        ("/deferred", json!(["Killed", "Killed", "Killed", "Killed"])),
        ("/deferred/0", json!("Sleeps")),
        ("/deferred/0", json!({ "Order": {} })),
        ("/history", json!([1, [2]])),
        ("/history/Legs", json!({ "Aim": { "a": [1] } })),
        ("/history/Awake/Combat/seen_at", json!([999, 1])),
        ("/params", json!({ "a": {}, "post": 1 })),
        ("/params/post", json!({ "a": [] })),
        ("/phase", json!({ "running": true })),
        ("/states", json!({ "Guard": {} })),
        ("/states/0", json!({ "Idle": { "age": 1 } })),
        ("/states/1/Stagger/age", json!(-1)),
        ("/states/1/Stagger/after/0/due", json!("soon")),
    ] {
        let mut save = staggered();
        *save.pointer_mut(place).unwrap() = value;
        let own = serde_json::from_value::<Guard>(save.clone()).unwrap_err().to_string();
        assert!(!own.contains("could not be checked"), "{own}");

        save["time"] = "u64".into();
        assert_reported::<Guard>(&save, "the time of `Guard` is `f32`");
        save["machine"] = "Thief".into();
        assert_reported::<Guard>(&save, "expected a save of `Guard`, found one of `Thief`");
        save["version"] = 3.into();
        save["checksum"] = json!([1, 2]);
        assert_reported::<Guard>(&save, "the save has version 3");
    }
}

#[test]
fn the_header_outranks_damage_to_what_version_2_added() {
    for (place, value) in [
        ("/states/0/Boss/stack", json!(["Fight", "Away", "Menu"])),
        ("/states/0/Boss/stack/0", json!({ "Fight": [] })),
        ("/states/0/Boss/cooldowns", json!({ "Away": { "clock": [1] }, "Jab": {} })),
        ("/states/0/Boss/buffered/0/age", json!("old")),
        ("/states/0/Boss/buffered/0/event", json!({ "Sneeze": [1] })),
        ("/states/1/Fight/for/0/started", json!(false)),
    ] {
        let mut save = serde_json::to_value(&boss::scenes()[2].1).unwrap();
        *save.pointer_mut(place).unwrap() = value;
        assert!(serde_json::from_value::<Boss>(save.clone()).is_err(), "{place}");
        save["version"] = 3.into();
        assert_reported::<Boss>(&save, "the save has version 3");
    }
}

#[test]
fn with_a_right_header_the_damage_is_reported() {
    let mut save = staggered();
    save["history"]["Legs"] = json!({ "Crawl": {} });
    assert_reported::<Guard>(&save, "`Guard` has no state `Crawl`");
}

#[test]
fn a_sound_save_loads_in_any_order() {
    for (_, guard) in scenes() {
        for text in in_many_orders(&serde_json::to_value(&guard).unwrap()) {
            assert_eq!(serde_json::from_str::<Guard>(&text).unwrap(), guard);
            assert!(
                (0..text.len()).all(|end| serde_json::from_str::<Guard>(&text[..end]).is_err())
            );
        }
    }
    for (_, boss) in boss::scenes() {
        for text in in_many_orders(&serde_json::to_value(&boss).unwrap()) {
            assert_eq!(serde_json::from_str::<Boss>(&text).unwrap(), boss);
        }
    }
}

#[test]
fn a_header_that_cannot_be_reached_is_mentioned() {
    let mut save = staggered();
    (save["deferred"], save["version"]) = (json!([[1]]), 3.into());
    let error = serde_json::from_str::<Guard>(&save.to_string()).unwrap_err().to_string();
    assert!(error.contains("could not be checked: in a deferred event of `Guard`"), "{error}");
}
