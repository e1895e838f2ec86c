//! What a list has to do, and how the caller wants it read.

use super::options::{VerifyOptions, VerifyOptionsError};
use crate::puzzle::{Peg, Position, Solution};

/// A move between the puzzle's pegs, by their indexes.
#[derive(Clone, Copy, PartialEq)]
pub(super) struct Played {
    pub from: u8,
    pub to: u8,
    /// 0 if none is named.
    pub disk: u8,
    pub is_set_off: bool,
}

impl Played {
    pub fn disk(&self) -> Option<u8> {
        (self.disk > 0).then_some(self.disk)
    }

    pub fn is_same(&self, other: &Played) -> bool {
        let disks_agree = self.disk().zip(other.disk()).is_none_or(|(one, other)| one == other);
        (self.from, self.to) == (other.from, other.to) && disks_agree
    }
}

pub(super) struct Rules {
    pub start: Position,
    goals: Vec<Position>,
    pub fewest_moves: u128,
    pub options: VerifyOptions,
}

impl Rules {
    pub fn to_goal(solution: &Solution, options: VerifyOptions) -> Rules {
        let (start, goals) = (*solution.start(), vec![*solution.goal()]);
        Rules { start, goals, fewest_moves: solution.total_moves(), options }
    }

    pub fn to_any_peg(
        start: Position,
        options: VerifyOptions,
    ) -> Result<Rules, VerifyOptionsError> {
        let home = start.tower_peg().ok_or(VerifyOptionsError::ScatteredStart)?;
        let others = (0..start.pegs()).filter_map(Peg::new).filter(|&peg| peg != home);
        let goals: Vec<_> =
            others.flat_map(|peg| Position::tower(start.disks(), start.pegs(), peg)).collect();
        let fewest_moves =
            Solution::new(start, goals[0]).map_or(0, |solution| solution.total_moves());
        Ok(Rules { start, goals, fewest_moves, options })
    }

    pub fn is_goal(&self, position: &Position) -> bool {
        self.goals.contains(position)
    }

    /// On more than three pegs this would take a search.
    pub fn remaining_moves(&self, position: Position) -> Option<u128> {
        let distance = |goal: &Position| match position.pegs() {
            _ if position == *goal => Some(0),
            3 => Solution::new(position, *goal).ok().map(|solution| solution.total_moves()),
            _ => None,
        };
        self.goals.iter().filter_map(distance).min()
    }

    /// How many of `moves` are legal from the start, and whether all are and solve the puzzle.
    pub fn try_out(&self, moves: impl IntoIterator<Item = Played>) -> (u64, bool) {
        let (mut position, mut legal) = (self.start, 0);
        for next in moves {
            if position.play(next.from, next.to, next.disk()).is_err() {
                return (legal, false);
            }
            legal += 1;
        }
        (legal, self.is_goal(&position))
    }
}
