//! One connection, from its first byte to its end.

use std::net::SocketAddr;
use std::pin::pin;
use std::sync::Arc;

use futures_util::FutureExt;
use hyper::service::service_fn;
use hyper_util::rt::TokioIo;
use hyper_util::server::conn::auto;
use tokio::io::{AsyncReadExt, AsyncWriteExt};
use tokio::net::TcpStream;
use tokio::time::timeout;

use super::activity::Activity;
use super::dispatch::{Caller, Dispatcher, LINGER};
use super::executor::EagerExecutor;
use super::roster::Seat;
use super::socket::Socket;
use crate::budget::{Caps, HTTP1_BUFFER_BYTES, HTTP2_STREAMS};

pub(super) type HttpSettings = auto::Builder<EagerExecutor>;

pub(super) fn http_settings(caps: &Caps) -> HttpSettings {
    let mut settings = auto::Builder::new(EagerExecutor);
    settings
        .http1()
        .max_buf_size(HTTP1_BUFFER_BYTES)
        // Without this, a client that closes its sending side gets a cut body.
        .half_close(true);
    settings
        .http2()
        .max_concurrent_streams(HTTP2_STREAMS)
        .initial_stream_window_size(caps.upload_window as u32)
        .initial_connection_window_size(caps.connection_window() as u32);
    settings
}

pub(super) async fn serve(
    stream: TcpStream,
    peer: SocketAddr,
    seat: Seat,
    settings: Arc<HttpSettings>,
    dispatcher: Arc<Dispatcher>,
) {
    let activity = &seat.activity;
    let socket = Socket::new(stream);
    let caller = Arc::new(Caller::new(
        dispatcher,
        peer,
        socket.clone(),
        activity.clone(),
    ));
    let service = service_fn(move |request| caller.clone().answer(request));
    let io = TokioIo::new(socket.clone());

    // hyper's buffers are freed at the end of this block, before the lingering.
    {
        let mut http = pin!(settings.serve_connection(io, service));
        let to_its_end = async {
            let ended = activity.finish.run_until_cancelled(http.as_mut()).await;
            if ended.is_none() {
                http.as_mut().graceful_shutdown();
                let _ = http.as_mut().await;
            }
        };

        let is_dismissed = activity
            .leave
            .run_until_cancelled(to_its_end)
            .await
            .is_none();
        if is_dismissed {
            if activity.requests_in_flight() > 0 {
                socket.reset_on_close();
            } else {
                // One poll sends an idle HTTP/2 client its GOAWAY. Its reply is not waited for.
                http.as_mut().graceful_shutdown();
                http.now_or_never();
            }
            return;
        }
    }

    let lingering = linger(socket, activity);
    activity.leave.run_until_cancelled(lingering).await;
}

/// Discards what the client still sends. Closing on unread bytes would reset the connection, and a
/// client that reads only after it has sent all would never see why it was refused.
async fn linger(mut socket: Socket, activity: &Activity) {
    let _ = socket.shutdown().await;

    let mut discarded = vec![0; 4096];
    while let Ok(Ok(1..)) = timeout(LINGER, socket.read(&mut discarded)).await {
        // Such a client is not idle, but it must not hold up a shutdown.
        if !activity.finish.is_cancelled() {
            activity.note_progress();
        }
    }
}
