//! The one streaming path: a range of a listing's bytes, a bounded chunk at a time.

use std::iter::FusedIterator;
use std::ops::Range;

use super::line::{Line, Ruler};
use super::printer::{self, OVERRUN, Stretch};
use crate::puzzle::{Transfer, Walk};

/// Bytes of a [`Listing`](super::Listing), in chunks that are never empty and never large.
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
    /// Whether those bytes are all the lines up to `end`.
    reaches_end: bool,
    tail: &'static [u8],
}

impl Chunks {
    /// `head`, the `wanted` of `all` the bytes of the lines from `walk` to step `end`, and `tail`.
    pub(super) fn new(
        head: Vec<u8>,
        line: Line,
        (walk, end): (Walk, u128),
        (wanted, all): (Range<u64>, u64),
        tail: &'static [u8],
    ) -> Chunks {
        let (move_bytes, reaches_end) = (wanted.end - wanted.start, wanted.end == all);
        let mut chunks = Chunks { pending: head, line, walk, end, move_bytes, reaches_end, tail };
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
            let Some(skipped) = self.walk.take_if(fits) else { break };
            bytes -= ruler.bytes(done, skipped);
        }
        let one_line = Stretch { end: self.end, bytes: 1, is_all: false };
        let mut cut_line = Vec::new();
        printer::print(&self.line, &mut self.walk, one_line, &mut cut_line);
        let wanted = self.move_bytes.min(cut_line.len() as u64) as usize;
        self.pending.extend(cut_line.iter().skip(bytes as usize).take(wanted));
        self.move_bytes -= self.pending.len() as u64;
    }

    /// How many bytes are still to come.
    pub(crate) fn remaining(&self) -> u64 {
        self.pending.len() as u64 + self.move_bytes + self.tail.len() as u64
    }

    /// The next `size` bytes, or all that are left. They are put in `buffer` if it has the room.
    pub(crate) fn next_chunk(&mut self, size: usize, buffer: Vec<u8>) -> Vec<u8> {
        let size = self.remaining().min(size as u64) as usize;
        let room = size + OVERRUN;
        let mut chunk = if buffer.capacity() < room { Vec::with_capacity(room) } else { buffer };
        chunk.clear();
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
        let is_all = self.reaches_end && wanted == self.move_bytes;
        let stretch = Stretch { end: self.end, bytes: wanted as usize, is_all };
        printer::print(&self.line, &mut self.walk, stretch, chunk);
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
