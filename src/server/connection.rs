//! One connection, from its first byte to its end. Nothing is read from it until it has a lease.

use std::convert::Infallible;
use std::future::poll_fn;
use std::net::SocketAddr;
use std::pin::{Pin, pin};
use std::sync::Mutex;
use std::task::{Context, Poll, ready};
use std::time::Duration;

use axum::Router;
use axum::extract::ConnectInfo;
use axum::http::{HeaderValue, Request, Response, header};
use futures_util::FutureExt;
use hyper::body::Incoming;
use hyper::server::conn::{http1, http2};
use hyper::service::service_fn;
use hyper_util::rt::{TokioExecutor, TokioIo};
use socket2::SockRef;
use tokio::io::{AsyncRead, ReadBuf};
use tokio::net::TcpStream;
use tokio::time::{sleep, timeout};
use tower::Service;
use tower_http::normalize_path::NormalizePath;

use super::activity::{InFlight, Order, Phase, WaitsFor};
use super::bodies::{Sending, Upload};
use super::roster::{Place, SHORT_STALL};
use crate::budget::{KIB, Lease};

/// hyper's buffers and one request. The longest head is what hyper may buffer.
const HTTP1_BYTES: usize = 56 * KIB;
const HTTP1_BUFFER: usize = 32 * KIB;

/// hyper's buffers, and each stream's window, head and short answer.
const HTTP2_BYTES: usize = 128 * KIB + STREAMS * (STREAM_WINDOW + USUAL_HEAD);
const USUAL_HEAD: usize = 4 * KIB;
const STREAMS: usize = 32;
const STREAM_WINDOW: usize = 8 * KIB;

/// The streams' windows never fill this, so an upload that waits holds up no other. h2 also scales
/// to it how many small frames may lie unread, and some clients send one for each move.
const CONNECTION_WINDOW: usize = 1024 * KIB;

/// A client that has been silent this long after our last answer has sent all it will.
const LINGER: Duration = Duration::from_secs(2);

pub(super) struct Connection {
    pub routes: Router,
    pub peer: SocketAddr,
    pub place: Place,
}

/// What a connection's first bytes show.
#[derive(Clone, Copy, PartialEq)]
enum Opening {
    Http1,
    Http2,
    /// One whole HTTP/1 request whose answer is short and never waits.
    Probe,
}

impl Connection {
    pub async fn serve(mut self, mut stream: TcpStream) {
        let activity = self.place.activity.clone();
        let admitted = tokio::select! {
            admitted = self.admit(&stream) => admitted,
            () = activity.ordered(Order::Leave) => None,
        };
        let Some((opening, lease)) = admitted else {
            return;
        };
        let lease = Mutex::new(lease);
        // The box keeps hyper's state out of the task of a silent connection.
        let has_ended = Box::pin(self.speak(&mut stream, opening, &lease)).await;
        drop(lease);
        if has_ended {
            activity.enter(Phase::Silent);
            tokio::select! {
                () = linger(&mut stream) => {}
                () = activity.ordered(Order::Leave) => {}
            }
        }
    }

    /// Waits for the first bytes, and then for a lease.
    async fn admit(&mut self, stream: &TcpStream) -> Option<(Opening, Lease)> {
        let (app, activity) = (&self.place.roster.app, &self.place.activity);
        let opening = peek(stream).await?;
        activity.enter(Phase::Queued);
        let (phase, lease) = match opening {
            Opening::Http2 => (Phase::Http2, app.budget.http2.lease(HTTP2_BYTES).await.ok()),
            Opening::Http1 => (Phase::Http1, app.budget.http1.lease(HTTP1_BYTES).await.ok()),
            Opening::Probe => (Phase::Http1, app.budget.http1.try_lease(HTTP1_BYTES)),
        };
        if let Some(lease) = lease {
            activity.enter(phase);
            return Some((opening, lease));
        }
        // It gets one answer past the queue: its probe's, or a 503.
        if opening != Opening::Probe {
            app.metrics.count_dropped_connection("refused");
            self.routes = self.place.roster.refusals.clone();
        }
        let lease = app.budget.probes.lease(HTTP1_BYTES).await.ok()?;
        activity.enter(Phase::Probe);
        activity.order(Order::Finish);
        Some((opening, lease))
    }

    /// Tells whether the connection came to its end, and was not told to leave.
    async fn speak(&self, stream: &mut TcpStream, opening: Opening, lease: &Mutex<Lease>) -> bool {
        let _ = stream.set_nodelay(true);
        // Left alone, the kernel queues megabytes for a client that does not read, and a slow one
        // must drain much of that before we see it move.
        #[cfg(target_os = "linux")]
        let _ = SockRef::from(&*stream).set_tcp_notsent_lowat(16 * KIB as u32);

        let service = service_fn(|request| {
            let is_covered = opening != Opening::Http2 || self.cover_head(&request, lease);
            self.answer(
                request,
                if is_covered {
                    &self.routes
                } else {
                    &self.place.roster.refusals
                },
                opening,
            )
        });
        let io = TokioIo::new(&mut *stream);
        let has_ended = if opening == Opening::Http2 {
            let mut http2 = http2::Builder::new(TokioExecutor::new());
            http2
                .max_concurrent_streams(STREAMS as u32)
                .initial_stream_window_size(STREAM_WINDOW as u32)
                .initial_connection_window_size(CONNECTION_WINDOW as u32)
                .max_send_buf_size(16 * KIB)
                // Each entry of that table would keep alive the buffer that it was read into.
                .header_table_size(0);
            self.drive(http2.serve_connection(io, service), |it| {
                it.graceful_shutdown()
            })
            .await
        } else {
            let mut http1 = http1::Builder::new();
            // Without `half_close`, a client that shuts its sending side gets a cut body.
            http1.half_close(true).max_buf_size(HTTP1_BUFFER);
            self.drive(http1.serve_connection(io, service), |it| {
                it.graceful_shutdown()
            })
            .await
        };
        if !has_ended && self.place.activity.state().was_cut {
            // A reset makes the kernel let go of its queue too.
            let _ = SockRef::from(&*stream).set_linger(Some(Duration::ZERO));
        }
        has_ended
    }

    /// Grows an HTTP/2 connection's lease until each stream could have so long a head, if it can.
    fn cover_head(&self, request: &Request<Incoming>, lease: &Mutex<Lease>) -> bool {
        let headers = request
            .headers()
            .iter()
            .map(|(_, value)| value.len() + 128)
            .sum::<usize>();
        // `Link` repeats the query, escaped.
        let head = headers + 4 * request.uri().query().map_or(0, str::len);
        let Ok(mut lease) = lease.lock() else {
            return false;
        };
        let needed = HTTP2_BYTES + STREAMS * head.saturating_sub(USUAL_HEAD);
        let lacking = needed.saturating_sub(lease.num_permits() * KIB);
        let pool = &self.place.roster.app.budget.http2;
        // A connection that is being refused has its lease from another pool.
        let may_grow = || self.place.activity.state().phase == Phase::Http2;
        lacking == 0
            || may_grow()
                && pool
                    .try_lease(lacking)
                    .map(|more| lease.merge(more))
                    .is_some()
    }

    async fn drive<C: Future>(&self, connection: C, finish: fn(Pin<&mut C>)) -> bool {
        let mut connection = pin!(connection);
        for order in [Order::Finish, Order::Leave] {
            tokio::select! {
                biased;
                _ = &mut connection => return true,
                () = self.place.activity.ordered(order) => finish(connection.as_mut()),
            }
        }
        false
    }

    fn answer(
        &self,
        request: Request<Incoming>,
        routes: &Router,
        opening: Opening,
    ) -> impl Future<Output = Result<Response<Sending<axum::body::Body>>, Infallible>> + use<> {
        let in_flight = InFlight::begin(&self.place.activity);
        let mut request = request.map(|body| Upload::new(body, in_flight.clone()));
        request.extensions_mut().insert(ConnectInfo(self.peer));
        let is_wanted = self.place.roster.app.budget.http1.waiting() > 0;
        // A router is always ready. Some proxies double the slash at a path's start.
        let response = NormalizePath::trim_trailing_slash(routes.clone()).call(request);
        response.map(move |Ok(mut response)| {
            in_flight.moved(WaitsFor::Reader);
            let state = in_flight.activity.state();
            let has_had_its_turn = is_wanted && state.phase_began.elapsed() >= SHORT_STALL;
            let is_last = state.has_unread_upload || state.order > Order::Serve || has_had_its_turn;
            drop(state);
            if is_last && opening != Opening::Http2 {
                response
                    .headers_mut()
                    .insert(header::CONNECTION, HeaderValue::from_static("close"));
            }
            Ok(response.map(|inner| Sending {
                inner,
                request: in_flight,
            }))
        })
    }
}

/// `None` if the client leaves without a word.
async fn peek(stream: &TcpStream) -> Option<Opening> {
    let look = |cx: &mut Context<'_>| {
        let mut buffer = [0; KIB];
        let len = ready!(stream.poll_peek(cx, &mut ReadBuf::new(&mut buffer))).unwrap_or(0);
        let text = str::from_utf8(&buffer[..len]).unwrap_or_default();
        let target = text
            .strip_prefix("GET ")
            .and_then(|rest| rest.split(' ').next())
            .unwrap_or_default();
        // A count with a query may need a search.
        let is_instant = target.starts_with("/healthz")
            || target.starts_with("/metrics")
            || target.starts_with("/count/") && !target.contains('?');
        Poll::Ready(match &buffer[..len] {
            [] => Some(None),
            b"P" | b"PR" => None,
            [b'P', b'R', b'I', ..] => Some(Some(Opening::Http2)),
            _ if is_instant && text.ends_with("\r\n\r\n") => Some(Some(Opening::Probe)),
            _ => Some(Some(Opening::Http1)),
        })
    };
    loop {
        match poll_fn(look).await {
            Some(opening) => return opening,
            // Too few bytes have come to tell, and a peek cannot wait for more.
            None => Box::pin(sleep(Duration::from_millis(50))).await,
        }
    }
}

/// Closing on unread bytes resets the connection, and a client that reads only after it has sent
/// all would never see why it was refused. So what it still sends is discarded.
async fn linger(stream: &mut TcpStream) {
    let _ = SockRef::from(&*stream).shutdown(std::net::Shutdown::Write);
    let mut discard = |cx: &mut Context<'_>| {
        let mut buffer = [0; 8 * KIB];
        let mut buffer = ReadBuf::new(&mut buffer);
        let read = ready!(Pin::new(&mut *stream).poll_read(cx, &mut buffer));
        Poll::Ready(read.is_ok() && !buffer.filled().is_empty())
    };
    while timeout(LINGER, poll_fn(&mut discard)).await == Ok(true) {}
}
