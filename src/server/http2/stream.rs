//! One HTTP/2 request, from its wait for memory to the last byte of its response.

use std::future::poll_fn;
use std::pin::Pin;
use std::task::{Context, Poll, ready};
use std::time::SystemTime;

use axum::body::Body;
use axum::http::{HeaderValue, Request, Response, Uri};
use bytes::Bytes;
use h2::server::SendResponse;
use h2::{Reason, RecvStream, SendStream};
use headers::{ContentLength, Date, HeaderMapExt};
use http_body::Body as _;

use super::SEND_BYTES;
use super::inbox::{Inbox, Postman};
use crate::budget::{KIB, Lease, Tier};
use crate::server::connection::Client;
use crate::server::request::InFlight;
use crate::server::watchdog::Wait;

/// A handler, and its response if that is short.
const ANSWER_BYTES: usize = 12 * KIB;

pub(super) struct Stream<'a> {
    pub head_bytes: usize,
    postman: Postman,
    stage: Stage<'a>,
}

enum Stage<'a> {
    Running(Pin<Box<dyn Future<Output = Option<Lease>> + Send + 'a>>),
    Ended { _lease: Option<Lease> },
}

/// The memory of a request that waits to be answered.
pub(super) fn head_bytes(request: &Request<RecvStream>) -> usize {
    let headers =
        request.headers().iter().map(|(name, value)| 160 + name.as_str().len() + value.len());
    let authority = request.uri().authority().map_or(0, |authority| authority.as_str().len());
    1792 + request.method().as_str().len()
        + authority
        + target_len(request.uri())
        + headers.sum::<usize>()
}

fn target_len(uri: &Uri) -> usize {
    uri.path_and_query().map_or(0, |target| target.as_str().len())
}

impl<'a> Stream<'a> {
    pub fn new(
        client: Client<'a>,
        request: Request<RecvStream>,
        mut respond: SendResponse<Bytes>,
        head_bytes: usize,
    ) -> Stream<'a> {
        let (head, body) = copy_head(request).into_parts();
        let announced = head.headers.typed_get::<ContentLength>().map(|length| length.0);
        let (inbox, postman) = Inbox::new(body, announced);
        let request = Box::new(Request::from_parts(head, inbox));
        let mut in_flight = InFlight::begin(client.watchdog);
        // A `Link` header repeats the query, with each byte as up to three.
        let answer_bytes = ANSWER_BYTES + 4 * target_len(request.uri());
        let running = async move {
            let mut lease = None;
            if !in_flight.is_refused {
                let turn = client.server.budget.ask(Tier::Request, answer_bytes).granted();
                lease = unless_reset(turn, |cx| respond.poll_reset(cx)).await.ok()?.ok();
                in_flight.is_refused = lease.is_none();
            }
            // An error means that the client has reset the stream, or that the connection has ended.
            let _ = Box::pin(answer(client, in_flight, *request, respond)).await;
            lease
        };
        Stream { head_bytes, postman, stage: Stage::Running(Box::pin(running)) }
    }

    pub fn receive(&mut self, cx: &mut Context<'_>) {
        self.postman.deliver(cx);
    }

    pub fn poll(&mut self, cx: &mut Context<'_>) {
        if let Stage::Running(running) = &mut self.stage
            && let Poll::Ready(lease) = running.as_mut().poll(cx)
        {
            self.stage = Stage::Ended { _lease: lease };
        }
    }

    pub fn is_uploading(&self) -> bool {
        self.postman.expects_more()
    }

    pub fn has_ended(&self) -> bool {
        matches!(self.stage, Stage::Ended { .. })
    }
}

/// h2's values are slices, each of which keeps alive the whole buffer that it was read into.
fn copy_head<B>(mut request: Request<B>) -> Request<B> {
    if let Ok(uri) = request.uri().to_string().parse() {
        *request.uri_mut() = uri;
    }
    for value in request.headers_mut().values_mut() {
        if let Ok(copy) = HeaderValue::from_bytes(value.as_bytes()) {
            *value = copy;
        }
    }
    request
}

async fn answer(
    client: Client<'_>,
    mut in_flight: InFlight,
    request: Request<Inbox>,
    mut respond: SendResponse<Bytes>,
) -> Result<(), h2::Error> {
    // In a block, so that the routes are not asked if the stream is reset already.
    let answering = async { in_flight.ask(client, request, false).await };
    let Ok(response) = unless_reset(answering, |cx| respond.poll_reset(cx)).await?;
    in_flight.note_answered();
    let (mut head, body) = response.into_parts();
    head.headers.typed_insert(Date::from(SystemTime::now()));
    let stream = respond.send_response(Response::from_parts(head, ()), body.is_end_stream())?;
    send_body(body, stream, Wait::new(client.watchdog)).await
}

/// Hands h2 only what the client's window allows, so a chunk is made only once it can be sent.
async fn send_body(
    mut body: Body,
    mut stream: SendStream<Bytes>,
    mut window: Wait,
) -> Result<(), h2::Error> {
    let mut unsent = Bytes::new();
    let mut has_ended = body.is_end_stream();
    while !has_ended {
        stream.reserve_capacity(unsent.len().clamp(1, SEND_BYTES));
        poll_fn(|cx| window.note(poll_window(&mut stream, cx))).await?;
        let mut is_last_chunk = body.is_end_stream();
        if unsent.is_empty() {
            let frame = poll_fn(|cx| Pin::new(&mut body).poll_frame(cx));
            let frame = unless_reset(frame, |cx| stream.poll_reset(cx)).await?;
            let frame = frame.transpose().map_err(|_| Reason::INTERNAL_ERROR)?;
            is_last_chunk = frame.is_none() || body.is_end_stream();
            unsent = frame.and_then(|frame| frame.into_data().ok()).unwrap_or_default();
            stream.reserve_capacity(unsent.len().min(SEND_BYTES));
        }
        let piece = unsent.split_to(stream.capacity().min(unsent.len()));
        has_ended = is_last_chunk && unsent.is_empty();
        if has_ended || !piece.is_empty() {
            stream.send_data(piece, has_ended)?;
        }
    }
    Ok(())
}

fn poll_window(
    stream: &mut SendStream<Bytes>,
    cx: &mut Context<'_>,
) -> Poll<Result<(), h2::Error>> {
    while stream.capacity() == 0 {
        ready!(stream.poll_capacity(cx)).ok_or(Reason::CANCEL)??;
    }
    Poll::Ready(Ok(()))
}

/// Looks for a reset first, so that no work is begun for a client that has left.
async fn unless_reset<T>(
    work: impl Future<Output = T>,
    poll_reset: impl FnMut(&mut Context<'_>) -> Poll<Result<Reason, h2::Error>>,
) -> Result<T, h2::Error> {
    tokio::select! {
        biased;
        reset = poll_fn(poll_reset) => Err(reset?.into()),
        outcome = work => Ok(outcome),
    }
}
