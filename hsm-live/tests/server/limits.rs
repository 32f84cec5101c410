use std::io::{ErrorKind, Read, Write};
use std::thread::sleep;
use std::time::{Duration, Instant};

use hsm_live::Server;

use crate::client::{PATIENCE, connect, get, send};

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
