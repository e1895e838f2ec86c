//! Gives each request an id, and logs and counts it when its body ends.
//!
//! tower-http's `TraceLayer` has hooks for the body, but none of them runs when a body is dropped
//! unfinished, and they share only a span, so the last one cannot learn the status or the bytes sent.

use std::net::SocketAddr;
use std::pin::Pin;
use std::sync::Arc;
use std::task::{Context, Poll, ready};
use std::time::Instant;

use axum::body::Body;
use axum::extract::{MatchedPath, Request};
use axum::http::{HeaderMap, HeaderName, HeaderValue, Method, Uri, header};
use axum::response::{IntoResponse, Response};
use bytes::Bytes;
use http_body::{Body as HttpBody, Frame, SizeHint};
use tower_service::Service;
use uuid::Uuid;

use crate::metrics::Metrics;
use crate::server::Arrival;
use crate::shorten::shorten;

pub(super) const X_REQUEST_ID: HeaderName = HeaderName::from_static("x-request-id");

const TRACEPARENT: HeaderName = HeaderName::from_static("traceparent");

/// nginx's code for a request whose client was gone before it had an answer.
const NO_ANSWER: u16 = 499;

/// A service by hand: axum's `from_fn` would clone the layers within it once more per request.
#[derive(Clone)]
pub(super) struct Observe<S> {
    pub inner: S,
    pub metrics: Arc<Metrics>,
}

impl<S> Service<Request> for Observe<S>
where
    S: Service<Request, Response: IntoResponse, Future: Send + 'static>,
{
    type Response = Response;
    type Error = S::Error;
    type Future = Pin<Box<dyn Future<Output = Result<Response, S::Error>> + Send>>;

    fn poll_ready(&mut self, cx: &mut Context<'_>) -> Poll<Result<(), S::Error>> {
        self.inner.poll_ready(cx)
    }

    fn call(&mut self, request: Request) -> Self::Future {
        let mut record = Record {
            metrics: self.metrics.clone(),
            id: request_id(request.headers()),
            method: request.method().clone(),
            uri: request.uri().clone(),
            peer: request.extensions().get::<Arrival>().map(|arrival| arrival.peer),
            user_agent: request.headers().get(header::USER_AGENT).cloned(),
            traceparent: request.headers().get(TRACEPARENT).cloned(),
            route: request.extensions().get().cloned(),
            started: Instant::now(),
            status: NO_ANSWER,
            bytes: 0,
            completed: false,
        };
        let response = self.inner.call(request);
        Box::pin(async move {
            let mut response = response.await?.into_response();
            response.headers_mut().insert(X_REQUEST_ID, record.id.clone());
            record.status = response.status().as_u16();
            record.completed = record.method == Method::HEAD || response.body().is_end_stream();
            Ok(response.map(|body| Body::new(Recorded { body, record })))
        })
    }
}

fn request_id(headers: &HeaderMap) -> HeaderValue {
    let given =
        headers.get(X_REQUEST_ID).filter(|id| (1..=128).contains(&id.len()) && id.to_str().is_ok());
    given.cloned().unwrap_or_else(|| {
        let mut buffer = Uuid::encode_buffer();
        let id = Uuid::new_v4().hyphenated().encode_lower(&mut buffer);
        HeaderValue::from_str(id).unwrap_or(HeaderValue::from_static("unknown"))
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
    metrics: Arc<Metrics>,
    id: HeaderValue,
    method: Method,
    uri: Uri,
    peer: Option<SocketAddr>,
    user_agent: Option<HeaderValue>,
    traceparent: Option<HeaderValue>,
    route: Option<MatchedPath>,
    started: Instant,
    status: u16,
    bytes: u64,
    completed: bool,
}

impl Drop for Record {
    fn drop(&mut self) {
        let route = self.route.as_ref().map_or("unmatched", MatchedPath::as_str);
        let duration = self.started.elapsed();
        self.metrics.record_request(route, self.status, duration);

        // A level must be a constant. Both log formats escape strings, so none can forge a line.
        macro_rules! log {
            ($level:ident) => {
                tracing::$level!(
                    request_id = self.id.to_str().unwrap_or_default(),
                    method = shorten(self.method.as_str(), 16),
                    path = shorten(self.uri.path(), 256),
                    query = self.uri.query().map(|query| shorten(query, 256)),
                    status = self.status,
                    bytes = self.bytes,
                    duration_ms = duration.as_micros() as f64 / 1000.0,
                    completed = self.completed,
                    peer = self.peer.map(|peer| peer.to_string()),
                    user_agent = (self.user_agent.as_ref())
                        .map(|agent| shorten(&String::from_utf8_lossy(agent.as_bytes()), 128)),
                    trace_id = self.traceparent.as_ref().and_then(trace_id),
                    "request"
                )
            };
        }
        if matches!(route, "/healthz" | "/metrics") { log!(debug) } else { log!(info) }
    }
}

struct Recorded {
    body: Body,
    record: Record,
}

impl HttpBody for Recorded {
    type Data = Bytes;
    type Error = axum::Error;

    fn poll_frame(
        mut self: Pin<&mut Self>,
        cx: &mut Context<'_>,
    ) -> Poll<Option<Result<Frame<Bytes>, axum::Error>>> {
        let frame = ready!(Pin::new(&mut self.body).poll_frame(cx));
        if let Some(Ok(frame)) = &frame {
            let len = frame.data_ref().map_or(0, Bytes::len) as u64;
            self.record.bytes += len;
            self.record.metrics.bytes_sent.inc_by(len);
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
