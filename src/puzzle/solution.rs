//! A puzzle's solution, which answers questions about any step without playing the ones before.

use std::iter::FusedIterator;

use super::{Move, Peg, Position, PuzzleError, Transfer, Walk, search, shortest};

/// A shortest way from one position to another. Steps count from 1.
///
/// On three pegs the largest misplaced disk moves twice where that is shorter, and once on a tie.
/// On more pegs a whole tower moves by Frame–Stewart, which parks the fewest disks that reach the
/// minimum, on the first free peg. Any other puzzle on more pegs is searched, and of several
/// shortest solutions gets the one whose moves come first by from-peg, then to-peg.
///
/// No method's cost grows with the number of moves.
#[derive(Clone, Debug)]
pub struct Solution {
    start: Position,
    goal: Position,
    transfers: Vec<Transfer>,
    total_moves: u128,
}

impl Solution {
    /// The classic puzzle: a tower from peg A to peg C of three.
    ///
    /// # Errors
    /// If there are more than 128 disks.
    pub fn classic(disks: u8) -> Result<Solution, PuzzleError> {
        Solution::new(
            Position::tower(disks, 3, Peg::A)?,
            Position::tower(disks, 3, Peg::C)?,
        )
    }

    /// Solves the puzzle from `start` to `goal`. The largest search takes a little over 1 MiB, and
    /// some milliseconds.
    ///
    /// # Errors
    /// If the two differ in their numbers of disks or pegs, or if a search would be too large:
    /// `pegs` to the power of the largest misplaced disk may be at most 2<sup>20</sup>.
    pub fn new(start: Position, goal: Position) -> Result<Solution, PuzzleError> {
        let (disks, pegs) = (start.disks(), start.pegs());
        if (disks, pegs) != (goal.disks(), goal.pegs()) {
            return Err(PuzzleError(format!(
                "the start has {disks} disks on {pegs} pegs, but the goal has {} on {}",
                goal.disks(),
                goal.pegs()
            )));
        }
        let transfers = match (start.tower_peg(), goal.tower_peg()) {
            (Some(from), Some(to)) if from == to => Vec::new(),
            (Some(from), Some(to)) => vec![Transfer::tower(disks, from, to, pegs)],
            _ if pegs == 3 => shortest::between(&start, &goal),
            _ => search::between(&start, &goal)?,
        };
        let total_moves = shortest::length(&transfers);
        Ok(Solution {
            start,
            goal,
            transfers,
            total_moves,
        })
    }

    /// How many positions [`Solution::new`] would search, which is 0 for most puzzles.
    pub(crate) fn positions_to_search(
        start: &Position,
        goal: &Position,
    ) -> Result<usize, PuzzleError> {
        if is_searched(start, goal) {
            search::positions(start, goal)
        } else {
            Ok(0)
        }
    }

    /// The position before the first move.
    pub fn start(&self) -> &Position {
        &self.start
    }

    /// The position after the last move.
    pub fn goal(&self) -> &Position {
        &self.goal
    }

    /// How many moves the solution has.
    pub fn total_moves(&self) -> u128 {
        self.total_moves
    }

    /// Whether no shorter solution can exist, which is proved for three and four pegs, and by a
    /// search.
    pub fn is_proven_minimal(&self) -> bool {
        self.start.pegs() <= 4 || is_searched(&self.start, &self.goal)
    }

    /// The moves that follow the first `offset`; all of them for 0, and none past the end.
    pub fn moves_after(&self, offset: u128) -> Moves {
        Moves(self.walk_from(offset))
    }

    /// The position after `step` moves, or `None` past the end.
    pub fn position_after(&self, step: u128) -> Option<Position> {
        let (mut position, mut walk) = (self.start, self.walk_from(0));
        while let Some(transfer) = walk.take_until(step) {
            position.apply(transfer);
        }
        (walk.done() == step).then_some(position)
    }

    pub(crate) fn walk_from(&self, offset: u128) -> Walk {
        let mut walk = Walk::new(&self.transfers);
        walk.skip_to(offset);
        walk
    }
}

fn is_searched(start: &Position, goal: &Position) -> bool {
    start.pegs() > 3 && (start.tower_peg().is_none() || goal.tower_peg().is_none())
}

/// The moves of a [`Solution`], made one at a time.
#[derive(Clone, Debug)]
pub struct Moves(Walk);

impl Iterator for Moves {
    type Item = Move;

    fn next(&mut self) -> Option<Move> {
        self.0.take_move()
    }
}

impl FusedIterator for Moves {}
