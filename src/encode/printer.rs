//! Turns the next stretch of a walk into lines.
//!
//! A solution repeats itself, so nearly all lines are copied from those just above them. A `Copier`
//! does that for any list. Numbered lines on three pegs, which most callers ask for, repeat so
//! evenly that a `Grid` does it in half the time.

use super::copier::Copier;
use super::grid::Grid;
use super::line::Line;
use crate::puzzle::{Transfer, Walk};

/// The most bytes in one copy. For more, glibc uses an instruction that is slow on AMD processors.
pub(super) const MOST_COPIED: usize = 8 * 1024;

/// Printing needs this much room beyond the bytes asked for: two lines, and a block of the pen.
pub(super) const OVERRUN: usize = 640;

pub(super) trait Printer {
    /// The longest transfer that it takes.
    fn most_moves(&self) -> usize;

    /// Appends the lines of the transfer that follows the last one.
    fn print(&mut self, transfer: Transfer, out: &mut Vec<u8>);
}

/// How much of a walk to print.
pub(super) struct Stretch {
    /// No later step is printed.
    pub end: u128,
    /// Whole lines are printed until they have this many bytes, which the last may pass.
    pub bytes: usize,
    /// Whether those are known to be all the lines up to `end`, which saves feeling for the last.
    pub is_all: bool,
}

/// Appends the next lines of `walk`.
pub(super) fn print(line: &Line, walk: &mut Walk, stretch: Stretch, out: &mut Vec<u8>) {
    let Stretch { end, bytes, is_all } = stretch;
    if bytes == 0 {
        return;
    }
    let (len, longest_line) = (out.len() + bytes, line.longest(end));
    let (first_step, lines) = (walk.done().saturating_add(1), end - walk.done());
    let mut grid = Grid::new(line, first_step, longest_line);
    let printer: &mut dyn Printer = match &mut grid {
        Some(grid) => grid,
        None => &mut Copier::new(line, first_step, longest_line, lines),
    };
    // Each round takes only moves that are sure to be needed, so little is printed in vain.
    while out.len() < len
        && let needed = (len - out.len()).div_ceil(longest_line)
        && let most = printer.most_moves().min(if is_all { usize::MAX } else { needed })
        && let Some(transfer) = walk.take_until(end.min(walk.done().saturating_add(most as u128)))
    {
        printer.print(transfer, out);
    }
}
