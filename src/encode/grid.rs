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

/// The moves of a nine-disk tower. The tenth disk has two digits, which would make its row longer.
const MOST_MOVES: usize = 511;

pub(super) struct Grid {
    steps: Steps,
    blanks: Blanks,
    /// The three towers of `MOST_MOVES` take turns. These are their latest lines in this run.
    printed: Vec<(Transfer, Range<usize>, Row)>,
}

#[derive(Clone, Copy, Default)]
struct Row {
    len: usize,
    /// Where each of its lines begins, and where its step ends.
    lines: [usize; 3],
    step_ends: [usize; 3],
}

impl Grid {
    /// `None` for a line that makes no grid.
    pub fn new(line: &Line, first_step: u128, longest_line: usize) -> Option<Grid> {
        let steps = (line.has_step() && line.names.pegs() == 3).then(|| Steps::from(first_step))?;
        Some(Grid { blanks: Blanks::new(line, &steps, longest_line)?, steps, printed: Vec::new() })
    }

    fn copy_or_fill(&mut self, tower: Transfer, out: &mut Vec<u8>) -> Row {
        let start = out.len();
        let Some((_, lines, row)) = self.printed.iter_mut().find(|known| known.0 == tower) else {
            let row = self.fill(tower, 1..MOST_MOVES + 1, out);
            self.printed.push((tower, start..out.len(), row));
            return row;
        };
        for piece in lines.clone().step_by(MOST_COPIED) {
            out.extend_from_within(piece..lines.end.min(piece + MOST_COPIED));
        }
        *lines = start..out.len();
        *row
    }

    /// Appends the lines of a tower's `moves`, which count from 1, without their steps' last digits.
    fn fill(&self, tower: Transfer, moves: Range<usize>, out: &mut Vec<u8>) -> Row {
        let (start, mut row) = (out.len(), Row::default());
        for (line, index) in moves.clone().take(3).enumerate() {
            row.lines[line] = row.len;
            row.step_ends[line] = row.len + self.blanks.append(tower.move_at(index), out);
            row.len = out.len() - start;
        }
        let place = |index: usize| {
            let line = index - moves.start;
            start + line / 3 * row.len + row.lines[line % 3]
        };
        // The last `rows` rows come round again, but for the moves at a multiple of that number.
        let (mut next, mut rows) = (moves.start + 3, 1);
        while next < moves.end {
            let (source, end) = (out.len() - rows * row.len, moves.end.min(next + 3 * rows));
            out.extend_from_within(source..source + place(end) - out.len());
            let mut index = (next + rows - 1) & !(rows - 1);
            while index < end {
                self.blanks.overwrite(tower.move_at(index), &mut out[place(index)..]);
                index += rows;
            }
            next = end;
            if 2 * rows * row.len <= MOST_COPIED {
                rows *= 2;
            }
        }
        row
    }
}

impl Printer for Grid {
    fn most_moves(&self) -> usize {
        MOST_MOVES
    }

    fn print(&mut self, transfer: Transfer, out: &mut Vec<u8>) {
        let (mut next, end) = (1, transfer.moves() as usize + 1);
        while next < end {
            if self.steps.begin_run_if_over() {
                self.blanks.renew(&self.steps);
                self.printed.clear();
            }
            let (start, count) = (out.len(), self.steps.left().min(end - next));
            let row = match count {
                MOST_MOVES => self.copy_or_fill(transfer, out),
                _ => self.fill(transfer, next..next + count, out),
            };
            with_width!(self.steps.width(), number(&mut out[start..], row, self.steps.take(count)));
            next += count;
        }
    }
}

/// This is where the time goes. With a constant width, each number takes three instructions.
fn number<const WIDTH: usize>(lines: &mut [u8], row: Row, steps: &[[u8; 4]]) {
    let write = |text: &mut [u8], steps: &[[u8; 4]]| {
        for (end, digits) in row.step_ends.into_iter().zip(steps) {
            text[end - WIDTH..end].copy_from_slice(&digits[4 - WIDTH..]);
        }
    };
    let (whole_rows, last_row) = steps.as_chunks::<3>();
    for (text, steps) in lines.chunks_exact_mut(row.len).zip(whole_rows) {
        write(text, steps);
    }
    write(&mut lines[whole_rows.len() * row.len..], last_row);
}
