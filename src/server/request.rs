//! Hands a request of either protocol to the routes, and tells the watchdog how it goes.

use std::net::SocketAddr;
use std::pin::Pin;
use std::sync::Arc;
use std::task::{Context, Poll};
use std::{error::Error, fmt};

use axum::{BoxError, body::Body, extract::Request, response::Response};
use bytes::Bytes;
use http_body::{Body as HttpBody, Frame, SizeHint};
use tower_service::Service;

use super::Routes;
use super::watchdog::{Dismissal, Wait, Watchdog};

/// How a request came to us. Every request has this as an extension.
#[derive(Clone, Copy)]
pub(crate) struct Arrival {
    pub peer: SocketAddr,
    /// It is an instant request that is served without a lease, and so must not wait for one.
    pub is_unleased: bool,
}

/// The error of an upload whose client has stopped sending.
#[derive(Debug)]
pub(crate) struct Stalled;

impl fmt::Display for Stalled {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("the upload has stalled")
    }
}

impl Error for Stalled {}

/// A request is in flight until this is dropped.
pub(super) struct InFlight {
    pub watchdog: Arc<Watchdog>,
    is_answered: bool,
    pub is_refused: bool,
}

impl InFlight {
    pub fn begin(watchdog: &Arc<Watchdog>) -> InFlight {
        let mut is_refused = false;
        watchdog.update(|status| {
            status.requests_begun += 1;
            status.in_flight += 1;
            status.unanswered += 1;
            is_refused = status.dismissal == Some(Dismissal::Refused);
        });
        InFlight { watchdog: watchdog.clone(), is_answered: false, is_refused }
    }

    pub async fn answer(
        &mut self,
        routes: &Routes,
        mut request: Request<
            impl HttpBody<Data = Bytes, Error: Into<BoxError>> + Unpin + Send + 'static,
        >,
        arrival: Arrival,
    ) -> Response {
        request.extensions_mut().insert(arrival);
        let request = request.map(|body| match body.is_end_stream() {
            true => Body::empty(),
            false => {
                self.watchdog.update(|status| status.upload_unread = true);
                Body::new(WatchedUpload { body, wait: Wait::new(&self.watchdog) })
            }
        });
        let routes = if self.is_refused { &routes.refusing } else { &routes.usual };
        // A router is always ready.
        let Ok(response) = routes.clone().call(request).await;
        self.is_answered = true;
        self.watchdog.update(|status| status.unanswered -= 1);
        response
    }
}

impl Drop for InFlight {
    fn drop(&mut self) {
        self.watchdog.note_progress();
        self.watchdog.update(|status| {
            status.in_flight -= 1;
            status.unanswered -= u32::from(!self.is_answered);
        });
    }
}

struct WatchedUpload<B> {
    body: B,
    wait: Wait,
}

impl<B: HttpBody<Data = Bytes, Error: Into<BoxError>> + Unpin> HttpBody for WatchedUpload<B> {
    type Data = Bytes;
    type Error = BoxError;

    fn poll_frame(
        mut self: Pin<&mut Self>,
        cx: &mut Context<'_>,
    ) -> Poll<Option<Result<Frame<Bytes>, BoxError>>> {
        let frame = Pin::new(&mut self.body).poll_frame(cx).map_err(Into::into);
        let watchdog = &self.wait.watchdog;
        match frame {
            Poll::Ready(None) => watchdog.update(|status| status.upload_unread = false),
            Poll::Pending if watchdog.status().dismissal.is_some() => {
                return Poll::Ready(Some(Err(Stalled.into())));
            }
            _ => {}
        }
        self.wait.note(frame)
    }

    fn size_hint(&self) -> SizeHint {
        self.body.size_hint()
    }
}
