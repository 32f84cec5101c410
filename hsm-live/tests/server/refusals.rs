use hsm_live::Server;

use crate::client::{get, send};

#[test]
fn only_its_own_host_and_origin_are_served() {
    let server = Server::start(0).unwrap();
    let cases: &[(&[&str], u16)] = &[
        (&["Host: HERE"], 200),
        (&["Host: LocalHost:PORT", "Origin: http://localhost:PORT"], 200),
        (&["Host: HERE", "Origin: http://HERE"], 200),
        (&[], 403),
        (&["Host: game.example:PORT"], 403),
        (&["Host: localhost.example:PORT"], 403),
        (&["Host: localhost"], 403),
        (&["Host: localhost:1"], 403),
        (&["Host: é"], 403),
        (&["Host: HERE", "Host: game.example"], 403),
        (&["Host: HERE", "Origin: http://game.example"], 403),
        (&["Host: HERE", "Origin: http://127.0.0.1:1"], 403),
        (&["Host: HERE", "Origin: http://HERE.example"], 403),
        (&["Host: HERE", "Origin: null"], 403),
        (&["Host: HERE", "Origin: http://HERE", "Origin: null"], 403),
    ];
    for path in ["/", "/machines"] {
        for &(headers, status) in cases {
            let answer = send(&server, &[&[&*format!("GET {path} HTTP/1.1")], headers].concat());
            assert_eq!(answer.status, status, "{headers:?}");
        }
    }
    assert_eq!(get(&server, "http://game.example/").status, 403);
}

#[test]
fn it_is_read_only() {
    let server = Server::start(0).unwrap();
    for method in ["POST", "PUT", "DELETE", "PATCH", "OPTIONS"] {
        let answer = send(&server, &[&format!("{method} /machines HTTP/1.1"), "Host: HERE"]);
        assert_eq!(answer.status, 405, "{method}");
    }
}

#[test]
fn wrong_requests_leave_it_serving() {
    let server = Server::start(0).unwrap();
    assert_eq!(send(&server, &["what is this"]).status, 400);
    for path in ["/x", "/machines/", "/machines/0/1", "/../Cargo.toml"] {
        assert_eq!(get(&server, path).status, 404, "{path}");
    }
    assert_eq!(get(&server, "/").status, 200);
}
