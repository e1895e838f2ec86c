//! A range of a listing's bytes, made a chunk at a time so that any length needs little memory.

use std::iter::FusedIterator;
use std::ops::Range;

use super::copier::OVERRUN;
use super::printer::Printer;

/// The size of the chunks that the iterator gives.
const CHUNK_BYTES: usize = 256 * 1024;

/// Bytes of a [`Listing`](crate::Listing), in chunks that are never empty and never large.
/// Where one chunk ends and the next begins is unspecified.
#[derive(Clone, Debug)]
pub struct Chunks {
    /// Written and not yet given out: the head at first, then what the last chunk had no room for.
    pending: Vec<u8>,
    printer: Printer,
    /// How many bytes are still wanted from the printer.
    move_bytes: u64,
    tail: &'static [u8],
}

impl Chunks {
    /// `head`, then the `wanted` bytes of the printer's lines, then `tail`. If the head is not
    /// empty, `wanted` must start at the first line. If the tail is not, it must reach the last.
    pub(super) fn new(
        head: Vec<u8>,
        printer: Printer,
        wanted: Range<u64>,
        tail: &'static [u8],
    ) -> Chunks {
        let mut chunks = Chunks {
            pending: head,
            printer,
            move_bytes: wanted.end - wanted.start,
            tail,
        };

        if wanted.start > 0 && !wanted.is_empty() {
            chunks.skip_bytes(wanted.start);
        }
        chunks
    }

    /// Steps over the first `bytes` of the moves. The rest of a line that this cuts is pending.
    fn skip_bytes(&mut self, bytes: u64) {
        let unwanted = self.printer.skip_lines(bytes) as usize;
        let mut cut_line = Vec::new();
        self.printer.print_at_least(1, &mut cut_line);

        let rest = &cut_line[unwanted..];
        let wanted = self.take_move_bytes(rest.len());
        self.pending.extend_from_slice(&rest[..wanted]);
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
        if self.move_bytes == 0 {
            return;
        }
        let start = chunk.len();
        let room = size.saturating_sub(start) as u64;

        // A range that includes some of the tail includes every line before it.
        let wants_last_line = !self.tail.is_empty();
        if wants_last_line && self.move_bytes <= room {
            self.printer.print_all(chunk);
        } else {
            let bytes = self.move_bytes.min(room) as usize;
            self.printer.print_at_least(bytes, chunk);
        }

        let wanted = self.take_move_bytes(chunk.len() - start);
        chunk.truncate(start + wanted);
    }

    /// Gives how many of the `printed` bytes are still wanted, and takes those off `move_bytes`.
    fn take_move_bytes(&mut self, printed: usize) -> usize {
        let wanted = self.move_bytes.min(printed as u64);
        self.move_bytes -= wanted;
        wanted as usize
    }
}

impl Iterator for Chunks {
    type Item = Vec<u8>;

    fn next(&mut self) -> Option<Vec<u8>> {
        if self.remaining() == 0 {
            return None;
        }
        Some(self.next_chunk(CHUNK_BYTES, Vec::new()))
    }
}

impl FusedIterator for Chunks {}
