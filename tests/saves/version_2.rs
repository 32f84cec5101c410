//! The files in `v2/` stand for the saves that players have. They are never rewritten.

use std::fs;

use crate::boss::{Boss, scenes};
use crate::formats::edition;

fn file(scene: &str, extension: &str) -> Vec<u8> {
    fs::read(format!("{}/tests/saves/v2/{scene}.{extension}", env!("CARGO_MANIFEST_DIR"))).unwrap()
}

#[test]
fn old_files_load() {
    for (scene, boss) in scenes() {
        let loaded: [Boss; 7] = [
            serde_json::from_slice(&file(scene, "json")).unwrap(),
            ron::de::from_bytes(&file(scene, "ron")).unwrap(),
            toml::from_slice(&file(scene, "toml")).unwrap(),
            postcard::from_bytes(&file(scene, "postcard")).unwrap(),
            bincode::deserialize(&file(scene, "bincode")).unwrap(),
            rmp_serde::from_slice(&file(scene, "msgpack")).unwrap(),
            serde_cbor_2::from_slice(&file(scene, "cbor")).unwrap(),
        ];
        for (format, loaded) in loaded.iter().enumerate() {
            assert_eq!(loaded, &boss, "{scene} in format {format}");
        }
    }
}

#[test]
fn new_saves_are_the_same() {
    for (scene, boss) in scenes() {
        let old: serde_json::Value = serde_json::from_slice(&file(scene, "json")).unwrap();
        assert_eq!(serde_json::to_value(&boss).unwrap(), old);
        assert_eq!(postcard::to_allocvec(&boss).unwrap(), file(scene, "postcard"));
    }
}

edition!(chooses { initial A; #[serde(alias = "Z")] state A { suspend {} every 1.0 => best { 1 => A }; } });
edition!(pushes { initial A; state A { after 1.0 => push B; } state B; });
edition!(cools { initial A; state A { cooldown 1.0; } });
edition!(counts { initial A; state A { when true for 1.0 => {} } });
edition!(buffers { event u8; initial A; state A { on _ => buffer 1.0; } });
edition!(times { initial A; state A { enter { bell.start(1.0); } timer bell => {} } });

#[test]
fn only_a_chart_that_needs_it_writes_version_2() {
    let saves = [
        serde_json::to_value(chooses::M::new()),
        serde_json::to_value(pushes::M::new()),
        serde_json::to_value(cools::M::new()),
        serde_json::to_value(counts::M::new()),
        serde_json::to_value(buffers::M::new()),
        serde_json::to_value(times::M::new()),
    ];
    assert_eq!(saves.map(|save| save.unwrap()["version"].clone()), [1, 2, 2, 2, 2, 2]);
}
