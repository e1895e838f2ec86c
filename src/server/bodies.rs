//! A request's body and its response's, which note each bit of progress.

use std::convert::Infallible;
use std::pin::Pin;
use std::sync::Arc;
use std::task::{Context, Poll, ready};
use std::time::{Duration, Instant};

use bytes::{Buf, Bytes};
use http_body::{Body, Frame, SizeHint};
use hyper::body::Incoming;
use tokio::sync::oneshot;

use super::activity::{InFlight, Party};
use super::socket::Socket;
use crate::budget::SEND_QUEUE_BYTES;

/// A reader that takes a chunk within this time is fast.
const QUICKLY: Duration = Duration::from_millis(10);

type Polled<B> = Poll<Option<Result<Frame<<B as Body>::Data>, <B as Body>::Error>>>;

/// A request's body. If it is dropped before its end, it hands back the rest.
pub(super) struct Receiving {
    /// `None` once the body has ended.
    rest: Option<(Incoming, oneshot::Sender<Incoming>)>,
    request: Arc<InFlight>,
    waits_for: Party,
}

impl Receiving {
    pub fn new(
        body: Incoming,
        request: Arc<InFlight>,
        hand_back: oneshot::Sender<Incoming>,
    ) -> Receiving {
        Receiving {
            rest: Some((body, hand_back)),
            request,
            waits_for: Party::Us,
        }
    }
}

impl Body for Receiving {
    type Data = Bytes;
    type Error = hyper::Error;

    fn poll_frame(mut self: Pin<&mut Self>, cx: &mut Context<'_>) -> Polled<Self> {
        let Some((body, _)) = &mut self.rest else {
            return Poll::Ready(None);
        };
        let frame = Pin::new(body).poll_frame(cx);
        if matches!(frame, Poll::Ready(None)) {
            self.rest = None;
        }

        // Being polled again without a byte is no progress, so only a change is noted.
        let waits_for = match frame {
            Poll::Pending => Party::Client,
            Poll::Ready(_) => Party::Us,
        };
        if waits_for != self.waits_for {
            self.waits_for = waits_for;
            self.request.now_waits_for(waits_for);
        }
        frame
    }

    fn size_hint(&self) -> SizeHint {
        match &self.rest {
            Some((body, _)) => body.size_hint(),
            None => SizeHint::with_exact(0),
        }
    }
}

impl Drop for Receiving {
    fn drop(&mut self) {
        if let Some((body, hand_back)) = self.rest.take()
            && !body.is_end_stream()
        {
            let _ = hand_back.send(body);
        }
    }
}

/// A response's body. It gives hyper one chunk at a time, so a stalled reader makes us hold only
/// one.
pub(super) struct Sending {
    body: axum::body::Body,
    request: Arc<InFlight>,
    socket: Socket,
    /// Completes when hyper drops the chunk that it has.
    chunk_sent: Option<oneshot::Receiver<Infallible>>,
    /// The last chunk's length, and when hyper was given it.
    last_chunk: Option<(usize, Instant)>,
    /// What the kernel may queue now.
    send_queue: usize,
}

impl Sending {
    pub fn new(body: axum::body::Body, request: Arc<InFlight>, socket: Socket) -> Sending {
        Sending {
            body,
            request,
            socket,
            chunk_sent: None,
            last_chunk: None,
            send_queue: SEND_QUEUE_BYTES,
        }
    }

    /// A long queue in the kernel speeds up a fast reader, but wastes memory on a slow one. So it
    /// is one chunk long only if the last chunk was taken quickly.
    fn fit_send_queue(&mut self, next_len: usize) {
        let quickly_taken_len = match self.last_chunk {
            Some((len, given)) if given.elapsed() < QUICKLY => len,
            _ => 0,
        };
        self.last_chunk = Some((next_len, Instant::now()));
        self.set_send_queue(quickly_taken_len.min(next_len).max(SEND_QUEUE_BYTES));
    }

    fn set_send_queue(&mut self, bytes: usize) {
        if bytes != self.send_queue {
            self.send_queue = bytes;
            self.socket.limit_send_queue(bytes);
        }
    }

    fn watch(&mut self, bytes: Bytes) -> WatchedChunk {
        self.fit_send_queue(bytes.len());

        let (sent, chunk_sent) = oneshot::channel();
        self.chunk_sent = Some(chunk_sent);
        WatchedChunk {
            bytes,
            request: self.request.clone(),
            _sent: sent,
        }
    }
}

impl Body for Sending {
    type Data = WatchedChunk;
    type Error = axum::Error;

    fn poll_frame(mut self: Pin<&mut Self>, cx: &mut Context<'_>) -> Polled<Self> {
        if let Some(chunk_sent) = &mut self.chunk_sent {
            let _ = ready!(Pin::new(chunk_sent).poll(cx));
            self.chunk_sent = None;
        }

        let frame = Pin::new(&mut self.body).poll_frame(cx);
        frame.map_ok(|frame| frame.map_data(|bytes| self.watch(bytes)))
    }

    fn is_end_stream(&self) -> bool {
        self.body.is_end_stream()
    }

    fn size_hint(&self) -> SizeHint {
        self.body.size_hint()
    }
}

impl Drop for Sending {
    fn drop(&mut self) {
        self.set_send_queue(SEND_QUEUE_BYTES);
    }
}

/// hyper advances this as the client takes its bytes, and drops it after the last.
pub(super) struct WatchedChunk {
    bytes: Bytes,
    request: Arc<InFlight>,
    _sent: oneshot::Sender<Infallible>,
}

impl Buf for WatchedChunk {
    fn remaining(&self) -> usize {
        self.bytes.remaining()
    }

    fn chunk(&self) -> &[u8] {
        self.bytes.chunk()
    }

    fn advance(&mut self, count: usize) {
        self.bytes.advance(count);
        self.request.now_waits_for(Party::Client);
    }
}
