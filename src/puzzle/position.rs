//! Where every disk is.

use std::ops::RangeInclusive;

use super::sizes::{check_disks, check_pegs};
use super::{MAX_DISKS, MAX_PEGS, Peg, PegSet, PuzzleError, Transfer};

/// Where every disk is: 0 to 128 disks on 3 to 9 pegs, with no disk on a smaller one.
///
/// It displays as each peg's disks, bottom first (`3,2/1/`), which [`Position::parse`] reads back.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Position {
    disks: u8,
    pegs: u8,
    /// For each peg, bit `d - 1` is set if it holds disk `d`. The disks' sizes give their order.
    stacks: [u128; MAX_PEGS as usize],
}

impl Position {
    /// All the disks on one peg.
    ///
    /// # Errors
    /// If `disks` or `pegs` is out of range, or `peg` is not among the pegs.
    pub fn tower(disks: u8, pegs: u8, peg: Peg) -> Result<Position, PuzzleError> {
        let mut position = Position::unfilled(disks, pegs)?;
        if peg.0 >= pegs {
            let last = position.last_peg();
            return Err(PuzzleError(format!(
                "there is no peg {peg}: the {pegs} pegs are A to {last}"
            )));
        }

        *position.stack_mut(peg) = stack_of_smallest(disks);
        Ok(position)
    }

    /// How many disks there are.
    pub fn disks(&self) -> u8 {
        self.disks
    }

    /// How many pegs there are.
    pub fn pegs(&self) -> u8 {
        self.pegs
    }

    /// Each peg's disks, bottom first.
    pub fn stacks(&self) -> Vec<Vec<u8>> {
        self.each_peg()
            .map(|peg| self.disks_on(peg).collect())
            .collect()
    }

    /// The disks on `peg`, bottom first.
    pub(super) fn disks_on(&self, peg: Peg) -> impl Iterator<Item = u8> {
        (1..=self.disks)
            .rev()
            .filter(move |&disk| self.holds(peg, disk))
    }

    /// Bare pegs, for the caller to [`place`](Self::place) every disk on.
    pub(super) fn unfilled(disks: u8, pegs: u8) -> Result<Position, PuzzleError> {
        check_disks(disks)?;
        check_pegs(pegs)?;

        Ok(Position {
            disks,
            pegs,
            stacks: [0; MAX_PEGS as usize],
        })
    }

    pub(super) fn place(&mut self, disk: u8, peg: Peg) {
        *self.stack_mut(peg) |= 1 << (disk - 1);
    }

    pub(crate) fn last_peg(&self) -> Peg {
        Peg(self.pegs - 1)
    }

    pub(super) fn each_peg(&self) -> impl Iterator<Item = Peg> + use<> {
        (0..self.pegs).map(Peg)
    }

    pub(crate) fn peg_of(&self, disk: u8) -> Option<Peg> {
        self.each_peg().find(|&peg| self.holds(peg, disk))
    }

    /// Each disk's peg, smallest disk first.
    pub(super) fn homes(&self) -> impl Iterator<Item = Peg> {
        (1..=self.disks).filter_map(|disk| self.peg_of(disk))
    }

    /// The peg that holds every disk, if one does.
    pub(crate) fn tower_peg(&self) -> Option<Peg> {
        self.pile_peg(self.disks)
    }

    /// The peg that holds all of the `count` smallest disks, if one does.
    pub(super) fn pile_peg(&self, count: u8) -> Option<Peg> {
        let pile = stack_of_smallest(count);
        self.each_peg().find(|&peg| self.stack(peg) & pile == pile)
    }

    /// The largest disk that is on another peg in `goal`.
    pub(super) fn largest_misplaced(&self, goal: &Position) -> Option<u8> {
        self.each_peg()
            .filter_map(|peg| largest_in(self.stack(peg) & !goal.stack(peg)))
            .max()
    }

    /// The largest of `disks` that is not on `peg`.
    pub(super) fn largest_off(&self, peg: Peg, disks: RangeInclusive<u8>) -> Option<u8> {
        largest_in(stack_of(disks) & !self.stack(peg))
    }

    /// The pegs that hold none of `disks`.
    pub(super) fn pegs_without(&self, disks: RangeInclusive<u8>) -> PegSet {
        let disks = stack_of(disks);
        self.each_peg()
            .filter(|&peg| self.stack(peg) & disks == 0)
            .fold(PegSet::EMPTY, PegSet::with)
    }

    pub(crate) fn top(&self, peg: Peg) -> Option<u8> {
        match self.stack(peg) {
            0 => None,
            stack => Some(stack.trailing_zeros() as u8 + 1),
        }
    }

    /// Moves the top disk of `from`, if it has one, whatever is on `to`.
    pub(super) fn move_top(&mut self, from: Peg, to: Peg) {
        let stack = self.stack(from);
        // The top disk is the lowest bit that is set, the only one that a number shares with its
        // negation.
        let lowest_bit = stack & stack.wrapping_neg();
        self.move_disks(lowest_bit, from, to);
    }

    /// Makes all the moves of `transfer` at once.
    pub(super) fn apply(&mut self, transfer: Transfer) {
        let disks = stack_of_smallest(transfer.height) << (transfer.smallest - 1);
        self.move_disks(disks, transfer.from, transfer.to);
    }

    fn move_disks(&mut self, disks: u128, from: Peg, to: Peg) {
        *self.stack_mut(from) &= !disks;
        *self.stack_mut(to) |= disks;
    }

    fn holds(&self, peg: Peg, disk: u8) -> bool {
        (self.stack(peg) >> (disk - 1)) & 1 == 1
    }

    fn stack_mut(&mut self, peg: Peg) -> &mut u128 {
        &mut self.stacks[usize::from(peg.0)]
    }

    fn stack(&self, peg: Peg) -> u128 {
        self.stacks[usize::from(peg.0)]
    }
}

/// The stack of the `count` smallest disks. `(1 << count) - 1` would overflow at 128.
fn stack_of_smallest(count: u8) -> u128 {
    u128::MAX.unbounded_shr(u32::from(MAX_DISKS - count))
}

fn stack_of(disks: RangeInclusive<u8>) -> u128 {
    stack_of_smallest(*disks.end()) & !stack_of_smallest(disks.start() - 1)
}

fn largest_in(stack: u128) -> Option<u8> {
    stack.checked_ilog2().map(|bit| bit as u8 + 1)
}
