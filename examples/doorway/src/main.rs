//! Checks the mended protocol and the flawed one, and writes the shortest failing run as a page.
//!
//! `cargo run [FILE]` writes `FILE`, or else `replay.html`.

use std::path::PathBuf;
use std::process::ExitCode;

use doorway::model::{Move, Protocol};
use doorway::replay;
use stateright::Model;

fn main() -> ExitCode {
    let file = PathBuf::from(std::env::args_os().nth(1).unwrap_or("replay.html".into()));
    for (robot, is_hasty) in [("waits for `Closed`", false), ("does not wait", true)] {
        let protocol = Protocol { is_hasty };
        let verdict = protocol.check();
        let Some(run) = verdict.shortest_failure else {
            println!("A robot that {robot} is safe in all {} states.", verdict.worlds_seen);
            continue;
        };
        println!("A robot that {robot} meets a shut door in {} moves:\n", run.len());
        print(protocol, &run);

        let page = replay::record(protocol, &run).recorder.html().to_string();
        if let Err(error) = std::fs::write(&file, page) {
            eprintln!("cannot write {}: {error}", file.display());
            return ExitCode::FAILURE;
        }
        println!("\nOpen {} in a browser.", file.display());
    }
    ExitCode::SUCCESS
}

fn print(protocol: Protocol, run: &[Move]) {
    println!("   {:20}{:16}{:10}on the way", "move", "robot", "door");
    let mut world = protocol.start();
    for (number, &next) in (1..).zip(run) {
        world = protocol.next_state(&world, next).expect("every move leads somewhere");
        let name = match next {
            Move::Event(event) => format!("{event:?}"),
            Move::Wait(time) => format!("{time} ms pass"),
        };
        let robot = world.robot.leaf().map_or("", |leaf| leaf.name());
        let door = world.door.leaf().map_or("", |leaf| leaf.name());
        let (orders, replies) = (&world.radio.orders, &world.radio.replies);
        println!("{number:<3}{name:20}{robot:16}{door:10}{orders:?} {replies:?}");
    }
}
