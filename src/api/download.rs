//! The streamed body of moves.
//!
//! It fills one chunk per poll, so a client that stops reading stops the work, and one that leaves
//! ends it. Each chunk is sized by its lease. While processors and memory are to spare, a long
//! download has its next chunk made on another thread as this one is sent.

use std::pin::Pin;
use std::sync::Arc;
use std::task::{Context, Poll, ready};

use axum::body::Body;
use bytes::Bytes;
use http_body::{Body as HttpBody, Frame, SizeHint};
use tokio::task::{JoinError, JoinHandle, coop, spawn_blocking};

use super::App;
use super::problem::Problem;
use super::slots::{SHORT_BYTES, Slot};
use crate::budget::{KIB, Lease, MIB};
use crate::encode::Chunks;

/// The lease of a request covers an answer of this size.
const TINY_BYTES: usize = 4 * KIB;

/// Tokio lets a task do 128 things before it must give way. A body that is always ready would do
/// one per chunk, so it is charged one for each KiB instead, up to a whole turn. HTTP/2 rations its
/// streams by their windows, and is not charged.
const WHOLE_TURN: usize = 128;

/// The slot and the log line end when the last chunk is handed over, not when it is sent. So a
/// long body ends in a short chunk, or a reader could stall on most of it and have no slot.
const ENDING_BYTES: u64 = 64 * 1024;

/// For a smaller chunk, waking another thread would cost more than it saves.
const AHEAD_BYTES: usize = MIB;

/// Waits for the first chunk's lease, while there is still time to answer 503.
pub(super) async fn body(mut chunks: Chunks, app: &Arc<App>) -> Result<Body, Problem> {
    let remaining = chunks.remaining();
    if remaining <= TINY_BYTES as u64 {
        return Ok(chunks.next_chunk(TINY_BYTES, Vec::new()).into());
    }
    let slot = app.slots.admit(remaining)?;
    let next = Next::Leased(chunks, ask_for_chunk(remaining, app).granted().await?);
    Ok(Body::new(Download { app: app.clone(), slot, remaining, next: Some(next), debt: 0 }))
}

struct Download {
    app: Arc<App>,
    slot: Option<Slot>,
    remaining: u64,
    /// `None` at the end.
    next: Option<Next>,
    /// What is still to be charged for the last chunk.
    debt: usize,
}

/// How far the next chunk has come.
enum Next {
    Unleased(Chunks),
    /// The lease may still wait for its turn.
    Leased(Chunks, Lease),
    Elsewhere(JoinHandle<(Chunks, Bytes)>),
}

fn ask_for_chunk(remaining: u64, app: &App) -> Lease {
    app.budget.ask_for_chunk(if remaining > SHORT_BYTES {
        remaining - ENDING_BYTES
    } else {
        remaining
    })
}

fn make(mut chunks: Chunks, mut lease: Lease) -> (Chunks, Bytes) {
    let size = lease.bytes();
    let chunk = chunks.next_chunk(size, lease.reuse_buffer());
    (chunks, lease.attach(chunk))
}

impl Download {
    fn poll_chunk(
        &mut self,
        cx: &mut Context<'_>,
    ) -> Poll<Option<Result<(Chunks, Bytes), JoinError>>> {
        while self.debt > 0 {
            ready!(coop::poll_proceed(cx)).made_progress();
            self.debt -= 1;
        }
        let (chunks, mut lease) = match self.next.take() {
            None => return Poll::Ready(None),
            Some(Next::Unleased(chunks)) => (chunks, ask_for_chunk(self.remaining, &self.app)),
            Some(Next::Leased(chunks, lease)) => (chunks, lease),
            Some(Next::Elsewhere(mut making)) => {
                let made = Pin::new(&mut making).poll(cx);
                self.next = made.is_pending().then_some(Next::Elsewhere(making));
                return made.map(Some);
            }
        };
        if lease.poll_granted(cx).is_pending() {
            self.next = Some(Next::Leased(chunks, lease));
            return Poll::Pending;
        }
        Poll::Ready(Some(Ok(make(chunks, lease))))
    }

    fn prepare(&self, chunks: Chunks) -> Next {
        let App { budget, metrics, workers, .. } = &*self.app;
        let has_idle_worker = metrics.streams_active.get() as usize <= workers / 2;
        if has_idle_worker
            && self.remaining >= AHEAD_BYTES as u64 + ENDING_BYTES
            && let Some(lease) = budget.spare(AHEAD_BYTES..=AHEAD_BYTES)
        {
            return Next::Elsewhere(spawn_blocking(|| make(chunks, lease)));
        }
        Next::Unleased(chunks)
    }
}

impl HttpBody for Download {
    type Data = Bytes;
    type Error = JoinError;

    fn poll_frame(
        mut self: Pin<&mut Self>,
        cx: &mut Context<'_>,
    ) -> Poll<Option<Result<Frame<Bytes>, JoinError>>> {
        let Some((chunks, bytes)) = ready!(self.poll_chunk(cx)?) else { return Poll::Ready(None) };
        self.remaining = chunks.remaining();
        if self.remaining > 0 {
            self.next = Some(self.prepare(chunks));
            self.debt = WHOLE_TURN.min(bytes.len() / KIB);
        } else if let Some(slot) = self.slot.take() {
            slot.finish();
        }
        Poll::Ready(Some(Ok(Frame::data(bytes))))
    }

    fn is_end_stream(&self) -> bool {
        self.remaining == 0
    }

    fn size_hint(&self) -> SizeHint {
        SizeHint::with_exact(self.remaining)
    }
}

#[cfg(test)]
mod tests {
    use std::future::poll_fn;

    use super::*;
    use crate::encode::{Format, Listing};
    use crate::puzzle::Solution;

    #[tokio::test]
    async fn a_body_that_is_always_ready_gives_way_after_a_long_chunk() {
        let listing = Listing::new(&Solution::classic(32).unwrap(), Format::Text, 0, None).unwrap();
        let mut body = body(listing.chunks(), &App::for_tests()).await.unwrap();
        let in_one_turn = poll_fn(|cx| {
            let is_ready = |_: &usize| Pin::new(&mut body).poll_frame(cx).is_ready();
            Poll::Ready((0..100).take_while(is_ready).count())
        });
        assert!((1..=2).contains(&in_one_turn.await));
    }
}
