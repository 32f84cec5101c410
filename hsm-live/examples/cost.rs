//! Prints what a step costs the game with 1,000 watched machines.
//!
//! `cargo run --release -p hsm-live --example cost`

use std::hint::black_box;
use std::io::{Read, Write};
use std::net::{SocketAddr, TcpStream};
use std::sync::atomic::{AtomicBool, Ordering};
use std::thread;
use std::time::{Duration, Instant};

use hsm::{Recorder, Step};
use hsm_live::{Server, Watch};

const MACHINES: usize = 1000;
const KEPT: usize = 1024;
const FRAMES: u32 = 10_000;

hsm::hsm! {
    machine Lamp {
        context steps: Vec<Step<lamp::State>>;
        event u32;
        trace(step) { steps.push(step); }
        initial Off;
        state Off { on _ => On; }
        state On { on _ => Off; }
    }
}

fn main() {
    println!("{MACHINES} machines, each with {KEPT} steps kept and one transition a frame");
    println!("{:<36}{:>8}{:>8}", "ns a step, in a frame at the", "median", "99%");

    let mut recorders: Vec<Recorder<lamp::State, KEPT, u32>> = vec![Recorder::new(); MACHINES];
    measure("a Recorder, for comparison", &mut recorders, |recorder, frame, step| {
        recorder.mark(frame);
        recorder.record_with(step, Some(&frame));
    });

    let server = Server::start(0).expect("a free port");
    let mut watches: Vec<Watch<lamp::State, KEPT, u32>> =
        (0..MACHINES).map(|number| server.watch(format!("lamp {number}"))).collect();
    let mut measure_watches = |title| {
        measure(title, &mut watches, |watch, frame, step| {
            watch.mark(frame);
            watch.record_with(step, Some(&frame));
        });
    };
    measure_watches("no viewer");
    for (title, pause) in [("a viewer", 100), ("a viewer that asks without a pause", 0)] {
        let is_done = AtomicBool::new(false);
        thread::scope(|scope| {
            scope.spawn(|| view(server.address(), Duration::from_millis(pause), &is_done));
            measure_watches(title);
            is_done.store(true, Ordering::Relaxed);
        });
    }
    println!("{} bytes a machine", size_of_val(&recorders[0]));
}

/// Times the recording alone: one lamp makes each frame's steps, and every machine records them.
fn measure<R>(title: &str, machines: &mut [R], record: impl Fn(&mut R, u32, Step<lamp::State>)) {
    let (mut lamp, mut steps) = (Lamp::new(), Vec::new());
    let mut costs = Vec::new();
    for frame in 0..FRAMES {
        steps.clear();
        lamp.handle(&mut steps, &frame);
        let start = Instant::now();
        for machine in black_box(&mut *machines) {
            steps.iter().for_each(|&step| record(machine, frame, step));
        }
        costs.push(start.elapsed().as_secs_f64() * 1e9 / (MACHINES * steps.len()) as f64);
    }
    costs.sort_by(f64::total_cmp);
    let [median, slow] = [50, 99].map(|percent| costs[costs.len() * percent / 100]);
    println!("{title:<36}{median:>8.1}{slow:>8.1}");
}

/// Asks what the page asks: for one recording in each round, and for the list in every fifth.
fn view(address: SocketAddr, pause: Duration, is_done: &AtomicBool) {
    while !is_done.load(Ordering::Relaxed) {
        let machines = get(address, "/machines");
        let key = machines[0]["key"].as_str().expect("a machine");
        for _ in 0..5 {
            assert!(get(address, &format!("/machines/{key}"))["steps"].is_array());
            thread::sleep(pause);
        }
    }
}

fn get(address: SocketAddr, path: &str) -> serde_json::Value {
    let (mut stream, mut answer) = (TcpStream::connect(address).unwrap(), String::new());
    write!(stream, "GET {path} HTTP/1.1\r\nHost: {address}\r\n\r\n").unwrap();
    stream.read_to_string(&mut answer).unwrap();
    serde_json::from_str(answer.split_once("\r\n\r\n").unwrap().1).unwrap()
}
