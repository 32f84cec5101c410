#![doc = include_str!("../README.md")]
#![warn(missing_docs)]

mod admission;
mod connections;
mod page;
mod roster;
mod routes;
mod server;
mod tape;
mod watch;

pub use server::Server;
pub use watch::Watch;
