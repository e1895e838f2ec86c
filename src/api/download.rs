//! The streamed body of moves.
//!
//! It fills one chunk per poll, with no task or channel behind it, so a client that stops reading
//! stops the work, and one that leaves ends it. Each chunk is as large as its lease.

use std::convert::Infallible;
use std::pin::Pin;
use std::sync::Arc;
use std::task::{Context, Poll, ready};

use axum::body::Body;
use bytes::Bytes;
use http_body::{Body as HttpBody, Frame, SizeHint};
use tokio::task::coop;

use super::App;
use super::problem::Problem;
use super::slots::Slot;
use crate::budget::{Budget, KIB, Lease};
use crate::encode::Chunks;

/// The lease of a request covers an answer of this size.
const TINY_BYTES: usize = 4 * KIB;

/// Tokio lets a task do 128 things before it must give way. A body that is always ready would do
/// one per chunk, so it is charged more: a quarter of a turn.
const BUDGET_PER_CHUNK: usize = 32;

/// Waits for the first chunk's lease, while there is still time to answer 503.
pub(super) async fn body(mut chunks: Chunks, app: &App) -> Result<Body, Problem> {
    if chunks.remaining() <= TINY_BYTES as u64 {
        return Ok(chunks.next_chunk(TINY_BYTES).into());
    }
    let slot = app.slots.admit(chunks.remaining())?;
    let next_lease = Some(app.budget.ask_for_chunk(chunks.remaining()).granted().await?);
    Ok(Body::new(Download { chunks, slot, budget: app.budget.clone(), next_lease }))
}

struct Download {
    chunks: Chunks,
    slot: Option<Slot>,
    budget: Arc<Budget>,
    next_lease: Option<Lease>,
}

impl Download {
    fn poll_lease(&mut self, cx: &mut Context<'_>) -> Poll<Lease> {
        let ask = || self.budget.ask_for_chunk(self.chunks.remaining());
        let mut lease = self.next_lease.take().unwrap_or_else(ask);
        if lease.poll_granted(cx).is_pending() {
            self.next_lease = Some(lease);
            return Poll::Pending;
        }
        Poll::Ready(lease)
    }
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
        // The first chunk is free, so that a short answer leaves in the turn that began it.
        if self.next_lease.is_none() {
            for _ in 0..BUDGET_PER_CHUNK {
                ready!(coop::poll_proceed(cx)).made_progress();
            }
        }
        let lease = ready!(self.poll_lease(cx));
        let chunk = self.chunks.next_chunk(lease.bytes());
        if self.is_end_stream()
            && let Some(slot) = self.slot.take()
        {
            slot.finish();
        }
        Poll::Ready(Some(Ok(Frame::data(lease.attach(chunk)))))
    }

    fn is_end_stream(&self) -> bool {
        self.chunks.remaining() == 0
    }

    fn size_hint(&self) -> SizeHint {
        SizeHint::with_exact(self.chunks.remaining())
    }
}

#[cfg(test)]
mod tests {
    use std::future::poll_fn;

    use super::*;
    use crate::encode::{Format, Listing};
    use crate::puzzle::Solution;

    #[tokio::test]
    async fn a_body_that_is_always_ready_gives_way_after_a_few_chunks() {
        let listing = Listing::new(&Solution::classic(32).unwrap(), Format::Text, 0, None).unwrap();
        let mut body = body(listing.chunks(), &App::for_tests()).await.unwrap();
        let in_one_turn = poll_fn(|cx| {
            let is_ready = |_: &usize| Pin::new(&mut body).poll_frame(cx).is_ready();
            Poll::Ready((0..100).take_while(is_ready).count())
        });
        assert!((1..=5).contains(&in_one_turn.await));
    }
}
