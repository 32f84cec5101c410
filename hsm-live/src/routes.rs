//! What each path answers.
//!
//! | path | answer |
//! | --- | --- |
//! | `/` | the page |
//! | `/machines` | `[{"key": .., "name": ..}]`, where a key is `RUN/ID` |
//! | `/machines/KEY` | a recording, or 304 if it has no step since the `ETag` in `If-None-Match` |

use std::hash::{BuildHasher, RandomState};
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::time::Instant;

use hyper::body::Incoming;
use hyper::header::{self, HeaderName, HeaderValue};
use hyper::{Request, Response, StatusCode};

use crate::roster::Roster;
use crate::{admission, page};

const JSON: &str = "application/json";
const TEXT: &str = "text/plain; charset=utf-8";
const UNPRINTABLE: &str = "An event of this machine panics when it is printed.";
const POLICY: &str = "default-src 'none'; script-src 'unsafe-inline'; style-src 'unsafe-inline'; \
    img-src data:; connect-src 'self'; frame-ancestors 'none'";

pub(crate) struct Routes {
    port: u16,
    /// Differs at each start, so that a key from before a restart names no machine.
    run: String,
    /// Only the server's thread takes this lock.
    roster: Mutex<Roster>,
}

impl Routes {
    pub(crate) fn new(port: u16, roster: Roster) -> Self {
        let run = format!("{:x}", RandomState::new().hash_one(port));
        Self { port, run, roster: Mutex::new(roster) }
    }

    pub(crate) fn refresh(&self) {
        self.roster().refresh(Instant::now());
    }

    pub(crate) fn has_viewer(&self) -> bool {
        self.roster().has_viewer()
    }

    pub(crate) fn answer(&self, request: &Request<Incoming>) -> Response<String> {
        if let Some((status, reason)) = admission::refusal(request, self.port) {
            return response(status, TEXT, reason.into());
        }
        match request.uri().path() {
            "/" => response(StatusCode::OK, "text/html; charset=utf-8", page::html()),
            "/machines" => response(StatusCode::OK, JSON, self.list()),
            _ => self
                .recording(request)
                .unwrap_or_else(|| response(StatusCode::NOT_FOUND, TEXT, "Not found.".into())),
        }
    }

    fn list(&self) -> String {
        self.refresh();
        let roster = self.roster();
        let machines = roster.machines().map(|(id, machine)| {
            serde_json::json!({ "key": format!("{}/{id}", self.run), "name": machine.name })
        });
        serde_json::Value::from_iter(machines).to_string()
    }

    fn recording(&self, request: &Request<Incoming>) -> Option<Response<String>> {
        let key = request.uri().path().strip_prefix("/machines/")?;
        let id = key.strip_prefix(&self.run)?.strip_prefix('/')?.parse().ok()?;
        let recording = self.roster().view(id, Instant::now())?;
        // Counted first, so that a step that comes meanwhile is fetched twice rather than never.
        let tag = HeaderValue::try_from(format!("\"{}\"", recording.steps())).ok()?;
        let mut answer = if request.headers().get(header::IF_NONE_MATCH) == Some(&tag) {
            response(StatusCode::NOT_MODIFIED, JSON, String::new())
        } else {
            // This runs the `Debug` of the game's events.
            match catch_unwind(AssertUnwindSafe(|| recording.json())) {
                Ok(json) => response(StatusCode::OK, JSON, json),
                Err(_) => response(StatusCode::INTERNAL_SERVER_ERROR, TEXT, UNPRINTABLE.into()),
            }
        };
        answer.headers_mut().insert(header::ETAG, tag);
        Some(answer)
    }

    fn roster(&self) -> MutexGuard<'_, Roster> {
        self.roster.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

fn response(status: StatusCode, kind: &'static str, body: String) -> Response<String> {
    let headers = [
        (header::CONTENT_TYPE, kind),
        (header::ALLOW, "GET, HEAD"),
        (header::CACHE_CONTROL, "no-store"),
        (header::CONTENT_SECURITY_POLICY, POLICY),
        (header::X_CONTENT_TYPE_OPTIONS, "nosniff"),
        (HeaderName::from_static("cross-origin-resource-policy"), "same-origin"),
    ];
    let mut response = Response::new(body);
    *response.status_mut() = status;
    response
        .headers_mut()
        .extend(headers.map(|(name, text)| (name, HeaderValue::from_static(text))));
    response
}
