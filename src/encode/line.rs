//! The description of a move's line. A pen writes the line from it and a ruler measures the line
//! from it, so that the two agree.

use std::iter::successors;
use std::ops::Range;

use rustc_hash::FxHashMap;

use super::template::{Piece, Template};
use crate::puzzle::{Move, Names, Transfer};

/// All that decides how a move is written.
#[derive(Clone, Debug)]
pub(super) struct MoveLine {
    pub template: Template,
    pub names: Names,
    /// What stands between one move and the next.
    pub separator: &'static str,
}

impl MoveLine {
    pub fn has_step(&self) -> bool {
        self.template.pieces().contains(&Piece::Step)
    }

    /// No line up to step `last` is longer than this.
    pub fn longest(&self, last: u128) -> usize {
        let piece_bytes = |piece: &Piece| match piece {
            Piece::Text(text) => text.len(),
            Piece::Step => last.max(1).ilog10() as usize + 1,
            Piece::Disk => 3,
            Piece::From | Piece::To => self.names.iter().map(str::len).max().unwrap_or(0),
        };

        let pieces: usize = self.template.pieces().iter().map(piece_bytes).sum();
        pieces + self.separator.len()
    }
}

/// Finds how many bytes the lines of a transfer have, without writing them.
pub(super) struct Ruler<'a> {
    line: &'a MoveLine,
    /// The length of every name, if they all have the same.
    name_width: Option<usize>,
    known_name_bytes: FxHashMap<Transfer, u64>,
}

impl Ruler<'_> {
    pub fn new(line: &MoveLine) -> Ruler<'_> {
        let mut widths = line.names.iter().map(str::len);
        let first_width = widths.next();
        let are_equal = widths.all(|width| Some(width) == first_width);

        Ruler {
            line,
            name_width: first_width.filter(|_| are_equal),
            known_name_bytes: FxHashMap::default(),
        }
    }

    /// The bytes of a transfer that follows `done` moves. The transfer must have no more moves
    /// than a listing may have, so that the sum fits in a `u64`.
    pub fn bytes(&mut self, done: u128, transfer: Transfer) -> u64 {
        let moves = transfer.moves() as u64;
        let piece_bytes = |piece: &Piece| match piece {
            Piece::Text(text) => moves * text.len() as u64,
            Piece::Step => step_digits(done..done + u128::from(moves)),
            Piece::Disk => disk_digits(transfer),
            // Every line has both, so they are measured together below.
            Piece::From | Piece::To => 0,
        };

        let pieces: u64 = self.line.template.pieces().iter().map(piece_bytes).sum();
        let separators = moves * self.line.separator.len() as u64;
        pieces + separators + self.name_bytes(transfer)
    }

    /// The bytes of both pegs' names in all the moves. A long transfer is made of only a few
    /// different shorter ones, so each is worked out once and remembered.
    fn name_bytes(&mut self, transfer: Transfer) -> u64 {
        if let Some(width) = self.name_width {
            return 2 * width as u64 * transfer.moves() as u64;
        }
        if let Some(Move { from, to, .. }) = transfer.as_move() {
            let names = &self.line.names;
            return (names.of(from).len() + names.of(to).len()) as u64;
        }

        // The names do not depend on which disks move, so towers of one height can share an entry.
        let transfer = transfer.of_smallest_disks();
        if let Some(&known) = self.known_name_bytes.get(&transfer) {
            return known;
        }

        let parts = transfer.split().into_iter();
        let bytes = parts.map(|part| self.name_bytes(part)).sum();
        self.known_name_bytes.insert(transfer, bytes);
        bytes
    }
}

/// The digits of the disks in all the moves: one each, a second from disk 10, and a third from 100.
fn disk_digits(transfer: Transfer) -> u64 {
    let digits =
        transfer.moves() + transfer.moves_of_at_least(10) + transfer.moves_of_at_least(100);
    digits as u64
}

/// The digits of all the steps that follow `window.start` moves, up to step `window.end`. A step
/// has one digit for each power of ten that it reaches.
fn step_digits(window: Range<u128>) -> u64 {
    let steps_reaching = |power: u128| (window.end - window.start.max(power - 1)) as u64;

    successors(Some(1u128), |power| power.checked_mul(10))
        .take_while(|&power| power <= window.end)
        .map(steps_reaching)
        .sum()
}
