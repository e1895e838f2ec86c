//! Gives each request an id, and logs and counts it when its body ends.
//!
//! tower-http's `TraceLayer` would end at the response's head, long before a download does.

use std::pin::Pin;
use std::sync::Arc;
use std::task::{Context, Poll, ready};
use std::time::Instant;

use axum::body::Body;
use axum::extract::{MatchedPath, Request};
use axum::http::{HeaderMap, HeaderName, HeaderValue, Method, Uri};
use axum::response::{IntoResponse, Response};
use bytes::Bytes;
use http_body::{Body as HttpBody, Frame, SizeHint};
use tower_service::Service;
use uuid::Uuid;

use super::metrics::Metrics;
use crate::shorten::shorten;

pub(super) const X_REQUEST_ID: HeaderName = HeaderName::from_static("x-request-id");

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

/// Reports when dropped, which happens once however the request ends.
struct Record {
    metrics: Arc<Metrics>,
    id: HeaderValue,
    method: Method,
    uri: Uri,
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
                    "request"
                )
            };
        }
        if route == "/healthz" { log!(debug) } else { log!(info) }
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
