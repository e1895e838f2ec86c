//! Gives each response its request id, and logs and counts it when its body ends.
//!
//! tower-http's `TraceLayer` has hooks for the body, but none of them runs when a body is dropped
//! unfinished, and they share only a span, so the last one cannot learn the status or the bytes
//! sent.

use std::net::SocketAddr;
use std::pin::Pin;
use std::sync::Arc;
use std::task::{Context, Poll, ready};
use std::time::Instant;

use axum::body::Body;
use axum::extract::{ConnectInfo, MatchedPath, Request, State};
use axum::http::{HeaderName, HeaderValue, Method, StatusCode, header};
use axum::middleware::Next;
use axum::response::Response;
use bytes::Bytes;
use http_body::{Body as HttpBody, Frame, SizeHint};
use uuid::Uuid;

use super::app::App;
use super::response::problem::Cause;
use super::routes::spellings;
use crate::shorten::shorten;

const X_REQUEST_ID: HeaderName = HeaderName::from_static("x-request-id");
const TRACEPARENT: HeaderName = HeaderName::from_static("traceparent");

/// nginx's code for a request whose client was gone before it had an answer.
const NO_ANSWER: u16 = 499;

pub(super) async fn observe(State(app): State<Arc<App>>, request: Request, next: Next) -> Response {
    let mut record = Record::of(&request, app);
    let mut response = next.run(request).await;

    if let Ok(id) = HeaderValue::from_str(&record.id) {
        response.headers_mut().insert(X_REQUEST_ID, id);
    }

    let cause = response.extensions_mut().remove::<Cause>();
    let is_abandoned = cause.as_ref().is_some_and(|cause| cause.is_abandoned);
    // A 404's detail only lists the routes, and scanners would fill the log with it.
    if response.status() != StatusCode::NOT_FOUND {
        record.detail = cause.map(|cause| cause.detail);
    }
    if !is_abandoned {
        record.status = response.status().as_u16();
        record.completed = record.method == Method::HEAD || response.body().is_end_stream();
    }
    response.map(|body| Body::new(Recorded { body, record }))
}

/// The caller's id if it has a sane length, or else a new one.
fn request_id(given: Option<&str>) -> String {
    match given {
        Some(id) if (1..=128).contains(&id.len()) => id.to_owned(),
        _ => Uuid::new_v4().to_string(),
    }
}

/// The trace's id, if the header is valid by W3C Trace Context: `version-trace-parent-flags`.
fn trace_id(traceparent: &str) -> Option<&str> {
    let mut fields = traceparent.split('-');
    let version = fields.next().filter(|field| is_hex(field, 2))?;
    let trace = fields.next().filter(|field| is_hex(field, 32))?;
    let parent = fields.next().filter(|field| is_hex(field, 16))?;
    let _flags = fields.next().filter(|field| is_hex(field, 2))?;

    let fits_its_version = match version {
        "00" => fields.next().is_none(),
        "ff" => false,
        // Later versions may add fields.
        _ => true,
    };
    let is_zero = |id: &str| id.bytes().all(|digit| digit == b'0');
    let has_both_ids = !is_zero(trace) && !is_zero(parent);
    (fits_its_version && has_both_ids).then_some(trace)
}

fn is_hex(field: &str, digits: usize) -> bool {
    let is_digit = |byte| matches!(byte, b'0'..=b'9' | b'a'..=b'f');
    field.len() == digits && field.bytes().all(is_digit)
}

/// Reports when dropped, which happens once however the request ends. It holds short copies, since
/// a header would keep alive the whole buffer that it was read into.
struct Record {
    app: Arc<App>,
    route: Option<MatchedPath>,
    id: String,
    method: Method,
    path: String,
    query: Option<String>,
    peer: Option<SocketAddr>,
    user_agent: Option<String>,
    trace_id: Option<String>,
    started: Instant,
    status: u16,
    bytes: u64,
    completed: bool,
    /// Why the request was refused.
    detail: Option<String>,
}

impl Record {
    fn of(request: &Request, app: Arc<App>) -> Record {
        let uri = request.uri();
        let headers = request.headers();
        let text = |name: HeaderName| headers.get(name).and_then(|value| value.to_str().ok());
        let user_agent = headers
            .get(header::USER_AGENT)
            .map(|agent| String::from_utf8_lossy(agent.as_bytes()));

        Record {
            app,
            route: request.extensions().get().cloned(),
            id: request_id(text(X_REQUEST_ID)),
            method: request.method().clone(),
            path: shorten(uri.path(), 256).into(),
            query: uri.query().map(|query| shorten(query, 256).into()),
            peer: request.extensions().get().map(|&ConnectInfo(peer)| peer),
            user_agent: user_agent.map(|agent| shorten(&agent, 128).into()),
            trace_id: text(TRACEPARENT).and_then(trace_id).map(str::to_owned),
            started: Instant::now(),
            status: NO_ANSWER,
            bytes: 0,
            completed: false,
            detail: None,
        }
    }
}

impl Drop for Record {
    fn drop(&mut self) {
        let duration = self.started.elapsed();
        let route = match &self.route {
            Some(matched) => spellings::template_of(matched.as_str()),
            None => "unmatched",
        };
        self.app.metrics.count_request(route, self.status, duration);

        // A level must be a constant. Both log formats escape strings, so none can forge a line.
        macro_rules! log {
            ($level:ident) => {
                tracing::$level!(
                    request_id = self.id,
                    method = &*shorten(self.method.as_str(), 16),
                    path = self.path,
                    query = self.query,
                    status = self.status,
                    bytes = self.bytes,
                    duration_ms = duration.as_micros() as f64 / 1000.0,
                    completed = self.completed,
                    detail = self.detail,
                    peer = self.peer.map(|peer| peer.to_string()),
                    user_agent = self.user_agent,
                    trace_id = self.trace_id,
                    "request"
                )
            };
        }
        let is_probe = route.ends_with("/healthz") || route.ends_with("/metrics");
        if is_probe { log!(debug) } else { log!(info) }
    }
}

/// A response's body, which counts its bytes and keeps its record until it is dropped.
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
            self.record.app.metrics.bytes_sent.inc_by(len);
        }

        self.record.completed = self.record.status != NO_ANSWER && self.body.is_end_stream();
        Poll::Ready(frame)
    }

    fn is_end_stream(&self) -> bool {
        self.body.is_end_stream()
    }

    fn size_hint(&self) -> SizeHint {
        self.body.size_hint()
    }
}
