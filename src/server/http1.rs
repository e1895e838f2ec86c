//! HTTP/1, spoken by hyper, for as long as the connection has requests.

use std::convert::Infallible;
use std::future::poll_fn;
use std::pin::{Pin, pin};
use std::task::{Context, Poll, ready};
use std::time::Duration;

use axum::http::{HeaderValue, Request, Response, header};
use hyper::server::conn::http1::{Builder, Connection};
use hyper::{body::Incoming, service::Service};
use hyper_util::rt::TokioIo;
use tokio::time::sleep;

use super::Routes;
use super::connection::{Client, Next, poll_once};
use super::request::InFlight;
use super::sending::Sending;
use super::socket::SharedSocket;
use super::watchdog::Status;
use crate::budget::{KIB, Lease, Tier};

/// hyper's buffers and one request, as long as hyper reads no more than `SHORT_READ` at a time.
pub(super) const CONNECTION_BYTES: usize = 48 * KIB;
const SHORT_READ: usize = 4 * KIB;

/// What is needed beyond that to let hyper read as it likes, for a long head or a fast upload.
const WIDE_BYTES: usize = 128 * KIB;

/// The most that hyper reads at a time, and so also the longest request head.
const LONG_READ: usize = 32 * KIB;

/// After a pause of this length, or at most twice it, the connection gives its leases back.
const PAUSE: Duration = Duration::from_millis(250);

/// Whether these first bytes hold a whole head, or cannot be the start of one.
pub(super) fn is_worth_parsing(opening: &[u8]) -> bool {
    httparse::Request::new(&mut [httparse::EMPTY_HEADER; 32]).parse(opening)
        != Ok(httparse::Status::Partial)
}

/// Whether these bytes are one whole request, of a kind that the routes answer at once.
pub(super) fn is_instant(opening: &[u8], routes: &Routes) -> bool {
    let mut headers = [httparse::EMPTY_HEADER; 32];
    let mut head = httparse::Request::new(&mut headers);
    head.parse(opening) == Ok(httparse::Status::Complete(opening.len()))
        && matches!(head.method, Some("GET" | "HEAD"))
        && head.path.is_some_and(routes.is_instant)
}

pub(super) async fn serve(client: Client<'_>, _lease: Option<Lease>) -> Next {
    let mut wide = None;
    loop {
        let mut session = Session::new(client, false, wide);
        let mut pause = pin!(sleep(PAUSE));
        let mut begun_at_pause = 0;
        let serving = poll_fn(|cx| {
            if let Poll::Ready(next) = session.poll(cx) {
                return Poll::Ready(next);
            }
            let status = client.watchdog.status();
            if !session.is_between_requests(status) {
                return Poll::Pending;
            }
            while !client.server.budget.is_short() {
                ready!(pause.as_mut().poll(cx));
                if std::mem::replace(&mut begun_at_pause, status.requests_begun)
                    == status.requests_begun
                {
                    break;
                }
                pause.set(sleep(PAUSE));
            }
            Poll::Ready(Next::AwaitRequest)
        });
        match client.watchdog.guard(serving).await {
            Some(Next::AwaitRequest) => {}
            Some(next) => return next,
            None => {
                // A stalled upload gets its 408, and a refused request its 503.
                let _ = poll_once(|cx| session.poll(cx)).await;
                return Next::Close;
            }
        }
        // hyper may have read the start of the next request, which keeps the leases in use.
        wide = session.wide;
        let unparsed = session.hyper.into_parts().read_buf;
        let mut socket = client.socket.get();
        if unparsed.is_empty() && socket.ahead.is_empty() {
            return Next::AwaitRequest;
        }
        socket.ahead = [&unparsed[..], &socket.ahead].concat()[..].into();
    }
}

/// Serves the instant request that has been read. Nothing outlives the poll, so it needs no lease.
pub(super) async fn serve_unleased(client: Client<'_>) -> Next {
    let mut session = Session::new(client, true, None);
    let head_bytes = client.socket.get().ahead.len();
    client.socket.get().quota = head_bytes;
    let outcome = poll_once(|cx| session.hyper.poll_without_shutdown(cx)).await;
    if outcome.is_pending() && session.is_between_requests(client.watchdog.status()) {
        Next::AwaitRequest
    } else {
        Next::Close
    }
}

struct Session<'a> {
    client: Client<'a>,
    hyper: Connection<TokioIo<SharedSocket<'a>>, Answers<'a>>,
    wide: Option<Lease>,
    /// How many requests had begun when the session did, and when the quota was last renewed.
    begun_at_start: u64,
    begun_at_renewal: u64,
}

impl<'a> Session<'a> {
    fn new(client: Client<'a>, is_unleased: bool, wide: Option<Lease>) -> Session<'a> {
        let answers = Answers { client, is_unleased };
        // Without `half_close`, a client that shuts its sending side after the request gets a cut body.
        let hyper = (Builder::new().half_close(true).max_buf_size(LONG_READ))
            .serve_connection(TokioIo::new(client.socket), answers);
        client.socket.get().quota = SHORT_READ;
        let begun = client.watchdog.status().requests_begun;
        Session { client, hyper, wide, begun_at_start: begun, begun_at_renewal: begun }
    }

    fn poll(&mut self, cx: &mut Context<'_>) -> Poll<Next> {
        let Client { watchdog, socket, .. } = self.client;
        loop {
            // Asked first too, so that no work is begun for a client that left while it waited.
            if watchdog.status().unanswered > 0 && socket.get().has_client_left(cx) {
                return Poll::Ready(Next::Close);
            }
            let outcome = self.hyper.poll_without_shutdown(cx);
            let after = watchdog.status();
            if let Poll::Ready(outcome) = outcome {
                let may_be_sending = outcome.is_err() || after.upload_unread;
                return Poll::Ready(if may_be_sending { Next::Linger } else { Next::Close });
            }
            let mut socket = socket.get();
            let is_drained = after.draining && after.in_flight == 0 && !socket.is_blocked();
            if is_drained || after.unanswered > 0 && socket.has_client_left(cx) {
                return Poll::Ready(Next::Close);
            }
            socket.set_long_queue(after.reads_fast, &self.client.server.budget);
            let was_used_up = socket.quota == 0;
            let Some(quota) = self.next_quota(cx, after, was_used_up) else { return Poll::Pending };
            socket.quota = quota;
            if !was_used_up {
                return Poll::Pending;
            }
        }
    }

    /// `None` while the quota must stay as it is.
    fn next_quota(
        &mut self,
        cx: &mut Context<'_>,
        status: Status,
        was_used_up: bool,
    ) -> Option<usize> {
        let (budget, watchdog) = (&self.client.server.budget, self.client.watchdog);
        let head_has_ended = status.in_flight > 0 || status.requests_begun > self.begun_at_renewal;
        self.begun_at_renewal = status.requests_begun;
        if was_used_up && self.wide.is_none() {
            self.wide = match head_has_ended {
                true => budget.spare(WIDE_BYTES..=WIDE_BYTES),
                false => Some(budget.ask(Tier::Burst, WIDE_BYTES)),
            };
        }
        let is_wide = status.dismissal.is_some()
            || self
                .wide
                .as_mut()
                .is_some_and(|wide| watchdog.note_queue(wide.poll_granted(cx)).is_ready());
        if is_wide { Some(usize::MAX) } else { head_has_ended.then_some(SHORT_READ) }
    }

    /// Whether hyper has answered a request, and holds nothing now but what it has read ahead.
    fn is_between_requests(&self, status: Status) -> bool {
        status.requests_begun > self.begun_at_start
            && status.in_flight == 0
            && !status.upload_unread
            && !self.client.socket.get().is_blocked()
    }
}

struct Answers<'a> {
    client: Client<'a>,
    is_unleased: bool,
}

impl Service<Request<Incoming>> for Answers<'_> {
    type Response = Response<Sending>;
    type Error = Infallible;
    type Future = Pin<Box<dyn Future<Output = Result<Response<Sending>, Infallible>> + Send>>;

    fn call(&self, request: Request<Incoming>) -> Self::Future {
        let mut in_flight = InFlight::begin(self.client.watchdog);
        let answering = in_flight.ask(self.client, request, self.is_unleased);
        Box::pin(async move {
            let Ok(mut response) = answering.await;
            let status = in_flight.note_answered();
            if status.upload_unread || status.draining || status.dismissal.is_some() {
                response
                    .headers_mut()
                    .insert(header::CONNECTION, HeaderValue::from_static("close"));
            }
            Ok(response.map(|body| Sending::new(body, in_flight)))
        })
    }
}
