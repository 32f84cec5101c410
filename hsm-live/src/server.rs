//! Starts and stops the server's thread.

use std::fmt::{self, Debug};
use std::io;
use std::net::{Ipv4Addr, SocketAddr, TcpListener};
use std::sync::Arc;
use std::thread::{self, JoinHandle};
use std::time::Duration;

use hsm_core::{StateId, Time};
use tokio::sync::oneshot;

use crate::roster::{Desk, Roster};
use crate::routes::Routes;
use crate::{Watch, connections};

/// How often dropped machines are cleared away when no page asks for the list.
const TIDYING: Duration = Duration::from_millis(250);
/// How long a page has to fetch the steps that led to a panic. One in a hidden tab asks once a second.
const LAST_CALL: Duration = Duration::from_secs(2);

/// Serves the replay page on 127.0.0.1 from a thread of its own, until it is dropped.
#[must_use = "the server stops when it is dropped"]
pub struct Server {
    address: SocketAddr,
    desk: Desk,
    /// The thread ends when it is told whether the game is panicking.
    thread: Option<(oneshot::Sender<bool>, JoinHandle<()>)>,
}

impl Server {
    /// Listens on that port, or on any free one if it is 0.
    ///
    /// # Errors
    ///
    /// If the port is in use or not allowed, or no thread can be started. The message names the port.
    pub fn start(port: u16) -> io::Result<Self> {
        Self::listen(port).map_err(|error| {
            let message = format!("the live view cannot listen on 127.0.0.1:{port}: {error}");
            io::Error::new(error.kind(), message)
        })
    }

    /// Where it listens. The page is at `http://` and this.
    pub fn address(&self) -> SocketAddr {
        self.address
    }

    /// Lists a machine under that name, and returns what its `trace` block must feed.
    ///
    /// Names need not differ, but the page finds a machine by its name after a restart. This does
    /// not compile if `N` steps take over 256 KiB.
    #[must_use = "the machine leaves the list when this is dropped"]
    pub fn watch<S, const N: usize, E, T>(&self, name: impl Into<String>) -> Watch<S, N, E, T>
    where
        S: StateId + Send + Sync,
        E: Clone + Debug + Send + Sync + 'static,
        T: Time + Send + Sync,
    {
        Watch::new(&self.desk, name.into())
    }

    fn listen(port: u16) -> io::Result<Self> {
        let listener = TcpListener::bind((Ipv4Addr::LOCALHOST, port))?;
        listener.set_nonblocking(true)?;
        let address = listener.local_addr()?;
        let runtime = tokio::runtime::Builder::new_current_thread().enable_all().build()?;
        let listener = {
            let _inside = runtime.enter();
            tokio::net::TcpListener::from_std(listener)?
        };
        let (roster, desk) = Roster::new();
        let routes = Arc::new(Routes::new(address.port(), roster));
        runtime.spawn(connections::accept(listener, routes.clone()));
        runtime.spawn(tidy(routes.clone()));
        let (stop, stopped) = oneshot::channel();
        let thread = thread::Builder::new().name("hsm-live".into()).spawn(move || {
            runtime.block_on(async {
                if stopped.await == Ok(true) && routes.has_viewer() {
                    tokio::time::sleep(LAST_CALL).await;
                }
            });
        })?;
        Ok(Self { address, desk, thread: Some((stop, thread)) })
    }
}

async fn tidy(routes: Arc<Routes>) {
    loop {
        tokio::time::sleep(TIDYING).await;
        routes.refresh();
    }
}

/// Returns once the port is free. In a panic it first serves for two more seconds, if a page is following.
impl Drop for Server {
    fn drop(&mut self) {
        if let Some((stop, thread)) = self.thread.take() {
            let _ = stop.send(thread::panicking());
            let _ = thread.join();
        }
    }
}

impl Debug for Server {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Server").field("address", &self.address).finish_non_exhaustive()
    }
}
