//! The streamed body of moves.
//!
//! A chunk is made only when it is asked for, so a client that stops reading stops the work, and
//! one that leaves ends it.

use std::convert::Infallible;
use std::mem;
use std::pin::Pin;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::task::{Context, Poll, ready};

use axum::body::Body;
use bytes::Bytes;
use futures_util::stream::{self, Stream};
use http_body::{Body as HttpBody, Frame, SizeHint};
use tokio::task::yield_now;

use super::problem::Problem;
use crate::api::app::App;
use crate::api::capacity::slots::Slot;
use crate::budget::SMALL_BYTES;
use crate::encode::Chunks;

/// The error is the 503 for a long body that finds no free slot.
pub(crate) fn body(mut chunks: Chunks, app: Arc<App>) -> Result<Body, Problem> {
    let len = chunks.remaining();
    if len <= SMALL_BYTES as u64 {
        return Ok(chunks.next_chunk(SMALL_BYTES, Vec::new()).into());
    }

    let download = Download {
        chunks,
        slot: app.slots.admit(len)?.map(Arc::new),
        app,
        has_begun: false,
    };
    Ok(Body::new(KnownLength {
        chunks: Box::pin(stream::unfold(download, Download::next)),
        remaining: len,
    }))
}

/// The body of a 304, which must not state a length: over HTTP/2, Go's client would wait for that
/// many bytes. axum gives a length to any body that knows its own, so this one does not.
pub(crate) fn not_modified() -> Body {
    Body::new(NoContent)
}

struct Download {
    chunks: Chunks,
    app: Arc<App>,
    slot: Option<Arc<Slot>>,
    has_begun: bool,
}

impl Download {
    async fn next(mut self) -> Option<(Bytes, Download)> {
        // A client that reads as fast as we write must not keep the thread from others.
        if self.has_begun {
            yield_now().await;
        }
        self.has_begun = true;

        let large_buffer = self.app.buffers.take();
        let lender = large_buffer.is_some().then(|| self.app.clone());
        let bytes = match large_buffer {
            Some(buffer) => self
                .chunks
                .next_chunk(self.app.caps.large_chunk_bytes, buffer),
            None => self.chunks.next_chunk(SMALL_BYTES, Vec::new()),
        };

        if self.chunks.remaining() == 0
            && let Some(slot) = &self.slot
        {
            slot.finish();
        }

        let chunk = Chunk {
            bytes,
            lender,
            _slot: self.slot.clone(),
        };
        Some((Bytes::from_owner(chunk), self))
    }
}

/// hyper drops this when it has sent the bytes.
struct Chunk {
    bytes: Vec<u8>,
    /// Where a large buffer goes back to.
    lender: Option<Arc<App>>,
    /// A download keeps its slot until its last chunk is sent, which is after its body has ended.
    _slot: Option<Arc<Slot>>,
}

impl AsRef<[u8]> for Chunk {
    fn as_ref(&self) -> &[u8] {
        &self.bytes
    }
}

impl Drop for Chunk {
    fn drop(&mut self) {
        if let Some(app) = &self.lender {
            app.buffers.give_back(mem::take(&mut self.bytes));
        }
    }
}

/// The free buffers for large chunks. They are reused, since fresh pages cost more than filling
/// them.
pub(crate) struct Buffers(Mutex<Vec<Vec<u8>>>);

impl Buffers {
    pub fn new(count: usize) -> Buffers {
        Buffers(Mutex::new(vec![Vec::new(); count]))
    }

    fn take(&self) -> Option<Vec<u8>> {
        self.free().pop()
    }

    fn give_back(&self, buffer: Vec<u8>) {
        self.free().push(buffer);
    }

    fn free(&self) -> MutexGuard<'_, Vec<Vec<u8>>> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

/// A body that takes chunks from a stream until it has its length.
struct KnownLength<S> {
    chunks: Pin<Box<S>>,
    remaining: u64,
}

impl<S: Stream<Item = Bytes>> HttpBody for KnownLength<S> {
    type Data = Bytes;
    type Error = Infallible;

    fn poll_frame(
        mut self: Pin<&mut Self>,
        cx: &mut Context<'_>,
    ) -> Poll<Option<Result<Frame<Bytes>, Infallible>>> {
        if self.is_end_stream() {
            return Poll::Ready(None);
        }

        let chunk = ready!(self.chunks.as_mut().poll_next(cx));
        self.remaining -= chunk.as_ref().map_or(0, Bytes::len) as u64;
        Poll::Ready(chunk.map(Frame::data).map(Ok))
    }

    fn is_end_stream(&self) -> bool {
        self.remaining == 0
    }

    fn size_hint(&self) -> SizeHint {
        SizeHint::with_exact(self.remaining)
    }
}

/// A body that has ended, and does not tell its length.
struct NoContent;

impl HttpBody for NoContent {
    type Data = Bytes;
    type Error = Infallible;

    fn poll_frame(
        self: Pin<&mut Self>,
        _: &mut Context<'_>,
    ) -> Poll<Option<Result<Frame<Bytes>, Infallible>>> {
        Poll::Ready(None)
    }

    fn is_end_stream(&self) -> bool {
        true
    }
}
