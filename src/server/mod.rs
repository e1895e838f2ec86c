//! Serves given routes on a given listener, within the memory budget and the other limits.
//!
//! Each connection is one task. `connection` takes it from its first byte to its end, and `http1`
//! or `http2` speaks to it over its `socket`. Its `watchdog` knows whether it has stalled, and the
//! `roster` of all watchdogs picks who makes room for others.

mod connection;
mod http1;
mod http2;
mod request;
mod roster;
mod send_queue;
mod sending;
mod socket;
mod watchdog;

use std::io::{self, ErrorKind};
use std::net::SocketAddr;
use std::pin::pin;
use std::sync::Arc;
use std::time::Duration;

use axum::extract::Request;
use futures_util::stream::{FuturesUnordered, StreamExt};
use tokio::net::TcpListener;
use tokio::task::JoinSet;
use tokio::time::{sleep, timeout};

use crate::budget::Budget;
use crate::limits::Limits;
use crate::metrics::Metrics;
use connection::Connection;
pub(crate) use request::{Answering, Arrival, Stalled};
use roster::Roster;

/// How many replaced connections may still be closing while new ones are accepted.
const MOST_LEAVING: usize = 32;

/// How many tasks that wait for a worker make a crowd.
const CROWD: usize = 16;

pub(crate) struct Routes {
    pub answer: Box<dyn Fn(Request, Arrival) -> Answering + Send + Sync>,
    /// Whether a GET of this target has a short answer that never waits. Such a request is served
    /// even when no memory can be leased.
    pub is_instant: fn(&str) -> bool,
}

pub(crate) struct Server {
    pub routes: Routes,
    pub budget: Arc<Budget>,
    pub metrics: Arc<Metrics>,
    pub limits: Limits,
    /// The cap on connections, or fewer if the budget has no place for that many.
    pub most_connections: usize,
}

impl Server {
    pub async fn serve(
        self,
        listener: std::net::TcpListener,
        shutdown: impl Future<Output = ()>,
    ) -> io::Result<()> {
        listener.set_nonblocking(true)?;
        let listener = TcpListener::from_std(listener)?;
        let (server, roster) = (Arc::new(self), Arc::new(Roster::default()));
        let mut freeing_memory = pin!(roster.free_memory(&server.budget));
        let mut tasks = JoinSet::new();
        tokio::select! {
            () = shutdown => {}
            () = server.accept(listener, &roster, &mut tasks) => {}
            () = &mut freeing_memory => {}
        }

        tracing::info!(connections = server.metrics.connections_active.get(), "draining");
        roster.drain();
        let all_ended = async { while tasks.join_next().await.is_some() {} };
        tokio::select! {
            _ = timeout(server.limits.shutdown_timeout, all_ended) => {}
            () = freeing_memory => {}
        }
        tasks.shutdown().await;
        Ok(())
    }

    /// Never completes.
    async fn accept(
        self: &Arc<Self>,
        listener: TcpListener,
        roster: &Arc<Roster>,
        tasks: &mut JoinSet<()>,
    ) {
        // Behind a crowd, a new task waits long for its first turn. So new connections are then
        // greeted here, and a health check is answered without one.
        let mut greetings = FuturesUnordered::new();
        let workers = tokio::runtime::Handle::current().metrics();
        loop {
            let open = tasks.len() + greetings.len();
            let accepted = tokio::select! {
                biased;
                Some(_) = tasks.join_next() => continue,
                Some(greeted) = greetings.next() => {
                    if let Some(connection) = greeted {
                        tasks.spawn(Connection::serve(connection));
                    }
                    continue;
                }
                accepted = listener.accept(), if open < self.most_connections.saturating_add(MOST_LEAVING) => accepted,
            };
            match accepted {
                Ok((stream, peer)) => match roster.admit(self) {
                    Some(place) => {
                        let peer = SocketAddr::new(peer.ip().to_canonical(), peer.port());
                        let connection = Connection::new(stream, peer, place);
                        if self.budget.is_short() || workers.global_queue_depth() > CROWD {
                            greetings.push(connection.greet());
                        } else {
                            tasks.spawn(connection.serve());
                        }
                    }
                    None => self.metrics.count_dropped_connection("full"),
                },
                Err(error) if error.kind() == ErrorKind::ConnectionAborted => {}
                // The likely cause is the limit on open files, which is a cap like ours.
                Err(error) => {
                    if roster.replace_stalest() {
                        sleep(Duration::from_millis(1)).await;
                    } else {
                        tracing::warn!(%error, "connection not accepted");
                        sleep(Duration::from_millis(100)).await;
                    }
                }
            }
        }
    }
}
