//! The one streaming path: a range of a listing's bytes, a bounded chunk at a time.

use std::iter::FusedIterator;
use std::ops::Range;

use super::copier::{OVERRUN, print};
use super::line::{Line, Ruler};
use crate::puzzle::{Transfer, Walk};

/// Bytes of a [`Listing`](crate::Listing), in chunks that are never empty and never large.
/// Where one chunk ends and the next begins is unspecified.
#[derive(Clone, Debug)]
pub struct Chunks {
    /// Written and not yet given out: the head at first, then what the last chunk had no room for.
    pending: Vec<u8>,
    line: Line,
    walk: Walk,
    /// The listing's last step.
    end: u128,
    /// Bytes of moves still to be written.
    move_bytes: u64,
    tail: &'static [u8],
}

impl Chunks {
    /// `head`, the `wanted` bytes of the lines from `walk` to step `end`, and `tail`.
    pub(super) fn new(
        head: Vec<u8>,
        line: Line,
        (walk, end): (Walk, u128),
        wanted: Range<u64>,
        tail: &'static [u8],
    ) -> Chunks {
        let move_bytes = wanted.end - wanted.start;
        let mut chunks = Chunks {
            pending: head,
            line,
            walk,
            end,
            move_bytes,
            tail,
        };
        if wanted.start > 0 && move_bytes > 0 {
            chunks.skip_bytes(wanted.start);
        }
        chunks
    }

    /// Steps over the first `bytes` of the moves. The rest of a line that this cuts is pending.
    fn skip_bytes(&mut self, mut bytes: u64) {
        let mut ruler = Ruler::new(&self.line);
        loop {
            let done = self.walk.done();
            let fits = |transfer: Transfer| {
                transfer.moves() <= self.end - done && ruler.bytes(done, transfer) <= bytes
            };
            let Some(skipped) = self.walk.take_if(fits) else {
                break;
            };
            bytes -= ruler.bytes(done, skipped);
        }
        let mut cut_line = Vec::new();
        print(&self.line, &mut self.walk, self.end, 1, &mut cut_line);
        let wanted = self.move_bytes.min(cut_line.len() as u64) as usize;
        self.pending
            .extend(cut_line.iter().skip(bytes as usize).take(wanted));
        self.move_bytes -= self.pending.len() as u64;
    }

    /// How many bytes are still to come.
    pub(crate) fn remaining(&self) -> u64 {
        self.pending.len() as u64 + self.move_bytes + self.tail.len() as u64
    }

    /// The next `size` bytes, or all that are left, in the memory of `chunk`.
    pub(crate) fn next_chunk(&mut self, size: usize, mut chunk: Vec<u8>) -> Vec<u8> {
        let size = self.remaining().min(size as u64) as usize;
        chunk.clear();
        chunk.reserve_exact(size + OVERRUN);
        chunk.append(&mut self.pending);
        self.append_moves(&mut chunk, size);
        if self.move_bytes == 0 {
            chunk.extend_from_slice(std::mem::take(&mut self.tail));
        }
        self.pending.extend(chunk.drain(size..));
        chunk
    }

    /// Fills `chunk` to `size` bytes or a line more, but not past the wanted bytes of the moves.
    fn append_moves(&mut self, chunk: &mut Vec<u8>, size: usize) {
        let start = chunk.len();
        let wanted = self.move_bytes.min(size.saturating_sub(start) as u64);
        // If the last move fits too, the printer need not slow down to stop at the right line.
        let takes_all = wanted == self.move_bytes && wanted > 0 && !self.tail.is_empty();
        let bytes = if takes_all {
            usize::MAX / 2
        } else {
            wanted as usize
        };
        print(&self.line, &mut self.walk, self.end, bytes, chunk);
        let written = self.move_bytes.min((chunk.len() - start) as u64);
        chunk.truncate(start + written as usize);
        self.move_bytes -= written;
    }
}

impl Iterator for Chunks {
    type Item = Vec<u8>;

    fn next(&mut self) -> Option<Vec<u8>> {
        (self.remaining() > 0).then(|| self.next_chunk(256 * 1024, Vec::new()))
    }
}

impl FusedIterator for Chunks {}
