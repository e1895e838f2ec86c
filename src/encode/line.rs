//! One description of a move's line, from which a pen writes its bytes and a ruler finds its length.

use std::{iter::successors, ops::Range};

use rustc_hash::FxHashMap;

use super::template::{Piece, Template};
use crate::puzzle::{Move, Names, Transfer};

#[derive(Clone, Debug)]
pub(super) struct Line {
    pub template: Template,
    pub names: Names,
    /// What stands between one move and the next.
    pub separator: &'static str,
}

impl Line {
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
        self.template
            .pieces()
            .iter()
            .map(piece_bytes)
            .sum::<usize>()
            + self.separator.len()
    }
}

/// Finds how many bytes a line makes of a transfer, without writing them.
pub(super) struct Ruler<'a> {
    line: &'a Line,
    /// The length of every name, if they all have the same.
    name_width: Option<usize>,
    known_name_bytes: FxHashMap<Transfer, u64>,
}

impl Ruler<'_> {
    pub fn new(line: &Line) -> Ruler<'_> {
        let mut widths = line.names.iter().map(str::len);
        let name_width = widths
            .next()
            .filter(|&first| widths.all(|width| width == first));
        Ruler {
            line,
            name_width,
            known_name_bytes: FxHashMap::default(),
        }
    }

    /// The bytes of a transfer that follows `done` moves. The transfer must be no longer than a
    /// listing may be, so that the sum fits.
    pub fn bytes(&mut self, done: u128, transfer: Transfer) -> u64 {
        let (moves, line) = (transfer.moves() as u64, self.line);
        let piece_bytes = |piece: &Piece| match piece {
            Piece::Text(text) => moves * text.len() as u64,
            Piece::Step => step_digits(done..done + u128::from(moves)),
            Piece::Disk => {
                moves + (transfer.moves_of_at_least(10) + transfer.moves_of_at_least(100)) as u64
            }
            Piece::From | Piece::To => 0,
        };
        let pieces: u64 = line.template.pieces().iter().map(piece_bytes).sum();
        pieces + self.name_bytes(transfer) + moves * line.separator.len() as u64
    }

    /// The bytes of both pegs' names in all the moves. A long transfer is made of only a few
    /// different shorter ones, so each is worked out once and remembered.
    fn name_bytes(&mut self, transfer: Transfer) -> u64 {
        if let Some(width) = self.name_width {
            return 2 * width as u64 * transfer.moves() as u64;
        }
        if let Some(Move { from, to, .. }) = transfer.as_move() {
            return (self.line.names.of(from).len() + self.line.names.of(to).len()) as u64;
        }
        let transfer = transfer.of_smallest_disks();
        if let Some(&known) = self.known_name_bytes.get(&transfer) {
            return known;
        }
        let bytes = transfer
            .split()
            .into_iter()
            .map(|part| self.name_bytes(part))
            .sum();
        self.known_name_bytes.insert(transfer, bytes);
        bytes
    }
}

/// The digits of all the steps that follow `done.start` moves, up to step `done.end`. A step has
/// one for each power of ten that it reaches.
fn step_digits(done: Range<u128>) -> u64 {
    let powers = successors(Some(1u128), |power| power.checked_mul(10));
    let reached = powers.take_while(|&power| power <= done.end);
    reached
        .map(|power| (done.end - done.start.max(power - 1)) as u64)
        .sum()
}
