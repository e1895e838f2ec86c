//! The streamed body of moves.
//!
//! It fills one chunk per poll, with no task or channel behind it, so a client that stops reading
//! stops the work, and one that leaves ends it.

use std::convert::Infallible;
use std::pin::Pin;
use std::task::{Context, Poll, ready};

use bytes::Bytes;
use http_body::{Body, Frame, SizeHint};
use tokio::task::coop;

use super::problem::Problem;
use super::slots::{Slot, Slots};
use crate::encode::Chunks;

/// Large chunks are faster. But each stalled reader holds a chunk or two, and other requests wait
/// while one is sent. So the streams share this many bytes, within the bounds below.
const SHARED_BYTES: usize = 2 * 1024 * 1024;
const LARGEST_CHUNK: usize = 1024 * 1024;
const SMALLEST_CHUNK: usize = 16 * 1024;

/// The slot and the log line end when the last chunk is handed over, not when it is sent. So this
/// much of the end, more than a connection buffers, goes in the smallest chunks. Otherwise a reader
/// could stall on a large last chunk, and hold it without a slot.
const ENDING_BYTES: u64 = 64 * 1024;

/// Tokio lets a task do 128 things before it must give way. A body that is always ready would do
/// one per chunk, so it is charged more: an eighth of a turn.
const BUDGET_PER_CHUNK: usize = 16;

pub(super) struct Download {
    chunks: Chunks,
    slot: Option<Slot>,
}

impl Download {
    pub fn start(chunks: Chunks, slots: &Slots) -> Result<Download, Problem> {
        Ok(Download { slot: slots.admit(Some(chunks.remaining()))?, chunks })
    }

    /// A power of two until the end: over loopback, writes of ragged sizes were a fifth slower.
    fn chunk_size(&self) -> usize {
        let share = self
            .slot
            .as_ref()
            .map_or(0, |slot| SHARED_BYTES / slot.streams_active().next_power_of_two());
        let before_ending = self.chunks.remaining().saturating_sub(ENDING_BYTES);
        (before_ending.min(share as u64) as usize).clamp(SMALLEST_CHUNK, LARGEST_CHUNK)
    }
}

impl Body for Download {
    type Data = Bytes;
    type Error = Infallible;

    fn poll_frame(
        mut self: Pin<&mut Self>,
        cx: &mut Context<'_>,
    ) -> Poll<Option<Result<Frame<Bytes>, Infallible>>> {
        for _ in 0..BUDGET_PER_CHUNK {
            ready!(coop::poll_proceed(cx)).made_progress();
        }
        let size = self.chunk_size();
        if self.is_end_stream() {
            return Poll::Ready(None);
        }
        let chunk = self.chunks.next_chunk(size);
        if self.is_end_stream()
            && let Some(slot) = self.slot.take()
        {
            slot.finish();
        }
        Poll::Ready(Some(Ok(Frame::data(chunk.into()))))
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
    use std::sync::Arc;

    use super::*;
    use crate::api::metrics::Metrics;
    use crate::encode::{Format, Listing};
    use crate::puzzle::Solution;

    #[tokio::test]
    async fn a_body_that_is_always_ready_gives_way_after_a_few_chunks() {
        let listing = Listing::new(&Solution::classic(32).unwrap(), Format::Text, 0, None).unwrap();
        let slots = Slots::new(1, Arc::new(Metrics::new()));
        let mut body = Download::start(listing.chunks(), &slots).unwrap();
        let in_one_turn = poll_fn(|cx| {
            Poll::Ready(
                (0..100).take_while(|_| Pin::new(&mut body).poll_frame(cx).is_ready()).count(),
            )
        });
        assert!((1..=8).contains(&in_one_turn.await));
    }
}
