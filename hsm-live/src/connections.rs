//! Accepts connections, and limits their number, their time and the size of their requests.

use std::collections::VecDeque;
use std::convert::Infallible;
use std::future::ready;
use std::sync::Arc;
use std::time::Duration;

use hyper::server::conn::http1;
use hyper::service::service_fn;
use hyper_util::rt::TokioIo;
use tokio::net::{TcpListener, TcpStream};
use tokio::task::{self, JoinHandle};
use tokio::time;

use crate::routes::Routes;

const MOST_CONNECTIONS: usize = 32;
/// Browsers send this port the cookies of every other server on `localhost`, so leave them room.
const MOST_REQUEST_BYTES: usize = 32 * 1024;
/// For a connection's one request and its answer together.
const DEADLINE: Duration = Duration::from_secs(5);
const PAUSE_AFTER_FAULT: Duration = Duration::from_millis(100);

pub(crate) async fn accept(listener: TcpListener, routes: Arc<Routes>) {
    let mut open = VecDeque::<JoinHandle<()>>::new();
    loop {
        let Ok((stream, _)) = listener.accept().await else {
            // The process may be out of files, and trying again at once would spin.
            time::sleep(PAUSE_AFTER_FAULT).await;
            continue;
        };
        open.retain(|connection| !connection.is_finished());
        // The oldest makes room. Turning the newest away would let silent clients lock others out.
        if open.len() == MOST_CONNECTIONS {
            if let Some(oldest) = open.pop_front() {
                oldest.abort();
                let _ = oldest.await;
            }
        }
        open.push_back(task::spawn(serve(stream, routes.clone())));
        // In a burst, those that have sent their requests get answers before any must make room.
        task::yield_now().await;
    }
}

async fn serve(stream: TcpStream, routes: Arc<Routes>) {
    let service = service_fn(|request| ready(Ok::<_, Infallible>(routes.answer(&request))));
    let connection = http1::Builder::new()
        .keep_alive(false)
        .half_close(true)
        .max_header_size(MOST_REQUEST_BYTES)
        .serve_connection(TokioIo::new(stream), service);
    // A client's fault ends its connection, and is no concern of the game's.
    let _ = time::timeout(DEADLINE, connection).await;
}
