struct Handle;

hsm::hsm! {
    #[derive(serde::Serialize, serde::Deserialize)]
    machine Door(#[serde(rename = "key")] lock: u8) {
        initial Shut;
        state Shut {
            #[serde(with = handle)]
            let a: Handle = Handle;
            #[serde(default = "not a path")]
            let b: u8 = 0;
            #[serde(skip = true)]
            let c: Handle = Handle;
            #[serde(default, default)]
            let d: u8 = 0;
            #[serde]
            let e: u8 = 0;
        }
    }
}

hsm::hsm! {
    #[serde(alias = "Hatch", rename = "Hatch")]
    machine Forms(#[serde(alias)] a: u8, #[serde(alias = b)] c: u8) {
        initial Shut;
        #[serde(alias = "door::Closed")]
        state Shut {
            #[serde(alias = "Tick")]
            after 1.0 => Shut;
        }
    }
}

hsm::hsm! {
    machine Clashes(a: u8, #[serde(alias = "a")] b: u8) {
        #[serde(alias = "old")]
        let c: u8 = 0;
        #[serde(alias = "old")]
        let d: u8 = 0;
        initial Shut;
        #[serde(alias = "Shut", alias = "Closed")]
        state Shut { after 1.0 => Open; }
        #[serde(alias = "Shut", alias = "Closed")]
        state Open;
    }
}

hsm::hsm! {
    #[serde(alias = "Strike")]
    part Attack {}
}

fn main() {
    let json = serde_json::to_string(&Door::new(1)).unwrap();
    let _: Door = serde_json::from_str(&json).unwrap();
}
