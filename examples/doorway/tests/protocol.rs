use std::process::Command;

use doorway::chart::robot;
use doorway::event::Event::{Arrives, Clears, DoorHears, Lost, RobotHears};
use doorway::event::{Message, Order, Reply};
use doorway::model::{Move, Protocol, World};
use doorway::replay;
use stateright::{Checker, Model, StateRecorder};

const FLAWED: Protocol = Protocol { is_hasty: true };
const MENDED: Protocol = Protocol { is_hasty: false };

fn failure() -> Vec<Move> {
    FLAWED.check().shortest_failure.expect("the flaw is found")
}

fn play(protocol: Protocol, run: &[Move]) -> World {
    run.iter().fold(protocol.start(), |world, &next| protocol.next_state(&world, next).unwrap())
}

/// Tries every run, with no checker, no hashing and no limit on the radio.
fn can_fail_within(world: &World, length: usize) -> bool {
    let mut moves = Vec::new();
    if length > 0 {
        FLAWED.actions(world, &mut moves);
    }
    let mut worlds = moves.into_iter().filter_map(|next| FLAWED.next_state(world, next));
    !world.is_safe() || worlds.any(|next| can_fail_within(&next, length - 1))
}

#[test]
fn the_answer_to_a_repeated_order_lures_the_robot_in() {
    let run = failure();
    let count = |event| run.iter().filter(|&&next| next == Move::Event(event)).count();
    assert!(!play(FLAWED, &run).is_safe());
    assert!(run.contains(&Move::Wait(500)));
    assert_eq!([Arrives, RobotHears(Reply::Opened), DoorHears(Order::Close)].map(count), [2, 2, 1]);
}

#[test]
fn no_shorter_run_fails() {
    let length = failure().len();
    assert!(can_fail_within(&FLAWED.start(), length));
    assert!(!can_fail_within(&FLAWED.start(), length - 1));
}

#[test]
fn the_mended_protocol_is_safe() {
    assert_eq!(MENDED.check().shortest_failure, None);
}

/// A robot that never moved would be safe too.
#[test]
fn the_mended_robot_can_finish_its_trip_from_every_state() {
    let (visitor, visited) = StateRecorder::new_with_accessor();
    MENDED.checker().visitor(visitor).spawn_bfs().join();
    let worlds = visited();
    assert!(worlds.iter().any(|world| world.robot.is_in(robot::State::RobotInDoorway)));
    for mut world in worlds {
        for _round in 0..50 {
            let order = world.radio.orders.front().map(|&order| DoorHears(order));
            let reply = world.radio.replies.front().map(|&reply| RobotHears(reply));
            let wait = world.robot.next_timer().map(Move::Wait);
            let next = order.or(reply).map(Move::Event).or(wait).unwrap_or(Move::Event(Clears));
            world = MENDED.next_state(&world, next).unwrap();
        }
        assert!(world.robot.is_in(robot::State::RobotAway), "stuck in {world:?}");
    }
}

#[test]
fn the_recording_follows_both_machines() {
    let lossy = [Move::Event(Arrives), Move::Event(Lost(Message::Order(Order::Open)))];
    for run in [&failure()[..], &lossy] {
        for length in 0..=run.len() {
            let (world, tape) =
                (play(FLAWED, &run[..length]), replay::record(FLAWED, &run[..length]));
            let active: Vec<_> = tape.recorder.active().map(|state| state.name()).collect();
            assert!(active.contains(&world.robot.leaf().unwrap().name()));
            assert!(active.contains(&world.door.leaf().unwrap().name()));
            assert_eq!(tape.radio, world.radio);
        }
    }
}

#[test]
fn the_program_writes_the_page_and_prints_what_the_manual_shows() {
    let file = concat!(env!("CARGO_TARGET_TMPDIR"), "/replay.html");
    let output =
        Command::new(env!("CARGO_BIN_EXE_hsm-doorway-example")).arg(file).output().unwrap();
    assert!(output.status.success());
    let page = replay::record(FLAWED, &failure()).recorder.html().to_string();
    assert!(std::fs::read_to_string(file).unwrap() == page);

    let printed = String::from_utf8(output.stdout).unwrap();
    let (report, _) = printed.split_once("\nOpen ").unwrap();
    let manual = include_str!("../../../docs/testing.md");
    assert!(report.lines().all(|line| manual.contains(line)), "the manual lacks:\n{report}");
}
