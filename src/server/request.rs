//! Hands a request of either protocol to the routes, and tells the watchdog how it goes.

use std::convert::Infallible;
use std::net::SocketAddr;
use std::pin::Pin;
use std::sync::Arc;
use std::task::{Context, Poll};
use std::{error::Error, fmt};

use axum::{BoxError, body::Body, extract::Request, response::Response};
use bytes::Bytes;
use http_body::{Body as HttpBody, Frame, SizeHint};

use super::connection::Client;
use super::watchdog::{Dismissal, Status, Wait, Watchdog};

pub(crate) type Answering = Pin<Box<dyn Future<Output = Result<Response, Infallible>> + Send>>;

/// How a request came to us.
#[derive(Clone, Copy)]
pub(crate) struct Arrival {
    pub peer: SocketAddr,
    /// It is an instant request that is served without a lease, and so must not wait for one.
    pub is_unleased: bool,
    /// It has waited too long for memory, and is only to be told so.
    pub is_refused: bool,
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
        let is_refused = watchdog.update(|status| {
            status.requests_begun += 1;
            status.in_flight += 1;
            status.unanswered += 1;
            status.dismissal == Some(Dismissal::Refused)
        });
        InFlight { watchdog: watchdog.clone(), is_answered: false, is_refused }
    }

    pub fn ask(
        &self,
        client: Client<'_>,
        request: Request<
            impl HttpBody<Data = Bytes, Error: Into<BoxError>> + Unpin + Send + 'static,
        >,
        is_unleased: bool,
    ) -> Answering {
        let request = request.map(|body| match body.is_end_stream() {
            true => Body::empty(),
            false => {
                self.watchdog.update(|status| status.upload_unread = true);
                Body::new(WatchedUpload { body, wait: Wait::new(&self.watchdog) })
            }
        });
        let arrival = Arrival { peer: client.peer, is_unleased, is_refused: self.is_refused };
        (client.server.routes.answer)(request, arrival)
    }

    /// Gives the connection's status at that moment.
    pub fn note_answered(&mut self) -> Status {
        self.is_answered = true;
        self.watchdog.update(|status| {
            status.unanswered -= 1;
            *status
        })
    }
}

impl Drop for InFlight {
    fn drop(&mut self) {
        self.watchdog.note_request_ended(self.is_answered);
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
