//! Sends requests as plain text, so that a test can send a wrong one.

use std::io::{Read, Write};
use std::net::TcpStream;
use std::time::Duration;

use hsm_live::Server;
use serde_json::Value;

/// Long enough for a busy computer. It only keeps a failing test from hanging.
pub const PATIENCE: Duration = Duration::from_secs(60);

pub struct Answer {
    pub status: u16,
    pub head: String,
    pub body: String,
}

pub fn connect(server: &Server) -> TcpStream {
    let stream = TcpStream::connect(server.address()).unwrap();
    stream.set_read_timeout(Some(PATIENCE)).unwrap();
    stream
}

/// `HERE` stands for the server's address, and `PORT` for its port.
pub fn send(server: &Server, lines: &[&str]) -> Answer {
    let address = server.address();
    let request = lines.join("\r\n") + "\r\n\r\n";
    let request =
        request.replace("HERE", &address.to_string()).replace("PORT", &address.port().to_string());
    let (mut stream, mut bytes) = (connect(server), Vec::new());
    // A server that refuses a request may reset the connection before it has read it all.
    let _ = stream.write_all(request.as_bytes());
    let _ = stream.read_to_end(&mut bytes);
    let text = String::from_utf8(bytes).unwrap();
    let (head, body) = text.split_once("\r\n\r\n").expect("an answer");
    Answer { status: head[9..12].parse().unwrap(), head: head.into(), body: body.into() }
}

pub fn get(server: &Server, path: &str) -> Answer {
    send(server, &[&format!("GET {path} HTTP/1.1"), "Host: HERE"])
}

pub fn json(server: &Server, path: &str) -> Value {
    serde_json::from_str(&get(server, path).body).unwrap()
}

pub fn first_machine(server: &Server) -> String {
    format!("/machines/{}", json(server, "/machines")[0]["key"].as_str().unwrap())
}
