//! Pegs, and moves between them.

use std::fmt;

use super::MAX_PEGS;

/// A peg, `A` to `I`. It displays as its letter.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Peg(pub(super) u8);

impl Peg {
    /// The first peg.
    pub const A: Peg = Peg(0);
    /// The second peg.
    pub const B: Peg = Peg(1);
    /// The third peg.
    pub const C: Peg = Peg(2);

    /// The peg with this index, counted from 0, or `None` beyond the ninth.
    pub const fn new(index: u8) -> Option<Peg> {
        if index < MAX_PEGS {
            Some(Peg(index))
        } else {
            None
        }
    }

    /// The peg's index, counted from 0.
    pub const fn index(self) -> u8 {
        self.0
    }

    /// The peg's name.
    pub const fn letter(self) -> char {
        (b'A' + self.0) as char
    }
}

impl fmt::Display for Peg {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.letter().fmt(f)
    }
}

/// One disk going from one peg to another.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Move {
    /// The disk that moves; 1 is the smallest.
    pub disk: u8,
    /// The peg it leaves.
    pub from: Peg,
    /// The peg it lands on.
    pub to: Peg,
}
