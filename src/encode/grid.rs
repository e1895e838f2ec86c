//! Prints numbered moves on three pegs that are each named by one character.
//!
//! The lines of the nine smallest disks are then equally long, and each hole is a column. The
//! smallest disk goes round the three pegs every 6 lines, the next every 12, and so on. So the lines
//! so far, copied, are the next lines too, but for three in which a larger disk moves. Those are
//! corrected, and at the end the steps' last digits are written down their column.

use std::ops::Range;

use super::line::Line;
use super::printer::{MOST_COPIED, Printer};
use super::steps::{Steps, with_width};
use super::template::Piece;
use crate::puzzle::{Move, Transfer};

/// Those of nine disks.
const MOST_MOVES: usize = 511;

pub(super) struct Grid<'a> {
    line: &'a Line,
    letters: [u8; 3],
    steps: Steps,
    /// A line of this run, for a disk of one digit.
    blank: Vec<u8>,
    columns: Columns,
    /// The three towers of `MOST_MOVES` take turns. This is where each last began in this run.
    printed: Vec<(Transfer, usize)>,
}

/// Where the holes are in a line. For the step, it is where its last digits are.
#[derive(Clone, Copy, Default)]
struct Columns {
    step: usize,
    disk: Option<usize>,
    from: usize,
    to: usize,
}

impl<'a> Grid<'a> {
    /// `None` for a line that makes no grid.
    pub fn new(line: &'a Line, first_step: u128) -> Option<Grid<'a>> {
        let suits = line.has_step() && line.names.pegs() == 3 && line.name_width() == Some(1);
        let mut letters = suits.then(|| line.names.iter().flat_map(str::bytes))?;
        let mut grid = Grid {
            line,
            letters: [letters.next()?, letters.next()?, letters.next()?],
            steps: Steps::from(first_step),
            blank: Vec::with_capacity(128),
            columns: Columns::default(),
            printed: Vec::new(),
        };
        grid.draw_blank();
        Some(grid)
    }

    fn draw_blank(&mut self) {
        let Grid { line, steps, blank, columns, .. } = self;
        blank.clear();
        for piece in line.template.pieces() {
            match piece {
                Piece::Text(_) => {}
                Piece::Step => columns.step = blank.len() + steps.leading().len(),
                Piece::Disk => columns.disk = Some(blank.len()),
                Piece::From => columns.from = blank.len(),
                Piece::To => columns.to = blank.len(),
            }
            match piece {
                Piece::Text(text) => blank.extend_from_slice(text.as_bytes()),
                Piece::Step => blank.extend_from_slice(steps.digits().as_bytes()),
                _ => blank.push(b'_'),
            }
        }
        blank.extend_from_slice(line.separator.as_bytes());
    }

    fn copy_or_fill(&mut self, tower: Transfer, out: &mut Vec<u8>) {
        let Some((_, latest)) = self.printed.iter_mut().find(|(known, _)| *known == tower) else {
            self.printed.push((tower, out.len()));
            return self.fill(tower, 1..MOST_MOVES + 1, out);
        };
        let start = std::mem::replace(latest, out.len());
        let end = start + MOST_MOVES * self.blank.len();
        for piece in (start..end).step_by(MOST_COPIED) {
            out.extend_from_within(piece..end.min(piece + MOST_COPIED));
        }
    }

    /// Appends the lines of a tower's `moves`, which count from 1, without their steps' last digits.
    fn fill(&self, tower: Transfer, moves: Range<usize>, out: &mut Vec<u8>) {
        let (start, line_len) = (out.len(), self.blank.len());
        let place = |index: usize| start + (index - moves.start) * line_len;
        let (columns, letters) = (self.columns, self.letters);
        let correct = |index: usize, out: &mut [u8]| {
            let (next, line) = (tower.move_at(index), &mut out[place(index)..]);
            line[columns.from] = letters[usize::from(next.from.index())];
            line[columns.to] = letters[usize::from(next.to.index())];
            if let Some(column) = columns.disk {
                line[column] = b'0' + next.disk;
            }
        };

        let mut next = moves.end.min(moves.start + 3);
        for index in moves.start..next {
            out.extend_from_slice(&self.blank);
            correct(index, out);
        }
        // The last `3 * gap` lines come round again, but for those at a multiple of `gap`.
        let mut gap = 1;
        while next < moves.end {
            let (source, end) = (next - 3 * gap, moves.end.min(next + 3 * gap));
            out.extend_from_within(place(source)..place(source + end - next));
            let mut index = (next + gap - 1) & !(gap - 1);
            while index < end {
                correct(index, out);
                index += gap;
            }
            next = end;
            if 6 * gap * line_len <= MOST_COPIED {
                gap *= 2;
            }
        }
    }
}

impl Printer for Grid<'_> {
    fn most_moves(&self) -> usize {
        MOST_MOVES
    }

    fn print(&mut self, transfer: Transfer, out: &mut Vec<u8>) {
        let (mut next, end) = (1, transfer.moves() as usize + 1);
        while next < end {
            if self.steps.begin_run_if_over() {
                self.draw_blank();
                self.printed.clear();
            }
            let (start, count) = (out.len(), self.steps.left().min(end - next));
            match count {
                MOST_MOVES => self.copy_or_fill(transfer, out),
                _ => self.fill(transfer, next..next + count, out),
            }
            let (line_len, column) = (self.blank.len(), self.columns.step);
            with_width!(
                self.steps.width(),
                number(&mut out[start..], line_len, column, self.steps.take(count))
            );
            next += count;
        }
        // A larger disk moves alone, and its number needs more than one column.
        if let (Some(Move { disk: disk @ 10.., .. }), Some(column)) =
            (transfer.as_move(), self.columns.disk)
        {
            let place = out.len() - self.blank.len() + column;
            out[place] = b'0' + disk % 10;
            out.insert(place, b'0' + disk / 10 % 10);
            if disk >= 100 {
                out.insert(place, b'1');
            }
        }
    }
}

/// With a constant width, each number takes three instructions.
fn number<const WIDTH: usize>(lines: &mut [u8], line_len: usize, column: usize, steps: &[[u8; 4]]) {
    for (line, digits) in lines.chunks_exact_mut(line_len).zip(steps) {
        line[column..column + WIDTH].copy_from_slice(&digits[4 - WIDTH..]);
    }
}
