//! Which requests are refused.

use hyper::body::Body;
use hyper::header::{HOST, ORIGIN};
use hyper::{Method, Request, StatusCode};

/// The status and the reason, if the request is refused.
///
/// Any web page can make a browser call this port. `Origin` gives such a page away, and `Host` does
/// if it has pointed its own name at 127.0.0.1.
pub(crate) fn refusal(
    request: &Request<impl Body>,
    port: u16,
) -> Option<(StatusCode, &'static str)> {
    let values = |name| {
        request.headers().get_all(name).iter().map(|value| value.to_str().unwrap_or_default())
    };
    let mut hosts = values(HOST).chain(request.uri().authority().map(|target| target.as_str()));
    let is_own_origin =
        |origin: &str| origin.strip_prefix("http://").is_some_and(|host| is_own(host, port));

    if values(HOST).count() != 1 || !hosts.all(|host| is_own(host, port)) {
        Some((StatusCode::FORBIDDEN, "The Host must be 127.0.0.1 or localhost, with this port."))
    } else if !values(ORIGIN).all(is_own_origin) {
        Some((StatusCode::FORBIDDEN, "Other sites may not use the live view."))
    } else if !matches!(*request.method(), Method::GET | Method::HEAD) {
        Some((StatusCode::METHOD_NOT_ALLOWED, "The live view is read-only."))
    } else if !request.body().is_end_stream() {
        Some((StatusCode::PAYLOAD_TOO_LARGE, "A request may have no body."))
    } else {
        None
    }
}

fn is_own(host: &str, port: u16) -> bool {
    let (name, named_port) = host.split_once(':').unwrap_or((host, "80"));
    (name == "127.0.0.1" || name.eq_ignore_ascii_case("localhost"))
        && named_port == port.to_string()
}
