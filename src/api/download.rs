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
/// while one is sent, so beyond a few streams they are small.
const LARGE_CHUNK: usize = 256 * 1024;
const SMALL_CHUNK: usize = 32 * 1024;
const FEW_STREAMS: i64 = 4;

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
        let has_room = self.slot.as_ref().is_some_and(|slot| slot.streams_active() <= FEW_STREAMS);
        let chunk = self.chunks.next_of(if has_room { LARGE_CHUNK } else { SMALL_CHUNK });
        if self.is_end_stream()
            && let Some(slot) = self.slot.take()
        {
            slot.finish();
        }
        Poll::Ready(chunk.map(|chunk| Ok(Frame::data(chunk.into()))))
    }

    fn is_end_stream(&self) -> bool {
        self.chunks.remaining() == 0
    }

    fn size_hint(&self) -> SizeHint {
        SizeHint::with_exact(self.chunks.remaining())
    }
}
