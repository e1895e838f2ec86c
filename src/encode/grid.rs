//! Prints numbered moves on three pegs.
//!
//! There, a tower's moves take the three pairs of pegs in turn. So its lines make a grid of equally
//! long rows, three lines to a row. The smallest disk goes round the pegs every 6 lines, the next
//! every 12, and so on. So the lines so far, copied, are the next lines too, but for three in which
//! a larger disk moves. Those are corrected, and at the end the steps' last digits are written down
//! their columns.

use std::ops::Range;

use super::blanks::Blanks;
use super::line::Line;
use super::printer::{MOST_COPIED, Printer};
use super::steps::{Steps, with_width};
use crate::puzzle::Transfer;

/// Every so many moves, a disk of two or three digits makes a longer line, which ends a block.
const BLOCK_MOVES: usize = 512;

pub(super) struct Grid {
    steps: Steps,
    blanks: Blanks,
}

/// Consecutive lines of a tower whose rows are equally long.
#[derive(Clone, Copy, Default)]
struct Block {
    /// Its first move, counted from 1 in the tower, and where that is in the output.
    first: usize,
    start: usize,
    row_len: usize,
    /// Where each line of a row begins, and where its step ends.
    lines: [usize; 3],
    step_ends: [usize; 3],
}

impl Block {
    fn place(&self, index: usize) -> usize {
        let line = index - self.first;
        self.start + line / 3 * self.row_len + self.lines[line % 3]
    }

    /// The most rows to copy at once. It is a power of two, and twice as many fit in a block.
    fn most_rows(&self) -> usize {
        1 << (MOST_COPIED / self.row_len).min(BLOCK_MOVES / 6).ilog2()
    }
}

impl Grid {
    /// `None` for a line that makes no grid.
    pub fn new(line: &Line, first_step: u128, longest_line: usize) -> Option<Grid> {
        let steps = (line.has_step() && line.names.pegs() == 3).then(|| Steps::from(first_step))?;
        Some(Grid { blanks: Blanks::new(line, &steps, longest_line)?, steps })
    }

    /// Appends the lines of a tower's `moves`, without their steps' last digits. A `model` is a
    /// long block of the same tower and run, whose rows save starting from a single one.
    fn fill(
        &self,
        tower: Transfer,
        moves: Range<usize>,
        model: Option<&Block>,
        out: &mut Vec<u8>,
    ) -> Block {
        let mut block = Block { first: moves.start, start: out.len(), ..Block::default() };
        for (line, index) in moves.clone().take(3).enumerate() {
            block.lines[line] = block.row_len;
            block.step_ends[line] = block.row_len + self.blanks.append(tower.move_at(index), out);
            block.row_len = out.len() - block.start;
        }
        let (mut next, most_rows) = (moves.start + 3, block.most_rows());
        let mut rows = if model.is_some() { most_rows } else { 1 };
        // Any `rows` rows come round again, but for the moves at a multiple of that number.
        while next < moves.end {
            let end = moves.end.min(next + 3 * rows);
            let source = match model {
                Some(model) => model.place(model.first + (next - model.first) % (3 * rows)),
                None => out.len() - rows * block.row_len,
            };
            out.extend_from_within(source..source + block.place(end) - out.len());
            let mut index = (next + rows - 1) & !(rows - 1);
            while index < end {
                self.blanks.overwrite(tower.move_at(index), &mut out[block.place(index)..]);
                index += rows;
            }
            (next, rows) = (end, most_rows.min(2 * rows));
        }
        block
    }
}

impl Printer for Grid {
    fn most_moves(&self) -> usize {
        1 << 20
    }

    fn print(&mut self, tower: Transfer, out: &mut Vec<u8>) {
        let (mut next, end, mut model) = (1, tower.moves() as usize + 1, None);
        while next < end {
            if self.steps.begin_run_if_over() {
                self.blanks.renew(&self.steps);
                model = None;
            }
            let in_block = (next.next_multiple_of(BLOCK_MOVES) - next).max(1);
            let count = in_block.min(self.steps.left()).min(end - next);
            let block = self.fill(tower, next..next + count, model.as_ref(), out);
            with_width!(self.steps.width(), number(out, &block, self.steps.take(count)));
            if model.is_none() && count >= 6 * block.most_rows() {
                model = Some(block);
            }
            next += count;
        }
    }
}

/// This is where the time goes. With a constant width, each number takes three instructions.
fn number<const WIDTH: usize>(out: &mut [u8], block: &Block, steps: &[[u8; 4]]) {
    let &Block { start, row_len, step_ends, .. } = block;
    let write = |row: &mut [u8], steps: &[[u8; 4]]| {
        for (end, digits) in step_ends.into_iter().zip(steps) {
            row[end - WIDTH..end].copy_from_slice(&digits[4 - WIDTH..]);
        }
    };
    let (whole_rows, last_row) = steps.as_chunks::<3>();
    for (row, steps) in out[start..].chunks_exact_mut(row_len).zip(whole_rows) {
        write(row, steps);
    }
    write(&mut out[start + whole_rows.len() * row_len..], last_row);
}
