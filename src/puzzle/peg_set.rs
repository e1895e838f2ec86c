//! Some of a puzzle's pegs.

use super::Peg;

/// A set of pegs. Bit `i` stands for the peg with index `i`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) struct PegSet(u16);

impl PegSet {
    pub const EMPTY: PegSet = PegSet(0);

    /// Every peg of a puzzle that has `pegs` of them.
    pub fn all(pegs: u8) -> PegSet {
        PegSet((1 << pegs) - 1)
    }

    pub fn with(self, peg: Peg) -> PegSet {
        PegSet(self.0 | bit(peg))
    }

    pub fn without(self, peg: Peg) -> PegSet {
        PegSet(self.0 & !bit(peg))
    }

    pub fn contains(self, peg: Peg) -> bool {
        self.0 & bit(peg) != 0
    }

    pub fn overlaps(self, other: PegSet) -> bool {
        self.0 & other.0 != 0
    }

    pub fn len(self) -> u16 {
        self.0.count_ones() as u16
    }

    /// The first in alphabetical order. The set must not be empty.
    pub fn first(self) -> Peg {
        Peg(self.0.trailing_zeros() as u8)
    }

    /// The pegs in alphabetical order.
    pub fn iter(mut self) -> impl Iterator<Item = Peg> {
        std::iter::from_fn(move || {
            if self == PegSet::EMPTY {
                return None;
            }
            let peg = self.first();
            self = self.without(peg);
            Some(peg)
        })
    }

    pub fn bits(self) -> u16 {
        self.0
    }
}

fn bit(peg: Peg) -> u16 {
    1 << peg.0
}
