//! A puzzle's solution, which answers questions about any step without playing the ones before.

use std::iter::FusedIterator;

use super::method::Method;
use super::{Move, Peg, Position, PuzzleError, Transfer, Walk};

/// A way from one position to another: a shortest one, or the best that is known. Steps count from 1.
///
/// - On three pegs it is a shortest one. The largest misplaced disk moves twice where that is
///   shorter, and once on a tie.
/// - On more pegs a whole tower moves by Frame–Stewart, which parks the fewest disks that reach the
///   minimum, on the first free peg.
/// - Any other puzzle on more pegs is searched, if `pegs` to the power of the largest misplaced
///   disk is at most 2<sup>20</sup>. Of several shortest solutions it gets the one whose moves come
///   first by from-peg, then to-peg.
/// - A larger puzzle is solved by Frame–Stewart's idea, if the start or the goal has that disk and
///   all smaller ones in one pile. A shorter solution may then exist.
///
/// No method's cost grows with the number of moves.
#[derive(Clone, Debug)]
pub struct Solution {
    start: Position,
    goal: Position,
    transfers: Vec<Transfer>,
    total_moves: u128,
    is_proven_minimal: bool,
}

impl Solution {
    /// The classic puzzle: a tower from peg A to peg C of three.
    ///
    /// # Errors
    /// If there are more than 128 disks.
    pub fn classic(disks: u8) -> Result<Solution, PuzzleError> {
        let start = Position::tower(disks, 3, Peg::A)?;
        let goal = Position::tower(disks, 3, Peg::C)?;
        Solution::new(start, goal)
    }

    /// Solves the puzzle from `start` to `goal`. Scattered disks on more than three pegs can take
    /// some tens of milliseconds and a few MiB. Other puzzles take microseconds.
    ///
    /// # Errors
    /// If the two differ in their numbers of disks or pegs, or if the puzzle is too large to search
    /// and neither end has the disks that must move in one pile.
    pub fn new(start: Position, goal: Position) -> Result<Solution, PuzzleError> {
        let method = Method::choose(&start, &goal)?;
        let transfers = method.solve(&start, &goal);

        Ok(Solution {
            start,
            goal,
            total_moves: Transfer::total_moves(&transfers),
            transfers,
            is_proven_minimal: method.is_proven_minimal(start.pegs()),
        })
    }

    /// Roughly the most work that [`Solution::new`] would do. One unit is the work that a search
    /// spends on one position, and a million units take some milliseconds. It is 0 for a puzzle
    /// that is solved or refused at once.
    pub(crate) fn cost(start: &Position, goal: &Position) -> usize {
        Method::choose(start, goal).map_or(0, |method| method.cost(start.pegs()))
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

    /// Whether it is proved that no shorter solution exists. That is so on three pegs, for a whole
    /// tower on four, and after a search.
    pub fn is_proven_minimal(&self) -> bool {
        self.is_proven_minimal
    }

    /// The moves that follow the first `offset`; all of them for 0, and none past the end.
    pub fn moves_after(&self, offset: u128) -> Moves {
        Moves(self.walk_from(offset))
    }

    /// The position after `step` moves, or `None` past the end.
    pub fn position_after(&self, step: u128) -> Option<Position> {
        let mut position = self.start;
        let mut walk = self.walk_from(0);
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
