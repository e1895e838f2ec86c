//! Serves the routes on a listener.
//!
//! | file | job |
//! |---|---|
//! | this one | accepts connections, and drains them at the end |
//! | `roster` | knows all connections, and picks who leaves at the timeout or at the cap |
//! | `connection` | lets hyper speak on one connection, and closes it |
//! | `dispatch` | takes each request of a connection to the routes, or refuses it |
//! | `executor` | runs the requests of an HTTP/2 connection |
//! | `activity` | what a connection is waiting for, which `bodies` keep up to date |
//! | `socket` | the TCP stream, and what the kernel queues for it |

mod activity;
mod bodies;
mod connection;
mod dispatch;
mod executor;
mod roster;
mod socket;

use std::io::{self, ErrorKind};
use std::net::SocketAddr;
use std::sync::Arc;
use std::time::Duration;

use tokio::net::{TcpListener, TcpStream};
use tokio::task::JoinSet;
use tokio::time::{sleep, timeout};

use crate::api::App;
use crate::limits::Limits;
use dispatch::Dispatcher;
use roster::Roster;

/// How many replaced connections may still be closing while new ones are accepted.
const MOST_CLOSING: usize = 8;

/// The pause after a failure to accept, such as for want of file descriptors.
const ACCEPT_RETRY: Duration = Duration::from_millis(100);

/// Serves the HTTP API on `listener` until `shutdown` completes, then drains.
///
/// It needs a Tokio runtime with I/O and time enabled, and logs through `tracing`.
///
/// # Errors
/// If a limit is outside the range that its field states, or the listener cannot be used.
pub async fn serve(
    listener: std::net::TcpListener,
    limits: Limits,
    shutdown: impl Future<Output = ()>,
) -> io::Result<()> {
    let app = App::new(limits).map_err(|rule| io::Error::new(ErrorKind::InvalidInput, rule))?;
    listener.set_nonblocking(true)?;
    let listener = TcpListener::from_std(listener)?;

    let roster = Arc::new(Roster::new(app.clone()));
    let mut connections = JoinSet::new();
    let serving = async {
        tokio::select! {
            () = shutdown => {}
            () = accept_forever(listener, &app, &roster, &mut connections) => {}
        }
        drain(&app, &roster, &mut connections).await;
    };
    tokio::select! {
        () = serving => {}
        () = roster.watch_forever() => {}
    }
    Ok(())
}

/// While one new connection waits for room, those behind it wait in the listener's backlog.
async fn accept_forever(
    listener: TcpListener,
    app: &Arc<App>,
    roster: &Arc<Roster>,
    connections: &mut JoinSet<()>,
) {
    let dispatcher = Arc::new(Dispatcher::new(app, roster.clone()));
    let http = Arc::new(connection::http_settings(&app.caps));
    loop {
        let (stream, peer) = accept(&listener, roster).await;
        let seat = roster.admit().await;
        let serving = connection::serve(stream, peer, seat, http.clone(), dispatcher.clone());
        connections.spawn(serving);

        while connections.try_join_next().is_some() {}
        if connections.len() > app.caps.connections + MOST_CLOSING {
            connections.join_next().await;
        }
    }
}

async fn accept(listener: &TcpListener, roster: &Roster) -> (TcpStream, SocketAddr) {
    loop {
        match listener.accept().await {
            // An IPv4 client of an IPv6 listener is logged by its IPv4 address.
            Ok((stream, peer)) => return (stream, (peer.ip().to_canonical(), peer.port()).into()),
            Err(error) if error.kind() == ErrorKind::ConnectionAborted => {}
            Err(error) => {
                tracing::warn!(%error, "connection not accepted");
                roster.replace_one();
                sleep(ACCEPT_RETRY).await;
            }
        }
    }
}

/// Lets the requests in flight finish until the shutdown timeout, and cuts the rest.
async fn drain(app: &App, roster: &Roster, connections: &mut JoinSet<()>) {
    let open = app.metrics.connections_active.get();
    tracing::info!(connections = open, "draining");
    roster.drain();

    let all_closed = async { while connections.join_next().await.is_some() {} };
    let _ = timeout(app.limits.shutdown_timeout, all_closed).await;

    let transfers_cut = roster.requests_in_flight();
    connections.shutdown().await;
    if transfers_cut == 0 {
        tracing::info!(transfers_cut, "stopped");
    } else {
        tracing::warn!(transfers_cut, "stopped");
    }
}
