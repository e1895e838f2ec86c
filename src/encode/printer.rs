//! The lines of a listing's moves: measured, skipped or written.

use super::copier::{Copier, MOST_COPIED};
use super::line::{MoveLine, Ruler};
use crate::puzzle::{Transfer, Walk};

/// The lines that are still to come. Each one ends in its separator.
#[derive(Clone, Debug)]
pub(super) struct Printer {
    line: MoveLine,
    walk: Walk,
    /// The step of the last line.
    end: u128,
}

impl Printer {
    /// For the moves from where `walk` stands, up to step `end`.
    pub fn new(line: MoveLine, walk: Walk, end: u128) -> Printer {
        Printer { line, walk, end }
    }

    /// The length of all the lines, found without writing them.
    pub fn byte_len(&self) -> u64 {
        let mut ruler = Ruler::new(&self.line);
        let mut walk = self.walk.clone();
        let mut bytes = 0;

        while let Some(transfer) = walk.take_until(self.end) {
            let done_before = walk.done() - transfer.moves();
            bytes += ruler.bytes(done_before, transfer);
        }
        bytes
    }

    /// Steps over as many whole lines as fit in `bytes`, and gives the bytes that are left over.
    pub fn skip_lines(&mut self, mut bytes: u64) -> u64 {
        let mut ruler = Ruler::new(&self.line);

        loop {
            let done = self.walk.done();
            let fits = |transfer: Transfer| {
                let is_listed = transfer.moves() <= self.end - done;
                is_listed && ruler.bytes(done, transfer) <= bytes
            };
            let Some(skipped) = self.walk.take_if(fits) else {
                return bytes;
            };
            bytes -= ruler.bytes(done, skipped);
        }
    }

    /// Appends whole lines, until they have `bytes` bytes or more, or none is left.
    pub fn print_at_least(&mut self, bytes: usize, out: &mut Vec<u8>) {
        if bytes == 0 {
            return;
        }
        let wanted_len = out.len() + bytes;
        let mut copier = self.copier();

        // Each round takes only lines that are sure to be needed, so little is printed in vain.
        while out.len() < wanted_len {
            let room = (wanted_len - out.len()).min(MOST_COPIED);
            let Some(transfer) = self.take(copier.lines_in(room)) else {
                return;
            };
            copier.print(transfer, out);
        }
    }

    /// Appends all the lines. This is faster than `print_at_least`, which takes ever shorter
    /// transfers as it nears its count of bytes.
    pub fn print_all(&mut self, out: &mut Vec<u8>) {
        let mut copier = self.copier();
        let most_lines = copier.lines_in(MOST_COPIED);

        while let Some(transfer) = self.take(most_lines) {
            copier.print(transfer, out);
        }
    }

    fn copier(&self) -> Copier {
        Copier::new(&self.line, self.walk.done()..self.end)
    }

    /// The longest next transfer that has at most `lines` moves.
    fn take(&mut self, lines: usize) -> Option<Transfer> {
        let last_step = self.walk.done().saturating_add(lines as u128);
        self.walk.take_until(last_step.min(self.end))
    }
}
