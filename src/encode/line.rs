//! One description of a move's line, which gives both its bytes and its length.

use crate::puzzle::{Move, Transfer};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Piece {
    Text(&'static str),
    Step,
    Disk,
    From,
    To,
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Line {
    pub pieces: &'static [Piece],
    /// How the first peg is written; the others follow it in ASCII.
    pub first_peg: u8,
    /// What stands between one move and the next.
    pub separator: &'static str,
}

impl Line {
    /// Appends a move and a separator. Returns where in `out` the step number ends, if it has one.
    pub fn write(&self, step: u128, next: Move, out: &mut Vec<u8>) -> Option<usize> {
        let mut step_end = None;
        for piece in self.pieces {
            match piece {
                Piece::Text(text) => out.extend_from_slice(text.as_bytes()),
                Piece::Step => {
                    out.extend_from_slice(itoa::Buffer::new().format(step).as_bytes());
                    step_end = Some(out.len());
                }
                Piece::Disk => {
                    out.extend_from_slice(itoa::Buffer::new().format(next.disk).as_bytes())
                }
                Piece::From => out.push(self.first_peg + next.from.index()),
                Piece::To => out.push(self.first_peg + next.to.index()),
            }
        }
        out.extend_from_slice(self.separator.as_bytes());
        step_end
    }

    /// How many bytes `write` makes of a transfer that follows `done` moves. The transfer must be
    /// no longer than a listing may be, so that the sum fits.
    pub fn bytes(&self, done: u128, transfer: Transfer) -> u64 {
        let moves = transfer.moves();
        let piece_bytes = |piece: &Piece| -> u128 {
            match piece {
                Piece::Text(text) => moves * text.len() as u128,
                // A number has one digit for each power of ten that it reaches.
                Piece::Step => std::iter::successors(Some(1u128), |power| power.checked_mul(10))
                    .map(|power| (done + moves).saturating_sub(done.max(power - 1)))
                    .sum(),
                Piece::Disk => {
                    [1, 10, 100].map(|power| transfer.moves_of_at_least(power)).iter().sum()
                }
                Piece::From | Piece::To => moves,
            }
        };
        let pieces: u128 = self.pieces.iter().map(piece_bytes).sum();
        (pieces + moves * self.separator.len() as u128) as u64
    }
}
