//! The server, over real sockets. The tests in `tests/browser/live` drive its page.

mod client;
mod limits;
mod machines;
mod refusals;
mod starting;
