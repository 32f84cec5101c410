use std::io::{ErrorKind, Read, Write};
use std::thread::sleep;
use std::time::{Duration, Instant};

use hsm::Step;
use hsm_live::{Server, Watch};

use crate::client::{PATIENCE, connect, first_machine, get, send};
use crate::machines::lamp::State;

#[test]
fn a_large_request_is_refused() {
    let server = Server::start(0).unwrap();
    let status = |header: &str| send(&server, &["GET / HTTP/1.1", "Host: HERE", header]).status;
    assert_eq!(status(&format!("Cookie: {}", "x".repeat(30_000))), 200);
    assert_eq!(status(&format!("Cookie: {}", "x".repeat(33_000))), 431);
    assert_eq!(status("Content-Length: 1000000000"), 413);
    assert_eq!(status("Transfer-Encoding: chunked"), 413);
}

#[test]
fn silent_clients_make_room_for_one_that_asks() {
    let server = Server::start(0).unwrap();
    let silent: Vec<_> = (0..80).map(|_| connect(&server)).collect();
    assert_eq!(get(&server, "/machines").status, 200);
    let open = silent.into_iter().filter_map(|mut stream| {
        stream.set_nonblocking(true).unwrap();
        stream.read(&mut [0]).err().filter(|error| error.kind() == ErrorKind::WouldBlock)
    });
    assert!(open.count() < 32);
}

#[test]
fn silent_and_slow_clients_are_cut_off() {
    let server = Server::start(0).unwrap();
    let (mut silent, mut slow) = (connect(&server), connect(&server));
    slow.write_all(b"GET / HTTP/1.1\r\nCookie: ").unwrap();
    let start = Instant::now();
    while slow.write_all(b"x").is_ok() {
        assert!(start.elapsed() < PATIENCE);
        sleep(Duration::from_millis(100));
    }
    assert_eq!(silent.read(&mut [0]).unwrap(), 0);
}

#[test]
fn a_client_that_stops_reading_is_cut_off() {
    // Far more than the sockets between them can hold.
    const BYTES: usize = 12_000_000;
    let server = Server::start(0).unwrap();
    let mut watch: Watch<State, 1, String> = server.watch("lamp");
    // Each of these takes six bytes in the answer.
    watch.record_with(Step::Unhandled, Some(&"<".repeat(BYTES / 6)));
    let (path, address) = (first_machine(&server), server.address());
    let mut stalled = connect(&server);
    write!(stalled, "GET {path} HTTP/1.1\r\nHost: {address}\r\n\r\n").unwrap();
    stalled.peek(&mut [0]).unwrap();
    // A later client's time runs out later.
    assert_eq!(connect(&server).read(&mut [0]).unwrap(), 0);
    assert!(stalled.read_to_end(&mut Vec::new()).unwrap() < BYTES);
}
