use std::io::ErrorKind;
use std::net::Ipv4Addr;

use hsm_live::Server;

use crate::client::get;

#[test]
fn it_serves_the_page_on_the_loopback_address() {
    let server = Server::start(0).unwrap();
    assert_eq!(server.address().ip(), Ipv4Addr::LOCALHOST);
    let page = get(&server, "/");
    assert_eq!(page.status, 200);
    assert!(page.body.contains("class Replay") && page.body.contains("class Live"));
}

#[test]
fn a_port_in_use_is_an_error_that_names_it() {
    let server = Server::start(0).unwrap();
    let error = Server::start(server.address().port()).unwrap_err();
    assert_eq!(error.kind(), ErrorKind::AddrInUse);
    assert!(error.to_string().contains(&server.address().to_string()), "{error}");
}

#[test]
fn dropping_it_frees_the_port() {
    let server = Server::start(0).unwrap();
    let port = server.address().port();
    assert_eq!(get(&server, "/machines").body, "[]");
    drop(server);
    assert_eq!(get(&Server::start(port).unwrap(), "/machines").body, "[]");
}
