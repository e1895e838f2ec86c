//! What a legal move is.

use super::{Peg, Position};

/// Why a move is illegal: the first of these that applies.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, serde::Serialize, strum::IntoStaticStr)]
#[serde(rename_all = "snake_case")]
#[strum(serialize_all = "snake_case")]
#[non_exhaustive]
pub enum Reason {
    /// It names a peg that the puzzle does not have.
    NoSuchPeg,
    /// It starts and ends on one peg.
    SamePeg,
    /// It starts on a peg with no disk.
    EmptyPeg,
    /// The disk that it names is not on top.
    WrongDisk,
    /// It puts a disk on a smaller one.
    LargerOnSmaller,
}

impl Reason {
    /// The name that the service gives it, such as `empty_peg`.
    pub fn name(self) -> &'static str {
        self.into()
    }
}

impl Position {
    /// Moves the top disk between the pegs with these indexes, if that is legal. Where a `disk` is
    /// named, it must be that top disk.
    pub(crate) fn play(&mut self, from: u8, to: u8, disk: Option<u8>) -> Result<(), Reason> {
        if from.max(to) >= self.pegs() {
            return Err(Reason::NoSuchPeg);
        }
        if from == to {
            return Err(Reason::SamePeg);
        }

        let from = Peg(from);
        let to = Peg(to);
        let top = self.top(from).ok_or(Reason::EmptyPeg)?;
        if disk.is_some_and(|disk| disk != top) {
            return Err(Reason::WrongDisk);
        }
        if self.top(to).is_some_and(|below| below < top) {
            return Err(Reason::LargerOnSmaller);
        }

        self.move_top(from, to);
        Ok(())
    }
}
