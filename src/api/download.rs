//! The streamed body of moves.
//!
//! It fills one chunk per poll, so a client that stops reading stops the work, and one that leaves
//! ends it.

use std::convert::Infallible;
use std::pin::Pin;
use std::sync::Arc;
use std::task::{Context, Poll};

use axum::body::Body;
use bytes::Bytes;
use http_body::{Body as HttpBody, Frame, SizeHint};

use super::app::App;
use super::problem::Problem;
use super::slots::Slot;
use crate::budget::{BUFFER_BYTES, KIB, Lease};
use crate::encode::Chunks;

/// The lease of a connection covers an answer of this size.
const TINY_BYTES: usize = 2 * KIB;

/// Where a download stands, which is at most a few transfers for each disk.
const STATE_BYTES: usize = 8 * KIB;

/// The size of a chunk when no large buffer is free.
const SMALL_CHUNK: usize = 12 * KIB;

/// hyper asks for chunks until it holds 32 KiB.
const MOST_QUEUED: u64 = 3 * SMALL_CHUNK as u64;

/// Waits for a lease, while there is still time to answer 503.
pub(super) async fn body(mut chunks: Chunks, app: Arc<App>) -> Result<Body, Problem> {
    let len = chunks.remaining();
    if len <= TINY_BYTES as u64 {
        return Ok(chunks.next_chunk(TINY_BYTES, Vec::new()).into());
    }
    let slot = app.slots.admit(len)?;
    let lease = app
        .budget
        .downloads
        .lease(STATE_BYTES + len.min(MOST_QUEUED) as usize)
        .await?;
    let claim = Arc::new(Claim {
        app,
        slot,
        _lease: lease,
    });
    Ok(Body::new(Download {
        chunks,
        claim,
        must_give_way: false,
    }))
}

/// A body that is made at once, by `make`, and has at most `len` bytes.
pub(super) async fn whole(
    app: Arc<App>,
    len: usize,
    make: fn(&App) -> String,
) -> Result<Bytes, Problem> {
    let lease = app.budget.downloads.lease(len).await?;
    let bytes = make(&app).into_bytes();
    let claim = Arc::new(Claim {
        app,
        slot: None,
        _lease: lease,
    });
    Ok(Bytes::from_owner(Chunk {
        bytes,
        claim,
        is_borrowed: false,
    }))
}

/// What a download holds until its last chunk is sent, which is later than its body ends.
struct Claim {
    app: Arc<App>,
    slot: Option<Slot>,
    _lease: Lease,
}

struct Chunk {
    bytes: Vec<u8>,
    claim: Arc<Claim>,
    /// Whether its buffer is one of the budget's.
    is_borrowed: bool,
}

impl AsRef<[u8]> for Chunk {
    fn as_ref(&self) -> &[u8] {
        &self.bytes
    }
}

impl Drop for Chunk {
    fn drop(&mut self) {
        if self.is_borrowed {
            self.claim
                .app
                .budget
                .buffers
                .give_back(std::mem::take(&mut self.bytes));
        }
    }
}

struct Download {
    chunks: Chunks,
    claim: Arc<Claim>,
    /// A body that is always ready would otherwise keep its thread from other requests.
    must_give_way: bool,
}

impl HttpBody for Download {
    type Data = Bytes;
    type Error = Infallible;

    fn poll_frame(
        mut self: Pin<&mut Self>,
        cx: &mut Context<'_>,
    ) -> Poll<Option<Result<Frame<Bytes>, Infallible>>> {
        if self.is_end_stream() {
            return Poll::Ready(None);
        }
        if std::mem::take(&mut self.must_give_way) {
            return std::pin::pin!(tokio::task::yield_now())
                .poll(cx)
                .map(|()| None);
        }
        let claim = self.claim.clone();
        let buffer = claim.app.budget.buffers.take();
        let (size, is_borrowed) = if buffer.is_some() {
            (BUFFER_BYTES, true)
        } else {
            (SMALL_CHUNK, false)
        };
        let bytes = self.chunks.next_chunk(size, buffer.unwrap_or_default());
        self.must_give_way = self.chunks.remaining() > 0;
        if let (0, Some(slot)) = (self.chunks.remaining(), &self.claim.slot) {
            slot.finish();
        }
        Poll::Ready(Some(Ok(Frame::data(Bytes::from_owner(Chunk {
            bytes,
            claim,
            is_borrowed,
        })))))
    }

    fn is_end_stream(&self) -> bool {
        self.chunks.remaining() == 0
    }

    fn size_hint(&self) -> SizeHint {
        SizeHint::with_exact(self.chunks.remaining())
    }
}
