//! Serves the routes on a listener: accepts, admits, watches for stalls, and drains.
//!
//! Each `connection` is a task that waits for a lease, and then lets hyper speak. Its `bodies` note
//! their progress in its `activity`, and the `roster` of all activities picks who has to leave.

mod activity;
mod bodies;
mod connection;
mod roster;

use std::io::{self, ErrorKind};
use std::net::SocketAddr;
use std::pin::pin;
use std::sync::Arc;
use std::time::Duration;

use tokio::net::TcpListener;
use tokio::task::JoinSet;
use tokio::time::{sleep, timeout};

use crate::api;
use crate::limits::Limits;
use connection::Connection;
use roster::Roster;

/// How many replaced connections may still be closing while new ones are accepted.
const MOST_LEAVING: usize = 32;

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
    let app =
        api::App::new(limits).map_err(|rule| io::Error::new(ErrorKind::InvalidInput, rule))?;
    if app.budget.connections < app.limits.max_connections as usize {
        tracing::info!(
            "the memory budget has room for {} connections",
            app.budget.connections
        );
    }
    listener.set_nonblocking(true)?;
    let listener = TcpListener::from_std(listener)?;
    let (roster, mut tasks) = (Arc::new(Roster::new(app.clone())), JoinSet::new());
    let mut watching = pin!(roster.watch());
    tokio::select! {
        () = shutdown => {}
        () = accept(listener, &roster, &mut tasks) => {}
        () = &mut watching => {}
    }

    tracing::info!(
        connections = app.metrics.connections_active.get(),
        "draining"
    );
    roster.drain();
    let all_ended = async { while tasks.join_next().await.is_some() {} };
    tokio::select! {
        _ = timeout(app.limits.shutdown_timeout, all_ended) => {}
        () = watching => {}
    }
    tasks.shutdown().await;
    Ok(())
}

/// Never completes.
async fn accept(listener: TcpListener, roster: &Arc<Roster>, tasks: &mut JoinSet<()>) {
    let routes = api::routes(roster.app.clone());
    loop {
        let has_room = tasks.len() < roster.app.budget.connections + MOST_LEAVING;
        let accepted = tokio::select! {
            biased;
            Some(_) = tasks.join_next() => continue,
            accepted = listener.accept(), if has_room => accepted,
        };
        match accepted {
            Ok((stream, peer)) => {
                let peer = SocketAddr::new(peer.ip().to_canonical(), peer.port());
                if let Some(place) = roster.admit() {
                    tasks.spawn(
                        Connection {
                            routes: routes.clone(),
                            peer,
                            place,
                        }
                        .serve(stream),
                    );
                }
            }
            Err(error) if error.kind() == ErrorKind::ConnectionAborted => {}
            // The likely cause is the limit on open files, which is a cap like ours.
            Err(_) if roster.replace_stalest() => sleep(Duration::from_millis(1)).await,
            Err(error) => {
                tracing::warn!(%error, "connection not accepted");
                sleep(Duration::from_millis(100)).await;
            }
        }
    }
}
