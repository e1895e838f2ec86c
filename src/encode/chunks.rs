//! The one streaming path: a range of a listing's bytes, a bounded chunk at a time.

use std::iter::FusedIterator;
use std::ops::Range;

use super::line::Line;
use super::stencil::{self, Stencils};
use crate::puzzle::{Transfer, Walk};

/// More than any line's length, which is 82 bytes at most.
const LINE_BOUND: usize = 96;

/// Bytes of a [`Listing`](super::Listing), in chunks that are never empty and never large.
/// Where one chunk ends and the next begins is unspecified.
#[derive(Clone, Debug)]
pub struct Chunks {
    /// Written and not yet given out: the head at first, then what overran the last chunk.
    pending: Vec<u8>,
    line: Line,
    walk: Walk,
    /// Bytes of the first line that lie before the range.
    unwanted: usize,
    /// Bytes of moves still to be written.
    move_bytes: u64,
    tail: Vec<u8>,
    stencils: Stencils,
}

impl Chunks {
    /// `head`, then the `wanted` bytes of the lines from `walk` to step `end`, then `tail`.
    pub(super) fn new(
        head: Vec<u8>,
        line: Line,
        (mut walk, end): (Walk, u128),
        wanted: Range<u64>,
        tail: Vec<u8>,
    ) -> Chunks {
        let mut unwanted = wanted.start;
        while unwanted > 0 {
            let done = walk.done();
            let fits = |transfer: Transfer| {
                transfer.moves() <= end - done && line.bytes(done, transfer) <= unwanted
            };
            let Some(skipped) = walk.take_if(fits) else { break };
            unwanted -= line.bytes(done, skipped);
        }
        Chunks {
            pending: head,
            line,
            walk,
            unwanted: unwanted as usize,
            move_bytes: wanted.end - wanted.start,
            tail,
            stencils: Stencils::default(),
        }
    }

    /// How many bytes are still to come.
    pub(crate) fn remaining(&self) -> u64 {
        self.pending.len() as u64 + self.move_bytes + self.tail.len() as u64
    }

    /// The next `size` bytes, or all that are left, in the memory of `chunk`.
    pub(crate) fn next_in(&mut self, mut chunk: Vec<u8>, size: usize) -> Option<Vec<u8>> {
        let wanted = self.move_bytes.min(size.saturating_sub(self.pending.len()) as u64) as usize;
        // A short listing is over before a stencil would pay for itself.
        let block_moves = if self.move_bytes < 32 * 1024 { 1 } else { stencil::most_moves(size) };
        let overrun = block_moves * LINE_BOUND + self.tail.len();
        chunk.clear();
        let capacity = self.pending.len() + wanted + overrun;
        chunk.shrink_to(capacity);
        chunk.reserve_exact(capacity);
        chunk.append(&mut self.pending);

        let start = chunk.len();
        while chunk.len() - start < wanted {
            self.write_block(block_moves, &mut chunk)?;
            if self.unwanted > 0 {
                chunk.drain(start..start + std::mem::take(&mut self.unwanted));
            }
        }
        let written = self.move_bytes.min((chunk.len() - start) as u64);
        chunk.truncate(start + written as usize);
        self.move_bytes -= written;
        if self.move_bytes == 0 {
            chunk.append(&mut self.tail);
        }
        self.pending.extend(chunk.drain(size.min(chunk.len())..));
        (!chunk.is_empty()).then_some(chunk)
    }

    /// Appends the next stencil's worth of moves, or else the next move.
    fn write_block(&mut self, most_moves: usize, out: &mut Vec<u8>) -> Option<()> {
        let done = self.walk.done();
        let block = self.walk.take_if(|transfer| {
            transfer.as_move().is_some() || stencil::suits(done, transfer, most_moves)
        })?;
        match block.as_move() {
            Some(single) => _ = self.line.write(done + 1, single, out),
            None => self.stencils.print(&self.line, block, done + 1, out),
        }
        Some(())
    }
}

impl Iterator for Chunks {
    type Item = Vec<u8>;

    fn next(&mut self) -> Option<Vec<u8>> {
        self.next_in(Vec::new(), 64 * 1024)
    }
}

impl FusedIterator for Chunks {}
