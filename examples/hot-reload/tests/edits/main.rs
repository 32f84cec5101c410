//! Edits a copy of the example while it runs. Ada keeps to the tower, and Bob counts his laps.

mod project;

use std::fs::{self, File};
use std::thread;
use std::time::{Duration, SystemTime};

use project::Project;

const FILE: &str = "brains/guard.json";
const RUST: &str = "brains/src/chart.rs";
const INTERFACE: &str = "brains/src/interface.rs";
const SWAPPED: &str = "Swapped in the new chart.";

/// One run, in which each step starts from the last one's chart.
#[test]
fn the_running_program_follows_its_sources() {
    let project = Project::run();
    project.read_until("Bob: Lap 1, and all is well.");

    an_edit_of_the_rust_keeps_the_data(&project);
    a_new_state_is_entered(&project);
    a_faulty_chart_leaves_the_old_one_running(&project);
    a_save_that_does_not_load_restarts_its_machine_alone(&project);
    the_last_of_two_quick_edits_shows(&project);
    a_restored_backup_shows(&project);
    an_edit_of_the_interface_is_never_swapped_in(&project);
}

fn an_edit_of_the_rust_keeps_the_data(project: &Project) {
    project.edit(RUST, "all is well", "all is quiet");
    let output = project.read_until("all is quiet");
    assert!(output.contains(SWAPPED));
    assert!(!output.contains("Lap 1,"), "Bob lost count");
}

fn a_new_state_is_entered(project: &Project) {
    let tower = r#""transitions": [{ "event": "Noise", "target": "Alert" }]"#;
    let with_roof = r#""transitions": [{ "after": 0.1, "target": "Roof" }] },
        { "name": "Roof", "transitions": [{ "when": "!has_bow", "target": "Alert" }]"#;
    project.edit_by_rename(FILE, tower, with_roof);
    let output = project.read_until("Ada is in Guard > Roof");
    assert!(!output.contains("starts again"));
}

fn a_faulty_chart_leaves_the_old_one_running(project: &Project) {
    project.edit_by_rename(FILE, r#""target": "Roof""#, r#""target": "Rooof""#);
    let output = project.read_until("The old chart runs on: the library does not compile");
    assert!(output.contains("there is no state named `Rooof`"));
    assert!(!project.read_until("all is quiet").contains(SWAPPED));

    project.edit_by_rename(FILE, "Rooof", "Roof");
    project.read_until("The library compiles.");
}

fn a_save_that_does_not_load_restarts_its_machine_alone(project: &Project) {
    project.edit(FILE, "Roof", "Wall");
    let output = project.read_until("Ada is in Guard > Wall") + &project.read_until("Bob: Lap");
    let reason = output.lines().find_map(|line| line.strip_prefix("Ada starts again: "));
    assert!(reason.is_some_and(|reason| reason.contains("`Roof`")));
    assert!(!output.contains("Bob starts again") && !output.contains("Lap 1,"));
}

fn the_last_of_two_quick_edits_shows(project: &Project) {
    // Once before the build starts, and once when it is likely to be under way.
    for pause in [0, 200] {
        project.edit(RUST, "all is quiet", "all is still");
        thread::sleep(Duration::from_millis(pause));
        let words = format!("all is quiet after {pause}");
        project.edit_by_rename(RUST, "all is still", &words);
        assert!(!project.read_until(&words).contains("starts again"));
    }
}

fn a_restored_backup_shows(project: &Project) {
    let (path, backup) = (project.root.join(RUST), project.root.join("backup"));
    fs::write(&backup, include_str!("../../brains/src/chart.rs")).unwrap();
    let file = File::options().write(true).open(&backup).unwrap();
    file.set_modified(SystemTime::UNIX_EPOCH).unwrap();
    fs::rename(backup, path).unwrap();
    assert!(project.read_until("all is well").contains(SWAPPED));
}

fn an_edit_of_the_interface_is_never_swapped_in(project: &Project) {
    project.edit(INTERFACE, "pub has_bow: bool,", "pub has_bow: bool, pub arrows: u64,");
    project.read_until("The old chart runs on: interface.rs has changed");

    project.edit(RUST, "all is well", "all is lost");
    project.build_by_hand();
    project.read_until("takes no more edits: interface.rs has changed");
    assert!(!project.read_until("all is well").contains(SWAPPED));
}
