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
use crate::budget::{KIB, Lease};
use crate::encode::Chunks;

/// The lease of a connection covers an answer of this size.
const TINY_BYTES: usize = 2 * KIB;

/// Where a download stands, which is at most a few transfers for each disk.
const STATE_BYTES: usize = 8 * KIB;

/// A download's own lease covers three such chunks, which is the most that hyper holds.
const SMALL_CHUNK: usize = 16 * KIB;

/// Larger chunks are faster, and are made while there is memory to spare.
const LARGE_CHUNKS: [usize; 2] = [256 * KIB, 64 * KIB];

/// Waits for a lease, while there is still time to answer 503.
pub(super) async fn body(mut chunks: Chunks, app: Arc<App>) -> Result<Body, Problem> {
    let len = chunks.remaining();
    if len <= TINY_BYTES as u64 {
        return Ok(chunks.next_chunk(TINY_BYTES).into());
    }
    let slot = app.slots.admit(len)?;
    let bytes = STATE_BYTES + len.min(3 * SMALL_CHUNK as u64) as usize;
    let claim = Arc::new(Claim { slot, _lease: app.budget.downloads.lease(bytes).await? });
    Ok(Body::new(Download { app, chunks, claim, must_give_way: false }))
}

/// What a download holds until its last chunk is sent, which is later than its body ends.
struct Claim {
    slot: Option<Slot>,
    _lease: Lease,
}

/// Bytes that keep `claim` until the last of them is sent.
pub(super) fn leased(bytes: Vec<u8>, claim: impl Send + 'static) -> Bytes {
    struct Leased<T>(Vec<u8>, T);
    impl<T> AsRef<[u8]> for Leased<T> {
        fn as_ref(&self) -> &[u8] {
            &self.0
        }
    }
    Bytes::from_owner(Leased(bytes, claim))
}

struct Download {
    app: Arc<App>,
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
        let remaining = self.chunks.remaining();
        if remaining == 0 {
            return Poll::Ready(None);
        }
        if std::mem::take(&mut self.must_give_way) {
            return std::pin::pin!(tokio::task::yield_now()).poll(cx).map(|()| None);
        }
        let mut sizes = LARGE_CHUNKS.into_iter().map(|size| remaining.min(size as u64) as usize);
        let large = sizes.find_map(|size| Some((size, self.app.budget.downloads.spare(size)?)));
        let (size, spare) = large.map_or((SMALL_CHUNK, None), |(size, lease)| (size, Some(lease)));
        let chunk = leased(self.chunks.next_chunk(size), (self.claim.clone(), spare));
        self.must_give_way = self.chunks.remaining() > 0;
        if let (0, Some(slot)) = (self.chunks.remaining(), &self.claim.slot) {
            slot.finish();
        }
        Poll::Ready(Some(Ok(Frame::data(chunk))))
    }

    fn is_end_stream(&self) -> bool {
        self.chunks.remaining() == 0
    }

    fn size_hint(&self) -> SizeHint {
        SizeHint::with_exact(self.chunks.remaining())
    }
}
