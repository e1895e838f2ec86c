//! Gives each response its request id and CORS headers, and logs and counts it when its body ends.
//!
//! tower-http's `TraceLayer` has hooks for the body, but none of them runs when a body is dropped
//! unfinished, and they share only a span, so the last one cannot learn the status or the bytes sent.

use std::convert::Infallible;
use std::net::SocketAddr;
use std::pin::Pin;
use std::sync::Arc;
use std::task::{Context, Poll, ready};
use std::time::Instant;

use axum::extract::Request;
use axum::http::{HeaderMap, HeaderName, HeaderValue, Method, Uri, header};
use axum::response::Response;
use axum::{BoxError, body::Body};
use bytes::Bytes;
use futures_util::TryFutureExt;
use http_body::{Body as HttpBody, Frame, SizeHint};
use tower_service::Service;
use uuid::{Uuid, fmt::Hyphenated};

use super::cors;
use crate::metrics::{Metrics, Tally};
use crate::server::Answering;
use crate::shorten::shorten;

const X_REQUEST_ID: HeaderName = HeaderName::from_static("x-request-id");

const TRACEPARENT: HeaderName = HeaderName::from_static("traceparent");

/// nginx's code for a request whose client was gone before it had an answer.
const NO_ANSWER: u16 = 499;

/// The tally of each route, and of the paths that fit none.
pub(super) struct Tallies {
    routes: Vec<Arc<Tally>>,
    unmatched: Arc<Tally>,
}

impl Tallies {
    pub fn new(routes: impl Iterator<Item = &'static str>, metrics: &Metrics) -> Tallies {
        let tally = |route| Arc::new(metrics.tally(route));
        Tallies { routes: routes.map(tally).collect(), unmatched: tally("unmatched") }
    }

    /// No two routes begin alike, and all that follows a route's first segment is parameters.
    fn of(&self, path: &str) -> &Arc<Tally> {
        let slashes = |path: &str| path.bytes().filter(|&byte| byte == b'/').count();
        let fits = |route: &str| match route.bytes().position(|byte| byte == b'{') {
            Some(fixed) => path.starts_with(&route[..fixed]) && slashes(path) == slashes(route),
            None => path == route,
        };
        self.routes.iter().find(|tally| fits(tally.route)).unwrap_or(&self.unmatched)
    }
}

pub(super) struct Observe<'a, S> {
    pub inner: S,
    pub tallies: &'a Tallies,
    pub peer: SocketAddr,
}

impl<S, B> Service<Request> for Observe<'_, S>
where
    S: Service<Request, Response = Response<B>, Error = Infallible, Future: Send + 'static>,
    B: HttpBody<Data = Bytes, Error = BoxError> + Send + Unpin + 'static,
{
    type Response = Response;
    type Error = Infallible;
    type Future = Answering;

    fn poll_ready(&mut self, cx: &mut Context<'_>) -> Poll<Result<(), Infallible>> {
        self.inner.poll_ready(cx)
    }

    fn call(&mut self, request: Request) -> Answering {
        let mut record = Box::new(Record {
            tally: self.tallies.of(request.uri().path()).clone(),
            id: request_id(request.headers()),
            method: request.method().clone(),
            uri: request.uri().clone(),
            peer: self.peer,
            user_agent: request.headers().get(header::USER_AGENT).cloned(),
            traceparent: request.headers().get(TRACEPARENT).cloned(),
            started: Instant::now(),
            status: NO_ANSWER,
            bytes: 0,
            completed: false,
        });
        Box::pin(self.inner.call(request).map_ok(|mut response| {
            cors::allow(&record.method, response.headers_mut());
            response.headers_mut().insert(X_REQUEST_ID, record.id.clone());
            record.status = response.status().as_u16();
            record.completed = record.method == Method::HEAD || response.body().is_end_stream();
            response.map(|body| Body::new(Recorded { body, record }))
        }))
    }
}

fn request_id(headers: &HeaderMap) -> HeaderValue {
    let given =
        headers.get(X_REQUEST_ID).filter(|id| (1..=128).contains(&id.len()) && id.to_str().is_ok());
    given.cloned().unwrap_or_else(|| {
        let mut id = [0; Hyphenated::LENGTH];
        Uuid::new_v4().hyphenated().encode_lower(&mut id);
        HeaderValue::from_maybe_shared(Bytes::from_owner(id))
            .unwrap_or(HeaderValue::from_static("unknown"))
    })
}

/// The trace's id, if the header is valid by W3C Trace Context: `version-trace-parent-flags`.
fn trace_id(traceparent: &HeaderValue) -> Option<&str> {
    let mut fields = traceparent.to_str().ok()?.split('-');
    let is_hex = |field: &&str| field.bytes().all(|byte| matches!(byte, b'0'..=b'9' | b'a'..=b'f'));
    let mut next = |len: usize| fields.next().filter(|field| field.len() == len).filter(is_hex);
    let (version, trace, parent, _flags) = (next(2)?, next(32)?, next(16)?, next(2)?);
    let is_set = |id: &str| id.bytes().any(|byte| byte != b'0');
    // Later versions may add fields.
    let ends_well = version != "00" || fields.next().is_none();
    (version != "ff" && is_set(trace) && is_set(parent) && ends_well).then_some(trace)
}

/// Reports when dropped, which happens once however the request ends.
struct Record {
    tally: Arc<Tally>,
    id: HeaderValue,
    method: Method,
    uri: Uri,
    peer: SocketAddr,
    user_agent: Option<HeaderValue>,
    traceparent: Option<HeaderValue>,
    started: Instant,
    status: u16,
    bytes: u64,
    completed: bool,
}

impl Drop for Record {
    fn drop(&mut self) {
        let duration = self.started.elapsed();
        self.tally.record(self.status, duration);

        // A level must be a constant. Both log formats escape strings, so none can forge a line.
        macro_rules! log {
            ($level:ident) => {
                tracing::$level!(
                    request_id = self.id.to_str().unwrap_or_default(),
                    method = &*shorten(self.method.as_str(), 16),
                    path = &*shorten(self.uri.path(), 256),
                    query = self.uri.query().map(|query| shorten(query, 256)).as_deref(),
                    status = self.status,
                    bytes = self.bytes,
                    duration_ms = duration.as_micros() as f64 / 1000.0,
                    completed = self.completed,
                    peer = self.peer.to_string(),
                    user_agent = (self.user_agent.as_ref())
                        .map(|agent| String::from_utf8_lossy(agent.as_bytes()))
                        .as_deref()
                        .map(|agent| shorten(agent, 128))
                        .as_deref(),
                    trace_id = self.traceparent.as_ref().and_then(trace_id),
                    "request"
                )
            };
        }
        if matches!(self.tally.route, "/healthz" | "/metrics") { log!(debug) } else { log!(info) }
    }
}

struct Recorded<B> {
    body: B,
    record: Box<Record>,
}

impl<B: HttpBody<Data = Bytes> + Unpin> HttpBody for Recorded<B> {
    type Data = Bytes;
    type Error = B::Error;

    fn poll_frame(
        mut self: Pin<&mut Self>,
        cx: &mut Context<'_>,
    ) -> Poll<Option<Result<Frame<Bytes>, B::Error>>> {
        let frame = ready!(Pin::new(&mut self.body).poll_frame(cx));
        if let Some(Ok(frame)) = &frame {
            let len = frame.data_ref().map_or(0, Bytes::len) as u64;
            self.record.bytes += len;
            self.record.tally.bytes_sent.inc_by(len);
        }
        self.record.completed = self.body.is_end_stream();
        Poll::Ready(frame)
    }

    fn is_end_stream(&self) -> bool {
        self.body.is_end_stream()
    }

    fn size_hint(&self) -> SizeHint {
        self.body.size_hint()
    }
}
