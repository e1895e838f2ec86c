//! Serves given routes on a given listener: timeouts, caps and the drain.

mod socket;
mod watchdog;
mod watched;

use std::future::{Ready, ready};
use std::sync::Arc;
use std::time::Duration;
use std::{io, net::TcpListener, pin::pin};

use axum::{Router, ServiceExt, extract::Request};
use axum_server::{Handle, accept::Accept};
use tokio::{net::TcpStream, sync::Semaphore};
use tower_http::normalize_path::NormalizePath;

use crate::limits::Limits;
use socket::Socket;
use watchdog::Watchdog;
use watched::WatchedService;

/// A router, with the one layer that has to run before routing.
pub(crate) type Routes = NormalizePath<Router>;

/// What one connection buffers each way, and so also the longest request head.
const BUFFER_BYTES: usize = 32 * 1024;

/// Each stream holds a chunk of its own, so this bounds one connection's memory.
const HTTP2_STREAMS: u32 = 32;

pub(crate) async fn serve(
    listener: TcpListener,
    routes: Routes,
    limits: &Limits,
    shutdown: impl Future<Output = ()>,
) -> io::Result<()> {
    let connections = (limits.max_connections as usize).min(Semaphore::MAX_PERMITS);
    let gate = Gate {
        connections: Arc::new(Semaphore::new(connections)),
        idle_timeout: limits.idle_timeout,
    };
    let handle = Handle::new();
    let mut server = axum_server::from_tcp(listener)?
        .acceptor(gate)
        .handle(handle.clone())
        .accept_error_handler(|_, error| tracing::warn!(%error, "connection not accepted"));
    // Without `half_close`, a client that shuts its sending side after the request gets a cut body.
    server.http_builder().http1().half_close(true).max_buf_size(BUFFER_BYTES);
    server
        .http_builder()
        .http2()
        .max_concurrent_streams(HTTP2_STREAMS)
        .max_send_buf_size(BUFFER_BYTES);

    let mut serving = pin!(server.serve(ServiceExt::<Request>::into_make_service(routes)));
    tokio::select! {
        result = &mut serving => return result,
        () = shutdown => {}
    }
    tracing::info!(connections = handle.connection_count(), "draining");
    handle.graceful_shutdown(Some(limits.shutdown_timeout));
    serving.await
}

/// Admits connections up to the cap, and puts each under a watchdog.
#[derive(Clone)]
struct Gate {
    connections: Arc<Semaphore>,
    idle_timeout: Duration,
}

impl Accept<TcpStream, Routes> for Gate {
    type Stream = Socket;
    type Service = WatchedService;
    type Future = Ready<io::Result<(Socket, WatchedService)>>;

    fn accept(&self, stream: TcpStream, routes: Routes) -> Self::Future {
        let Ok(permit) = self.connections.clone().try_acquire_owned() else {
            return ready(Err(io::Error::other("the limit of open connections is reached")));
        };
        let watchdog = Watchdog::new(self.idle_timeout);
        let socket = Socket::new(stream, watchdog.clone(), permit);
        ready(socket.map(|socket| (socket, WatchedService { routes, watchdog })))
    }
}
