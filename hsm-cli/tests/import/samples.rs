//! The modules in `samples/`, which are what the files beside them import as.
//! `HSM_SNAPSHOTS=overwrite` rewrites them.

pub mod awkward;
pub mod checkout;
pub mod lift;
pub mod old_fetch;
pub mod washer;

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use crate::{SAMPLES, random, tools};

fn inputs() -> Vec<PathBuf> {
    let paths = fs::read_dir(SAMPLES).unwrap().map(|entry| entry.unwrap().path());
    paths.filter(|path| path.extension().is_some_and(|extension| extension != "rs")).collect()
}

#[test]
fn the_modules_are_current() {
    for input in inputs() {
        let (module, path) =
            (tools::succeed(&mut tools::import(&input)), input.with_extension("rs"));
        if std::env::var("HSM_SNAPSHOTS").is_ok_and(|value| value == "overwrite") {
            fs::write(&path, &module).unwrap();
        }
        assert_eq!(module, fs::read_to_string(&path).unwrap(), "{}", path.display());
        assert_eq!(hsm_cli::fmt::format_text(&module).unwrap(), module);
    }
}

#[test]
fn random_charts_are_valid() {
    for seed in 0..300 {
        assert_eq!(tools::error(&random::chart(seed)), None, "seed {seed}");
    }
}

#[test]
#[ignore = "needs a build of hsm"]
fn modules_have_no_warnings_and_no_doctests() {
    let folder = tools::scratch("modules");
    let mut library = "//! Imported modules.\n".to_owned();
    let files = inputs().into_iter().map(|path| fs::read_to_string(path).unwrap());
    for (index, text) in files.chain((0..25).map(random::chart)).enumerate() {
        fs::write(folder.join(format!("m{index}.rs")), tools::imported(&text).module).unwrap();
        library += &format!("/// A module.\npub mod m{index};\n");
    }
    fs::write(folder.join("lib.rs"), library).unwrap();
    let run = |command: &mut Command| tools::succeed(command.current_dir(&folder).arg("lib.rs"));
    for edition in ["2021", "2024"] {
        run(tools::with_hsm("rustc", edition).args(["--crate-type=lib", "--emit=metadata"]));
    }
    run(&mut tools::with_hsm("rustdoc", "2024"));
    assert!(Path::new(&folder).join("doc/lib/m0/trait.Actions.html").exists());
    assert!(run(tools::with_hsm("rustdoc", "2024").arg("--test")).contains("running 0 tests"));
}

/// Writes down its actions. It is in the pit if its floor is negative.
#[derive(Default)]
struct Cabin {
    floor: i32,
    log: Vec<&'static str>,
}

macro_rules! logged {
    ($($action:ident)*) => {$(
        fn $action(&mut self) {
            self.log.push(stringify!($action));
        }
    )*};
}

impl lift::Actions for Cabin {
    logged!(log_ready lamp_true assign_floor chime_show_floor log_ignored);
    logged!(script_goodbye_js send_announce_lobby);

    fn event_data_is_not_floor(&self) -> bool {
        true
    }

    fn floor_is_0(&self) -> bool {
        self.floor == 0
    }

    fn floor_below_0(&self) -> bool {
        self.floor < 0
    }
}

#[test]
fn the_lift_does_as_scxml_says() {
    use lift::Event::*;

    let (mut lift, mut cabin) = (lift::Lift::new(), Cabin::default());
    let mut step = |event: Option<lift::Event>, time, floor| {
        cabin.floor = floor;
        lift.update(&mut cabin, time);
        event.map(|event| lift.handle(&mut cabin, &event));
        let path = lift.path().to_string().replace("Lift > ", "").replace("Service > ", "");
        format!("{path}: {}", std::mem::take(&mut cabin.log).join(" "))
    };
    let (open, shut) = (
        "Stopped > [Doors > Open | Request > Waiting]:",
        "Stopped > [Doors > Shut | Request > Waiting]:",
    );
    assert_eq!(step(Some(Call), 2499, 0), format!("{open} lamp_true log_ready"));
    assert_eq!(step(None, 1, 0), format!("{shut} "));
    assert_eq!(step(Some(FaultAlarm), 0, 0), "OutOfOrder: ");
    assert_eq!(step(Some(FaultAlarm), 0, 0), "OutOfOrder: ");
    assert_eq!(step(Some(Repair), 59_999, 0), format!("{shut} lamp_true"));
    assert_eq!(step(Some(Recall), 0, 0), format!("{open} "));
    assert_eq!(step(Some(Reset), 0, 0), format!("{open} lamp_true"));
    assert_eq!(step(Some(Call), 2500, 0), "Moving: assign_floor");
    assert_eq!(step(Some(Arrive), 0, 0), format!("{open} send_announce_lobby"));
    assert_eq!(step(Some(Call), 2500, 0), "Moving: assign_floor");
    assert_eq!(step(Some(Arrive), 0, -1), "OutOfOrder: ");
    assert_eq!(step(Some(Other), 60_000, 0), "OutOfOrder: log_ignored");
    assert_eq!(step(Some(FaultAlarm), 0, 0), "OutOfOrder: ");
    assert_eq!(step(None, 60_000, 0), "Scrapped: script_goodbye_js");
}
